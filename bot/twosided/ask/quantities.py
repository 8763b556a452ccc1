"""Step three, second half: words about flips become tallies, such as `12 heads`, `in the next 10` or `HHTH`."""

from fractions import Fraction

from twosided.ask import amounts, orders
from twosided.ask.grammar import Rule, Token, Tokens, becomes, dropped, unwritten
from twosided.ask.tallies import EVERY, OTHER_SIDE, Amount, Tally

_LARGEST_ODDS = 10
_AMOUNT_WORDS = {"ALL": EVERY, "BOTH": EVERY, "NONE": Amount(0), "REST": Amount(0, "rest")}


def _marks(found: Tokens) -> frozenset[str]:
    return frozenset(token.tag for token in found).union(*(span.marks for span in found.every("SPAN", "WITHIN")))


def _key(found: Tokens) -> list[Token]:
    """Whether 1 is heads, when the flips are written as digits."""
    digit = found.first("NUMBER")
    return found.made("KEY", (digit == 1) == (found.first("SIDE") == "heads")) if digit in (0, 1) else found


def _score(found: Tokens) -> list[Token]:
    """`heads beat tails 31 to 19`, or `31-19 to heads`."""
    side, (first, second) = found.first("SIDE"), found.every("NUMBER")
    if (len(set(found.every("SIDE"))) == 1 and first < second) or (not side and first != second):
        return found
    side = side or "heads"
    if found.has("WORD") and first < second:  # `heads lost to tails`
        return found
    if first + second <= _LARGEST_ODDS and not found.has("GOT"):  # `3 to 1 in favour of tails`
        return found
    return found.made("TALLY", Tally({side: Amount(first), OTHER_SIDE[side]: Amount(second)}, marks=_marks(found)))


def _lead(found: Tokens) -> list[Token]:
    """`10 more heads than tails`."""
    side = found.every("SIDE")[found.first("DIRECTION") == "less"]
    return found.made("TALLY", Tally({side: Amount(found.first("NUMBER"), "lead")}, marks=frozenset({"SIDE"})))


def _majority(found: Tokens) -> list[Token]:
    side = found.first("SIDE") or "heads"
    if found.first("DIRECTION", "RELATION", "LIKELIER") in ("less", "fewer than"):
        side = OTHER_SIDE[side]
    relation = "exactly" if found.has("ALIKE", "EQUAL", "SPLIT") else "more than"
    return found.made("MAJORITY", Tally({side: Amount(Fraction(1, 2), relation)}))


def _span(found: Tokens) -> list[Token]:
    total = 1 if found.has("ORDINAL") else 2 if found.has("BOTH") else found.first("NUMBER")
    if total is None and found.has("FLIPS", "TIMES") and not found.text.endswith("s"):
        total = 1
    span = Tally(total=total, marks=_marks(found) - {"ROW", "BOTH", "ALL"})
    # What describes the coin stays where the later steps can see it.
    kept = found.only("FAIRCOIN", "BIASED", "RATE", "UNKNOWN", "OTHER", "COIN")
    return [*kept, *found.made("WITHIN" if found[0].tag in ("OF", "OUTOF", "OVER") else "SPAN", span)]


def _within(found: Tokens) -> list[Token]:
    kept = [token for token in found[1:-1] if token.tag not in ("ALL", "FIRST")]
    return [*kept, *found.made("WITHIN", found[-1].value.marking("OF", *(token.tag for token in found.only("FIRST"))))]


def _single_flip(found: Tokens) -> list[Token]:
    """`flipped it once and got heads`."""
    span = found.first("SPAN")
    if span.total != 1 or span.marked("NEXT"):
        return found
    return found.made("TALLY", Tally({found.first("SIDE"): Amount(1)}, 1, marks=_marks(found)))


def _count(found: Tokens) -> list[Token]:
    token = found.only("NUMBER", "SHARE", "BOUND", *_AMOUNT_WORDS)[0]
    amount = token.value if token.tag == "BOUND" else _AMOUNT_WORDS.get(token.tag) or Amount(token.value)
    side = found.first("SIDE") or ("alike" if found.has("ALIKE") else "")
    if found.has("NOT") != (amount.relation == "all but"):
        side = OTHER_SIDE.get(side, "alike")
    if amount.relation == "all but":
        amount = Amount(amount.size)
    if len({span.total for span in found.every("WITHIN", "SPAN")} - {None}) > 1:
        return found
    span = found.first("WITHIN", "SPAN")
    total = span.total if span else found.first("NUMBER") if token.tag in ("ALL", "BOTH") else None
    kept = found.only("FAIRCOIN", "BIASED", "RATE", "UNKNOWN", "OTHER")
    return [*found.made("TALLY", Tally({side: amount}, total, marks=_marks(found))), *kept]


