"""Scores, worked out afresh from the stored answers, so that voiding a question regrades everyone."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from twosided.classroom.activities import Graded
from twosided.classroom.homework import Homework
from twosided.core.spreadsheets import Cell
from twosided.questions.question import Question

CLASS = 0
"""The user id under which the class's own copy of a question is kept."""


class Student(NamedTuple):
    name: str
    is_listed: bool
    extended_to: float | None


class Rightness(NamedTuple):
    right: int
    answered: int


@dataclass(frozen=True)
class Gradebook:
    """Holds its records as they are stored, which is quick to fetch and to send to a worker."""

    activity: Graded
    bodies: dict[tuple[int, int], str]
    """Stored questions, by user and position."""
    voided: frozenset[int]
    skipped: frozenset[int]
    """Those of the voided whose answers were never shown."""
    students: dict[int, Student]
    """Staff who tried it are in no book but their own."""
    packed_responses: dict[int, str]
    """For each user, `position:round:response` entries with spaces between."""

    @cached_property
    def _questions(self) -> dict[tuple[int, int], Question]:
        return {key: Question.loads(body) for key, body in self.bodies.items()}

    @cached_property
    def _responses(self) -> dict[tuple[int, int, int], str]:
        return {
            (user, int(position), int(round_)): response
            for user, packed in self.packed_responses.items()
            for position, round_, response in (entry.split(":") for entry in packed.split())
        }

    @cached_property
    def revealed(self) -> list[int]:
        return [position for position in range(self.activity.size) if self.activity.is_revealed(position)]

    @cached_property
    def counted(self) -> list[int]:
        return [position for position in self.revealed if position not in self.voided]

    def question(self, position: int, user: int = CLASS) -> Question:
        return self._questions.get((user, position)) or self._questions[CLASS, position]

    def response(self, user: int, position: int, *, first_vote: bool = False) -> str | None:
        """A first vote stands until it is changed."""
        second = None if first_vote else self._responses.get((user, position, 2))
        return second or self._responses.get((user, position, 1))

    def with_answer(self, user: int, position: int, response: str) -> "Gradebook":
        entries = f"{self.packed_responses.get(user, '')} {position}:{self.activity.round}:{response}"
        return replace(self, packed_responses=self.packed_responses | {user: entries})

    def responses(self, position: int, *, first_vote: bool = False) -> dict[int, str]:
        given = ((user, self.response(user, position, first_vote=first_vote)) for user in self.packed_responses)
        return {user: response for user, response in given if response}

    @cached_property
    def marks(self) -> dict[int, dict[int, bool]]:
        """For each revealed question, whether each student who answered it was right."""
        return {
            position: {
                user: self.question(position, user).is_right(response)
                for user, response in self.responses(position).items()
            }
            for position in self.revealed
        }

    def score(self, user: int) -> int:
        return sum(self.marks[position].get(user, False) for position in self.counted)

    def rightness(self, position: int) -> Rightness:
        return Rightness(sum(self.marks[position].values()), len(self.marks[position]))

    def misconceptions(self) -> Counter[str]:
        """How many students fell for each, at least once."""
        fallen = {
            (user, option.misconception)
            for position in self.counted
            for user, response in self.responses(position).items()
            if (option := self.question(position, user).option(response)) and option.misconception
        }
        return Counter(sorted(key for _, key in fallen))

    def student_rows(self) -> list[list[Cell]]:
        """For a spreadsheet. Ids are text, since a spreadsheet keeps only 15 digits of a number."""
        names = [f"Q{position + 1}" + (" (void)" if position in self.voided else "") for position in self.revealed]
        heading: list[Cell] = ["user_id", "name", *names, "score", "out_of"]
        rows = [[*heading, *(f"Q{position + 1}_right" for position in self.counted)]]
        for user, student in sorted(self.students.items(), key=lambda item: (item[1].name.casefold(), item[0])):
            answers = [self._answer_cell(user, position) for position in self.revealed]
            points = [int(self.marks[position].get(user, False)) for position in self.counted]
            rows.append([str(user), student.name, *answers, sum(points), len(self.counted), *points])
        return rows

    def total_rows(self) -> list[list[Cell]]:
        """The totals that a study group may see."""
        rows: list[list[Cell]] = [["question", "text", "right", "answered", "void"]]
        for position in self.revealed:
            rows.append(
                [position + 1, self.question(position).text, *self.rightness(position), int(position in self.voided)]
            )
        return rows

    def _answer_cell(self, user: int, position: int) -> Cell:
        if (response := self.response(user, position)) is None:
            return None
        if option := self.question(position, user).option(response):  # in homework, a letter differs between papers
            return option.text if isinstance(self.activity, Homework) else response
        number = self.question(position, user).number_meant(response)
        return int(number) if number.denominator == 1 else float(number)
