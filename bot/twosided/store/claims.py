"""Keeps a second copy of the bot off the shards that this one serves, by PostgreSQL's advisory locks."""

from collections.abc import Sequence

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

_BASE = 0x25150000
"""A lock's two keys are this plus the number of shards, and the shard."""
_MOST_SHARDS = 0xFFFF
# So that the server notices within a minute that a machine has died, and frees its locks.
_KEEP_ALIVE = {"tcp_keepalives_idle": 30, "tcp_keepalives_interval": 10, "tcp_keepalives_count": 3}
_COUNTED_DIFFERENTLY = text(
    "SELECT count(*) FROM pg_locks JOIN pg_database ON pg_database.oid = database "
    "WHERE datname = current_database() AND locktype = 'advisory' AND objsubid = 2 "
    f"AND classid::bigint BETWEEN {_BASE} AND {_BASE + _MOST_SHARDS} AND classid::bigint <> :mine"
)


class Claim:
    def __init__(self, engine: AsyncEngine, shard_ids: Sequence[int], shard_count: int) -> None:
        self._engine, self._shard_ids, self._key = engine, shard_ids, _BASE + shard_count
        self._connection: AsyncConnection | None = None

    async def renew(self) -> bool:
        """Whether it is ours. A restart of the server drops every lock, so this takes it again."""
        try:
            if self._connection:
                await self._connection.execute(text("SELECT 1"))
            elif not await self._take():
                await self.release()
        except BaseException:
            await self.release()
            raise
        return self._connection is not None

    async def release(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.invalidate()  # the pool would keep it open, and its locks with it
            await connection.close()

    async def _take(self) -> bool:
        self._connection = connection = await self._engine.connect()
        await connection.execution_options(isolation_level="AUTOCOMMIT")
        for name, seconds in _KEEP_ALIVE.items():
            await connection.execute(text(f"SET {name} = {seconds}"))
        for shard in self._shard_ids:
            if not await connection.scalar(text(f"SELECT pg_try_advisory_lock({self._key}, {shard})")):
                return False
        return not await connection.scalar(_COUNTED_DIFFERENTLY, {"mine": self._key})
