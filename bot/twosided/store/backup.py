"""A consistent copy of a SQLite database, even while the bot is writing to it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from twosided.errors import CannotStart


def check_exists(database: Path) -> None:
    try:
        database.open("rb").close()
    except OSError as error:
        raise CannotStart(f"Cannot read {database}: {error.strerror}. Use the bot's user, config and folder.") from None


def back_up(database: Path, destination: Path) -> None:
    check_exists(database)
    try:
        destination.touch(0o600, exist_ok=False)
    except OSError as error:
        raise CannotStart(f"Cannot create {destination}: {error.strerror}.") from None
    try:
        with closing(sqlite3.connect(database)) as source:
            source.execute("VACUUM INTO ?", [str(destination)])  # one snapshot, in one file with no journal
    except sqlite3.Error as error:
        destination.unlink()
        raise CannotStart(f"The backup failed: {error}.") from None
