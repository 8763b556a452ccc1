"""Quizzes, homework and labs. Whatever a user can name is looked up within their own server."""

from collections.abc import Sequence
from dataclasses import asdict

from sqlalchemy import ColumnElement, Executable, Text, cast, delete, exists, func, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from twosided.classroom.activities import Activity, Kind
from twosided.classroom.grading import CLASS, Gradebook, Student
from twosided.classroom.questions import Question
from twosided.errors import Refusal
from twosided.store import guilds
from twosided.store.database import Database
from twosided.store.schema import activities, answers, asked, participants

_ALREADY_RUNNING = {
    "quiz": "A quiz is already running here. `/quiz stop` ends it, and `/quiz repost` shows it again.",
    "lab": "A lab is already running here. `/lab reveal` ends it, and `/lab repost` shows it again.",
}


class Gone(Refusal):
    def __init__(self) -> None:
        super().__init__("That is no longer stored, or belongs to another server.")


async def matching(
    connection: AsyncConnection, *conditions: ColumnElement[bool], most: int | None = None
) -> list[Activity]:
    """The newest first."""
    query = select(activities).where(*conditions).order_by(activities.c.created_at.desc()).limit(most)
    return [Activity(**row) for row in (await connection.execute(query)).mappings()]


def _running_in(channel_id: int, kind: Kind) -> list[ColumnElement[bool]]:
    return [activities.c.channel_id == channel_id, activities.c.kind == kind, activities.c.phase != "ended"]


async def create(database: Database, activity: Activity, questions: Sequence[str] = ()) -> None:
    """`questions` are in their stored form."""

    async def operation(connection: AsyncConnection) -> None:
        if activity.kind in _ALREADY_RUNNING and await matching(
            connection, *_running_in(activity.channel_id, activity.kind)
        ):
            raise Refusal(_ALREADY_RUNNING[activity.kind])
        await connection.execute(guilds.ensure(database, activity.guild_id))
        await connection.execute(insert(activities).values(asdict(activity)))
        await add_paper(database, connection, activity, CLASS, questions)

    await database.write(operation)


async def add_paper(
    database: Database, connection: AsyncConnection, activity: Activity, user: int, questions: Sequence[str]
) -> None:
    """A paper, once stored, never changes."""
    common = {"activity_id": activity.id, "user_id": user, "is_void": False}
    if rows := [common | {"position": position, "body": body} for position, body in enumerate(questions)]:
        await connection.execute(database.insert(asked).on_conflict_do_nothing(), rows)


async def save(database: Database, activity: Activity) -> None:
    await database.execute(_saving(activity))


def _saving(activity: Activity) -> Executable:
    return update(activities).where(activities.c.id == activity.id).values(asdict(activity))


async def save_move(database: Database, before: Activity, after: Activity) -> None:
    """A question that closes with no answer at all was skipped, not failed by the whole class, so it is voided."""
    statements = [_saving(after)]
    if after.kind == "quiz" and (before.phase, after.phase) == ("open", "closed"):
        was_answered = exists().where(answers.c.activity_id == after.id, answers.c.position == after.position)
        statements.append(update(asked).where(*_class_copy(after, after.position), ~was_answered).values(is_void=True))
    await database.execute(*statements)


def _class_copy(activity: Activity, position: int) -> list[ColumnElement[bool]]:
    return [asked.c.activity_id == activity.id, asked.c.user_id == CLASS, asked.c.position == position]


async def questions_in_use(database: Database, guild_id: int) -> list[Question]:
    """Those of this server's unfinished quizzes and homework."""
    unfinished = select(activities.c.id).where(activities.c.guild_id == guild_id, activities.c.phase != "ended")
    rows = await database.rows(
        select(asked.c.body).where(asked.c.activity_id.in_(unfinished), asked.c.user_id == CLASS)
    )
    return [Question.loads(row.body) for row in rows]


async def remove(database: Database, activity: Activity) -> None:
    await database.execute(delete(activities).where(activities.c.id == activity.id))


async def get(database: Database, guild_id: int, activity_id: int) -> Activity:
    async with database.reading() as connection:
        found = await matching(connection, activities.c.guild_id == guild_id, activities.c.id == activity_id)
    if not found:
        raise Gone()
    return found[0]


async def running(database: Database, guild_id: int, channel_id: int, kind: Kind) -> Activity:
    async with database.reading() as connection:
        found = await matching(connection, activities.c.guild_id == guild_id, *_running_in(channel_id, kind))
    if not found:
        hint = " To name a homework, or a quiz elsewhere, use the `quiz` option." * (kind == "quiz")
        raise Refusal(f"No live {kind} is running in this channel. `/{kind} start` begins one.{hint}")
    return found[0]


async def recent(database: Database, guild_id: int, kinds: Sequence[Kind], most: int) -> list[Activity]:
    async with database.reading() as connection:
        return await matching(connection, activities.c.guild_id == guild_id, activities.c.kind.in_(kinds), most=most)


async def needing_attention(database: Database, now: float) -> list[Activity]:
    """Those whose timer is due, or whose message is behind."""
    async with database.reading() as connection:
        return await matching(connection, or_(activities.c.timer_at <= now, activities.c.is_stale == True))  # noqa: E712


async def current_question(database: Database, activity: Activity) -> Question:
    rows = await database.rows(select(asked.c.body).where(*_class_copy(activity, activity.position)))
    if not rows:
        raise Gone()
    return Question.loads(rows[0].body)


async def head_count(database: Database, activity: Activity) -> int:
    """How many have answered in this vote of a quiz, or have joined anything else."""
    query = select(func.count()).where(participants.c.activity_id == activity.id)
    if activity.kind == "quiz":
        this_vote = (answers.c.position == activity.position, answers.c.round == activity.round)
        query = select(func.count()).where(answers.c.activity_id == activity.id, *this_vote)
    return int((await database.rows(query))[0][0])


async def set_void(database: Database, activity: Activity, position: int, is_void: bool) -> None:
    await database.execute(update(asked).where(*_class_copy(activity, position)).values(is_void=is_void))


async def gradebook(
    database: Database, activity: Activity, *, user: int | None = None, position: int | None = None
) -> Gradebook:
    """Everything that was asked and answered, or just the part about one user or one question."""
    entry = cast(answers.c.position, Text) + ":" + cast(answers.c.round, Text) + ":" + answers.c.response
    queries = []
    for table, query in (
        (asked, select(asked.c.user_id, asked.c.position, asked.c.body, asked.c.is_void)),
        (participants, select(*participants.c["user_id", "name", "is_listed", "extended_to"])),
        (answers, select(answers.c.user_id, func.aggregate_strings(entry, " ")).group_by(answers.c.user_id)),
    ):
        conditions = [table.c.activity_id == activity.id]
        if user is not None:
            conditions.append(or_(table.c.user_id == user, table.c.user_id == CLASS))
        if position is not None and "position" in table.c:
            conditions.append(table.c.position == position)
        queries.append(query.where(*conditions))
    async with database.reading() as connection:
        questions, students, given = [(await connection.execute(query)).all() for query in queries]
    if activity.size and not questions:
        raise Gone()
    return Gradebook(
        activity,
        {(row.user_id, row.position): row.body for row in questions},
        frozenset(row.position for row in questions if row.is_void),
        {row.user_id: Student(*row[1:]) for row in students},
        {row[0]: row[1] for row in given},
    )