def _listed(found: Tokens) -> list[Token]:
    """`28, 31 and 24 heads`."""
    side = found.first("SIDE") or ""
    return [Token("TALLY", Tally({side: Amount(number.value)}), number.text) for number in found.only("NUMBER")]


def _expected(found: Tokens) -> list[Token]:
    """`I expected 35 heads in 70` gives the total and a null, and no count."""
    tally = found.first("TALLY") or Tally({"": Amount(found.first("NUMBER"))})
    if len(tally.counts) != 1 or tally.is_rate or tally.is_range:
        return found
    total = found.made("TALLY", Tally(total=tally.total)) if tally.total and not tally.marked("TIMES") else []
    is_offhand = found[0].text in ("instead of", "rather than", "should be", "should have been")
    return [*found.made("EXPECTED", tally.marking("THAN") if is_offhand else tally), *total]


_KEYS = (Rule(_key, "NUMBER LETTER? [IS EQUALS WHY OF]? SIDE", "SIDE link? NUMBER"),)

_SIDES = (
    Rule(dropped, "(?<= CHANCE ) OF", "CALLED"),
    Rule(
        dropped,
        "(?: (?<= SIDE ) (?<! NUMBER SIDE ) | (?<= SIDE link ) ) OF (?= NUMBER of FIRST? NUMBER )",
        "(?<= SIDE | link ) TOTAL (?= NUMBER [TIMES SIDE] )",
        "(?<= NUMBER | SHARE ) OF (?= SIDE )",
    ),
    Rule(lambda found: [*found, unwritten("NUMBER", 1)], "(?<= GOT | FLIPPED | THEN ) ANOTHER (?= SIDE )"),
    Rule(lambda found: [found[0], unwritten("ALIKE")], "ALL links SIDE OR ALL links SIDE"),
    Rule(becomes("ALL"), "(?<= SIDE ) (?<! NUMBER SIDE ) EACH (?= OF NEXT )"),
    Rule(dropped, "(?<= SIDE ) VARIABLE (?= NUMBER )"),
    Rule(lambda found: found if found.text == "of" else found.made("OUTOF"), "(?<= RUN ) OF (?= NUMBER )"),
    Rule(
        lambda found: [] if len(set(found.every("SIDE"))) == 1 else found,
        "(?<! NUMBER ) SIDE link SIDE (?! link? NUMBER )",
    ),
    Rule(lambda found: [found[-1], found[0]._replace(tag="TIMES")], "(?<= COIN | FLIPS | FLIPPED ) VARIABLE NUMBER"),
    Rule(
        becomes("ORDINAL"),
        "(?<= CHANCE ) FLIPS NUMBER (?= IS SIDE )",
        "(?<= SIDE ) (?<! NUMBER SIDE ) FLIPS NUMBER (?= STOP | GIVEN | $ )",
    ),
    Rule(becomes("TIMES"), "(?<= NUMBER ) VARIABLE (?! EQUALS | RELATION )"),
    Rule(
        _score,
        "(?<! NUMBER ) SIDE [WORD GOT TO VERSUS OUTOF EQUALS DASH AND]? SIDE WORD? links"
        "NUMBER [TO DASH EQUALS VERSUS AND] NUMBER (?! SIDE )",
        "(?<! NUMBER ) SIDE NUMBER [DASH EQUALS] NUMBER SIDE",
        "NUMBER [DASH OUTOF EQUALS] NUMBER SPLIT (?: [OF BETWEEN]? SIDE [AND TO OUTOF]? SIDE )?",
        "(?<! NUMBER ) SIDE OUTOF SIDE WORD? links NUMBER OUTOF NUMBER (?! SIDE )",
        "(?<! BETWEEN ) NUMBER [TO DASH EQUALS] NUMBER (?: [TO OF TOWARDS] SIDE | SIDE [VERSUS EQUALS OUTOF]? SIDE )",
        "(?<! [BETWEEN EQUALS FLIPS FLIPPED COIN] ) (?<! of ) NUMBER [TO DASH] NUMBER SIDE (?! of )",
        "(?<! NUMBER ) SIDE links NUMBER [TO DASH] NUMBER (?! [SIDE TIMES FLIPS] | of )",
    ),
    Rule(_lead, "(?<! RELATION ) NUMBER [MORE DIRECTION] SIDE THAN SIDE"),
    Rule(
        _majority,
        "(?<! NUMBER ) [MORE DIRECTION] SIDE THAN SIDE",
        "(?<! NUMBER ) SIDE links (?: [MORE DIRECTION LIKELIER] WORD? THAN | RELATION ) SIDE",
        "[ALIKE EQUAL] [OF BETWEEN]? SIDE AND? SIDE",
        "MOSTLY links SIDE",
        "(?: (?<= FLIPS ) | (?<= NEXT NUMBER ) ) links EQUAL (?= STOP | COMMA | $ )",
        "(?<= CHANCE ) links (?: RELATION? FAIR SPLIT | EQUAL (?! SIDE ) )",
    ),
    *orders.SHORT,
    Rule(becomes("EITHERSIDE"), "(?<! NUMBER ) SIDE [OR VERSUS] SIDE (?! link? NUMBER )"),
)

