"""Teachers' question banks."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from operator import methodcaller

from sqlalchemy import ColumnElement, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from twosided.core import limits
from twosided.core.errors import Refusal
from twosided.core.markup import quote
from twosided.core.seeds import new_id
from twosided.questions.question import Question
from twosided.store import guilds, purging
from twosided.store.database import Database
from twosided.store.schema import bank_questions, banks

_QUESTIONS_A_STEP = 500


@dataclass(frozen=True)
class StoredBank:
    guild_id: int
    name: str
    size: int
    owner_id: int | None
    is_saved: bool = False
    is_open: bool = False
    created_at: float = field(default_factory=time.time)
    id: int = field(default_factory=new_id)


async def _matching(database: Database, guild_id: int, *conditions: ColumnElement[bool]) -> list[StoredBank]:
    query = select(*(banks.c[each.name] for each in fields(StoredBank))).order_by(banks.c.name)
    rows = await database.rows(query.where(banks.c.guild_id == guild_id, ~banks.c.is_purged, *conditions))
    return [StoredBank(**row._asdict()) for row in rows]


async def saved(database: Database, guild_id: int) -> list[StoredBank]:
    return await _matching(database, guild_id, banks.c.is_saved.is_(True))


async def find(database: Database, guild_id: int, name: str) -> StoredBank | None:
    wanted = name.strip().casefold()
    return next((bank for bank in await saved(database, guild_id) if bank.name.casefold() == wanted), None)


async def named(database: Database, guild_id: int, name: str) -> StoredBank:
    if bank := await find(database, guild_id, name):
        return bank
    raise Refusal(f"This server has no bank called {quote(name)}. `/bank list` shows those that it has.")


async def get(database: Database, guild_id: int, bank_id: int) -> StoredBank:
    if found := await _matching(database, guild_id, banks.c.id == bank_id):
        return found[0]
    raise Refusal("That bank is no longer stored. Import its file again.")


async def add_draft(database: Database, bank: StoredBank, questions: Sequence[tuple[str, str]]) -> None:
    """`questions` are topics and stored forms. A draft is stored so that its Save button outlives a restart."""

    async def operation(connection: AsyncConnection) -> None:
        stored = await connection.scalar(select(func.count()).where(banks.c.guild_id == bank.guild_id))
        if (stored or 0) >= limits.BANKS:
            raise Refusal(
                f"The limit is {limits.BANKS} banks and previews to a server. Remove one with `/bank remove`."
            )
        await connection.execute(guilds.ensure(database, bank.guild_id))
        await connection.execute(insert(banks).values(asdict(bank) | {"is_purged": True}))

    await database.write(operation)
    rows = [
        {"bank_id": bank.id, "position": at, "topic": topic, "body": body} for at, (topic, body) in enumerate(questions)
    ]
    for start in range(0, len(rows), _QUESTIONS_A_STEP):  # so that no vote waits for all of them
        await database.write(methodcaller("execute", insert(bank_questions), rows[start : start + _QUESTIONS_A_STEP]))
    await database.execute(update(banks).where(banks.c.id == bank.id).values(is_purged=False))


async def save(database: Database, draft: StoredBank, replacing: StoredBank | None) -> None:
    hiding = [update(banks).where(banks.c.id == replacing.id).values(is_purged=True)] if replacing else []
    await database.execute(*hiding, update(banks).where(banks.c.id == draft.id).values(is_saved=True))
    if replacing:
        await purging.purge_bank(database, replacing.id)


async def set_open(database: Database, bank: StoredBank, is_open: bool) -> None:
    await database.execute(update(banks).where(banks.c.id == bank.id).values(is_open=is_open))


async def topics(database: Database, bank: StoredBank) -> dict[int, str]:
    """Each question's topic, by position."""
    query = select(bank_questions.c.position, bank_questions.c.topic).where(bank_questions.c.bank_id == bank.id)
    return {row.position: row.topic for row in await database.rows(query.order_by(bank_questions.c.position))}


async def bodies(database: Database, bank: StoredBank, positions: Sequence[int] | None = None) -> list[str]:
    """Questions in their stored form, in the bank's order."""
    query = select(bank_questions.c.body).where(bank_questions.c.bank_id == bank.id).order_by(bank_questions.c.position)
    rows = await database.rows(query if positions is None else query.where(bank_questions.c.position.in_(positions)))
    if len(rows) < (bank.size if positions is None else len(positions)):
        raise Refusal("That bank has just been removed.")
    return [row.body for row in rows]


async def questions(database: Database, bank: StoredBank, positions: Sequence[int]) -> list[Question]:
    return [*map(Question.loads, await bodies(database, bank, positions))]
