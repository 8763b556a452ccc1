"""The built-in questions as they are written, a file in `data` to each topic. README.md describes the format."""

from functools import cache
from typing import Literal, Self

from pydantic import Field, model_validator

from twosided.core.content import Content, load


class WrittenOption(Content):
    feedback: str
    text: str = ""
    value: str = ""
    misconception: str = ""

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if bool(self.text) == bool(self.value):
            raise ValueError("an option has a text or a value")
        return self


class WrittenNumber(Content):
    value: str
    form: Literal["chance", "number", "count"]
    tolerance: float = 0.0


class WrittenPlot(Content):
    kind: str
    title: str
    alt: str
    of: dict[str, str]


class Template(Content):
    text: str
    explanation: str
    draw: dict[str, str] = Field(default_factory=dict)
    let: dict[str, str] = Field(default_factory=dict)
    require: str = ""
    right: WrittenOption | None = None
    wrong: list[WrittenOption] = Field(default_factory=list)
    show: str = ""
    offered: int = 4
    answer: WrittenNumber | None = None
    plot: WrittenPlot | None = None

    @model_validator(mode="after")
    def _has_a_key(self) -> Self:
        if bool(self.answer) == bool(self.right and self.wrong):
            raise ValueError("a question has an answer, or else right and wrong options")
        return self


class Topic(Content):
    title: str
    order: int
    school: Literal["frequentist", "bayesian", "both"]
    questions: dict[str, Template]


@cache
def files() -> dict[str, Topic]:
    """In teaching order."""
    return dict(sorted(load(__package__, Topic).items(), key=lambda entry: entry[1].order))


def topics() -> dict[str, str]:
    """Each topic's title."""
    return {topic: file.title for topic, file in files().items()}


@cache
def _topics_by_source() -> dict[str, str]:
    return {source: topic for topic, file in files().items() for source in file.questions}


def sources(topic: str | None = None) -> list[str]:
    """The questions' ids. Students' progress is stored under them, so none is ever renamed."""
    return [source for source, its_topic in _topics_by_source().items() if topic in (None, its_topic)]


def topic_of(source: str) -> str:
    return _topics_by_source()[source]


def entry(source: str) -> Template:
    return files()[topic_of(source)].questions[source]


def has_fresh_answer(source: str) -> bool:
    """Whether the right answer changes with the numbers that are drawn."""
    written = entry(source)
    return bool(written.draw) and not (written.right and written.right.text and "{" not in written.right.text)