_DESCRIBED = "[FAIRCOIN BIASED RATE COIN UNKNOWN WORD OTHER ALIKE ASIDE]"
_KEPT = "[FAIRCOIN BIASED RATE COIN UNKNOWN OTHER]{0,3}"
_OBJECT = (
    "[^STOP COMMA AND THEN WITH GIVEN SIDE NUMBER BOUND SHARE TALLY CHANCE IS GOT FLIPS FLIPPED NEXT EACH ALL]{0,6}?"
)
_SIZE = "[NUMBER BOUND]"
# After `flipped 8`, these show that the 8 is not the total.
_UNCOUNTED = "(?! MORE? links face (?! links NUMBER (?! links face ) ) | of NUMBER | TIMES? ROW )"
_TALLIES = (
    Rule(
        _count,
        "[SIDE VARIABLE] EQUALS NUMBER (?! links [SIDE FLIPS] (?! EQUALS ) | of NUMBER | TIMES )",
        "(?<! NUMBER ) SIDE NUMBER (?= FLIPS NUMBER (?! links SIDE | of | TIMES ) )",
        f"VARIABLE link? {_SIZE} (?! FLIPS ) (?: SIDE (?! EQUALS ) )?",
    ),
    Rule(
        _count,
        f"RUN OF? {_SIZE} ROW? (?: FLIPS? face )? ROW?",
        "LONGEST face? RUN (?: OF? face )? (?: IS? BOUND | GOT NUMBER ) face?",
        f"(?<! LONGEST ) face RUN OF? link? {_SIZE}",
        f"{_SIZE} MORE? (?: face FLIPS? [ROW RUN] | ROW face FLIPS? | FLIPS? ROW FLIPS? COMMA? links ALL? links face )",
        f"{_SIZE} TIMES ROW links face",
        f"face links {_SIZE} MORE? (?: [TIMES FLIPS]? ROW | ROW [TIMES FLIPS] )",
        f"{_SIZE} (?: ROW (?! FLIPS ) | FLIPS? RUN )",
    ),
    Rule(
        _span,
        "[FLIPS TOTAL] EQUALS NUMBER (?! links SIDE (?! EQUALS ) | of NUMBER | TIMES ) (?: FLIPS (?! EQUALS ) )?",
        f"NEXT (?: [NUMBER BOTH] (?: {_DESCRIBED}{{1,2}} (?= FLIPS ) )? )? COIN? [FLIPS TIMES COINS]?",
        "ORDINAL (?: [FLIPS TIMES] | NUMBER (?! SIDE ) )?",
        f"ANOTHER? NUMBER MORE? ROW? {_DESCRIBED}{{0,3}}"
        "(?: FLIPS (?! EQUALS NUMBER (?! links SIDE | of ) ) | COINS"
        "| TOTAL (?! link | NUMBER (?! links SIDE | of ) ) )",
        f"flip {_OBJECT} link? [TOTAL ANOTHER]? NUMBER MORE? TIMES ROW? [MORE AGAIN]?",
        f"(?<! NUMBER ) flip {_KEPT} ANOTHER? NUMBER {_UNCOUNTED}"
        f"(?! MORE? {_DESCRIBED}{{0,3}} [FLIPS COINS] | PLURAL ) MORE?",
        f"TOTAL FLIPS? link? NUMBER {_UNCOUNTED} [FLIPS TIMES]?",
        f"ANOTHER NUMBER {_UNCOUNTED} TIMES?",
        "(?<! SIDE ) NUMBER MORE TIMES",
        "(?<= FIRST ) NUMBER (?= GOT amount )",
        "(?<= GIVEN | flip ) NUMBER MORE (?= COMMA | STOP | CHANCE | $ )",
        "(?<= THEN ) NUMBER MORE (?= [COMMA WITH AND GOT] (?! SIDE ) )",
    ),
    Rule(
        _span,
        "(?<= amount | TIMES ) of [ALL FIRST]? NUMBER (?! PLURAL ) TIMES?",
        "(?<= face | TALLY ) of [ALL FIRST]? NUMBER (?! PLURAL | SIDE ) TIMES?",
        "OUTOF NUMBER (?! SIDE ) TIMES?",
        "[OF OVER] NUMBER (?: TIMES | (?= COMMA | GOT NUMBER | NUMBER ) )",
        "(?<= SIDE COMMA ) OF NUMBER (?= STOP | $ )",
    ),
    Rule(
        _single_flip,
        "SPAN [COMMA AND STOP]{0,2} COIN? GOT SIDE (?! links amount | TIMES )",
        "SPAN COMMA SIDE (?= STOP )",
    ),
    Rule(_within, f"of [ALL FIRST]? {_KEPT} SPAN"),
    Rule(lambda found: [found[-1], *found[:-1]], f"(?<= amount | TIMES | face ) {_KEPT} WITHIN"),
    Rule(
        _listed,
        "(?<! NUMBER ) SIDE word? links NUMBER (?: (?: COMMA AND? | AND ) NUMBER (?! links SIDE | TIMES | WITHIN ) )+",
        "(?<! SIDE ) (?<! EQUALS ) NUMBER (?: (?: COMMA AND? | AND ) NUMBER )+ SIDE (?! link? NUMBER (?! SIDE ) )",
    ),
    Rule(
        _count,
        f"(?: LONGEST RUN OF | (?<! amount ) (?<! RUN OF ) ) SIDE WITHIN OF? {_KEPT}"
        "(?: IS? BOUND | GOT NUMBER ) (?! links face | TIMES | WITHIN )",
        "[ALL BOTH] NUMBER? [FLIPS TIMES COINS]? links face",
        f"[ALL BOTH SHARE NONE BOUND] {_KEPT} [SPAN WITHIN] links face",
        "face links [ALL BOTH] (?: [SPAN WITHIN] | NUMBER (?! links face ) )? [FLIPS TIMES OFTIME]?",
        f"ANOTHER? amount MORE? (?: TIMES | OFTIME | OF? [FLIPS COINS] )? (?: WITHIN {_KEPT} )?"
        "links (?: NOT links SIDE | COIN? links face | WITH SIDE (?! links amount ) ) TIMES? WITHIN?",
        "SIDE links (?! NONE word ) amount (?! links SIDE (?! links amount ) ) MORE? [TIMES OFTIME]? WITHIN?",
        "[NUMBER BOUND SHARE] TIMES? WITHIN",
    ),
    Rule(_span, "NUMBER TIMES"),
    Rule(lambda found: found.made("TALLY", found[0].value), "[SPAN WITHIN]"),
    Rule(_expected, "EXPECT links ROUGHLY? [TALLY NUMBER]", "NUMBER EXPECT"),
    # `I got 12 heads and she got 15`
    Rule(_listed, "(?<= GOT ) NUMBER (?= COMMA | AND | STOP | $ )", "(?<= AND | COMMA ) NUMBER (?= OF [FIRST OTHER] )"),
)


def rules(tokens: Tokens) -> tuple[Rule, ...]:
    return (*(_KEYS if tokens.has("BITS") else ()), *_SIDES, *amounts.RULES, *_TALLIES)
