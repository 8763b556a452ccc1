"""Flips listed in order. A list is read before any setting, so that nothing takes a flip from either end."""

from twosided.reading.ask.grammar import Rule, Token, Tokens, pattern
from twosided.reading.ask.tallies import Tally
from twosided.reading.flips import read_flips, read_order

_FLIP = "[SIDE SEQUENCE]"
_NEXT_FLIP = f"(?: [COMMA DASH OUTOF]? THEN? {_FLIP} )"
_LIST = pattern(f"{_FLIP} {_NEXT_FLIP}{{3,}}")


def _order(found: Tokens) -> list[Token]:
    flips = found.only("SIDE", "SEQUENCE", "LETTER", "VARIABLE")
    typed = " ".join(token.value[0] if token.tag == "SIDE" else token.text for token in flips).upper()
    return found.made("TALLY", Tally(order=read_flips(typed).order if typed[0].isdigit() else read_order(typed)))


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
SHORT = (_rule(2), Rule(_order, "(?<! NUMBER ) SIDE AND THEN SIDE (?! link? NUMBER )", "SEQUENCE"))
