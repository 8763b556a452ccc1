"""A question, its solution and a student's feedback, as Markdown. Quizzes, homework and practice share them."""

from dataclasses import replace
from fractions import Fraction

from twosided.answer import Link
from twosided.classroom.questions import LETTERS, Question
from twosided.coins import fraction_text
from twosided.content.misconceptions import misconceptions
from twosided.errors import Refusal
from twosided.markup import escape, quote, shorten
from twosided.reading.numbers import read_number

VOID = "-# This question was voided, and does not count."
_ROOM, _SHORTEST_STEM = 3700, 200


def read_response(typed: str) -> str:
    """A typed number in its stored form, which is exact and is also how it is shown back."""
    value = read_number(typed)
    if value and not Fraction(1, 10**30) <= abs(value) <= 10**30:
        raise Refusal(f"{quote(typed)} is too large or too small to be the answer.")
    return fraction_text(value)


def posed(question: Question, *, with_key: bool = False) -> str:
    options = [
        f"**{letter}.** {escape(option.text)}" + " ✅" * (with_key and place == question.correct)
        for place, (letter, option) in enumerate(zip(LETTERS, question.options, strict=False))
    ]
    return "\n\n".join(filter(None, [escape(question.text), "\n".join(options)]))


def _right_answer(question: Question) -> str:
    if question.options:
        return f"**{LETTERS[question.correct]}**"
    is_loose = question.tolerance > 1e-6 * abs(question.value or 0)
    return f"**{question.right_answer}**" + (f" (give or take {question.tolerance:.10g})" if is_loose else "")


def solution(question: Question) -> str:
    return f"The answer is {_right_answer(question)}. {escape(question.explanation)}".strip()


def feedback(question: Question, response: str | None) -> str:
    if response is None:
        return "You did not answer this one."
    option, is_right = question.option(response), question.is_right(response)
    given = f"You chose **{response}**" if option else f"You answered **{response}**"
    remark = escape(option.feedback) if option else ""
    if not option and not is_right and question.is_right(str(Fraction(response) / 100)):
        remark = f"If you meant {response}%, it needed its % sign."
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


def refutation(question: Question, response: str | None) -> list[Link]:
    """The lesson or experiment that answers the misconception behind this response, if it has one."""
    option = question.option(response) if response else None
    known = misconceptions().get(option.misconception) if option else None
    return [Link(known.label, known.request)] if known else []
