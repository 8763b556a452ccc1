"""Running the bot, and looking after it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from twosided.cli.terminal import refusals
from twosided.errors import CannotStart

if TYPE_CHECKING:
    from twosided.config import Settings

app = typer.Typer()

Config = Annotated[Path | None, typer.Option(metavar="FILE", help="The settings: config.toml, if it exists.")]


def _settings(config: Path | None) -> Settings:
    from twosided.config import load_settings

    return load_settings(config, default=Path("config.toml"))


@app.command()
def run(config: Config = None) -> None:
    """Run the Discord bot."""
    import asyncio

    from twosided import client

    with refusals():
        asyncio.run(client.run(_settings(config)))


@app.command()
def health(config: Config = None) -> None:
    """Exit 0 if the running bot is connected to Discord, and 1 if not."""
    from twosided.supervision import is_healthy

    with refusals():
        connected = is_healthy(_settings(config))
    print("Connected to Discord." if connected else "Not connected to Discord.")
    raise typer.Exit(0 if connected else 1)


@app.command()
def doctor(config: Config = None) -> None:
    """Check the config, the database, the workers and the login."""
    import asyncio

    from twosided.doctor import examine

    with refusals():
        is_well = asyncio.run(examine(_settings(config)))
    raise typer.Exit(0 if is_well else 1)


@app.command()
def backup(
    destination: Annotated[
        Path | None, typer.Argument(help="A new file: by default dated, beside the database.")
    ] = None,
    config: Config = None,
) -> None:
    """Copy the SQLite database, even while the bot is running."""
    from datetime import datetime

    from twosided.store.backup import back_up

    with refusals():
        if (database := _settings(config).sqlite_path) is None:
            raise CannotStart("This copies SQLite only. For PostgreSQL, use pg_dump.")
        if destination is None or destination.is_dir():
            destination = (destination or database.parent) / f"twosided-{datetime.now():%Y%m%d-%H%M%S}.db"
        back_up(database, destination)
    print(f"Backed up to {destination}")


@app.command()
def purge(
    before: Annotated[str, typer.Option(help="The first day to keep, like 2030-09-01 (UTC).")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    config: Config = None,
) -> None:
    """Delete every server's quizzes, homework and labs from before a date."""
    import asyncio

    from twosided.reading.times import read_day
    from twosided.store import privacy
    from twosided.store.backup import check_exists
    from twosided.store.database import Database

    async def delete(moment: float) -> None:
        if (settings := _settings(config)).sqlite_path:
            check_exists(settings.sqlite_path)
        async with Database(settings.database).opened() as database:
            count = await privacy.count_results_before(database, moment)
            if count and not yes:
                typer.confirm(f"Delete {count:,} quizzes, homework and labs, with their answers?", abort=True)
            print(f"Deleted {await privacy.purge_results_before(database, moment):,}.")

    with refusals():
        asyncio.run(delete(read_day(before)))
