"""Finds the concept cards that a question is about. Only workers import this."""

from dataclasses import dataclass

from twosided.teaching.cards.search.beliefs import beliefs_held
from twosided.teaching.cards.search.index import index

_MOST_MATCHES = 5
_CLEAR_LEAD = 1.04
_LEAST_SCORE = 2.0
_LEAST_CONFIDENT_SCORE = 5.0


@dataclass(frozen=True)
class Match:
    topic: str
    score: float
    """Only for comparing the matches of one question."""
    misconception: str
    """The key of a mistaken belief on this card that the question holds, or nothing."""
    confident: bool
    """Whether to answer with this card, instead of offering the first few. Only the first match can be."""


def find_concepts(text: str) -> list[Match]:
    """Best first. Empty if the text is not about a statistics concept."""
    ranking = index().rank(text)
    (_, best), (_, runner_up), *_ = ranking.topics
    if ranking.for_it <= ranking.against or best < _LEAST_SCORE:
        return []
    is_clear = ranking.is_named or best >= max(_LEAST_CONFIDENT_SCORE, runner_up * _CLEAR_LEAD)
    held = beliefs_held(ranking.words)
    return [
        Match(topic, score, held.get(topic, ""), is_clear and place == 0)
        for place, (topic, score) in enumerate(ranking.topics[:_MOST_MATCHES])
        if score > 0
    ]
