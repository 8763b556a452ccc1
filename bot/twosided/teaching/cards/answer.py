"""Concept cards: one idea, a coin example, how each school sees it, and the usual mistake."""

from functools import cache

from twosided.core.answer import Answer
from twosided.core.errors import Refusal
from twosided.core.links import Link
from twosided.core.markup import quote
from twosided.teaching.cards.catalogue import Card, cards, titles
from twosided.teaching.cards.figures import named as figures
from twosided.teaching.cards.search.matches import find_concepts
from twosided.teaching.lessons import catalogue as lessons
from twosided.teaching.requests import ConceptRequest, LessonRequest, from_token
from twosided.teaching.templating import evaluate, evaluate_all, fill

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
    is_known = request.misconception in cards()[request.topic].misconceptions
    return _answer(request.topic, request.misconception if is_known else "")


def warm_up() -> None:
    find_concepts("what is a p-value")
    explain(ConceptRequest("p-value"))


@cache
def _answer(topic: str, misconception: str) -> Answer:
    card = cards()[topic]
    values = evaluate_all(card.let, {"figures": figures})
    headline = fill(card.answer, values)
    parts = {
        part: f"**{opening}** {fill(getattr(card, part), values)}"
        for part, opening in _OPENINGS.items()
        if getattr(card, part)
    }
    paragraphs = list(parts.values())
    if misconception:
        belief = card.misconceptions[misconception]
        # The correction takes the place of the usual mistake, which it would often repeat.
        paragraphs = [f"{fill(belief.why, values)} {headline}", *paragraphs[:-1]]
        headline = fill(belief.no, values)
    return Answer(
        headline,
        f"Topic: {card.title}" + (_BIAS_NOTE if any("bias" in text for text in paragraphs) else ""),
        paragraphs,
        evaluate(card.plot, values) if card.plot else None,
        _links(card),
        facts=lambda: {"topic": topic, "misconception": misconception or None},
    )


def _link(topic: str) -> Link:
    return Link(titles()[topic], ConceptRequest(topic))


def _links(card: Card) -> list[Link]:
    lesson = Link(f"Lesson: {lessons.titles()[card.lesson]}", LessonRequest(card.lesson), primary=True)
    tries = [Link(label, from_token(token)) for label, token in card.tries.items()]
    return [lesson, *tries, *map(_link, card.related)]
