"""The last check: what a question says that its reading did not use, and that could change the answer."""

from collections.abc import Iterator
from itertools import groupby

from twosided.ask.grammar import Tokens, pattern
from twosided.ask.roles import Roles
from twosided.ask.vocabulary import PEOPLE
from twosided.core.coins import HALF
from twosided.core.links import Link
from twosided.core.markup import shorten
from twosided.core.request import Request

ABOUT_FAIRNESS = ("FAIR", "BIASED", "TEST", "PVALUE", "LEANING", "TAIL", "ONESIDED", "LEVEL", "NULL", "INTERVAL")
_ABOUT_THE_FLIPS = ("TALLY", "SIDE", "COIN", "COINS", "FLIPS", "FLIPPED", "GOT", "THEN", "MORE", "SORRY", "PRIOR", "P")
_FEWEST_WORDS_IN_SMALL_TALK = 3

_COUNTS_SOMETHING_ELSE = pattern("NUMBER WORD? [PLURAL OTHER] (?! links [SIDE TALLY NOT] )")
_UNKNOWN_SIDE = pattern("TALLY GOT word (?= COMMA | STOP | $ )")
_EITHER_SIDE = pattern("[UNKNOWN GIVEN CLAIM] links (?: EITHERSIDE | SIDE ) (?! TALLY ) | TALLY link? EITHERSIDE")
_ONE_MORE_FLIP = pattern("TALLY [^TALLY]{0,8}? [GOT FLIPPED ANOTHER] SIDE (?! [^TALLY]{0,200} TALLY )")
_ONLY_MEANT = pattern("STOPPED TALLY")
# Words that are harmless in most places, and so pass the guards in leftovers.py, but not in these.
_UNUSED = (
    # The count is not exact.
    "(?<! word ) (?<! CLAIM ) ROUGHLY TALLY | TALLY ROUGHLY (?! word | SHARE | TALLY | LEVEL ) | VAGUE OF? TALLY",
    "RELATION TALLY | TALLY OR TALLY | NONE link TALLY",
    # The side is not certain.
    "TALLY (?: [COMMA STOP]? OR ROUGHLY? links | OUTOF ) SIDE | TALLY [^STOP]{0,3} ROUGHLY SIDE (?! CHANCE | P )",
    # There were more flips, or fewer.
    "UNTIL links TALLY | TALLY (?: EACH | ALL [UNIT LABEL] ) | EACH links TALLY | NUMBER EACH",
    "THEN (?: [NONE COMMA]? links | VAGUE OF? | MORE ) SIDE | VAGUE OF? [MORE SIDE FLIPS]",
    "TALLY [COMMA STOP AND WITH]{0,2} [NUMBER FIRST] GOT word | THEN ALL? AGAIN",
    "TALLY UNIT | SIDE ALL ASIDE | TALLY [^STOP]{0,3} EITHERSIDE THEN TALLY",
    # A correction found no place.
    "SORRY [NONE COMMA]? word? links SIDE | TALLY [^STOP]{0,3} SORRY COMMA? links [RELATION TALLY]",
    # A setting is mentioned without its value, or is denied.
    "[NULL ALPHA] (?: OF [LABEL ASIDE] | DATA ) (?! .{0,20} [RATE LEVEL] ) | VERSUS CLAIM P (?! .{0,20} RATE )",
    "NOT (?: word? [NAMEDPRIOR TAIL LEVEL PVALUE] | link RATE )",
)
_UNUSED_WORDS = pattern("|".join(_UNUSED))
_UNUSED_BY_AN_EVENT = pattern(
    """[CHANCE PREDICT] [^STOP GIVEN COMMA WITH]{0,8}?
        (?: NOT (?! links [TALLY SIDE] ) | [NONE UNTIL ROW RUN REST RELATION PLUS] | [OR THEN] [TALLY SIDE] )
    | TALLY OR word | NOT COIN? links FAIR | FIRST [FLIPS SIDE] | FIRST links SIDE | SIDE FIRST"""
)


def offer(label: str, request: Request) -> Link:
    return Link(shorten(label, 38), request, in_place=True)


def doubts(roles: Roles) -> Iterator[str]:
    """Numbers first, since they are the easiest to recognise."""
    for _, stretch in groupby(roles.tokens, lambda token: token.tag == "STOP"):
        yield from (number for number in _unused_numbers(Tokens(stretch)) if (number, len(roles.batches)) != ("two", 2))
    yield from (token.text for token in roles.spare.only("SHARE"))
    yield from roles.misfits
    if any(tally.marked("NEGATED") for tally in (*roles.batches, *roles.rates)):
        yield "not"
    if any(batch.marked("SOMEONE") for batch in roles.batches):
        people = Tokens(token for token in roles.spare if token.text in PEOPLE or token.tag == "OTHER")
        yield people.text or roles.tokens.only("TALLY")[-1].text
    if roles.batches and roles.batches[0].marked("MORE") and roles.batches[0].counts:  # `6 extra heads in 20`
        yield roles.tokens.only("TALLY").text
    counted = {side for tally in roles.tokens.every("TALLY") for side in tally.counts}
    if counted == {"tails"} or "tails" in roles.spare.every("SIDE"):
        # Beside talk of tails, `p = 0.3` could be the chance of either side.
        unsided = (token for token in roles.spare.only("RATE") if token.value.lacks_a_side)
        yield from (token.text for token in unsided if token.value.heads != HALF or roles.spare.has("LEANING"))
    if (words := roles.tokens.find(_ONLY_MEANT)) and not words[-1].value.has_outcome:
        yield words.text
    lacks_a_side = any("" in batch.counts for batch in roles.batches)
    if lacks_a_side and (words := roles.tokens.find(_UNKNOWN_SIDE)):
        yield words[-1].text
    if lacks_a_side and (words := roles.tokens.find(_EITHER_SIDE)):
        yield words.text
    if not lacks_a_side and not roles.event and (words := roles.tokens.find(_ONE_MORE_FLIP)):
        yield words[-1].text
    if roles.event and (roles.event.order or roles.event.is_run or roles.event.marked("BARE")):
        yield from (token.text for token in roles.spare.only("ANYORDER"))
    if roles.event and not roles.event.is_range:
        yield from (token.text for token in roles.spare.only("CUMULATIVE"))
    if words := roles.tokens.find(_UNUSED_WORDS):
        yield words.text
    if (roles.event or any(batch.is_run for batch in roles.batches)) and (
        words := roles.tokens.find(_UNUSED_BY_AN_EVENT)
    ):
        yield words[-1].text


def _unused_numbers(sentence: Tokens) -> Iterator[str]:
    is_small_talk = len(sentence.only("WORD", "PLURAL")) >= _FEWEST_WORDS_IN_SMALL_TALK
    if is_small_talk and not sentence.has(*_ABOUT_THE_FLIPS, *ABOUT_FAIRNESS):
        return
    shape = sentence.shape
    for place, token in enumerate(sentence):
        if token.tag in ("NUMBER", "BADNUMBER") and not _COUNTS_SOMETHING_ELSE.match(shape, place):
            is_pronoun = token.text == "one" and not Tokens(sentence[place + 1 : place + 2]).has("MORE", "NOT")
            if not is_pronoun:
                yield token.text
