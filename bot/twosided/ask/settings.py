"""Step two: numbers that do not count flips. These are priors, levels, powers, tails and stated biases."""

from fractions import Fraction
from typing import NamedTuple

from twosided.ask.grammar import Rule, Token, Tokens, becomes, dropped, unwritten
from twosided.ask.numerals import share_in

_LARGEST_ALPHA = Fraction(1, 10)
_DIRECTIONS = {"more than": "greater", "at least": "greater", "fewer than": "less", "at most": "less"}
_OPPOSITE = {"greater": "less", "less": "greater"}


class Rate(NamedTuple):
    """A chance of heads that the question states."""

    heads: Fraction
    is_null: bool = False
    could_be_a_p_value: bool = False
    was_seen: bool = False
    """It is worded as a report, like `got 70% heads`, and so needs a cue to be a null or a bias."""
    lacks_a_side: bool = False


def of_heads(share: Fraction, side: str | None) -> Fraction:
    return 1 - share if side == "tails" else share


def _split(found: Tokens) -> list[Token]:
    """`50/50` is a fair coin, and `a 60/40 coin` is a biased one."""
    first, second = found.every("NUMBER")
    if first == second == 50:
        return [*found.only("DETECT"), *found.made("FAIR"), *found.only("COIN")]
    if first + second != 100 or not found.has("COIN", "BIASED", "P", "DETECT", "TOWARDS"):
        return found
    rate = Rate(of_heads(Fraction(first, 100), found.first("SIDE")))
    return [*found.only("DETECT", "COIN"), *found.made("RATE", rate)]


def _odds(found: Tokens) -> list[Token]:
    """`heads is twice as likely as tails`."""
    times = found.first("NUMBER")
    return found.made("RATE", Rate(of_heads(Fraction(times, times + 1), found.first("SIDE"))))


def _beta(found: Tokens) -> list[Token]:
    return found.made("NAMEDPRIOR", "beta:" + ",".join(map(str, found.every("NUMBER", "SHARE"))))


def _level(found: Tokens) -> list[Token]:
    return found.made("LEVEL", max(share_in(found), 1 - share_in(found)))


def _rate(found: Tokens) -> list[Token]:
    """A bias, and with a relation, as in `p > 0.5`, the direction of a test too."""
    value, side, relation = share_in(found), found.first("SIDE"), found.first("RELATION", "OVER")
    is_tested = any(token.text in ("test", "testing", "reject") for token in found)
    is_plain_p = any(token.text == "p" for token in found.only("P")) and not (
        side or is_tested or found.has("NULL", "RIVAL")
    )
    if is_plain_p and relation and value <= _LARGEST_ALPHA:
        return found.made("LEVEL", 1 - value)
    if found.has("TOWARDS") and value < Fraction(1, 2):  # `10% biased towards heads`
        return found.made("UNSURE")
    is_null = is_tested or found.has("NULL", "RIVAL", "VERSUS", "UNEQUAL") or relation in _DIRECTIONS
    kept = found.only("NULL", "TEST", "COIN")
    stated = Rate(of_heads(value, side), is_null, is_plain_p and found.has("SHARE"), lacks_a_side=not side)
    rate = [*kept, *found.made("RATE", stated)]
    if found.has("UNEQUAL"):
        return [*rate, *found.made("TAIL", "two-sided")]
    if direction := _DIRECTIONS.get(relation):
        # A null of `p ≤ 0.5` is tested against `greater`.
        reverses = (side == "tails") != (found.has("NULL") and relation in ("at least", "at most"))
        return [*rate, *found.made("LEANING", _OPPOSITE[direction] if reverses else direction)]
    return rate


def _defined(found: Tokens) -> list[Token]:
    """Every chance here is of heads, so `p is the chance of tails` has to be asked about."""
    return found.made("UNSURE") if found.first("SIDE") == "tails" else []


def _leaning(found: Tokens) -> list[Token]:
    is_more = (found.first("SIDE") == "heads") != (
        found.first("DIRECTION", "LIKELIER") == "less" or found.has("VERSUS")
    )
    return found.made("LEANING", "greater" if is_more else "less")


