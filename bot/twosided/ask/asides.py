"""Numbers that have nothing to do with the coin: `question 3`, `$20`, `a 1998 penny`."""

from twosided.ask.grammar import Rule, Token, Tokens, becomes, dropped, unwritten

_YEARS = range(1700, 2100)
_NOT_COUNTING = (
    "(?! [IS GOT]{0,2} [SIDE TIMES ROW] (?! EQUALS ) | [FLIPS PERCENT DOZEN] | of NUMBER | AND NUMBER SIDE )"
)
_NO_COUNT_IS_DUE = "(?<! amount ) (?<! link ) (?<! flip ) (?<! [SIDE TIMES OUTOF TOTAL THEN ANOTHER AND] )"


def _year(found: Tokens) -> list[Token]:
    [number] = found.only("NUMBER")
    return found.made("ASIDE") if number.value in _YEARS and number.text.isdigit() else found


def _one_flip_each(found: Tokens) -> list[Token]:
    """`24 students each flipped once` is 24 flips, and so is `15 of 24 students`."""
    number, *times = found.only("NUMBER")
    is_a_trial = found.has("PLURAL") or found.first("UNIT") == "people"
    return [number, unwritten("FLIPS")] if is_a_trial and all(each.value == 1 for each in times) else found


def _numbered_batch(found: Tokens) -> list[Token]:
    """`trial 2: 6 heads` names a batch, where `trials 20: 6 heads` counts one."""
    return found.made("ASIDE") if found[0].text in ("trial", "run") else found


LABELS = (
    Rule(dropped, "BRACKET"),
    Rule(_numbered_batch, "[FLIPS RUN] NUMBER (?= [EQUALS GOT] NUMBER )"),
    Rule(
        becomes("ASIDE"),
        f"(?<! NUMBER ) (?: [LABEL MONTH UNIT] [NUMBER SHARE ORDINAL] LETTER? ){{1,3}} {_NOT_COUNTING}",
    ),
)


def _in_rounds(found: Tokens) -> list[Token]:
    rounds, each = found.every("NUMBER")
    return [*found.made("NUMBER", rounds * each), unwritten("FLIPS")]


RULES = (
    Rule(_in_rounds, "NUMBER ROUNDS OF NUMBER FLIPS? (?= [^NUMBER]{0,4} NUMBER SIDE [POOL TOTAL] [^NUMBER]* $ )"),
    Rule(lambda found: [*found, unwritten("FLIPS")], "NUMBER ROUNDS OF NUMBER (?= [WITH AND COMMA EQUALS STOP] )"),
    Rule(
        _one_flip_each,
        "NUMBER [UNIT PLURAL] EACH? flip"
        "(?: [COIN POOL]? NUMBER TIMES EACH? | [COIN POOL] EACH? (?! .{0,30} [TIMES FLIPS] ) )",
        "(?: (?<= [NUMBER TIMES SIDE] of ) | (?<= OUTOF ) ) NUMBER [UNIT PLURAL] (?! [^STOP]{0,30} [EACH FLIPS] )",
    ),
    Rule(
        becomes("ASIDE"),
        "MONEY [NUMBER SHARE]",
        "ROUGHLY? (?: NUMBER [DASH TO OR] )? [NUMBER SHARE ORDINAL] MORE? [UNIT MONEY MONTH]",
        "(?: value | NUMBER ) ONEXAM",
        "NEXT [UNIT LABEL]",
        "(?<= ALIKE | WITH | OF ) (?<! SIDE OF ) NUMBER P (?! link | RELATION | OF | SHARE )",
        "ALL CALLED SIDE | CALLED SIDE ALL TIMES? | ALL TIMES? CALLED SIDE",
        "(?<! IS ) (?<! WITH ) SHARE SURE (?! COIN? link? FAIR | OF? DETECT )",
        "(?<= COIN ) NUMBER (?= EQUALS | GOT (?! SIDE ) | IS NUMBER | [AND VERSUS] COIN | STOP )",
        "(?<= COIN ) NUMBER (?= link SIDE NUMBER TIMES of NUMBER )",
        "(?<! OUTOF ) (?<! DASH ) (?<! EQUALS ) (?<! SIDE OF ) NUMBER [P LETTER]? (?= COIN (?! link? flip ) )",
        "[ORDINAL FIRST] (?= [LABEL UNIT COIN] | word )",
    ),
    Rule(
        _year,
        f"{_NO_COUNT_IS_DUE} (?<! OF ) NUMBER (?= WORD | LABEL )",
        f"{_NO_COUNT_IS_DUE} OF NUMBER (?= WORD | LABEL | COMMA )",
    ),
    Rule(_year, "(?<= word | COIN | ASIDE | UNIT ) OF NUMBER (?! links face | [FLIPS TIMES COINS] )"),
    Rule(
        _year, "(?<= COIN ) OF NUMBER (?= link SIDE NUMBER (?! SIDE ) )", "(?<= of NUMBER FLIPS ) OF NUMBER (?= WORD )"
    ),
)
