"""A question in a student's own words, turned into a request or an honest question back. Only workers import this.

The text becomes tokens, then settings and quantities, which take their roles and show the intent. Whatever asks for
no calculation is looked up among the concept cards.
"""

from typing import NoReturn

from twosided.content.concepts import titles
from twosided.errors import Refusal
from twosided.reading.ask import quantities, routing, settings
from twosided.reading.ask.doubts import ABOUT_FAIRNESS, offer
from twosided.reading.ask.grammar import Tokens, rewrite
from twosided.reading.ask.intent import calculation
from twosided.reading.ask.roles import assign
from twosided.reading.ask.tallies import Incomplete
from twosided.reading.ask.tokens import tokenise
from twosided.reading.concepts import find_concepts
from twosided.reading.numbers import phrase
from twosided.requests.base import Request
from twosided.requests.learning import ConceptRequest

LONGEST_QUESTION = 6_000

_MOST_CARDS_OFFERED = 3


def read_question(text: str) -> Request:
    """Raises `Refusal` to decline, or to ask back with buttons for the likely readings."""
    if len(text) > LONGEST_QUESTION:
        raise Refusal(f"The limit on a question is {LONGEST_QUESTION:,} characters.")
    typed = phrase(text)
    for topic, title in titles().items():
        if typed in (topic, phrase(title)):
            return ConceptRequest(topic)
    words = tokenise(text)
    tokens = rewrite(words, settings.RULES)
    tokens = rewrite(tokens, quantities.rules(tokens))
    if routing.lacks_its_flips(tokens):
        _ask_back(text, words)
    if routing.is_about_an_idea(words, tokens) and (card := _card(text)):
        return card
    try:
        if routing.is_about_flips(words, tokens) and (request := calculation(assign(tokens))):
            return request
    except Incomplete as doubt:
        could_calculate = doubt.links and words.has(*ABOUT_FAIRNESS)
        if not could_calculate and routing.may_be_about_an_idea(words, tokens) and (card := _card(text)):
            return card
        raise
    return _card(text) or _ask_back(text, words)


def _card(text: str) -> ConceptRequest | None:
    confident = (ConceptRequest(match.topic, match.misconception) for match in find_concepts(text) if match.confident)
    return next(confident, None)


def _ask_back(text: str, words: Tokens) -> NoReturn:
    matches = find_concepts(text)[:_MOST_CARDS_OFFERED]
    links = [offer(titles()[match.topic], ConceptRequest(match.topic)) for match in matches]
    if words.has(*routing.ABOUT_COINS) and words.has("FAIR", "BIASED", "CHANCE", "GOT", "NUMBER", "CALCULATE", "TEST"):
        raise Refusal("To work that out I need the counts. Try `12 heads in 20 flips, is it fair?`", links)
    if links:
        raise Refusal("I'm not sure what you are asking. Is it about one of these?", links)
    raise Refusal(
        "I only know about coin flips and the statistics behind them. "
        "Try `is 14 heads in 20 flips fair?` or `what is a p-value?`"
    )
