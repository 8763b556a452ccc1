"""Quizzes, homework and labs. Whatever a user can name is looked up within their own server."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Executable, and_, delete, func, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from twosided.classroom.activities import Activity
from twosided.classroom.grading import CLASS
from twosided.classroom.homework import Homework
from twosided.classroom.lab import Lab
from twosided.classroom.quiz import Quiz
from twosided.core import limits
from twosided.core.errors import Refusal
from twosided.store import guilds
from twosided.store.database import Database
from twosided.store.schema import activities, asked

Some = TypeVar("Some", bound=Activity)

_KINDS: dict[str, type[Activity]] = {kind.kind: kind for kind in (Quiz, Homework, Lab)}
_FIELDS = {name: [field.name for field in fields(kind)] for name, kind in _KINDS.items()}
_UNUSED_COLUMNS = {"size": 0, "position": 0, "round": 1}
_ALREADY_RUNNING = {
    Quiz.kind: "A quiz is already running here. `/quiz stop` ends it, and `/quiz repost` shows it again.",
    Lab.kind: "A lab is already running here. `/lab reveal` ends it, and `/lab repost` shows it again.",
}

UNFINISHED = activities.c.phase != "ended"


class Gone(Refusal):
    def __init__(self) -> None:
        super().__init__("That is no longer stored, or belongs to another server.")


def of_kind(kind: type[Activity]) -> ColumnElement[bool]:
    return activities.c.kind.in_([name for name, each in _KINDS.items() if issubclass(each, kind)])


def from_row(row: Mapping[Any, Any]) -> Activity:
    return _KINDS[row["kind"]](**{name: row[name] for name in _FIELDS[row["kind"]]})


async def matching(
    connection: AsyncConnection, *conditions: ColumnElement[bool], most: int | None = None
) -> list[Activity]:
    """The newest first."""
    query = select(activities).where(~activities.c.is_purged, *conditions).order_by(activities.c.created_at.desc())
    return [*map(from_row, (await connection.execute(query.limit(most))).mappings())]


async def find(
    database: Database, kind: type[Some], guild_id: int, *conditions: ColumnElement[bool], most: int | None = None
) -> list[Some]:
    async with database.reading() as connection:
        found = await matching(connection, activities.c.guild_id == guild_id, of_kind(kind), *conditions, most=most)
    return [each for each in found if isinstance(each, kind)]


async def get(database: Database, kind: type[Some], guild_id: int, activity_id: int) -> Some:
    if found := await find(database, kind, guild_id, activities.c.id == activity_id):
        return found[0]
    raise Gone()


async def latest(database: Database, activity: Some) -> Some:
    return await get(database, type(activity), activity.guild_id, activity.id)


async def running(database: Database, kind: type[Some], guild_id: int, channel_id: int) -> Some | None:
    return next(iter(await find(database, kind, guild_id, activities.c.channel_id == channel_id, UNFINISHED)), None)


async def needing_attention(database: Database, now: float) -> list[Activity]:
    """Those whose timer is due, or whose message is behind."""
    async with database.reading() as connection:
        return await matching(connection, or_(activities.c.timer_at <= now, activities.c.is_stale == True))  # noqa: E712


async def create(database: Database, activity: Activity, questions: Sequence[str] = ()) -> None:
    """`questions` are in their stored form."""

    async def operation(connection: AsyncConnection) -> None:
        await _check_has_room(connection, activity)
        await connection.execute(guilds.ensure(database, activity.guild_id))
        await connection.execute(
            insert(activities).values(_UNUSED_COLUMNS | asdict(activity) | {"kind": activity.kind})
        )
        await add_paper(database, connection, activity, CLASS, questions)

    await database.write(operation)


async def _check_has_room(connection: AsyncConnection, new: Activity) -> None:
    alike = and_(activities.c.guild_id == new.guild_id, of_kind(type(new)), UNFINISHED, ~activities.c.is_purged)
    if complaint := _ALREADY_RUNNING.get(new.kind):
        if await matching(connection, alike, activities.c.channel_id == new.channel_id):
            raise Refusal(complaint)
    elif (await connection.scalar(select(func.count()).where(alike)) or 0) >= limits.OPEN_HOMEWORK:
        raise Refusal(f"The limit is {limits.OPEN_HOMEWORK} open homeworks to a server. `/quiz stop quiz:` ends one.")


async def add_paper(
    database: Database, connection: AsyncConnection, activity: Activity, user: int, questions: Sequence[str]
) -> None:
    """A paper, once stored, never changes."""
    common = {"activity_id": activity.id, "user_id": user, "is_void": False}
    if rows := [common | {"position": position, "body": body} for position, body in enumerate(questions)]:
        await connection.execute(database.insert(asked).on_conflict_do_nothing(), rows)


def saving(before: Activity, after: Activity) -> Executable:
    """Only what differs, so that a change made meanwhile to anything else stands."""
    changes = {name: value for name, value in asdict(after).items() if value != getattr(before, name)}
    return update(activities).where(activities.c.id == after.id).values(changes or {"phase": after.phase})


async def discard(database: Database, activity: Activity) -> None:
    """One that never reached its channel."""
    await database.execute(delete(activities).where(activities.c.id == activity.id))
