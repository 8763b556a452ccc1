"""Lessons and concept cards as requests, and the way back from any button's token."""

from dataclasses import dataclass
from typing import Annotated

from twosided.analyses.analysis import Analysis
from twosided.analyses.options import ABOUT, FLIPS
from twosided.analyses.registry import analyses
from twosided.core.coins import COINS, About, Flips
from twosided.core.links import Link
from twosided.core.options import Option
from twosided.core.request import Request, read_token


@dataclass(frozen=True)
class LessonRequest(Request):
    name = "lesson"
    package = "twosided.teaching.lessons"

    topic: Annotated[str, Option(str)]
    data: Annotated[Flips | None, FLIPS] = None
    step: Annotated[int, Option(int)] = 0
    guess: Annotated[int | None, Option(int)] = None
    about: Annotated[About, ABOUT] = COINS


@dataclass(frozen=True)
class ConceptRequest(Request):
    name = "concept"
    package = "twosided.teaching.cards"

    topic: Annotated[str, Option(str)]
    misconception: Annotated[str, Option(str)] = ""
    """The key of a mistaken belief that the question held, to be answered first."""


def lesson_behind(request: Request | None) -> list[Link]:
    """For a problem in its own nouns, the way to see why it is the same as a coin."""
    if not isinstance(request, Analysis) or (about := getattr(request, "about", COINS)) == COINS:
        return []
    data = getattr(request, "data", None) or getattr(request, "first", None)
    return [Link("The idea behind it", LessonRequest("disguise", data and data.counts, about=about))]


def from_token(token: str) -> Request:
    return read_token(token, [*analyses().values(), LessonRequest, ConceptRequest])
