"""A consistent copy of a SQLite database, even while the bot is writing to it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from twosided.errors import CannotStart


def back_up(database: Path, destination: Path) -> None:
    if not database.is_file():
        raise CannotStart(f"There is no database at {database}. Use the same config and folder as the bot.")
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
