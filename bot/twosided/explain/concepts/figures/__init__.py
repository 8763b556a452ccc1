"""The pictures that a card's `plot` can name."""

from importlib import import_module

from twosided.explain import dispatch
from twosided.explain.concepts.figures.beliefs import (
    likelihood,
    posterior,
    predictions,
    priors,
    two_intervals,
)
from twosided.explain.concepts.figures.repeats import after_streaks, bells, long_run, longest_runs, shares, succession
from twosided.explain.concepts.figures.testing import errors, many_tests, sizes, tails, thresholds
from twosided.plots.figure import Figure
from twosided.reading.flips import read_flips
from twosided.requests.base import from_token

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
    figure = dispatch.explain(request).figure
    assert figure
    return figure


def from_lesson(topic: str, name: str, data: str) -> Figure:
    study = import_module(f"twosided.explain.lessons.{topic.replace('-', '_')}").Lesson(read_flips(data))
    figure: Figure = getattr(study, name)()
    return figure
