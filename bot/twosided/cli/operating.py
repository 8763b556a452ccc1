"""Running the bot, and looking after it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from twosided.cli.terminal import refusals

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
