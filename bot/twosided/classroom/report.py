"""How a class did on a whole quiz."""

import statistics
from collections import Counter

import numpy as np

from twosided.classroom.grading import Gradebook
from twosided.classroom.quiz import Quiz
from twosided.classroom.records import withdrawals
from twosided.classroom.votes import belief_name, grouped, share_right
from twosided.core.answer import Answer
from twosided.core.figure import Axis, Bars, Figure, Label, Mark, Panel, Points, Tone
from twosided.core.markup import counted, escape, one_line
from twosided.prose.numbers import number, trimmed
from twosided.questions.question import LETTERS

_MISTAKES_SHOWN, _HARDEST_SHOWN, _LEADERS_SHOWN = 3, 8, 10
_FEWEST_FOR_A_PUBLIC_AVERAGE = 5
"""Besides those on the leaderboard. With fewer, an average gives away someone's score."""
_NO_TICKS = Axis(0, 1, ticks={})


def _overview(book: Gradebook, *, is_public: bool) -> str:
    scores = [book.score(user) for user in book.packed_responses]
    if not scores or not book.counted:
        return "No answers have been marked."
    void = f" {counted(len(book.voided), 'question')} voided." if book.voided else ""
    average = trimmed(number(statistics.fmean(scores)))
    unlisted = sum(not book.students[user].is_listed for user in book.packed_responses)
    is_shown = not is_public or unlisted >= _FEWEST_FOR_A_PUBLIC_AVERAGE
    summary = f" The average score is {average} out of {len(book.counted)}." if is_shown else ""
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
            _overview(book, is_public=True),
            *(["\n**Leaderboard** of those who chose to be on it", *lines] if listed else []),
        ]
    )


def _mistakes(book: Gradebook) -> list[tuple[str, str, int]]:
    """A short name, a full one and a count for the commonest. A teacher's own options have no named misconception."""
    found = [(belief_name(key), belief_name(key), count) for key, count in book.misconceptions().items()]
    for position in book.counted:
        if not (question := book.question(position)).options and isinstance(book.activity, Quiz):
            typed = grouped(question, book.responses(position)).most_common(_MISTAKES_SHOWN + 1)
            named = ((f"Q{position + 1}: {each}", count) for each, count in typed if each != "right" and count > 1)
            found += [(name, name, count) for name, count in named]
        chosen = Counter(
            option.text
            for user, response in book.responses(position).items()
            if not book.marks[position][user]
            and (option := book.question(position, user).option(response))
            and not option.misconception
        )
        letters = {option.text: letter for letter, option in zip(LETTERS, question.options, strict=False)}
        for text, count in chosen.most_common(_MISTAKES_SHOWN):
            name = f"Q{position + 1}: {text}"
            found.append((name if text.isascii() else f"Q{position + 1}, option {letters.get(text, '?')}", name, count))
    return sorted(found, key=lambda mistake: -mistake[2])[:_MISTAKES_SHOWN]


def report(book: Gradebook) -> Answer:
    """For the host: each question's difficulty, and the class's misconceptions. Nobody is named."""
    tallies = {position: book.rightness(position) for position in book.counted}
    shares = {position: tally.right / tally.answered for position, tally in tallies.items() if tally.answered}
    headline = f"Results: {escape(book.activity.title)}"
    overview = f"{_overview(book, is_public=book.activity.is_study_group)} {withdrawals(book.activity)}".strip()
    if not shares:
        return Answer(headline, "", [overview])
    hardest = sorted(shares, key=shares.__getitem__)[:_HARDEST_SHOWN]
    lines = [
        f"- **Q{at + 1}**, {share_right(tallies[at])}: {escape(one_line(book.question(at).text, 70))}" for at in hardest
    ]
    paragraphs = [overview, "\n".join(["**Hardest first**", *lines])]
    numbers, heights = np.array([*shares]) + 1, np.array([*shares.values()])
    axis = Axis(0.4, max(book.revealed) + 1.6, "question", "count")
    marks: list[Mark] = [Bars(numbers, heights, Tone.GOOD), Points(numbers[heights == 0], 0, Tone.GOOD, 7)]
    gaps = [position + 1 for position in book.revealed if position not in shares]
    marks += [Label("×", gap, 0.1, Tone.NEUTRAL, "center") for gap in gaps]
    title = "Share of answers that were right" + (" (×: not marked)" if gaps else "")
    panels = [Panel(title, Tone.INK, axis, Axis(0, 1, style="percent"), marks)]
    alt = (
        f"The share right for each question. The hardest was question {hardest[0] + 1}: "
        f"{share_right(tallies[hardest[0]])}."
    )
    if mistakes := _mistakes(book):
        lines = [f"- {escape(one_line(name, 100))} ({counted(count, 'student')})" for _, name, count in mistakes]
        paragraphs.append("\n".join(["**Commonest misconceptions**", *lines]))
        panels.append(_mistake_panel(mistakes))
    return Answer(headline, "", paragraphs, Figure(panels, alt))


def _mistake_panel(mistakes: list[tuple[str, str, int]]) -> Panel:
    marks: list[Mark] = []
    for place, (name, _, count) in enumerate(mistakes):
        length = 0.85 * count / mistakes[0][2]
        marks += [
            Label(one_line(name, 54), 0, -place + 0.24, Tone.INK, "left"),
            Bars(-place - 0.22, length, Tone.ACCENT, 0.34, horizontal=True),
            Label(f"{count:,}", length + 0.015, -place - 0.22, Tone.ACCENT, "left"),
        ]
    y = Axis(0.5 - len(mistakes), 0.5, ticks={})
    return Panel("Commonest misconceptions, in students", Tone.INK, _NO_TICKS, y, marks, weight=0.42 * len(mistakes))
