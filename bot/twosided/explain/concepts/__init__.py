"""Concept cards: one idea, a coin example, how each school sees it, and the usual mistake."""

from functools import cache
from typing import Any

from twosided.answer import Answer, Link
from twosided.content import lessons
from twosided.content.concepts import cards, titles
from twosided.errors import Refusal
from twosided.explain.concepts import figures
from twosided.explain.templating import evaluate, evaluate_all, fill
from twosided.markup import quote
from twosided.reading.concepts import find_concepts
from twosided.requests.base import from_token
from twosided.requests.learning import ConceptRequest, LessonRequest

_BIAS_NOTE = " · A coin's bias is its chance of heads, so 0.5 is fair."
_OPENINGS = {
    "example": "With a coin.",
    "frequentist": "Frequentist.",
    "bayesian": "Bayesian.",
    "both": "Both schools.",
    "mistake": "The usual mistake.",
}


def explain(request: ConceptRequest) -> Answer:
    if request.topic not in cards():
        near = [_link(match.topic) for match in find_concepts(request.topic)[:3]]
        raise Refusal(f"There is no card called {quote(request.topic)}. Ask in your own words with `/ask`.", near)
    is_known = request.misconception in cards()[request.topic].get("misconceptions", {})
    return _answer(request.topic, request.misconception if is_known else "")


def warm_up() -> None:
    find_concepts("what is a p-value")
    explain(ConceptRequest("p-value"))


@cache
def _answer(topic: str, misconception: str) -> Answer:
    card = cards()[topic]
    values = evaluate_all(card.get("let", {}), {"figures": figures})
    headline = fill(card["answer"], values)
    parts = {part: f"**{opening}** {fill(card[part], values)}" for part, opening in _OPENINGS.items() if part in card}
    paragraphs = list(parts.values())
    if misconception:
        belief = card["misconceptions"][misconception]
        # The correction takes the place of the usual mistake, which it would often repeat.
        paragraphs = [f"{fill(belief['why'], values)} {headline}", *paragraphs[:-1]]
        headline = fill(belief["no"], values)
    return Answer(
        headline,
        f"Topic: {card['title']}" + _BIAS_NOTE * any("bias" in text for text in paragraphs),
        paragraphs,
        evaluate(card["plot"], values) if "plot" in card else None,
        _links(card),
        facts=lambda: {"topic": topic, "misconception": misconception or None},
    )


def _link(topic: str) -> Link:
    return Link(titles()[topic], ConceptRequest(topic))


def _links(card: dict[str, Any]) -> list[Link]:
    lesson = Link(f"Lesson: {lessons.titles()[card['lesson']]}", LessonRequest(card["lesson"]), primary=True)
    tries = [Link(label, from_token(token)) for label, token in card.get("try", {}).items()]
    return [lesson, *tries, *map(_link, card["related"])]
