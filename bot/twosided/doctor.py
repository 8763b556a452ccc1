"""Checks that the bot could run, one line for each part. It is safe beside a running bot."""

import time
from collections.abc import Awaitable, Callable

from sqlalchemy import delete, text

from twosided import client
from twosided.coins import Flips
from twosided.compute import Compute
from twosided.config import Settings
from twosided.errors import CannotStart, Refusal
from twosided.requests.coin import FairnessRequest
from twosided.store.database import Database
from twosided.store.schema import long_tokens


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


async def _database(settings: Settings) -> str:
    async with Database(settings.database).opened() as database:
        await database.execute(delete(long_tokens).where(long_tokens.c.key == ""))  # a write that changes nothing
        if settings.sqlite_path and (await database.rows(text("PRAGMA quick_check(1)")))[0][0] != "ok":
            raise CannotStart(f"{settings.sqlite_path} is damaged. Restore a backup.")
    return f"{settings.sqlite_path or 'PostgreSQL'} is up to date and writable"


async def _workers(settings: Settings) -> str:
    compute = Compute(1, settings.job_seconds)
    try:
        await compute.start()
        started = time.perf_counter()
        await compute.reply(FairnessRequest(Flips(10, 4)), user=0)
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
