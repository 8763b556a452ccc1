"""An activity's results as tables, for a teacher to keep."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from twosided.classroom.activities import Activity
from twosided.classroom.lab import Lab
from twosided.core.spreadsheets import Cell


@dataclass(frozen=True)
class Attendance:
    """Who took part in a lab. Their flips are left out of it, as they were promised."""

    activity: Lab
    students: Mapping[int, tuple[str, str]]
    """Each one's name and stored state."""

    def student_rows(self) -> list[list[Cell]]:
        rows: list[list[Cell]] = [["user_id", "name", "answered"]]
        for user, (name, state) in self.students.items():
            rows.append([str(user), name, int(self.activity.is_answered_in(state))])
        return rows

    def total_rows(self) -> list[list[Cell]]:
        answered = sum(self.activity.is_answered_in(state) for _, state in self.students.values())
        return [["joined", "answered"], [len(self.students), answered]]


def file_name(activity: Activity) -> str:
    return f"{activity.kind}-{datetime.fromtimestamp(activity.created_at, UTC):%Y-%m-%d-%H%M}"


def withdrawals(activity: Activity) -> str:
    """Says that records are missing, if any are. Whose they were is not kept."""
    if activity.withdrawn == 1:
        return "1 record was withdrawn: a student deleted their data."
    return f"{activity.withdrawn:,} records were withdrawn: students deleted their data." if activity.withdrawn else ""
