"""A question in a student's own words, turned into a request or an honest question back. Only workers import this.

The text becomes tokens, then settings and quantities, which take their roles and show the intent. Whatever asks for
no calculation is looked up among the concept cards.
"""

from contextlib import suppress
from typing import NamedTuple, NoReturn

from twosided.ask import asides, corrections, missing, numerals, orders, quantities, routing, senses, settings
from twosided.ask.doubts import ABOUT_FAIRNESS, offer
from twosided.ask.grammar import Tokens, rewrite
from twosided.ask.intent import calculation
from twosided.ask.leftovers import hidden_by_rules
from twosided.ask.roles import assign
from twosided.ask.small_talk import without_small_talk
from twosided.ask.tallies import Incomplete
from twosided.ask.tokens import tokenise
from twosided.core.errors import Refusal
from twosided.core.links import Link
from twosided.core.markup import quote
from twosided.core.request import Request
from twosided.parsing.numbers import phrase
from twosided.teaching.cards.catalogue import titles
from twosided.teaching.cards.search.matches import find_concepts
from twosided.teaching.requests import ConceptRequest

LONGEST_QUESTION = 6_000

_NEEDS_COUNTS = "To work that out I need the counts. Try `12 heads in 20 flips, is it fair?`"
_MOST_CARDS_OFFERED = 3
_MOST_WORDS_READ_TWICE = 200


class Reading(NamedTuple):
    request: Request
    set_aside: tuple[str, ...] = ()
    """Numbers that were judged to have nothing to do with the coin, as they were typed."""


def read_question(text: str) -> Reading:
    """Raises `Refusal` to decline, or to ask back with buttons for the likely readings."""
    if len(text) > LONGEST_QUESTION:
        raise Refusal(f"The limit on a question is {LONGEST_QUESTION:,} characters.")
    typed = phrase(text)
    for topic, title in titles().items():
        if typed in (topic, phrase(title)):
            return Reading(ConceptRequest(topic))
    words = tokenise(text)
    tokens = _parsed(words)
    has_data = routing.is_explicit(Tokens(each for each in tokens.only("TALLY") if not each.value.marked("NEXT")))
    if not has_data and words.has(*routing.ABOUT_COINS, *ABOUT_FAIRNESS) and (symbols := orders.in_other_symbols(text)):
        raise Refusal(f"Which symbol in {quote(symbols)} is heads? Write the flips like `HHTH`.")
    if missing.lacks_its_flips(text, tokens):
        raise Refusal(_NEEDS_COUNTS, _cards_offered(text))
    if routing.asks_for_a_meaning(text, words):
        term = routing.term_asked(text)
        if card := (term and _card(term)) or _card(text):
            return Reading(card)
    lacks_its_total = missing.lacks_its_total(words, tokens) and not routing.is_explicit(tokens)
    may_get_a_card = not (lacks_its_total or routing.only_reports_flips(words, tokens))
    if may_get_a_card and routing.is_about_an_idea(text, words, tokens) and (card := _card(text)):
        return Reading(card)
    try:
        if reading := _calculation(words, tokens):
            return reading
    except Incomplete as doubt:
        if reading := _calculation_without_small_talk(words):
            return reading
        may_get_a_card &= not (doubt.links and words.has(*ABOUT_FAIRNESS, "GOT", "DETECT"))
        if may_get_a_card and routing.may_be_about_an_idea(words, tokens) and (card := _card(text)):
            return Reading(card)
        raise
    if lacks_its_total:
        raise Refusal(_NEEDS_COUNTS, _cards_offered(text))
    return Reading(_card(text) or _ask_back(text, words))


def _parsed(words: Tokens) -> Tokens:
    tokens = rewrite(words, (*asides.LABELS, *senses.RULES, *numerals.RULES, *asides.RULES))
    tokens = rewrite(corrections.corrected(tokens), (*corrections.RULES, orders.LISTS, *settings.RULES))
    return rewrite(tokens, quantities.rules(tokens))


def _calculation(words: Tokens, tokens: Tokens) -> Reading | None:
    if not routing.is_about_flips(words, tokens):
        return None
    roles = assign(tokens)
    if broken := orders.broken_list(words, tokens):
        roles.misfits.append(broken)
    roles.misfits += hidden_by_rules(words)
    request = calculation(roles)
    unused = (token.text for token in roles.spare.only("NUMBER") if token.text != "one")
    return Reading(request, tuple(unused)) if request else None


def _calculation_without_small_talk(words: Tokens) -> Reading | None:
    rest, numbers = without_small_talk(words)
    if len(rest) < len(words) and len(rest) <= _MOST_WORDS_READ_TWICE:
        with suppress(Refusal):
            tokens = _parsed(rest)
            if routing.is_explicit(tokens) and (reading := _calculation(rest, tokens)):
                return Reading(reading.request, (*numbers, *reading.set_aside))
    return None


def _card(text: str) -> ConceptRequest | None:
    confident = (ConceptRequest(match.topic, match.misconception) for match in find_concepts(text) if match.confident)
    return next(confident, None)


def _cards_offered(text: str) -> list[Link]:
    matches = find_concepts(text)[:_MOST_CARDS_OFFERED]
    return [offer(titles()[match.topic], ConceptRequest(match.topic)) for match in matches]


def _ask_back(text: str, words: Tokens) -> NoReturn:
    links = _cards_offered(text)
    if words.has(*routing.ABOUT_COINS) and words.has("FAIR", "BIASED", "CHANCE", "GOT", "NUMBER", "CALCULATE", "TEST"):
        raise Refusal(_NEEDS_COUNTS, links)
    if links:
        raise Refusal("I'm not sure what you are asking. Is it about one of these?", links)
    raise Refusal(
        "I only know about coin flips and the statistics behind them. "
        "Try `is 14 heads in 20 flips fair?` or `what is a p-value?`"
    )
