"""A quiz question, wherever it came from. Its text is plain, and is escaped when it is shown."""

import json
from dataclasses import asdict, dataclass
from decimal import Context, Decimal
from fractions import Fraction
from typing import Self

from twosided.questions.percentages import wanted_by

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
    """An int if a float would lose some of its digits."""
    tolerance: float = 0.0
    explanation: str = ""
    topic: str = ""
    source: str = ""
    """The id of the built-in question or template that this came from."""
    has_plot: bool = False
    seed: int = 0
    """With `source`, what the plot is drawn from."""
    is_percentage: bool = False
    """The key was written with a % sign, so a `value` of 0.68 is 68%."""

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
    def whole(self) -> int | None:
        """100% on the key's scale: 1 if the key is 0.68, and 100 if it is 68. None if it is not a share."""
        if self.is_percentage:
            return 1
        if wanted_by(self.text) == "number":
            return None
        return 100 if abs(self.value or 0) > 1 else 1

    @property
    def is_written_as_percentage(self) -> bool:
        """Whether a `value` of 0.68 is shown as 68%."""
        return self.is_percentage or (self.whole == 1 and bool(self.value) and wanted_by(self.text) == "percentage")

    @property
    def right_answer(self) -> str:
        """Always text that would be marked right."""
        if self.options:
            return self.options[self.correct].text
        roundings = (Context(prec=digits).plus(Decimal(str(self.value))) for digits in (10, 100))
        is_whole = self.value == round(self.value or 0)
        rounded = Decimal(str(self.value)) if is_whole else next(filter(self._is_near, roundings))
        return in_full(rounded)

    def number_meant(self, response: str) -> Fraction:
        """A typed answer on the key's scale. Where `68` and `0.68` can only mean the same thing, they do."""
        number, whole = Fraction(response.removesuffix("%")), self.whole
        if response.endswith("%"):
            return number * (whole or 1) / 100
        if whole is None or self._is_near(number):
            return number
        return number * whole / (100 if abs(number) > 1 else 1)

    def is_right(self, response: str) -> bool:
        """`response` is an option's letter, or a number as `Fraction` reads it, perhaps with a % sign."""
        return response == LETTERS[self.correct] if self.options else self._is_near(self.number_meant(response))

    def _is_near(self, number: Fraction | Decimal) -> bool:
        # Through their decimal text, so that 0.3 with a tolerance of 0.1 takes 0.4.
        return abs(Fraction(number) - Fraction(str(self.value))) <= Fraction(str(self.tolerance))


def in_full(number: Decimal) -> str:
    """Every digit, with an exponent only where a student could not type them all."""
    plain = f"{number.normalize(Context(prec=400)):f}"
    return plain if len(plain) <= 40 else f"{number.normalize(Context(prec=400)):e}"
