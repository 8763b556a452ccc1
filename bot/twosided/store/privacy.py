"""Seeing and forgetting: one person's data, old results, and servers that removed the bot."""

import time
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, and_, delete, exists, func, or_, select, update

from twosided.classroom.questions import LETTERS, Question
from twosided.reading.times import DAY
from twosided.store import tokens
from twosided.store.database import Database
from twosided.store.schema import activities, answers, asked, banks, guilds, long_tokens, participants, practice


async def held_on(database: Database, user: int) -> dict[str, list[dict[str, Any]]]:
    """All of it, from every server. Nothing here says which answers are right, since some may still be open."""
    about = activities.c["guild_id", "kind", "title", "created_at"]
    queries = {
        "activities": select(*participants.c["activity_id", "name", "is_listed", "extended_to", "lab_state"], *about)
        .join_from(participants, activities)
        .where(participants.c.user_id == user),
        "answers": select(*answers.c["activity_id", "position", "round", "response"]).where(answers.c.user_id == user),
        "practice": select(*practice.c["source", "topic", "attempts", "successes", "owed"]).where(
            practice.c.user_id == user
        ),
        "banks_imported": select(*banks.c["guild_id", "name", "size"]).where(banks.c.owner_id == user),
    }
    held = {name: [row._asdict() for row in await database.rows(query)] for name, query in queries.items()}
    papers = await database.rows(select(*asked.c["activity_id", "position", "body"]).where(asked.c.user_id == user))
    return held | {"homework_questions": [_without_key(**row._asdict()) for row in papers]}


def _without_key(activity_id: int, position: int, body: str) -> dict[str, Any]:
    question = Question.loads(body)
    options = {letter: option.text for letter, option in zip(LETTERS, question.options, strict=False)}
    return {"activity_id": activity_id, "position": position, "text": question.text, "options": options}


async def forget(database: Database, user: int) -> None:
    """A bank that they imported stays with its server, without their id. Posts are redrawn without them."""
    joined = select(participants.c.activity_id).where(participants.c.user_id == user)
    is_running = activities.c.id.in_(joined) & (activities.c.phase == "open")
    others = select(func.max(participants.c.extended_to)).where(
        participants.c.activity_id == activities.c.id, participants.c.user_id != user
    )
    await database.erase(
        update(activities)
        .where(is_running | activities.c.id.in_(joined.where(participants.c.is_listed)))
        .values(is_stale=True),
        update(activities)  # solutions no longer wait for their extension
        .where(is_running, activities.c.kind == "homework")
        .values(timer_at=func.coalesce(others.scalar_subquery(), activities.c.due_at)),
        *(delete(table).where(table.c.user_id == user) for table in (answers, asked, participants, practice)),
        update(banks).where(banks.c.owner_id == user).values(owner_id=None),
    )


def _older_than(moment: float, guild_id: int | None) -> list[ColumnElement[bool]]:
    """Homework that is not yet due is never old, nor is a quiz or lab begun in the last day and still running."""
    is_abandoned = and_(activities.c.kind != "homework", activities.c.created_at < time.time() - DAY)
    conditions = [activities.c.created_at < moment, or_(is_abandoned, activities.c.phase == "ended")]
    return conditions if guild_id is None else [*conditions, activities.c.guild_id == guild_id]


def _closed_before(moment: float) -> list[ColumnElement[bool]]:
    """A homework is counted from its last deadline, so that its teacher has time to export the grades."""
    was_extended = exists().where(participants.c.activity_id == activities.c.id, participants.c.extended_to >= moment)
    return [*_older_than(moment, None), func.coalesce(activities.c.due_at, 0) < moment, ~was_extended]


async def count_results_before(database: Database, moment: float, guild_id: int | None = None) -> int:
    return int((await database.rows(select(func.count()).where(*_older_than(moment, guild_id))))[0][0])


async def purge_results_before(database: Database, moment: float, guild_id: int | None = None) -> int:
    return await database.erase(delete(activities).where(*_older_than(moment, guild_id)))


async def known_guilds(database: Database) -> list[int]:
    return [row.id for row in await database.rows(select(guilds.c.id))]


async def note_membership(
    database: Database, now: float, *, present: Collection[int] = (), removed: Collection[int] = ()
) -> None:
    """Starts the grace period of servers that removed the bot, and ends that of those that took it back."""
    await database.execute(
        update(guilds).where(guilds.c.id.in_(present), guilds.c.removed_at.is_not(None)).values(removed_at=None),
        update(guilds).where(guilds.c.id.in_(removed), guilds.c.removed_at.is_(None)).values(removed_at=now),
    )


async def sweep(
    database: Database, now: float, owned: Collection[int], grace_days: float, keep_days: float | None
) -> None:
    """Deletes what has expired. A server goes only at the hands of the process that would know if it were back."""
    expired = [delete(activities).where(*_closed_before(now - keep_days * DAY))] if keep_days else []
    await database.erase(
        *expired,
        delete(guilds).where(guilds.c.id.in_(owned), guilds.c.removed_at <= now - grace_days * DAY),
        delete(banks).where(banks.c.is_saved.is_(False), banks.c.created_at < now - DAY),
        delete(long_tokens).where(long_tokens.c.kept_at < now - tokens.KEPT_DAYS * DAY),
    )
