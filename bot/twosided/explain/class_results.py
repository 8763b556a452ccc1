"""How a class voted on one question, and how it did on a whole quiz."""

import statistics
from collections import Counter
from fractions import Fraction

import numpy as np

from twosided.answer import Answer
from twosided.classroom.grading import Gradebook, Tally
from twosided.classroom.questions import LETTERS, Question
from twosided.content.misconceptions import misconceptions
from twosided.explain.numbers import number
from twosided.markup import counted, escape, shorten
from twosided.plots.figure import Axis, Bars, Figure, Label, Mark, Panel, Points, Tone

_WRONG_NUMBERS_SHOWN, _MISTAKES_SHOWN, _HARDEST_SHOWN, _LEADERS_SHOWN = 4, 3, 8, 10
_FEWEST_FOR_A_PUBLIC_AVERAGE = 5
"""With fewer, an average gives away someone's score."""
_NO_TICKS = Axis(0, 1, ticks={})


def _share(tally: Tally) -> str:
    """Whole percentages, but 0% and 100% only for nobody and everybody."""
    if not tally.answered:
        return "no answers"
    rounded = min(max(round(100 * tally.right / tally.answered), tally.right > 0), 100 - (tally.right < tally.answered))
    return f"{tally.right:,} of {tally.answered:,} right ({rounded:d}%)"


def _belief(key: str) -> str:
    known = misconceptions().get(key)
    return known.name if known else key


def _rounded(value: Fraction) -> str:
    return f"{float(value):.4g}" if 1e-4 <= abs(value) < 9999 else number(value)


def _grouped(question: Question, responses: dict[int, str]) -> Counter[str]:
    if question.options:
        return Counter(responses.values())
    return Counter("right" if question.is_right(each) else _rounded(Fraction(each)) for each in responses.values())


