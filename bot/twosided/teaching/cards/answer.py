"""Concept cards: one idea, a coin example, how each school sees it, and the usual mistake."""

import re
from functools import cache

from twosided.core.answer import Answer
from twosided.core.errors import Refusal
from twosided.core.links import Link
from twosided.core.markup import quote
from twosided.prose.glance import MOST_WORDS, glance, length
from twosided.teaching.cards.catalogue import Card, cards, titles
from twosided.teaching.cards.figures import named as figures
from twosided.teaching.cards.search.matches import find_concepts
from twosided.teaching.lessons import catalogue as lessons
from twosided.teaching.requests import ConceptRequest, LessonRequest, from_token
from twosided.teaching.templating import evaluate, evaluate_all, fill

_BIAS_NOTE = "-# A coin's bias is its chance of heads, so 0.5 is fair."
_FIRST_SENTENCE = re.compile(r"^(\*\*.*?\*\* .*?[.?]”?) [A-Z].*")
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
    whole = [*parts.values()]
    opening = ["", parts.get("example", "")]
    if misconception:
        belief = card.misconceptions[misconception]
        # The correction takes the place of the usual mistake, which it would often repeat.
        opening = [fill(belief.why, values), headline]
        whole, headline = [" ".join(opening), *whole[:-1]], fill(belief.no, values)
    # The schools appear together or not at all, so that a first look is never one-sided.
    schools = [parts[part] for part in ("frequentist", "bayesian", "both") if part in parts]
    if length(headline, card.title, *opening, *schools) >= MOST_WORDS:
        schools = [_FIRST_SENTENCE.sub(r"\1", school) for school in schools]
    links = _links(card)
    return glance(
        headline,
        f"Topic: {card.title}",
        [opening],
        [["\n".join(schools)]],
        figure=evaluate(card.plot, values) if card.plot else None,
        links=links[:1],
        further_links=links[1:],
        explanation=lambda: [*whole, *([_BIAS_NOTE] if any("bias" in text for text in whole) else [])],
        facts=lambda: {"topic": topic, "misconception": misconception or None},
    )


def _link(topic: str) -> Link:
    return Link(titles()[topic], ConceptRequest(topic))


def _links(card: Card) -> list[Link]:
    lesson = Link(f"Lesson: {lessons.titles()[card.lesson]}", LessonRequest(card.lesson), primary=True)
    tries = [Link(label, from_token(token)) for label, token in card.tries.items()]
    return [lesson, *tries, *map(_link, card.related)]
