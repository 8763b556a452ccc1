"""Lessons, concept cards and questions in a student's own words."""

from dataclasses import dataclass
from typing import Annotated

from twosided.coins import Flips
from twosided.reading.flips import read_flips
from twosided.requests.base import Request


@dataclass(frozen=True)
class LessonRequest(Request):
    name = "lesson"
    explainer = "lessons"

    topic: Annotated[str, str]
    data: Annotated[Flips | None, read_flips] = None
    step: Annotated[int, int] = 0
    guess: Annotated[int | None, int] = None


@dataclass(frozen=True)
class ConceptRequest(Request):
    name = "concept"
    explainer = "concepts"

    topic: Annotated[str, str]
    misconception: Annotated[str, str] = ""
    """The key of a mistaken belief that the question held, to be answered first."""


@dataclass(frozen=True)
class AskRequest(Request):
    name = "ask"
    explainer = "asking"

    question: Annotated[str, str]
