"""What was asked and answered, and which questions count."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import ColumnElement, Executable, ScalarSelect, Text, cast, exists, func, select, update

from twosided.classroom.activities import Activity, Graded
from twosided.classroom.grading import CLASS, Gradebook, Student
from twosided.classroom.quiz import TOO_FEW_TO_COUNT, Quiz
from twosided.questions.question import Question
from twosided.store import activities as stored_activities
from twosided.store.database import Database
from twosided.store.schema import activities, asked, participants, responses


class Turnout(NamedTuple):
    answered: int
    class_size: int
    """Everyone who has answered anything in this quiz."""


def _class_copy(activity: Activity, position: int | None = None) -> ColumnElement[bool]:
    paper = (asked.c.activity_id == activity.id) & (asked.c.user_id == CLASS)
    return paper if position is None else paper & (asked.c.position == position)


def _students_in(activity: Activity) -> ColumnElement[bool]:
    return (participants.c.activity_id == activity.id) & ~participants.c.is_staff


def _class_size(activity: Activity) -> ScalarSelect[int]:
    return select(func.count()).where(_students_in(activity)).scalar_subquery()


def _voters(quiz: Quiz, position: int | ColumnElement[int], *conditions: ColumnElement[bool]) -> ScalarSelect[int]:
    theirs = (responses.c.activity_id == quiz.id, responses.c.user_id == participants.c.user_id)
    has_voted = (
        select(1).where(*theirs, responses.c.position == position, *conditions).correlate_except(responses).exists()
    )
    return select(func.count()).where(_students_in(quiz), has_voted).correlate_except(participants).scalar_subquery()


async def turnout(database: Database, quiz: Quiz, *, this_vote: bool = False) -> Turnout:
    """Of the current question. Staff are not counted."""
    voters = _voters(quiz, quiz.position, responses.c.round >= (quiz.round if this_vote else 1))
    (row,) = await database.rows(select(voters, _class_size(quiz)))
    return Turnout._make(row)


async def was_answered(database: Database, quiz: Quiz) -> bool:
    """By anyone, so that a teacher can rehearse a timed quiz alone."""
    given = exists().where(responses.c.activity_id == quiz.id, responses.c.position == quiz.position)
    return bool((await database.rows(select(given)))[0][0])


async def head_count(database: Database, activity: Activity) -> int:
    """Staff too."""
    return int((await database.rows(select(func.count()).where(participants.c.activity_id == activity.id)))[0][0])


def after_move(before: Quiz, after: Quiz, *, is_provisional: bool) -> list[Executable]:
    """What a move does to the standing of the questions. Nobody loses a point that they had no chance at."""
    if before.phase != "open" or (after.phase == "open" and after.stage == before.stage):
        return []
    current = update(asked).where(_class_copy(before, before.position))
    if after.stage != before.stage:
        leaving = current.values(is_void=True, is_skipped=True)
    else:
        is_void = asked.c.is_void | (_voters(before, before.position) == 0)
        leaving = current.values(is_void=is_void, is_provisional=is_provisional)
    part, whole = TOO_FEW_TO_COUNT.as_integer_ratio()
    was_rushed = asked.c.is_provisional & (whole * _voters(before, asked.c.position) < part * _class_size(before))
    return [leaving, update(asked).where(_class_copy(before), was_rushed).values(is_void=True)]


async def voided_as_rushed(database: Database, quiz: Quiz) -> list[int]:
    query = select(asked.c.position).where(_class_copy(quiz), asked.c.is_provisional, asked.c.is_void)
    query = query.where(_voters(quiz, asked.c.position) > 0).order_by(asked.c.position)
    return [row.position for row in await database.rows(query)]


async def set_void(database: Database, activity: Graded, position: int, is_void: bool) -> None:
    standing = {"is_void": is_void, "is_provisional": False, "is_skipped": asked.c.is_skipped & is_void}
    await database.execute(update(asked).where(_class_copy(activity, position)).values(standing))


async def class_question(database: Database, guild_id: int, activity_id: int, position: int) -> Question:
    ours = (activities.c.guild_id == guild_id, activities.c.id == activity_id, ~activities.c.is_purged)
    query = select(asked.c.body).join(activities).where(*ours, asked.c.user_id == CLASS, asked.c.position == position)
    if not (rows := await database.rows(query)):
        raise stored_activities.Gone()
    return Question.loads(rows[0].body)


async def gradebook(
    database: Database, activity: Graded, *, user: int | None = None, position: int | None = None
) -> Gradebook:
    """Everything that was asked and answered, or just the part about one user or one question, as of one moment."""
    entry = cast(responses.c.position, Text) + ":" + cast(responses.c.round, Text) + ":" + responses.c.response
    queries = []
    for table, query in (
        (asked, select(*asked.c["user_id", "position", "body", "is_void", "is_skipped"])),
        (participants, select(*participants.c["user_id", "is_staff", "name", "is_listed", "extended_to"])),
        (responses, select(responses.c.user_id, func.aggregate_strings(entry, " ")).group_by(responses.c.user_id)),
    ):
        conditions = [table.c.activity_id == activity.id]
        if user is not None:
            conditions.append(table.c.user_id.in_([user, CLASS]))
        if position is not None and "position" in table.c:
            conditions.append(table.c.position == position)
        queries.append(query.where(*conditions))
    withdrawn = select(activities.c.withdrawn).where(activities.c.id == activity.id, ~activities.c.is_purged)
    async with database.snapshot() as connection:
        still_stored, questions, people, given = [
            (await connection.execute(query)).all() for query in (withdrawn, *queries)
        ]
    if not still_stored:
        raise stored_activities.Gone()
    students = {row.user_id: Student(*row[2:]) for row in people if user is not None or not row.is_staff}
    return Gradebook(
        replace(activity, withdrawn=still_stored[0].withdrawn),
        {(row.user_id, row.position): row.body for row in questions},
        frozenset(row.position for row in questions if row.is_void),
        frozenset(row.position for row in questions if row.is_skipped),
        students,
        {row[0]: row[1] for row in given if row[0] in students},
    )
