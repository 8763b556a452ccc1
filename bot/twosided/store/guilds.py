"""Each server's own settings."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Executable, select, update

from twosided.store.database import Database
from twosided.store.schema import guilds


@dataclass(frozen=True)
class Setup:
    host_role_id: int | None = None
    is_study_group: bool = False
    is_by_the_textbook: bool = False


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    manages_server: bool = False
    has_role: Callable[[int], bool] = lambda role_id: False

    def is_teacher(self, host_role_id: int | None) -> bool:
        return self.manages_server or (host_role_id is not None and self.has_role(host_role_id))


def ensure(database: Database, guild_id: int) -> Executable:
    """The statement that makes sure that a server has its row."""
    return database.insert(guilds).values(id=guild_id, is_study_group=False).on_conflict_do_nothing()


async def setup_of(database: Database, guild_id: int) -> Setup:
    rows = await database.rows(
        select(*guilds.c["host_role_id", "is_study_group", "is_by_the_textbook"]).where(guilds.c.id == guild_id)
    )
    return Setup(*rows[0]) if rows else Setup()


async def change_setup(database: Database, guild_id: int, **changes: int | None) -> None:
    await database.execute(ensure(database, guild_id), update(guilds).where(guilds.c.id == guild_id).values(changes))


async def known(database: Database) -> dict[int, bool]:
    """Each stored server, and whether it is thought to have removed the bot."""
    return {row.id: row.removed_at is not None for row in await database.rows(select(guilds))}


async def note_removal(database: Database, guild_id: int, at: float | None) -> None:
    """Starts a server's grace period, or with None ends it."""
    is_news = guilds.c.removed_at.is_(None) if at else guilds.c.removed_at.is_not(None)
    await database.execute(update(guilds).where(guilds.c.id == guild_id, is_news).values(removed_at=at))
