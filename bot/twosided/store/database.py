"""Opens and migrates the database, and commits writes in groups."""

import asyncio
import logging
import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, MutableMapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from cachetools import TTLCache
from filelock import FileLock, Timeout
from sqlalchemy import JSON, URL, ColumnElement, Connection, Executable, Row, Table, cast, event, func, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from twosided.core.errors import CannotStart, Refusal
from twosided.store.claims import Claim
from twosided.store.faults import Unavailable, advice_on_opening, cause_of, is_outage, not_saved

Result = TypeVar("Result")
Operation = Callable[[AsyncConnection], Awaitable[Result]]
_Write = tuple[Operation[Any], asyncio.Future[Any]]

log = logging.getLogger(__name__)

_MIGRATION_LOCK = 0x2515DED
_SECONDS = 10
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


def lock_of(database: Path) -> FileLock:
    """Held for as long as a bot runs on it."""
    return FileLock(f"{database}.lock", mode=0o600, thread_local=False)


class Database:
    def __init__(self, location: Path | str) -> None:
        """A SQLite file, or a PostgreSQL URL."""
        self._location = location
        self._lock = lock_of(location) if isinstance(location, Path) else None
        self._engine: AsyncEngine | None = None
        self._pending: list[_Write] = []
        self._complaints: MutableMapping[str, bool] = TTLCache(100, 60)
        self._writer: asyncio.Task[None] | None = None
        self._claim: Claim | None = None
        self.failed_at = 0.0
        """When it was last found to be down."""

    async def open(self, shard_ids: Sequence[int] = (), shard_count: int = 1) -> None:
        """Creates and migrates it as needed. The bot names its shards, so that a second copy on them is refused."""
        from alembic.util import CommandError

        where = self._location if isinstance(self._location, Path) else "the PostgreSQL database"
        try:
            self._engine = self._connect(exclusive=bool(shard_ids))
            if shard_ids and not self._lock:
                self._claim = Claim(self._engine, shard_ids, shard_count)
                if not await self._claim.renew():
                    raise Timeout(str(where))
            async with self._engine.begin() as connection:
                await connection.run_sync(_migrate)
        except Timeout:
            raise CannotStart(f"Another copy of Twosided is already using {where}. Stop that one first.") from None
        except ModuleNotFoundError:
            raise CannotStart('PostgreSQL needs an extra package: pip install ".[postgres]" in the checkout.') from None
        except CommandError:
            raise CannotStart(f"A newer Twosided made {where}. Upgrade, or restore a backup.") from None
        except Exception as error:  # asyncpg's own errors come through unwrapped when it connects
            advice = advice_on_opening(where, error) if isinstance(where, Path) else "Check database_url"
            raise CannotStart(f"Cannot open {where}: {cause_of(error)}. {advice}.") from None

    async def keeps_claim(self) -> bool:
        """False while another copy has the shards, having taken them during an outage."""
        with self._reporting_outages():
            return self._claim is None or await self._claim.renew()

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Self]:
        """For a short job, perhaps beside a running bot."""
        try:
            await self.open()
            yield self
        finally:
            await self.close()

    async def close(self) -> None:
        if self._writer:
            await self._writer
        if self._claim:
            await self._claim.release()
        engine, self._engine = self._engine, None
        if engine:
            await engine.dispose()
        if self._lock:
            self._lock.release()

    def _connect(self, *, exclusive: bool) -> AsyncEngine:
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

    def json_text(self, column: ColumnElement[str], key: str) -> ColumnElement[str]:
        """One field of a column that holds a JSON object as text."""
        return func.json_extract(column, f"$.{key}") if self._lock else cast(column, JSON)[key].as_string()

    @contextmanager
    def _reporting_outages(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not is_outage(error):
                raise
            self._complain("read", error)
            raise Unavailable(
                "⚠️ I can't reach my database just now, so nothing was saved. Please try again."
            ) from error

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        with self._reporting_outages():
            async with self._open_engine().connect() as connection:
                yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """For several queries that have to agree with each other."""
        async with self.reading() as connection:
            await connection.exec_driver_sql(
                "BEGIN" if self._lock else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            yield connection

    async def rows(self, query: Executable) -> list[Row[Any]]:
        async with self.reading() as connection:
            return [*await connection.execute(query)]

    async def execute(self, *statements: Executable) -> int:
        """Writes, and gives the number of rows that the last statement changed."""

        async def run(connection: AsyncConnection) -> int:
            return [(await connection.execute(statement)).rowcount for statement in statements][-1]

        return await self.write(run)

    async def empty_log(self) -> None:
        """SQLite's write-ahead log still holds what has been deleted."""
        if self._lock:
            with suppress(Unavailable):
                async with self.reading() as connection:
                    # Votes wait while this does, so a long read such as a backup leaves it to the hourly sweep.
                    for pragma in ("busy_timeout=100", "wal_checkpoint(TRUNCATE)", "busy_timeout=5000"):
                        await connection.execute(text(f"PRAGMA {pragma}"))

    def write(self, operation: Operation[Result]) -> Awaitable[Result]:
        """Resolves once the operation is on disk. Operations run one at a time, in order, and share a commit.

        An operation may raise a Refusal only before it has changed anything. It is run again if another one in its
        group has a bug.
        """
        done: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._pending.append((operation, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_pending())
        return asyncio.shield(done)

    async def _write_pending(self) -> None:
        while self._pending:
            group, self._pending = self._pending, []
            outcomes: list[Any] = []
            try:
                async with self._open_engine().begin() as connection:
                    for operation, _ in group:
                        try:
                            outcomes.append(await operation(connection))
                        except Refusal as refusal:
                            outcomes.append(refusal)
            except Exception as error:
                if is_outage(error):
                    self._complain("written", error)
                    outcomes = [not_saved() for _ in group]
                else:  # the rest were rolled back with it, and go again
                    culprit = group.pop(min(len(outcomes), len(group) - 1))
                    self._pending[:0], group, outcomes = group, [culprit], [error]
            for (_, done), outcome in zip(group, outcomes, strict=True):
                (done.set_exception if isinstance(outcome, Exception) else done.set_result)(outcome)

    def _open_engine(self) -> AsyncEngine:
        if self._engine is None:
            raise ConnectionError("the database is closed")
        return self._engine

    def _complain(self, action: str, error: Exception) -> None:
        """Once a minute for each cause, since an outage fails every poll of the timers."""
        self.failed_at = time.time()
        if (complaint := f"The database could not be {action}: {cause_of(error)}") not in self._complaints:
            self._complaints[complaint] = True
            log.error("%s", complaint)


def _migrate(connection: Connection) -> None:
    """In one transaction, and one process at a time."""
    from alembic import command
    from alembic.config import Config

    is_sqlite = connection.dialect.name == "sqlite"
    connection.execute(text("BEGIN IMMEDIATE" if is_sqlite else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "twosided.store:migrations")
    command.upgrade(config, "head")
