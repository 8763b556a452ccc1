"""The lessons: one TOML file each in `data`, named after its topic.

Text is filled by teaching/templating.py, with `s` as the `Study` in this package's module of the same name.
"""

from functools import cache
from typing import Self

from pydantic import Field, model_validator

from twosided.core.content import Content, load


class Screen(Content):
    headline: str
    text: str
    figure: str = ""
    """The method of the `Study` that describes it."""


class Guess(Content):
    label: str
    right: str
    """An expression that is true when it is."""
    reply: str


class Step(Screen):
    """One screen. With guesses, its `reveal` is a second."""

    guesses: list[Guess] = Field(default_factory=list, alias="guess")
    reveal: Screen | None = None

    @model_validator(mode="after")
    def _reveals_what_was_guessed(self) -> Self:
        if bool(self.guesses) != bool(self.reveal):
            raise ValueError("a step has guesses and a reveal, or neither")
        return self


class Lesson(Content):
    title: str
    order: int
    example: str
    """The flips that it runs on by default."""
    steps: list[Step] = Field(alias="step")
    point: str
    recap: str
    suggestion: str


@cache
def lessons() -> dict[str, Lesson]:
    """In teaching order."""
    return dict(sorted(load(__package__, Lesson).items(), key=lambda entry: entry[1].order))


def titles() -> dict[str, str]:
    return {topic: lesson.title for topic, lesson in lessons().items()}
