"""Flips listed in order. A list is read before any setting, so that nothing takes a flip from either end."""

import re

from twosided.ask.grammar import Rule, Token, Tokens, pattern
from twosided.ask.tallies import Tally
from twosided.core.errors import Refusal
from twosided.core.markup import quote
from twosided.parsing.flips import read_flips, read_order

_FLIP = "[SIDE SEQUENCE]"
_NEXT_FLIP = f"(?: [COMMA DASH OUTOF]? THEN? {_FLIP} )"
_LIST = pattern(f"{_FLIP} {_NEXT_FLIP}{{3,}}")
_EITHER = pattern("(?<! OUTOF ) SIDE OUTOF SIDE (?! OUTOF )")
_SYMBOL = r"[a-gi-su-z\u2600-\U0001faff]"
_TWO_SYMBOLS = re.compile(
    rf"(?<!\w)({_SYMBOL})(?:[ ,]?\1){{0,20}}[ ,]?(?!\1)({_SYMBOL})"
    r"(?:[ ,]?(?:\1|\2)){3,200}(?<!\2\2\2\2)(?!\w)"
)
_LONGEST_STRETCH = 10
_LAUGHTER = ("lo", "xd", "ja", "uw", "ow")


def in_other_symbols(text: str) -> str:
    """Flips written with two symbols that don't say which is heads, like `ABBABA`."""
    found = (each for each in _TWO_SYMBOLS.finditer(text.lower()) if each[1] + each[2] not in _LAUGHTER)
    return next((each[0].upper() for each in found), "")


def _order(found: Tokens) -> list[Token]:
    flips = found.only("SIDE", "SEQUENCE", "LETTER", "VARIABLE")
    if 0 < len(found.only("OUTOF")) < len(flips) - 1 and (unsure := found.find(_EITHER)) and len(flips) > 3:
        raise Refusal(
            f"Is {quote(unsure.text.upper())} two flips, or one that you are not sure of? Write them like `HHTH`."
        )
    typed = " ".join(token.value[0] if token.tag == "SIDE" else token.text for token in flips).upper()
    return found.made("TALLY", Tally(order=read_flips(typed).order if typed[0].isdigit() else read_order(typed)))


def _by_position(found: Tokens) -> list[Token]:
    """`tails first and heads second`."""
    is_in_order = [token.text for token in found.only("FIRST")] in (["first", "second"], ["1st", "2nd"])
    return _order(found) if is_in_order else found


def _spelt_out(found: Tokens) -> list[Token]:
    """`two heads and then a tail`."""
    order, times = "", 1
    for token in found.only("NUMBER", "SIDE"):
        if token.tag == "SIDE":
            order += token.value[0].upper() * times
        times = token.value if token.tag == "NUMBER" else 1
        if not 0 < times <= _LONGEST_STRETCH:
            return found
    return found.made("TALLY", Tally(order=order))


def broken_list(words: Tokens, tokens: Tokens) -> str:
    """A list of flips in the words as typed that no tally has the whole of."""
    orders = [tally.order for tally in tokens.every("TALLY")]
    for found in _LIST.finditer(words.shape):
        listed = Tokens(words[found.start() : found.end()])
        letters = "".join(
            flip.value[0] if flip.tag == "SIDE" else flip.text for flip in listed.only("SIDE", "SEQUENCE")
        )
        if not any(letters.upper() in order for order in orders):
            return listed.text
    return ""


def _rule(fewest: int) -> Rule:
    return Rule(
        _order,
        f"(?<! [NUMBER SHARE] ) {_FLIP} {_NEXT_FLIP}{{{fewest - 1},}}"
        f"(?: COMMA? [LETTER VARIABLE] (?: COMMA? {_FLIP} )+ )? (?: COMMA? AND THEN? SIDE )?"
        "(?! (?<= SIDE ) link? [NUMBER SHARE] (?! FLIPS ) )",
        f"{_FLIP} (?: {_NEXT_FLIP} )? COMMA? [LETTER VARIABLE] (?: COMMA? {_FLIP} ){{2,}}",
    )


LISTS = _rule(3)
# Two sides can be something else, like `as many heads as tails`, so these wait their turn.
SHORT = (
    Rule(
        _by_position,
        "(?<! NUMBER ) SIDE FIRST FLIPS? [COMMA AND THEN]{1,2} SIDE FIRST FLIPS?",
        "FIRST FLIPS? links SIDE [COMMA AND THEN]{1,2} FIRST FLIPS? links SIDE",
    ),
    Rule(
        _spelt_out,
        "(?: (?<= CHANCE ) | (?<= CHANCE IS ) ) (?: NUMBER? SIDE COMMA? AND? THEN ){1,3} NUMBER? SIDE"
        "(?= INORDER | STOP | $ )",
    ),
    _rule(2),
    Rule(_order, "(?<! NUMBER ) SIDE AND THEN SIDE (?! link? NUMBER )", "SEQUENCE"),
)
