"""The mistaken beliefs that wrong options stand for, each with the lesson or experiment that refutes it."""

from dataclasses import dataclass
from functools import cache

from twosided.content import load
from twosided.requests.base import Request, from_token


@dataclass(frozen=True)
class Misconception:
    name: str
    """The mistaken belief, short enough for a chart."""
    label: str
    """For the button that runs `request`."""
    request: Request


@cache
def misconceptions() -> dict[str, Misconception]:
    return {
        key: Misconception(entry["name"], entry["label"], from_token(entry["request"]))
        for file in load("misconceptions").values()
        for key, entry in file.items()
    }
