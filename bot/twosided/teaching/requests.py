"""Lessons and concept cards as requests, and the way back from any button's token."""

from dataclasses import dataclass
from typing import Annotated

from twosided.analyses.options import FLIPS
from twosided.analyses.registry import analyses
from twosided.core.coins import Flips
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


@dataclass(frozen=True)
class ConceptRequest(Request):
    name = "concept"
    package = "twosided.teaching.cards"

    topic: Annotated[str, Option(str)]
    misconception: Annotated[str, Option(str)] = ""
    """The key of a mistaken belief that the question held, to be answered first."""


def from_token(token: str) -> Request:
    return read_token(token, [*analyses().values(), LessonRequest, ConceptRequest])
