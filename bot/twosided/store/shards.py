"""Which process serves which servers, and the time that their students lose while it cannot hear Discord."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Executable, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from twosided.classroom.activities import Activity
from twosided.classroom.homework import earliest_deadline_after
from twosided.store import activities as stored_activities
from twosided.store.database import Database
from twosided.store.schema import activities, participants, shards

_MOMENT_SECONDS = 1


@dataclass(frozen=True)
class Shard:
    number: int
    count: int

    @classmethod
    def of(cls, guild_id: int, count: int) -> "Shard":
        return cls((guild_id >> 22) % count, count)

    @property
    def name(self) -> str:
        return f"{self.number}/{self.count}"

    def has_a_timer(self) -> ColumnElement[bool]:
        is_mine = activities.c.guild_id // 2**22 % self.count == self.number
        return activities.c.timer_at.is_not(None) & is_mine


def _noting(database: Database, shard: Shard, now: float) -> Executable:
    insert = database.insert(shards).values(name=shard.name, heard_at=now)
    return insert.on_conflict_do_update(index_elements=["name"], set_={"heard_at": now})


async def note_heard(database: Database, shard: Shard, now: float) -> None:
    """Only while a timer runs, so that an idle bot leaves the disk alone."""
    if (await database.rows(select(exists().where(shard.has_a_timer()))))[0][0]:
        await database.execute(_noting(database, shard, now))


async def give_back(database: Database, shard: Shard, since: float | None, now: float) -> list[Activity]:
    """Moves the timers and extensions that an outage ate into, and gives the activities whose posts have to say so.

    Without `since` the outage began when this shard was last heard, or failing that just before each deadline.
    """

    async def operation(connection: AsyncConnection) -> list[Activity]:
        heard_at = since or await connection.scalar(select(shards.c.heard_at).where(shards.c.name == shard.name))
        moved = []
        for before in await stored_activities.matching(connection, shard.has_a_timer()):
            assert before.timer_at
            start = max(heard_at or min(before.timer_at - _MOMENT_SECONDS, now), before.created_at)
            if (after := before.after_outage(start, now)) != before:
                await connection.execute(stored_activities.saving(before, after))
                moved.append(after)
            if before.timer_at >= start:
                earliest, extended_to = earliest_deadline_after(start, now), participants.c.extended_to
                cut_short = (participants.c.activity_id == before.id, extended_to >= start, extended_to < earliest)
                await connection.execute(update(participants).where(*cut_short).values(extended_to=earliest))
        await connection.execute(_noting(database, shard, now))
        return moved

    return await database.write(operation)
