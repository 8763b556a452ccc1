"""Checks that the bot could run, one line for each part. It is safe beside a running bot."""

import os
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from sqlalchemy import delete, text

from twosided.analyses.test.request import TestRequest
from twosided.core.coins import Flips
from twosided.core.errors import CannotStart, Refusal
from twosided.service import client
from twosided.service.config import Settings
from twosided.store.database import Database
from twosided.store.schema import long_tokens
from twosided.workers.compute import Compute


async def examine(settings: Settings) -> bool:
    print("ok    config")
    checks: dict[str, Callable[[Settings], Awaitable[str]]] = {
        "database": _database,
        "workers": _workers,
        "login": _login,
    }
    failures = 0
    for name, check in checks.items():
        try:
            print(f"ok    {name}: {await check(settings)}")
        except (CannotStart, Refusal, RuntimeError) as fault:
            print(f"FAIL  {name}: {fault}")
            failures += 1
    return not failures


def _is_yet_to_be_made(path: Path) -> bool:
    """Making it here would hide that this is the wrong folder."""
    nearest = next(filter(os.path.exists, [path, *path.parents]))
    if nearest != path and not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise CannotStart(f"Cannot create {path}: {nearest} is not a writable folder.")
    return nearest != path


async def _database(settings: Settings) -> str:
    if (path := settings.sqlite_path and settings.sqlite_path.absolute()) and _is_yet_to_be_made(path):
        return f"there is none yet. The bot will create {path}"
    async with Database(settings.database).opened() as database:
        await database.execute(delete(long_tokens).where(long_tokens.c.key == ""))  # a write that changes nothing
        if settings.sqlite_path and (await database.rows(text("PRAGMA quick_check(1)")))[0][0] != "ok":
            raise CannotStart(f"{settings.sqlite_path} is damaged. Restore a backup.")
    return f"{path or 'PostgreSQL'} is up to date and writable"


async def _workers(settings: Settings) -> str:
    compute = Compute(1, settings.job_seconds)
    try:
        await compute.start()
        started = time.perf_counter()
        await compute.reply(TestRequest(Flips(10, 4)), user=0)
        return f"a plotted answer took {1000 * (time.perf_counter() - started):.0f} ms"
    finally:
        await compute.close()


async def _login(settings: Settings) -> str:
    """Over REST alone, which spends none of the day's gateway logins."""
    token = client.token_of(settings)
    async with client.new_bot(settings) as bot:
        with client.explained_login():
            await bot.login(token)
        return f"{bot.user}. Add it to a server: {client.invite_link(bot)}"
