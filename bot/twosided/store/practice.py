"""Each learner's practice record."""

from dataclasses import asdict, fields

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from twosided.core.errors import Refusal
from twosided.store.database import Database
from twosided.store.schema import banks, practice
from twosided.teaching.practice import Progress, next_turn


async def _record(connection: AsyncConnection, user: int) -> dict[str, Progress]:
    columns = [practice.c[field.name] for field in fields(Progress)]
    rows = await connection.execute(select(practice.c.source, *columns).where(practice.c.user_id == user))
    return {row.source: Progress(*row[1:]) for row in rows}


async def record_of(database: Database, user: int) -> dict[str, Progress]:
    async with database.reading() as connection:
        return await _record(connection, user)


async def note_answer(
    database: Database, user: int, source: str, topic: str, seed: int, is_right: bool, bank_id: int | None = None
) -> Progress:
    async def operation(connection: AsyncConnection) -> Progress:
        if bank_id and not await connection.scalar(select(banks.c.id).where(banks.c.id == bank_id, ~banks.c.is_purged)):
            raise Refusal("That bank has just been removed.")
        record = await _record(connection, user)
        progress = record.get(source, Progress(topic)).after(is_right, next_turn(record), seed)
        insert = database.insert(practice).values(user_id=user, source=source, bank_id=bank_id, **asdict(progress))
        await connection.execute(
            insert.on_conflict_do_update(index_elements=["user_id", "source"], set_=asdict(progress))
        )
        return progress

    return await database.write(operation)
