"""The right answers of questions that ask for a number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from twosided.banks.checks import Notes, Unusable, cited
from twosided.core.errors import Ambiguous, Refusal
from twosided.parsing.numbers import read_number
from twosided.questions.percentages import wanted_by
from twosided.questions.question import Question

_LONGEST = 100
_ROUNDING = Fraction(1, 10**9)


@dataclass(frozen=True)
class Span:
    """The numbers that count as one answer."""

    value: Fraction
    tolerance: Fraction = Fraction(0)
    is_percentage: bool = False

    def could_be_a_share_in(self, question: Question) -> bool:
        """Whether this is a bare `0.5` where a percentage is asked for."""
        return 0 < abs(self.value) <= 1 and not self.is_percentage and wanted_by(question.text) == "percentage"

    def holds(self, other: "Span") -> bool:
        return abs(self.value - other.value) + other.tolerance <= self.tolerance


def number(text: str, what: str) -> Fraction:
    try:
        value = read_number(text[:_LONGEST])
    except Ambiguous as doubt:
        raise Unusable(f"The {what} {cited(text)} could be {' or '.join(doubt.readings)}. Write which.") from None
    except Refusal:
        raise Unusable(f"The {what} {cited(text)} is not a number such as 0.25, 25% or 1/4.") from None
    if len(text) > _LONGEST or (value and not 1e-300 < abs(value) < 1e300):
        raise Unusable(f"The {what} {cited(text)} is too large or too small.")
    return value


def within(value: str, tolerance: str) -> Span:
    tolerance = re.sub(r"^(?:±|\+/?-)", "", tolerance.strip()) or "0"
    span = Span(number(value, "answer"), number(tolerance, "tolerance"), "%" in value)
    if span.tolerance < 0:
        raise Unusable(f"The tolerance {cited(tolerance)} is negative.")
    if span.tolerance and "%" in tolerance and "%" not in value:
        raise Unusable(
            f"A tolerance of {cited(tolerance)} could mean {float(span.tolerance):g} either side or "
            f"{float(abs(span.value)) * float(span.tolerance):g} either side. Write it as a plain number."
        )
    if span.tolerance >= 1 and "%" in value and "%" not in tolerance:
        raise Unusable(f"The answer is a percentage, so write the tolerance {cited(tolerance)} as one too.")
    return span


def between(low: str, high: str) -> Span:
    start, end = number(low, "start of the range"), number(high, "end of the range")
    if ("%" in low) != ("%" in high) and start and end:
        raise Unusable("Only one end of the range is a percentage. Write both the same way.")
    if start > end:
        raise Unusable(f"The range runs backwards, from {cited(low)} to {cited(high)}.")
    return Span((start + end) / 2, (end - start) / 2, "%" in low + high)


def read_span(text: str, tolerance: str = "") -> Span:
    """`0.25`, `0.25 ± 0.01`, `0.2..0.3` or `0.2 to 0.3`."""
    parts = re.split(r"(±|\+/?-|\.\.| to )", text, maxsplit=1)
    if len(parts) == 1:
        return within(text, tolerance)
    if tolerance:
        raise Unusable(f"The answer {cited(text)} has a range of its own, so leave the tolerance empty.")
    return (between if parts[1] in ("..", " to ") else within)(parts[0].strip(), parts[2].strip())


def asking_for(span: Span, question: Question, notes: Notes) -> Question:
    value, tolerance = float(span.value), span.tolerance
    if span.value.denominator == 1 and Fraction(str(value)) != span.value:
        value = span.value.numerator
    if not tolerance and Fraction(str(value)) != span.value:
        tolerance = abs(span.value) * _ROUNDING  # or 1/3 itself would be marked wrong
        notes.append("The answer has no exact decimal and no tolerance, so a rounded answer will be marked wrong.")
    elif not tolerance and span.value.denominator % 125 == 0:  # 0.167, but not 0.25 or 0.375
        notes.append(
            "The answer has no tolerance, so if it is a rounded one, a more exact answer will be marked wrong."
        )
    if 0 < tolerance <= 1e-300 or 0 < abs(span.value) <= 1e-300:
        raise Unusable("The answer is too small.")
    return replace(question, value=value, tolerance=float(tolerance), is_percentage=span.is_percentage)


@dataclass(frozen=True)
class Graded:
    """One of a Moodle question's answers. With no span, it is any other number."""

    span: Span | None
    credit: Fraction
    feedback: str


def asking_for_best(answers: Sequence[Graded], question: Question, notes: Notes) -> Question:
    right = [(answer.span, answer) for answer in answers if answer.span and answer.credit >= 100]
    if not right:
        raise Unusable("No number earns full marks.")
    span, best = max(right, key=lambda pair: pair[0].tolerance)
    if not all(span.holds(other) for other, _ in right):
        raise Unusable("It has several right answers. Keep one number, with a tolerance.")
    others = [answer for answer in answers if answer is not best]
    if any(0 < answer.credit < 100 for answer in others):
        notes.append("Answers for part marks were left out: an answer is either right or wrong.")
    if any(answer.feedback for answer in others):
        notes.append("Feedback on other numbers was left out.")
    if best.feedback and question.explanation:
        notes.append("The feedback on the right number was left out. The general feedback is the explanation.")
    elif best.feedback:
        notes.append("The feedback on the right number became the explanation, which everyone sees.")
    if span.could_be_a_share_in(question):  # Moodle marks the number that is typed, so it counts percentage points
        span = Span(span.value / 100, span.tolerance / 100, is_percentage=True)
    return asking_for(span, replace(question, explanation=question.explanation or best.feedback), notes)
