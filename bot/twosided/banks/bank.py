"""What came of reading a teacher's file of questions."""

from dataclasses import dataclass

from twosided.questions.question import Question

MOST_TOPIC_CHARACTERS = 100


@dataclass(frozen=True)
class Problem:
    line: int
    """The line, or the spreadsheet row, on which the question starts. The first is 1."""
    reason: str
    """Plain text that may quote the file, so it is escaped when it is shown."""


@dataclass(frozen=True)
class Bank:
    questions: tuple[Question, ...]
    problems: tuple[Problem, ...]
    """One for each question that was not taken."""
    notes: tuple[Problem, ...]
    """Whatever was altered in, or left out of, the questions that were taken."""
    format: str
    """`CSV`, `XLSX`, `GIFT`, `Aiken` or `Moodle XML`."""
