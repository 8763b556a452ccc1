"""Step two begins by tidying: `a dozen` and `60%` become single numbers, and words of two meanings get one."""

from fractions import Fraction

from twosided.reading.ask.grammar import Builder, Rule, Token, Tokens, becomes, dropped, unwritten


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


def _retagged(tag: str, *texts: str) -> Builder:
    return lambda found: found.made(tag) if found.text in texts else found


def _tossed_once(found: Tokens) -> list[Token]:
    """`4 coins are tossed once` is 4 flips."""
    return found[:1] if found.first("OFTEN") == "1" else found


def _times_as_many(found: Tokens) -> list[Token]:
    """`twice as many heads as tails` is two thirds heads."""
    times = int(found[0].value)
    is_a_ratio = found.only("EQUAL").text == "as many" and len(set(found.every("SIDE"))) == 2
    return [*found.made("SHARE", Fraction(times, times + 1)), found[-2]] if is_a_ratio else found


def _both_sides(found: Tokens) -> list[Token]:
    """`6 heads + 10 tails` is one batch."""
    return [token for token in found if token.tag != "PLUS"] if len(set(found.every("SIDE"))) == 2 else found


RULES = (
    Rule(_retagged("OFTIME", "time"), "(?<= SHARE | PERCENT ) TIMES"),
    Rule(becomes("CHANCE"), "(?<! [NUMBER SHARE] ) PERCENT OFTIME"),
    Rule(_retagged("POOL", "same", "of same"), "ALIKE (?= COIN )"),
    Rule(_retagged("FLIPS", "throwing", "tossing", "flipping"), "(?<= of NUMBER ) FLIPPED (?= COMMA | STOP )"),
    Rule(becomes("OTHER"), "(?<= COMMA | AND ) ANOTHER (?= GOT NUMBER )"),
    Rule(_tossed_once, "COINS links EACH? flip? OFTEN EACH?"),
    Rule(lambda found: found[:-1] if found[-1].text == "once" else found, "NONE links SIDE OFTEN"),
    Rule(_retagged("ORDINAL", "second", "2nd"), "(?<= CHANCE ) FIRST (?= FLIPS IS SIDE word? STOP{0,3} $ )"),
    Rule(_retagged("P", "heads probability"), "(?<= ROUGHLY | OF ) (?<! CHANCE OF ) SIDE CHANCE (?= STOP | $ )"),
    Rule(_retagged("FLIPS", "one"), "(?<= ORDINAL ) NUMBER"),
    Rule(_retagged("NEXT", "coming"), "(?<= OF ) IS (?= NUMBER )"),
    Rule(_times_as_many, "(?<! [CHANCE OF IS] ) (?: OFTEN | NUMBER TIMES ) EQUAL SIDE SIDE (?= OF NUMBER )"),
    Rule(
        lambda found: [token for token in found if token.tag != "OF"],
        "ALL NUMBER OF FLIPS",
        "SIDE link OF SHARE NUMBER",
    ),
    Rule(
        lambda found: [token._replace(tag="EQUALS") if token.tag == "DASH" else token for token in found],
        "(?<! NUMBER ) SIDE DASH NUMBER SIDE DASH NUMBER",
    ),
    Rule(_both_sides, "NUMBER SIDE PLUS NUMBER SIDE"),
    Rule(dropped, "(?<= PRIOR | NAMEDPRIOR ) PLUS", "MOSTLY (?= COINS IS [WORD ROUGHLY]? FAIR )"),
    Rule(
        _retagged("COIN", "one"),  # `the bent one gave 12 heads`
        "(?<= word | flip | [OTHER FIRST BIASED FAIR] ) NUMBER"
        "(?= links (?: link SIDE )? NUMBER (?: TIMES | of | SIDE ) )",
    ),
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
        becomes("SORRY"),
        "(?<= [COMMA STOP DASH SIDE NUMBER SHARE FLIPS TIMES] ) [ACTUALLY NONE]"
        "(?= COMMA? links [RELATION NEXT OUTOF]? [NUMBER SHARE] )",
    ),
    Rule(dropped, "(?<! NUMBER ) TO", "ACTUALLY"),
    Rule(becomes("EDGE"), "INSIDE [NUMBER SHARE] SIDE? OF"),
    Rule(becomes("OF"), "INSIDE"),
    Rule(_retagged("ROUGHLY", "~"), "(?<! [VARIABLE P] ) EQUALS (?= NUMBER )"),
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
