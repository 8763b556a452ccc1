"""Opens and migrates the database, and commits writes in groups."""

import asyncio
import logging
import os
import re
from collections.abc import AsyncIterator, Awaitable, Callable, MutableMapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from cachetools import TTLCache
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Executable, Row, Table, event, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from twosided.errors import CannotStart, Refusal

Result = TypeVar("Result")
Operation = Callable[[AsyncConnection], Awaitable[Result]]

log = logging.getLogger(__name__)

_MIGRATION_LOCK = 0x2515DED
_SECONDS = 10
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


class Unavailable(Refusal):
    """The database could not be read or written."""


def _not_saved() -> Unavailable:
    return Unavailable("⚠️ That was **not saved**, because I can't write to my database just now. Please try again.")


def lock_of(database: Path) -> FileLock:
    """Held for as long as a bot runs on it."""
    return FileLock(f"{database}.lock", mode=0o600, thread_local=False)


class Database:
    def __init__(self, location: Path | str) -> None:
        """A SQLite file, or a PostgreSQL URL."""
        self._location = location
        self._lock = lock_of(location) if isinstance(location, Path) else None
        self._engine: AsyncEngine | None = None
        self._pending: list[tuple[Operation[Any], asyncio.Future[Any]]] = []
        self._complaints: MutableMapping[str, bool] = TTLCache(100, 60)
        self._writer: asyncio.Task[None] | None = None

    async def open(self, *, exclusive: bool = True) -> None:
        """Creates and migrates it as needed. The bot opens it `exclusive`, so that a second copy is refused."""
        from alembic.util import CommandError

        where = self._location if isinstance(self._location, Path) else "the PostgreSQL database"
        try:
            self._engine = self._connect(exclusive)
            async with self._engine.begin() as connection:
                await connection.run_sync(_migrate)
        except Timeout:
            raise CannotStart(f"Another copy of Twosided is already using {where}. Stop that one first.") from None
        except ModuleNotFoundError:
            raise CannotStart('PostgreSQL needs an extra package: pip install ".[postgres]" in the checkout.') from None
        except CommandError:
            raise CannotStart(f"A newer Twosided made {where}. Upgrade, or restore a backup.") from None
        except Exception as error:  # asyncpg's own errors come through unwrapped when it connects
            advice = "Check that this user can write to it and its folder" if self._lock else "Check database_url"
            advice = "Restore a backup" if re.search("malformed|not a database", _cause(error)) else advice
            raise CannotStart(f"Cannot open {where}: {_cause(error)}. {advice}.") from None

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Self]:
        """For a short job, perhaps beside a running bot."""
        try:
            await self.open(exclusive=False)
            yield self
        finally:
            await self.close()

    async def close(self) -> None:
        if self._writer:
            await self._writer
        engine, self._engine = self._engine, None
        if engine:
            await engine.dispose()
        if self._lock:
            self._lock.release()

    def _connect(self, exclusive: bool) -> AsyncEngine:
        if not isinstance(self._location, Path):
            url = make_url(self._location).set(drivername="postgresql+asyncpg")
            timeouts: dict[str, object] = {"timeout": _SECONDS, "command_timeout": _SECONDS}
            if "sslmode" in url.query:  # asyncpg calls it ssl
                url, timeouts["ssl"] = url.difference_update_query(["sslmode"]), url.query["sslmode"]
            return create_async_engine(url, pool_pre_ping=True, hide_parameters=True, connect_args=timeouts)
        self._location.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if exclusive and self._lock:
            self._lock.acquire(blocking=False)
        if not self._location.exists():
            self._location.touch(0o600)  # SQLite gives its journal the same mode
            log.info("Starting a new database: %s", self._location.absolute())
        engine = create_async_engine(
            URL.create("sqlite+aiosqlite", database=os.fspath(self._location)), hide_parameters=True, max_overflow=0
        )

        @event.listens_for(engine.sync_engine, "connect")
        def configure(connection: Any, _: object) -> None:
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")

        return engine

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An INSERT that takes ON CONFLICT clauses."""
        return sqlite.insert(table) if self._lock else postgresql.insert(table)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        try:
            if self._engine is None:
                raise ConnectionError("the database is closed")
            async with self._engine.connect() as connection:
                yield connection
        except Refusal:
            raise
        except Exception as error:
            self._complain("read", error)
            raise Unavailable(
                "⚠️ I can't reach my database just now, so nothing was saved. Please try again."
            ) from error

    async def rows(self, query: Executable) -> list[Row[Any]]:
        async with self.reading() as connection:
            return [*await connection.execute(query)]

    async def execute(self, *statements: Executable) -> int:
        """Writes, and gives the number of rows that the last statement changed."""

        async def run(connection: AsyncConnection) -> int:
            return [(await connection.execute(statement)).rowcount for statement in statements][-1]

        return await self.write(run)

    async def erase(self, *statements: Executable) -> int:
        """Deletes, and empties SQLite's write-ahead log, which would still hold what was deleted."""
        count = await self.execute(*statements)
        if self._lock:
            with suppress(Unavailable):
                async with self.reading() as connection:
                    # Votes wait while this does, so a long read such as a backup leaves it to the hourly sweep.
                    for pragma in ("busy_timeout=250", "wal_checkpoint(TRUNCATE)", "busy_timeout=5000"):
                        await connection.execute(text(f"PRAGMA {pragma}"))
        return count

    def write(self, operation: Operation[Result]) -> Awaitable[Result]:
        """Resolves once the operation is on disk. Operations run one at a time, in order, and share a commit.

        An operation may raise a Refusal only before it has changed anything.
        """
        done: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._pending.append((operation, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_pending())
        return asyncio.shield(done)

    async def _write_pending(self) -> None:
        while self._pending:
            group, self._pending = self._pending, []
            try:
                outcomes = await self._commit([operation for operation, _ in group])
            except Exception as error:
                self._complain("written", error)
                outcomes = [_not_saved() for _ in group]
            for (_, done), outcome in zip(group, outcomes, strict=True):
                (done.set_exception if isinstance(outcome, Refusal) else done.set_result)(outcome)

    def _complain(self, action: str, error: Exception) -> None:
        """Once a minute for each cause, since an outage fails every poll of the timers."""
        if (complaint := f"The database could not be {action}: {_cause(error)}") not in self._complaints:
            self._complaints[complaint] = True
            is_outage = isinstance(error, SQLAlchemyError | OSError) or type(error).__module__.startswith("asyncpg")
            log.error("%s", complaint, exc_info=None if is_outage else error)

    async def _commit(self, operations: list[Operation[Any]]) -> list[Any]:
        if self._engine is None:
            raise ConnectionError("the database is closed")
        outcomes = []
        async with self._engine.begin() as connection:
            for operation in operations:
                try:
                    outcomes.append(await operation(connection))
                except Refusal as refusal:
                    outcomes.append(refusal)
        return outcomes


def _cause(error: BaseException) -> str:
    cause = error.orig if isinstance(error, DBAPIError) else error
    return (str(getattr(cause, "strerror", None) or cause) or type(cause).__name__).splitlines()[0].rstrip(".")


def _migrate(connection: Connection) -> None:
    """In one transaction, and one process at a time."""
    from alembic import command
    from alembic.config import Config

    is_sqlite = connection.dialect.name == "sqlite"
    connection.execute(text("BEGIN IMMEDIATE" if is_sqlite else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "twosided.store:migrations")
    command.upgrade(config, "head")
