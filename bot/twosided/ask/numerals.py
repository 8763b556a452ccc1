"""Step two begins by tidying: `a dozen` and `60%` become single numbers."""

from fractions import Fraction

from twosided.ask.grammar import Rule, Token, Tokens, becomes, dropped, retagged, unwritten


def share_in(found: Tokens) -> Fraction:
    """The share, the fraction or the bare percentage in a stretch."""
    if found.has("SHARE"):
        return Fraction(found.first("SHARE"))
    top, bottom, *_ = *found.every("NUMBER"), 100
    return Fraction(top, bottom) if bottom else Fraction(-1)  # refused with every other impossible chance


def _not_bits(found: Tokens) -> list[Token]:
    """`11000 heads` is a count."""
    digits = found[0].text
    return found.made("NUMBER", int(digits)) if digits.isdigit() and digits[0] == "1" and len(digits) < 8 else found


def _at_least_once(found: Tokens) -> list[Token]:
    """That is what asking for a pattern means anyway."""
    return [] if (found.first("RELATION"), found.first("OFTEN")) == ("at least", "1") else found


def _times_as_many(found: Tokens) -> list[Token]:
    """`twice as many heads as tails` is two thirds heads."""
    times = int(found[0].value)
    is_a_ratio = found.only("EQUAL").text == "as many" and len(set(found.every("SIDE"))) == 2
    return [*found.made("SHARE", Fraction(times, times + 1)), found[-2]] if is_a_ratio else found


RULES = (
    Rule(_times_as_many, "(?<! [CHANCE OF IS] ) (?: OFTEN | NUMBER TIMES ) EQUAL SIDE SIDE (?= OF NUMBER )"),
    Rule(
        _not_bits,
        "BITS (?= [SIDE FLIPS TIMES] | of [NUMBER BITS] )",
        "(?<= of ) BITS",
        "(?<= [TOTAL SIDE] EQUALS ) BITS",
    ),
    Rule(becomes("EQUALS"), "(?<! NUMBER [SIDE FLIPS] ) (?<= SIDE | FLIPS | TOTAL ) DASH (?= NUMBER )"),
    Rule(lambda found: [] if found[0].value == "exactly" else found, "RELATION (?= SEQUENCE )"),
    Rule(_at_least_once, "(?<= SEQUENCE ) links RELATION OFTEN"),
    Rule(lambda found: found.made("NUMBER", int(12 * (found.first("NUMBER", "SHARE") or 1))), "[NUMBER SHARE]? DOZEN"),
    Rule(lambda found: [*found.made("NUMBER", int(found[0].value)), unwritten("TIMES")], "OFTEN"),
    Rule(lambda found: found.made("SHARE", Fraction(found[0].value) / 100), "[NUMBER SHARE] PERCENT"),
    Rule(
        retagged("SORRY", "no", "actually"),
        "(?<= [COMMA STOP DASH SIDE NUMBER SHARE FLIPS TIMES] ) [ACTUALLY NONE]"
        "(?= COMMA? links [RELATION NEXT OUTOF]? [NUMBER SHARE] )",
    ),
    Rule(dropped, "(?<! NUMBER ) TO", "ACTUALLY"),
    Rule(becomes("EDGE"), "INSIDE [NUMBER SHARE] SIDE? OF"),
    Rule(becomes("OF"), "INSIDE"),
    Rule(retagged("ROUGHLY", "~"), "(?<! [VARIABLE P] ) EQUALS (?= NUMBER )"),
    Rule(
        lambda found: found.made("SHARE", share_in(found)),
        "(?<= IS | WITH ) NUMBER OF NUMBER (?= CHANCE (?: OF link? SIDE | COMMA | STOP ) )",
    ),
    # A proportion is a bias when it is claimed or compared, and otherwise what was seen.
    Rule(
        becomes("P"),
        "(?<= NULL | RIVAL | ESTIMATE | CLAIM ) link? PROPORTION",
        "PROPORTION (?= OF? SIDE? links [RELATION UNEQUAL] )",
    ),
    Rule(lambda found: found.made("SIDE", "heads"), "(?<! SIDE ) PROPORTION (?= OF? links SHARE (?! OF? SIDE ) )"),
    Rule(dropped, "PROPORTION OF?"),
)