def votes(book: Gradebook) -> Answer:
    """The chart and the summary for a question that has just closed."""
    position, was_revoted = book.activity.position, book.activity.round > 1
    question = book.question(position)
    after, before = (_grouped(question, book.responses(position, first_vote=first)) for first in (False, True))
    right = LETTERS[question.correct] if question.options else "right"
    wrong = [(name, count) for name, count in after.most_common() if name != right]
    common = [name for name, _ in (before | after).most_common() if name != right][:_WRONG_NUMBERS_SHOWN]
    rows = [*LETTERS[: len(question.options)]] or [right, *common, "other"]
    summary = _share(Tally(after[right], after.total())).capitalize()
    if was_revoted:
        summary += f", after {_share(Tally(before[right], before.total()))} in the first vote"
    paragraphs = []
    if wrong and (question.options or wrong[0][1] > 1):
        name, count = wrong[0]
        option = question.option(name)
        belief = (
            f" It comes from this belief: *{escape(_belief(option.misconception))}*."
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
        text = f"{count:,}" + " ✓" * (row == right)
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


def _overview(book: Gradebook, fewest_to_average: int = 1) -> str:
    scores = [book.score(user) for user in book.packed_answers]
    if not scores or not book.counted:
        return "No answers have been marked."
    void = f" {counted(len(book.voided), 'question')} voided." * bool(book.voided)
    average = number(statistics.fmean(scores)).removesuffix(".00").removesuffix(".0")
    summary = f" The average score is {average} out of {len(book.counted)}." * (len(scores) >= fewest_to_average)
    return f"{counted(len(scores), 'student')} took part.{summary}{void}"


def finale(book: Gradebook) -> str:
    """The public end of a quiz. It names only those who asked to be named, and ranks them only among themselves."""
    listed = sorted((-book.score(user), student.name) for user, student in book.students.items() if student.is_listed)
    ranks = [1 + sum(other < score for other, _ in listed) for score, _ in listed[:_LEADERS_SHOWN]]
    lines = [f"**{rank}.** {escape(name)}: {-score}" for rank, (score, name) in zip(ranks, listed, strict=False)]
    if len(listed) > _LEADERS_SHOWN:
        lines.append(f"…and {len(listed) - _LEADERS_SHOWN:,} more.")
    return "\n".join(
        [
            _overview(book, _FEWEST_FOR_A_PUBLIC_AVERAGE),
            *(["\n**Leaderboard** of those who chose to be on it", *lines] if listed else []),
        ]
    )


def _mistakes(book: Gradebook) -> list[tuple[str, str, int]]:
    """A short name, a full one and a count for the commonest. A teacher's own options have no named misconception."""
    found = [(_belief(key), _belief(key), count) for key, count in book.misconceptions().items()]
    for position in book.counted:
        chosen = Counter(
            option.text
            for user, response in book.responses(position).items()
            if not book.marks[position][user]
            and (option := book.question(position, user).option(response))
            and not option.misconception
        )
        letters = {
            option.text: letter for letter, option in zip(LETTERS, book.question(position).options, strict=False)
        }
        for text, count in chosen.most_common(_MISTAKES_SHOWN):
            name = f"Q{position + 1}: {text}"
            found.append((name if text.isascii() else f"Q{position + 1}, option {letters.get(text, '?')}", name, count))
    return sorted(found, key=lambda mistake: -mistake[2])[:_MISTAKES_SHOWN]


def report(book: Gradebook) -> Answer:
    """For the host: each question's difficulty, and the class's misconceptions. Nobody is named."""
    tallies = {position: book.tally(position) for position in book.counted}
    shares = {position: tally.right / tally.answered for position, tally in tallies.items() if tally.answered}
    headline = f"Results: {escape(book.activity.title)}"
    overview = _overview(book, _FEWEST_FOR_A_PUBLIC_AVERAGE if book.activity.is_study_group else 1)
    if not shares:
        return Answer(headline, "", [overview])
    hardest = sorted(shares, key=shares.__getitem__)[:_HARDEST_SHOWN]
    lines = [
        f"- **Q{at + 1}**, {_share(tallies[at])}: {escape(shorten(' '.join(book.question(at).text.split()), 70))}"
        for at in hardest
    ]
    paragraphs = [overview, "\n".join(["**Hardest first**", *lines])]
    numbers, heights = np.array([*shares]) + 1, np.array([*shares.values()])
    axis = Axis(0.4, max(book.revealed) + 1.6, "question", "count")
    marks: list[Mark] = [Bars(numbers, heights, Tone.GOOD), Points(numbers[heights == 0], 0, Tone.GOOD, 7)]
    panels = [Panel("Share of answers that were right", Tone.INK, axis, Axis(0, 1, style="percent"), marks)]
    alt = (
        f"The share right for each question. The hardest was question {hardest[0] + 1}: {_share(tallies[hardest[0]])}."
    )
    if mistakes := _mistakes(book):
        lines = [
            f"- {escape(shorten(' '.join(name.split()), 100))} ({counted(count, 'student')})"
            for _, name, count in mistakes
        ]
        paragraphs.append("\n".join(["**Commonest misconceptions**", *lines]))
        panels.append(_mistake_panel(mistakes))
    return Answer(headline, "", paragraphs, Figure(panels, alt))


def _mistake_panel(mistakes: list[tuple[str, str, int]]) -> Panel:
    marks: list[Mark] = []
    for place, (name, _, count) in enumerate(mistakes):
        length = 0.85 * count / mistakes[0][2]
        marks += [
            Label(shorten(" ".join(name.split()), 48), 0, -place + 0.24, Tone.INK, "left"),
            Bars(-place - 0.22, length, Tone.ACCENT, 0.34, horizontal=True),
            Label(f"{count:,}", length + 0.015, -place - 0.22, Tone.ACCENT, "left"),
        ]
    y = Axis(0.5 - len(mistakes), 0.5, ticks={})
    return Panel("Commonest misconceptions, in students", Tone.INK, _NO_TICKS, y, marks, weight=0.42 * len(mistakes))
