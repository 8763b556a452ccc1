"""The class as a reveal sees it: anonymous, and filled out with simulated classmates who are always counted apart."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Generic, TypeVar

import numpy as np

from twosided.core.answer import Answer
from twosided.core.figure import Label, Mark, Points, Tone
from twosided.core.links import Link
from twosided.core.markup import counted
from twosided.prose.numbers import percent
from twosided.prose.words import table
from twosided.stats.special import Flags, Floats

Entry = TypeVar("Entry", bound=tuple[Any, ...])

FULL_CLASS = 30
YOU = Tone.ACCENT
HONEST, CROOKED = Tone.GOOD, Tone.INK
"""These differ in lightness too, so that a crowd of dots can be read without colour vision."""
ABSENT = "**You** did not take part in this lab, so no mark is yours."


@dataclass(frozen=True)
class Yours:
    """What one student's copy of a reveal adds."""

    text: str = ABSENT
    highlights: Sequence[Sequence[Mark]] = ()
    links: Sequence[Link] = ()


@dataclass(frozen=True)
class Reveal:
    """The class is worked out once, so that a student's copy takes no longer in a large one."""

    answer: Answer
    yours: Callable[[int], Yours]

    def for_student(self, student: int) -> Answer:
        answer, yours = self.answer, self.yours(student)
        return replace(
            answer,
            paragraphs=[yours.text, *answer.paragraphs],
            figure=answer.figure and replace(answer.figure, highlights=yours.highlights or [[]]),
            links=[*answer.links, *yours.links],
        )


def pick_out(x: float, y: float, text: str = "you") -> list[Mark]:
    return [Points(x, y, YOU, 21, hollow=True), Points(x, y, YOU, 11), Label(text, x, y, YOU)]


@dataclass(frozen=True)
class Row:
    """How many `happened`, out of those `among` whom it could, beside the exact chance if there is one."""

    label: str
    happened: Flags
    exact: float | None
    among: Flags | bool = True


class Cohort(Generic[Entry]):
    """Real students come first. Each group is sorted by its results, so a place says nothing of who has it."""

    def __init__(self, results: Mapping[int, Entry], simulate: Callable[[str], Entry]) -> None:
        in_order = sorted(results, key=results.__getitem__)
        real = [results[student] for student in in_order]
        self.entries = real + sorted(simulate(f"simulated {place}") for place in range(len(real), FULL_CLASS))
        self.size, self.students = len(self.entries), len(real)
        self.simulated = self.size - self.students
        self.is_real: Flags = np.arange(self.size) < self.students
        self.places = {student: place for place, student in enumerate(in_order)}

    @property
    def subjects(self) -> Flags:
        """Whom a single result is about: the class, or if there is none, the simulated classmates."""
        return self.is_real if self.students else ~self.is_real

    @property
    def owner(self) -> str:
        """The subjects, as a possessive."""
        return "the class's" if self.students else "the simulated"

    def tally(self, happened: Flags, noun: str = "student") -> str:
        """Of the subjects: `3 of 5 students`, `4 of 30 simulated students`."""
        whole = counted(int(self.subjects.sum()), noun if self.students else f"simulated {noun}")
        return f"{happened[self.subjects].sum():,} of {whole}"

    def attendance(self, marked: str, unfinished: int = 0) -> str:
        """`marked` says how the plot shows simulated classmates."""
        parts = [f"Results from {counted(self.students, 'student')}." if self.students else "No student has a result."]
        if unfinished:
            parts.append(f"Left out: {unfinished:,} who joined but gave no answer.")
        if self.simulated:
            parts.append(f"Added, and counted apart: {counted(self.simulated, 'simulated classmate')} ({marked}).")
        return " ".join(parts)

    def scoreboard(self, title: str, rows: Sequence[Row]) -> str:
        def counts(row: Row, group: Flags) -> tuple[int, int]:
            return int((row.happened & row.among & group).sum()), int((row.among & group).sum())

        def out_of(part: int, whole: int) -> str:
            return f"{part}/{whole}" if whole else "–"

        def rate(part: int, whole: int) -> str:
            return percent(Fraction(part, whole)).replace("over ", ">") if whole else "–"

        columns = [[title, *(row.label for row in rows)]]
        if self.students:
            columns.append(["Class", *(out_of(*counts(row, self.is_real)) for row in rows)])
        if self.simulated:
            columns.append(["Sim.", *(out_of(*counts(row, ~self.is_real)) for row in rows)])
        else:
            columns.append(["", *(rate(*counts(row, self.is_real)) for row in rows)])
        columns.append(["Long run", *("–" if row.exact is None else percent(row.exact) for row in rows)])
        return table(list(zip(*columns, strict=True)))

    def jitter(self, reach: float, stream: int = 0) -> Floats:
        """Offsets that keep equal results from hiding each other, the same in everyone's copy."""
        return np.random.default_rng(stream).uniform(-reach, reach, self.size)

    def dots(self, *kinds: tuple[Floats, Floats, Tone, Flags | bool]) -> list[Mark]:
        """Each kind is x, y, a tone and whom to draw. Students are solid, and go over the hollow simulated ones."""
        radius = float(np.clip(130 / np.sqrt(self.size), 4.5, 13))
        return [
            Points(x[group & chosen], y[group & chosen], tone, size, hollow)
            for group, size, hollow in ((~self.is_real, 10.0, True), (self.is_real, radius, False))
            for x, y, tone, chosen in kinds
        ]
