"""Finds the concept cards that a question is about. Only workers import this."""

from dataclasses import dataclass

from twosided.reading.concepts.beliefs import belief_held
from twosided.reading.concepts.index import index

_MOST_MATCHES = 5
_CLEAR_LEAD = 1.08
_LEAST_CONFIDENT_SCORE = 3.0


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
    question = index().read(text)
    if not index().is_on_topic(question):
        return []
    ranked = index().rank(question)[:_MOST_MATCHES]
    best, runner_up = ranked[0][1], ranked[1][1]
    is_clear = best >= max(_LEAST_CONFIDENT_SCORE, runner_up * _CLEAR_LEAD)
    return [
        Match(topic, score, belief_held(topic, question.words), is_clear and place == 0)
        for place, (topic, score) in enumerate(ranked)
        if score > 0
    ]
