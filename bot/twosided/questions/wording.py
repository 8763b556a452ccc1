"""A question, its solution and a student's feedback, as Markdown. Quizzes, homework and practice share them."""

import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from twosided.core.coins import fraction_text
from twosided.core.errors import Ambiguous, Refusal
from twosided.core.markup import escape, quote, shorten
from twosided.parsing.numbers import phrase, read_number
from twosided.questions.percentages import wanted_by
from twosided.questions.question import LETTERS, Question, in_full

VOID = "-# This question was voided, and does not count."
SKIPPED = "That question was skipped, and does not count."
_ROOM, _SHORTEST_STEM = 3700, 200


def read_response(question: Question, typed: str) -> str:
    """A typed number in its stored form, which is exact and is also how it is shown back.

    Raises `Ambiguous` if it could be a hundred times more or less, whether or not either reading is right.
    """
    value, wanted = read_number(typed), wanted_by(question.text)
    if value and not Fraction(1, 10**40) <= abs(value) <= 10**40:
        raise Refusal(f"{quote(typed)} is too large or too small to be the answer.")
    plain, as_percentage = fraction_text(value), f"{fraction_text(100 * value)}%"
    has_sign, is_fraction = re.search("%|cent", phrase(typed)), re.search(r"/|in|of|[¼-¾⅓-⅛]", phrase(typed))
    if value and has_sign and wanted == "number" and not question.is_percentage:
        raise _which(typed, plain, as_percentage.removesuffix("%"))
    if 0 < abs(value) <= 1 and wanted == "percentage" and not (has_sign or is_fraction):
        raise _which(typed, as_percentage, f"{plain}%")
    return as_percentage if has_sign or (is_fraction and wanted == "percentage") else plain


def _which(typed: str, *readings: str) -> Ambiguous:
    question = f"By {quote(typed)}, do you mean **{readings[0]}** or **{readings[1]}**? Nothing is saved until you say."
    return Ambiguous(question, {reading: reading for reading in readings})


def posed(question: Question, *, with_key: bool = False) -> str:
    options = [
        f"**{letter}.** {escape(option.text)}" + (" ✅" if with_key and place == question.correct else "")
        for place, (letter, option) in enumerate(zip(LETTERS, question.options, strict=False))
    ]
    return "\n\n".join(filter(None, [escape(question.text), "\n".join(options)]))


def _right_answer(question: Question) -> str:
    if question.options:
        return f"**{LETTERS[question.correct]}**"
    key, margin, sign = Decimal(question.right_answer), Decimal(f"{question.tolerance:.10g}"), ""
    if question.whole and (question.whole > 1 or question.is_written_as_percentage):
        key, margin, sign = key * 100 / question.whole, margin * 100 / question.whole, "%"
    is_loose = question.tolerance > 1e-6 * abs(question.value or 0)
    return f"**{in_full(key)}{sign}**" + (f" (give or take {in_full(margin)}{sign})" if is_loose else "")


def solution(question: Question) -> str:
    return f"The answer is {_right_answer(question)}. {escape(question.explanation)}".strip()


def feedback(question: Question, response: str | None) -> str:
    if response is None:
        return "You did not answer this one."
    option, is_right = question.option(response), question.is_right(response)
    given = f"You chose **{response}**" if option else f"You answered **{response}**"
    remark = escape(option.feedback) if option else ""
    return f"{'✅' if is_right else '❌'} {given}, which is {'right' if is_right else 'not right'}. {remark}".strip()


def marked(question: Question, response: str | None) -> str:
    """The question with the student's own feedback and the solution, cut to fit a message if a long one must be."""
    verdict = f"{feedback(question, response)}\n\n{solution(question)}"
    return f"{recalled(question, _ROOM - len(verdict))}\n\n{verdict}"


def recalled(question: Question, room: int) -> str:
    """The question with its key. If it has to be cut, the stem goes before the options do."""
    excess = len(posed(question, with_key=True)) - room
    stem = shorten(question.text, max(_SHORTEST_STEM, len(question.text) - max(0, excess)))
    return shorten(posed(replace(question, text=stem), with_key=True), room)
