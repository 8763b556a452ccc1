"""How a class voted on one question."""

from collections import Counter
from fractions import Fraction

from twosided.classroom.grading import Gradebook, Rightness
from twosided.core.answer import Answer
from twosided.core.figure import Axis, Bars, Figure, Label, Mark, Panel, Tone
from twosided.core.markup import counted, escape, shorten
from twosided.prose.numbers import number
from twosided.questions.question import LETTERS, Question
from twosided.teaching.misconceptions.catalogue import misconceptions

_WRONG_NUMBERS_SHOWN = 4


def share_right(tally: Rightness) -> str:
    """Whole percentages, but 0% and 100% only for nobody and everybody."""
    if not tally.answered:
        return "no answers"
    rounded = min(max(round(100 * tally.right / tally.answered), tally.right > 0), 100 - (tally.right < tally.answered))
    return f"{tally.right:,} of {tally.answered:,} right ({rounded:d}%)"


def belief_name(key: str) -> str:
    known = misconceptions().get(key)
    return known.name if known else key


def _rounded(value: Fraction) -> str:
    if value.denominator == 1 and abs(value) < 10**15:  # or a near miss would look like the key
        return str(value)
    return f"{float(value):.4g}" if 1e-4 <= abs(value) < 9999 else number(value)


def grouped(question: Question, responses: dict[int, str]) -> Counter[str]:
    if question.options:
        return Counter(responses.values())
    return Counter(
        "right" if question.is_right(each) else _rounded(question.number_meant(each)) for each in responses.values()
    )


def explain_votes(book: Gradebook, position: int) -> Answer:
    """The chart and the summary for a question that has just closed."""
    was_revoted = book.activity.round > 1
    question = book.question(position)
    after, before = (grouped(question, book.responses(position, first_vote=first)) for first in (False, True))
    right = LETTERS[question.correct] if question.options else "right"
    wrong = [(name, count) for name, count in after.most_common() if name != right]
    common = [name for name, _ in (before | after).most_common() if name != right][:_WRONG_NUMBERS_SHOWN]
    rows = [*LETTERS[: len(question.options)]] or [right, *common, "other"]
    summary = share_right(Rightness(after[right], after.total())).capitalize()
    if was_revoted:
        summary += f", after {share_right(Rightness(before[right], before.total()))} in the first vote"
    paragraphs = []
    if wrong and (question.options or wrong[0][1] > 1):
        name, count = wrong[0]
        option = question.option(name)
        belief = (
            f" It comes from this belief: *{escape(belief_name(option.misconception))}*."
            if option and option.misconception
            else ""
        )
        remark = f" {escape(shorten(option.feedback, 400))}" if option and option.feedback else ""
        tie = "Joint commonest" if len(wrong) > 1 and wrong[1][1] == count else "Commonest"
        paragraphs.append(f"**{tie} mistake: {name}** ({counted(count, 'vote')}).{belief}{remark}")

    def heights(tally: Counter[str]) -> list[int]:
        return [tally[row] if row != "other" else tally.total() - sum(tally[each] for each in rows) for row in rows]

    panel = _vote_panel(rows, right, heights(after), heights(before) if was_revoted else None)
    alt = ", ".join(f"{row}: {count:,}" for row, count in zip(rows, heights(after), strict=True))
    return Answer(f"{summary}.", "", paragraphs, Figure([panel], f"The votes. {alt}. {summary}."))


def _vote_panel(rows: list[str], right: str, after: list[int], before: list[int] | None) -> Panel:
    most = max(1, *after, *(before or ()))
    marks: list[Mark] = []
    for place, (row, count) in enumerate(zip(rows, after, strict=True)):
        tone, shift = Tone.GOOD if row == right else Tone.NEUTRAL, 0.19 if before else 0
        marks.append(Bars(-place - shift, count, tone, 0.38 if before else 0.7, horizontal=True))
        text = f"{count:,}" + (" ✓" if row == right else "")
        if before:
            marks.append(Bars(-place + shift, before[place], tone, 0.38, pale=True, horizontal=True))
            text = f"{before[place]:,} → {text}"
        marks.append(Label(text, max(count, before[place] if before else 0) + most * 0.03, -place, tone, "left"))
    title = (
        "First vote (pale), then after discussion"
        if before
        else f"How the class voted: {counted(sum(after), 'answer')}"
    )
    x = Axis(0, most * (1.65 if before else 1.25), ticks={})
    return Panel(title, Tone.INK, x, Axis(0.5 - len(rows), 0.5, ticks={-at: row for at, row in enumerate(rows)}), marks)