def _binomial(found: Tokens) -> list[Token]:
    """`Bin(10, 0.5)`."""
    flips = found.only("NUMBER")[0]
    bias = Tokens(found[found.index(flips) + 1 :])
    return [unwritten("COMMA"), flips, unwritten("FLIPS"), *found.made("RATE", Rate(share_in(bias)))]


def _call(found: Tokens) -> list[Token]:
    """R's `binom.test(12, 20)`, `dbinom(3, 10, 0.5)`, or a calculator's `binomcdf(10, 0.5, 3)`."""
    heads, flips = found.only("NUMBER")
    if found[-1].tag == "NUMBER" and found.has("SHARE"):
        flips, heads = heads, flips
    counts = [heads, unwritten("SIDE", "heads"), unwritten("OUTOF"), flips, unwritten("FLIPS")]
    if relation := found[0].value:
        return [
            unwritten("CHANCE"),
            unwritten("RELATION", relation),
            *counts,
            *found.made("RATE", Rate(share_in(found))),
        ]
    null = found.made("RATE", Rate(share_in(found), is_null=True)) if found.has("SHARE") else []
    return [unwritten("TEST"), *counts, *null]


_SHAPE = "[NUMBER SHARE]"
_RELATED = "[RELATION OVER UNEQUAL ROUGHLY]?"
_RATES = (
    f"[CHANCE P] [OF TOWARDS]? BIASED? COIN? link? SIDE (?: [EACH OF]? NUMBER? FLIPS )? links OF? {_RELATED} value",
    f"SIDE [WITH IS]? [CHANCE P] OF? links {_RELATED} value",
    f"P OF? COIN? links {_RELATED} value (?: [TOWARDS OF]? SIDE (?! link? NUMBER (?! SIDE ) ) )?",
    "value [CHANCE P BIASED] [OF TOWARDS]? link? SIDE",
    "CHANCE OF? value OF link? SIDE",
    "SHARE TOWARDS SIDE",
    "(?<= BIASED ) value TOWARDS SIDE",
    "(?<= IS BIASED ) SHARE SIDE (?= STOP | COMMA )",
    "(?<! NUMBER ) SIDE IS SHARE COIN",
    "SHARE SIDE? (?: BIASED? COIN (?! FLIPS ) | BIASED | P (?! link ) )",
)
RULES = (
    Rule(
        _beta,
        f"BETA PRIOR? [WITH OF]? link? {_SHAPE} [COMMA AND]? {_SHAPE}",
        f"(?: [BETA PRIOR]{{1,2}} [WITH COMMA]? link? ALPHA? | ALPHA )"
        f"EQUALS {_SHAPE} [COMMA AND]? [BETA BINOMIAL] EQUALS {_SHAPE}",
        f"(?: ^ | (?<= [WITH GIVEN COMMA STOP] ) ) EQUALS {_SHAPE} [COMMA AND]? BINOMIAL EQUALS {_SHAPE} OF? BETA",
    ),
    Rule(
        lambda found: found.made("NAMEDPRIOR", f"fair:{share_in(found)}"),
        "PRIOR CHANCE? OF? link? SHARE CHANCE? COIN? link? FAIR",
        "PRIOR CHANCE? OF? COIN? link? FAIR COIN? link? SHARE",
        "(?<! IS ) SHARE (?: SURE | PRIOR CHANCE? ) COIN? link? FAIR",
    ),
    Rule(
        _call,
        "CALL (?: VARIABLE EQUALS )? NUMBER COMMA (?: [TOTAL WORD] EQUALS )? NUMBER"
        "(?: COMMA (?: [P CHANCE] EQUALS )? SHARE )?",
        "CALL NUMBER COMMA SHARE COMMA NUMBER",
    ),
    Rule(
        lambda found: [unwritten("CHANCE"), unwritten("RELATION", "at most"), found[-1], unwritten("SIDE", "heads")],
        "CUMULATIVE AT NUMBER (?! SIDE )",
    ),
    Rule(lambda found: [unwritten("COMMA"), found[1], unwritten("FLIPS")], "BINOMIAL NUMBER COMMA P (?! EQUALS )"),
    Rule(_binomial, "BINOMIAL (?: TOTAL EQUALS )? NUMBER COMMA (?: P EQUALS )? value"),
    Rule(
        _split,
        "[DETECT P BIASED]? OF? link? NUMBER [OUTOF DASH EQUALS] NUMBER"
        "(?: BIASED? COIN? TOWARDS SIDE | [COIN BIASED P] )",
        "[DETECT P BIASED] OF? link? NUMBER [OUTOF DASH EQUALS] NUMBER (?! links [SIDE FLIPS TIMES] )",
        "(?<! SIDE ) NUMBER [OUTOF DASH]? NUMBER (?! links [SIDE FLIPS TIMES] )",
    ),
    Rule(
        _odds,
        "SIDE links NUMBER TIMES ASOFTEN links SIDE",
        "NUMBER TIMES ASOFTEN links SIDE SIDE",
    ),
    Rule(
        lambda found: [*found.made("POWER", share_in(found)), unwritten("DETECT")],
        "RELATION? [SHARE NUMBER] word? POWER (?! [EQUALS OF] SHARE )",
        "POWER OF? link? RELATION? [SHARE NUMBER]",
        "RELATION? (?: SHARE | NUMBER [OF OUTOF] NUMBER ) [CHANCE SURE] OF? (?: word? DETECT | IS TEST )",
        "DETECT [WORD P BIASED COIN]? WITH? (?: SHARE OFTIME | SHARE CHANCE (?! OF? link? SIDE ) | CHANCE SHARE )",
    ),
    Rule(
        _level,
        "SHARE (?: [ALPHA INTERVAL SURE] | word{1,2} INTERVAL ) [ALPHA INTERVAL]{0,2} (?! link SHARE )",
        "[ALPHA INTERVAL]{1,2} [OF AT]? link? SHARE",
        "(?<= TEST | FAIR | BIASED | NULL | TAIL | ONESIDED | COMMA ) AT SHARE (?! SIDE )",
        "(?<! of ) (?<! EQUALS ) NUMBER INTERVAL",
    ),
    Rule(_defined, "P links word? ESTIMATE? CHANCE OF? link? SIDE (?! links value )"),
    Rule(dropped, "AT"),
    Rule(lambda found: found[:1], "PVALUE OF? links [RELATION ROUGHLY]? SHARE"),
    Rule(
        _rate,
        f"(?: [NULL RIVAL VERSUS TEST] [OF CLAIM]? link? )? (?: {'|'.join(_RATES)} ) (?! [FLIPS TIMES] )",
        "[NULL RIVAL] CHANCE? OF? link? SIDE? link? [RELATION UNEQUAL]? value OFTIME?"
        "(?: SIDE (?! link? NUMBER (?! SIDE ) ) )?",
        "[VERSUS UNEQUAL] SHARE (?! SIDE? of NUMBER ) SIDE?",
        "SIDE links [RELATION OVER] SHARE OFTIME",
        "SIDE links NUMBER [OUTOF OF] NUMBER OFTIME",
    ),
    Rule(
        lambda found: [*found[:-2], *Tokens(found[-2:]).made("POWER", share_in(found))],
        "DETECT word? COIN? RATE COIN? WITH? SHARE [OFTIME CHANCE]",
    ),
    # `P(p > 0.5)` asks for a posterior probability, which needs no one-sided test.
    Rule(lambda found: found[:-1], "CHANCE OF? RATE LEANING"),
    Rule(
        _leaning,
        "(?<! NUMBER ) TOWARDS link? SIDE",
        "BIASED VERSUS SIDE",
        "(?<= RIVAL ) link? SIDE link? LIKELIER (?! THAN )",
        "(?<= [COIN TEST CLAIM OF] ) SIDE (?= BIASED )",
        "(?<! NUMBER ) (?<! link ) SIDE link? TOWARDS (?! link? SIDE )",
        "(?<= ONESIDED | RIVAL ) [COMMA OF TEST]{0,2} link? [MORE DIRECTION]? SIDE (?: THAN SIDE )?"
        "(?! links [NUMBER MORE DIRECTION RELATION LIKELIER] )",
    ),
    Rule(
        lambda found: found.made("TAIL", found.first("DIRECTION")),
        "[ONESIDED RIVAL] [TEST COMMA]{0,2} link? DIRECTION (?! SIDE )",
    ),
    Rule(becomes("FAIRCOIN"), "(?<! NOT ) (?<! IS ) FAIR (?= word? [COIN COINS FLIPS] )"),
)
