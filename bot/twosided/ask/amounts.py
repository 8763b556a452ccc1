"""Step three, first half: a number is joined to its relation, as in `7 or more`."""

from fractions import Fraction

from twosided.ask.grammar import Rule, Token, Tokens, dropped
from twosided.ask.tallies import Amount

_NEGATED = {"at least": "fewer than", "at most": "more than", "more than": "at most", "fewer than": "at least"}
_STEP_UP = {"more than": 1, "at least": 0}
_STEP_DOWN = {"fewer than": 1, "at most": 0}


def _fraction(found: Tokens) -> list[Token]:
    top, bottom = found.every("NUMBER")
    return found.made("SHARE", Fraction(top, bottom)) if top < bottom <= 10 else found


def _bound(found: Tokens) -> list[Token]:
    """Whatever stood between the number and its relation, as in `7 heads or more`, follows them."""
    relation = found.first("RELATION", "ORMORE", "OVER") or "at least"
    if found.has("NOT"):
        if relation not in _NEGATED:
            return found
        relation = _NEGATED[relation]
    size = found.first("NUMBER", "SHARE")
    bound = found.made("BOUND", Amount(1 if size is None else size, relation))
    return [*bound, *found.only("TIMES", "SIDE", "ALIKE", "ROW")]


def _range(found: Tokens) -> list[Token]:
    low, high = found.every("NUMBER", "SHARE")
    if found.has("STRICTLY"):
        if not found.has("NUMBER") or found.has("SHARE"):
            return found
        low, high = low + 1, high - 1
    is_range = found.has("BETWEEN") or (high == low + 1 if found.has("OR") else high > low)
    return found.made("BOUND", Amount(low, "between", high)) if is_range and type(low) is type(high) else found


def _listed_range(found: Tokens) -> list[Token]:
    """`3, 4 or 5 tails`."""
    low, *_, high = counts = found.every("NUMBER")
    is_a_range = counts == [*range(low, low + len(counts))]
    return found.made("BOUND", Amount(low, "between", high)) if is_a_range else found


def _two_bounds(found: Tokens) -> list[Token]:
    """`3 < X ≤ 7`, or `more than 3 but at most 7`."""
    (low, high), (first, second) = found.every("NUMBER"), found.every("RELATION")
    steps = (_STEP_DOWN if found[0].tag == "NUMBER" else _STEP_UP).get(first), _STEP_DOWN.get(second)
    if steps[0] is None or steps[1] is None:
        return found
    bound = found.made("BOUND", Amount(low + steps[0], "between", high - steps[1]))
    return [*found.only("VARIABLE"), *bound, *found.only("SIDE")[:1]]


def _all_but(found: Tokens) -> list[Token]:
    return [*found.made("BOUND", Amount(found.first("NUMBER"), "all but")), *found.only("SIDE")[:1]]


def _comparison(found: Tokens) -> list[Token]:
    return [*found[:-1], found[-1]._replace(tag="COMPARE")]


RULES = (
    Rule(_fraction, "NUMBER OUTOF NUMBER (?= OF NUMBER )", "NUMBER OF NUMBER (?= OF NUMBER FLIPS links SIDE )"),
    Rule(
        _comparison,
        "of NUMBER FLIPS? SIDE? link? [TEST WORD]? [RELATION] (?= NUMBER SIDE? of NUMBER )",
    ),
    Rule(
        _two_bounds,
        "NUMBER RELATION [VARIABLE SIDE] RELATION NUMBER",
        "RELATION NUMBER SIDE? [WITH AND] RELATION NUMBER (?! SIDE )",
        "RELATION NUMBER [WITH AND] RELATION NUMBER",
    ),
    Rule(_listed_range, "(?<! of ) (?: NUMBER COMMA )+ NUMBER COMMA? OR NUMBER (?= SIDE )"),
    Rule(
        _range,
        "STRICTLY? BETWEEN [NUMBER SHARE] [AND DASH TO] [NUMBER SHARE]",
        "(?<! SIDE ) (?<! OUTOF ) NUMBER [DASH TO OR] NUMBER (?= SIDE )",
        "NUMBER TO NUMBER (?= of )",
    ),
    Rule(dropped, "STRICTLY (?= RELATION | MAJORITY )", "(?<= COMPARE ) BETWEEN"),
    Rule(lambda found: found.made("BOUND", Amount(Fraction(1, 2), "more than")), "MOSTLY (?= OF? [NEXT NUMBER] )"),
    Rule(lambda found: found.made("NONE") if found[-1].text == "single" else found, "NOT links NUMBER (?= SIDE )"),
    Rule(
        _all_but,
        "ALL [FLIPS TIMES]? [WITH EXCEPT] NUMBER",
        "ALL [FLIPS TIMES]? links SIDE COMMA? EXCEPT OF? NUMBER (?! SIDE )",
    ),
    Rule(
        _bound,
        "(?: NOT links )? RELATION link? [NUMBER SHARE]",
        "(?: NOT links )? OVER [NUMBER SHARE] (?= links face | of NUMBER | OF NEXT | TIMES of )",
        "(?<= link ) OVER [NUMBER SHARE] (?! FLIPS )",
        "[NUMBER SHARE] TIMES? face? ROW? ORMORE",
        "[NUMBER SHARE] (?: TIMES? face ROW? | TIMES ) RELATION (?! link? [NUMBER SHARE SIDE] )",
        "NUMBER PLUS (?= links [SIDE ALIKE ROW TIMES RUN] | of | STOP | COMMA | $ )",
        "NOT links ANY (?= SIDE )",
        "(?<! SIDE ) [ANY RELATION] (?= SIDE )",
    ),
    Rule(lambda found: [] if found[0].value == "exactly" else found, "(?<= TALLY ) RELATION"),
)
