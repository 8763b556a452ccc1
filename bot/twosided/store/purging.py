"""Deletes old results, removed banks and departed servers, in steps small enough that no vote waits for long.

Each is first marked as purged, which hides it at once. If the deleting is interrupted, the next sweep finishes it.
"""

import asyncio
import time
from collections.abc import Collection

from sqlalchemy import ColumnElement, Table, and_, delete, exists, func, or_, select, tuple_, update

from twosided.classroom.activities import Activity
from twosided.classroom.homework import Homework
from twosided.parsing.times import DAY
from twosided.store import activities as stored_activities
from twosided.store import tokens
from twosided.store.database import Database
from twosided.store.schema import (
    activities,
    asked,
    bank_questions,
    banks,
    guilds,
    long_tokens,
    participants,
    practice,
    responses,
)

_ROWS_A_STEP = 2000
_REST_SHARE = 0.25
"""Of each step's time, so that another process's writes get a turn too."""
_IMPORT_SECONDS = 600
"""A bank is hidden while it is being written, and a sweep must not take it for a leftover."""
_PARTS = {
    activities: (responses.c.activity_id, asked.c.activity_id, participants.c.activity_id),
    banks: (practice.c.bank_id, bank_questions.c.bank_id),
}


def _older_than(moment: float) -> ColumnElement[bool]:
    """Homework that is not yet due is never old, nor is a quiz or lab begun in the last day and still running."""
    is_abandoned = and_(~stored_activities.of_kind(Homework), activities.c.created_at < time.time() - DAY)
    return and_(activities.c.created_at < moment, or_(is_abandoned, activities.c.phase == "ended"))


def _closed_before(moment: float) -> ColumnElement[bool]:
    """A homework is counted from its last deadline, so that its teacher has time to export the grades."""
    was_extended = exists().where(participants.c.activity_id == activities.c.id, participants.c.extended_to >= moment)
    return and_(_older_than(moment), func.coalesce(activities.c.due_at, 0) < moment, ~was_extended)


async def results_before(database: Database, moment: float, guild_id: int | None = None) -> list[Activity]:
    """The oldest first."""
    ours = [] if guild_id is None else [activities.c.guild_id == guild_id]
    async with database.reading() as connection:
        return (await stored_activities.matching(connection, _older_than(moment), *ours))[::-1]


async def purge_results(database: Database, ids: Collection[int]) -> int:
    """How many were still there."""
    count = sum([await _purge(database, activities, activities.c.id == each) for each in ids])
    await database.empty_log()
    return count


async def purge_bank(database: Database, bank_id: int) -> None:
    await _purge(database, banks, banks.c.id == bank_id)
    await database.empty_log()


async def sweep(
    database: Database, now: float, removed: Collection[int], grace_days: float, keep_days: float | None
) -> None:
    """Deletes what has expired. A server goes only at the hands of the process that would know if it were back."""
    await _purge(database, activities, activities.c.is_purged)
    if keep_days:
        await _purge(database, activities, _closed_before(now - keep_days * DAY))
    await _purge(database, banks, banks.c.is_purged & (banks.c.created_at < now - _IMPORT_SECONDS))
    await _purge(database, banks, ~banks.c.is_saved & (banks.c.created_at < now - DAY))
    has_left = guilds.c.removed_at <= now - grace_days * DAY
    for guild_id in (row.id for row in await database.rows(select(guilds.c.id).where(has_left)) if row.id in removed):
        is_this_one = (guilds.c.id == guild_id) & has_left
        for table in (activities, banks):
            await _purge(database, table, table.c.guild_id.in_(select(guilds.c.id).where(is_this_one)))
        await database.execute(delete(guilds).where(is_this_one))
    await _delete_in_steps(database, long_tokens, long_tokens.c.kept_at < now - tokens.KEPT_DAYS * DAY)
    await database.empty_log()


async def _purge(database: Database, table: Table, condition: ColumnElement[bool]) -> int:
    count = 0
    for row in await database.rows(select(table.c.id).where(condition)):
        if await database.execute(update(table).where(table.c.id == row.id, condition).values(is_purged=True)):
            for link in _PARTS[table]:
                await _delete_in_steps(database, link.table, link == row.id)
            count += await database.execute(delete(table).where(table.c.id == row.id))
    return count


async def _delete_in_steps(database: Database, table: Table, condition: ColumnElement[bool]) -> None:
    key = [*table.primary_key]
    step = delete(table).where(tuple_(*key).in_(select(*key).where(condition).limit(_ROWS_A_STEP).correlate(None)))
    while True:
        started = time.monotonic()
        if await database.execute(step) < _ROWS_A_STEP:
            return
        await asyncio.sleep(_REST_SHARE * (time.monotonic() - started))
