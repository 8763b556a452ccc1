"""The pictures that a card's `plot` can name."""

from importlib import import_module

from twosided.core.answer import explain
from twosided.core.figure import Figure
from twosided.parsing.flips import read_flips
from twosided.teaching.cards.figures.beliefs import likelihood, posterior, predictions, priors, two_intervals
from twosided.teaching.cards.figures.repeats import after_streaks, bells, long_run, longest_runs, shares, succession
from twosided.teaching.cards.figures.testing import errors, many_tests, sizes, tails, thresholds
from twosided.teaching.requests import from_token

__all__ = [
    "after_streaks",
    "bells",
    "errors",
    "from_lesson",
    "likelihood",
    "long_run",
    "longest_runs",
    "many_tests",
    "of",
    "posterior",
    "predictions",
    "priors",
    "shares",
    "sizes",
    "succession",
    "tails",
    "thresholds",
    "two_intervals",
]


def of(token: str) -> Figure:
    """The figure of another command's answer."""
    request = from_token(token)
    figure = explain(request).figure
    assert figure
    return figure


def from_lesson(topic: str, name: str, data: str) -> Figure:
    study = import_module(f"twosided.teaching.lessons.{topic.replace('-', '_')}").Lesson(read_flips(data))
    figure: Figure = getattr(study, name)()
    return figure
