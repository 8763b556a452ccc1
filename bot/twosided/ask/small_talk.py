"""Clauses that say nothing of the coin, such as `kickoff is at 7`. Their numbers can't matter to complete data."""

from collections.abc import Iterator

from twosided.ask.grammar import Tokens, pattern
from twosided.ask.vocabulary import WEIGHTY

_CLAUSE = pattern("[^STOP COMMA BRACKET AND WITH GIVEN]+")
_PLAIN = pattern(
    """[WORD PLURAL LETTER UNIT LABEL MONTH MONEY ASIDE ONEXAM AT DUE NUMBER SHARE PERCENT ORDINAL FIRST IS GOT OF TO
    DASH OR NOT NONE ALL ANY ROUGHLY HOW WHY UNTIL CLAIM CALLED RELATION OVER ACTUALLY INSIDE EQUALS VAGUE ETC]+"""
)
_SAYS_WHAT_IT_IS = ("WORD", "PLURAL", "UNIT", "LABEL", "MONTH", "MONEY", "AT", "DUE")
# `3 were lost`, `4 in 10`, `yesterday I got 15`
_COULD_BE_FLIPS = pattern("NUMBER (?: [IS GOT NOT] | [OF TO DASH OR] NUMBER ) | [NOT NONE CLAIM ACTUALLY] links NUMBER")
_SETS_A_VALUE = pattern("EQUALS SHARE | FIRST GOT")
_COUNTED = pattern("GOT ROUGHLY? NUMBER (?! WORD? [PLURAL UNIT] )")
_AFTER_A_VERB = pattern("[WORD PLURAL CLAIM] NUMBER $")
_IF_IT_IS_FAIR = pattern("^ GIVEN [COIN IS FAIR]{2}")
_PREPOSITIONS = ("by", "past")
_COPULAS = ("was", "turned")


def without_small_talk(words: Tokens) -> tuple[Tokens, list[str]]:
    """The other words, and the numbers that were in the small talk."""
    talk = {place for span in _small_talk(words) for place in span}
    numbers = [words[place].text for place in sorted(talk) if words[place].tag in ("NUMBER", "SHARE")]
    return Tokens(word for place, word in enumerate(words) if place not in talk), numbers


def _small_talk(words: Tokens) -> Iterator[range]:
    for found in _CLAUSE.finditer(words.shape):
        clause = Tokens(words[found.start() : found.end()])
        takes_back = found.start() and words[found.start() - 1].text == "but" and clause[-1].tag == "NUMBER"
        leads_on = Tokens(words[found.end() : found.end() + 3]).find(_IF_IT_IS_FAIR)  # `not asking if it's fair`
        is_plain = _PLAIN.fullmatch(found[0]) and clause.has(*_SAYS_WHAT_IT_IS)
        if is_plain and not (takes_back or leads_on or _could_matter(clause)):
            yield range(*found.span())


def _could_matter(clause: Tokens) -> bool:
    if any(word.text in WEIGHTY for word in clause) or clause.find(_SETS_A_VALUE):
        return True
    if clause.has("SHARE", "PERCENT") and not clause.has("UNIT", "LABEL", "MONEY", "ONEXAM"):
        return True
    counted = clause.find(_COUNTED)
    is_a_subject = clause[0].tag == "NUMBER" and clause[1].text.endswith("ed")  # `3 rolled away`
    is_an_object = clause.find(_AFTER_A_VERB) and clause[-2].text not in _PREPOSITIONS  # `I forgot to include 3`
    return (
        is_a_subject
        or bool(is_an_object)
        or bool(clause.find(_COULD_BE_FLIPS))
        or bool(counted and counted[0].text not in _COPULAS)
    )
