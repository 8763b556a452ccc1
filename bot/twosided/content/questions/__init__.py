"""The built-in questions, a file to each topic. README.md, beside them, describes the format."""

from functools import cache
from typing import Any

from twosided.content import load


def topics() -> dict[str, str]:
    """Each topic's title, in teaching order."""
    in_order = sorted(load("questions").items(), key=lambda topic: topic[1]["order"])
    return {topic: file["title"] for topic, file in in_order}


@cache
def _topics_by_source() -> dict[str, str]:
    return {source: topic for topic in topics() for source in load("questions")[topic]["questions"]}


def sources(topic: str | None = None) -> list[str]:
    """The questions' ids. Students' progress is stored under them, so none is ever renamed."""
    return [source for source, its_topic in _topics_by_source().items() if topic in (None, its_topic)]


def topic_of(source: str) -> str:
    return _topics_by_source()[source]


def has_fresh_answer(source: str) -> bool:
    """Whether the right answer changes with the numbers that are drawn."""
    right = entry(source).get("right", {})
    return "draw" in entry(source) and ("text" not in right or "{" in right["text"])


def entry(source: str) -> dict[str, Any]:
    """The question as its file has it, before any number is drawn."""
    found: dict[str, Any] = load("questions")[topic_of(source)]["questions"][source]
    return found
