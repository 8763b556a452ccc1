"""Running the bot, and looking after it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from twosided.cli.terminal import refusals
from twosided.core.errors import CannotStart
from twosided.core.markup import counted

if TYPE_CHECKING:
    from twosided.service.config import Settings

app = typer.Typer()

_DEFAULT_CONFIG = Path("config.toml")

Config = Annotated[Path | None, typer.Option(metavar="FILE", help="The settings: config.toml, if it exists.")]


def _settings(config: Path | None) -> Settings:
    from twosided.service.config import load_settings

    return load_settings(config, default=_DEFAULT_CONFIG)


@app.command()
def run(config: Config = None) -> None:
    """Run the Discord bot."""
    import asyncio

    from twosided.service import client

    with refusals():
        settings = _settings(config)
        if settings.token or not sys.stdin or not sys.stdin.isatty():
            asyncio.run(client.run(settings))
        else:
            print(client.HOW_TO_GET_A_TOKEN)
            asyncio.run(client.run(*_with_typed_token(settings, config)))


def _with_typed_token(settings: Settings, config: Path | None) -> tuple[Settings, Callable[[], None]]:
    """Also gives what keeps the token, for when Discord has accepted it."""
    from pydantic import SecretStr

    from twosided.service.config import keep_token, named_file

    token, path = typer.prompt("  3. Paste it here (it will not show)", hide_input=True).strip(), named_file(config)
    path = (path or _DEFAULT_CONFIG).absolute()
    is_wanted = typer.confirm(f"Keep it in {path}, so that you are not asked again?", default=True)

    def keep() -> None:
        try:
            if is_wanted:
                keep_token(token, path)
        except OSError as error:
            print(f"Could not keep the token in {path}: {error.strerror}.", file=sys.stderr)

    return settings.model_copy(update={"token": SecretStr(token)}), keep


@app.command()
def health(config: Config = None) -> None:
    """Exit 0 if the running bot is connected to Discord, and 1 if not."""
    from twosided.service.supervision import is_healthy

    with refusals():
        connected = is_healthy(_settings(config))
    print("Connected to Discord." if connected else "Not connected to Discord.")
    raise typer.Exit(0 if connected else 1)


@app.command()
def doctor(config: Config = None) -> None:
    """Check the config, the database, the workers and the login."""
    import asyncio

    from twosided.service.doctor import examine

    with refusals():
        is_well = asyncio.run(examine(_settings(config)))
    raise typer.Exit(0 if is_well else 1)


def _sqlite_file(config: Path | None) -> Path:
    if (database := _settings(config).sqlite_path) is None:
        raise CannotStart("This is for SQLite only. For PostgreSQL, use pg_dump and pg_restore.")
    return database.absolute()


@app.command()
def backup(
    destination: Annotated[
        str | None, typer.Argument(help="A new file, or a folder for a dated one: by default, the database's.")
    ] = None,
    config: Config = None,
) -> None:
    """Copy the SQLite database, even while the bot is running."""
    from twosided.store.backup import back_up, dated

    with refusals():
        database = _sqlite_file(config)
        copy = Path(destination or database.parent)
        if not destination or destination.endswith(("/", "\\")) or copy.is_dir():
            copy = dated(copy)
        back_up(database, copy)
    print(f"Backed up {database} to {copy}")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="Made by `twosided backup`.")], config: Config = None) -> None:
    """Put a backup in place of the SQLite database. Stop the bot first."""
    from twosided.store import backup

    with refusals():
        database = _sqlite_file(config)
        kept = backup.restore(file, database)
    print(f"Restored {database}." + (f" The one that was there is now {kept}." if kept else ""))


@app.command()
def purge(
    before: Annotated[str, typer.Option(help="The first day to keep, like 2030-09-01 (UTC).")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    config: Config = None,
) -> None:
    """Delete every server's quizzes, homework and labs from before a date."""
    import asyncio

    from twosided.parsing.times import read_day
    from twosided.store import purging
    from twosided.store.backup import check_exists
    from twosided.store.database import Database

    async def delete(moment: float) -> None:
        if (settings := _settings(config)).sqlite_path:
            check_exists(settings.sqlite_path)
        async with Database(settings.database).opened() as database:
            old = [activity.id for activity in await purging.results_before(database, moment)]
            if old and not yes:
                results = counted(len(old), "quiz, homework or lab", "quizzes, homework and labs")
                typer.confirm(f"Delete {results}, with every answer?", abort=True)
            print(f"Deleted {await purging.purge_results(database, old):,}.")
            print("Open homework stays, and so does a running quiz or lab begun in the last day.")

    with refusals():
        asyncio.run(delete(read_day(before)))
