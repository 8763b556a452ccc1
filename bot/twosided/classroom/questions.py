"""A quiz question, wherever it came from. Its text is plain, and is escaped when it is shown."""

import json
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Self

LETTERS = "ABCDEFGHIJ"
# With ten options of the greatest length a question would not fit one Discord message, so the whole is limited too.
MOST_QUESTION_CHARACTERS = 2_400
MOST_EXPLANATION_CHARACTERS = 1_000


@dataclass(frozen=True)
class Option:
    text: str
    feedback: str = ""
    misconception: str = ""
    """For a wrong option of a built-in question: a key of `content.misconceptions.misconceptions()`."""


@dataclass(frozen=True)
class Question:
    """Multiple choice when it has `options`, of which the one at `correct` is right. Otherwise it asks for a number."""

    text: str
    options: tuple[Option, ...] = ()
    correct: int = 0
    value: float | None = None
    tolerance: float = 0.0
    explanation: str = ""
    topic: str = ""
    source: str = ""
    """The id of the built-in question or template that this came from."""
    has_plot: bool = False
    seed: int = 0
    """With `source`, what the plot is drawn from."""

    def dumps(self) -> str:
        """The stored form."""
        return json.dumps(asdict(self), ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def loads(cls, stored: str) -> Self:
        fields = json.loads(stored)
        return cls(**fields | {"options": tuple(Option(**option) for option in fields["options"])})

    def option(self, response: str) -> Option | None:
        return self.options[LETTERS.index(response)] if self.options else None

    @property
    def right_answer(self) -> str:
        return self.options[self.correct].text if self.options else f"{self.value:.10g}"

    def is_right(self, response: str) -> bool:
        """`response` is an option's letter, or a number as `Fraction` reads it."""
        if self.options:
            return response == LETTERS[self.correct]
        # Through their decimal text, so that 0.3 with a tolerance of 0.1 takes 0.4.
        return abs(Fraction(response) - Fraction(str(self.value))) <= Fraction(str(self.tolerance))
