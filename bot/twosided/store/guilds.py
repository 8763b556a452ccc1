"""Each server's own settings."""

from dataclasses import dataclass

from sqlalchemy import Executable, select, update

from twosided.store.database import Database
from twosided.store.schema import guilds


@dataclass(frozen=True)
class Setup:
    host_role_id: int | None = None
    is_study_group: bool = False


def ensure(database: Database, guild_id: int) -> Executable:
    """The statement that makes sure that a server has its row."""
    return database.insert(guilds).values(id=guild_id, is_study_group=False).on_conflict_do_nothing()


async def setup_of(database: Database, guild_id: int) -> Setup:
    rows = await database.rows(select(guilds.c.host_role_id, guilds.c.is_study_group).where(guilds.c.id == guild_id))
    return Setup(*rows[0]) if rows else Setup()


async def change_setup(database: Database, guild_id: int, **changes: int | None) -> None:
    await database.execute(ensure(database, guild_id), update(guilds).where(guilds.c.id == guild_id).values(changes))
