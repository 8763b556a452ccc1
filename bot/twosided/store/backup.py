"""A consistent copy of a SQLite database, even while the bot is writing to it, and the way back from one."""

import os
import sqlite3
import sys
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from filelock import Timeout

from twosided.core.errors import CannotStart
from twosided.store.database import lock_of


def check_exists(database: Path) -> None:
    try:
        with database.open("rb") as file:
            if not file.read(1):
                raise CannotStart(f"{database} is empty.")
    except OSError as error:
        raise CannotStart(f"Cannot read {database}: {error.strerror}. Use the bot's user, config and folder.") from None


def back_up(database: Path, destination: Path) -> None:
    check_exists(database)
    try:
        destination.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        destination.touch(0o600, exist_ok=False)
    except OSError as error:
        raise CannotStart(f"Cannot create {destination}: {error.strerror}.") from None
    try:
        with closing(sqlite3.connect(database)) as source:
            source.execute("VACUUM INTO ?", [str(destination)])  # one snapshot, in one file with no journal
    except sqlite3.Error as error:
        destination.unlink()
        raise CannotStart(f"The backup failed: {error}.") from None


def dated(folder: Path, name: str = "twosided") -> Path:
    return folder / f"{name}-{datetime.now():%Y%m%d-%H%M%S}.db"


def restore(backup: Path, database: Path) -> Path | None:
    """Gives the place where the database that was there is kept."""
    _check_is_sound(backup)
    kept, incoming = dated(database.parent, "replaced"), dated(database.parent, "restoring")
    try:
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with lock_of(database).acquire(blocking=False) as lock:
            if kept.exists():
                raise CannotStart("A restore has only just been made. Try again.")
            back_up(backup, incoming)
            if sys.platform != "win32" and os.geteuid() == 0:  # the bot seldom runs as root
                folder = database.parent.stat()
                for path in (incoming, lock.lock_file):
                    os.chown(path, folder.st_uid, folder.st_gid)
            for suffix in ("", "-wal", "-shm"):  # a log that stayed would be played over the backup
                with suppress(FileNotFoundError):
                    Path(f"{database}{suffix}").rename(f"{kept}{suffix}")
            incoming.rename(database)
    except Timeout:
        raise CannotStart(f"Twosided is running on {database}. Stop it first.") from None
    except OSError as error:
        raise CannotStart(f"Cannot restore {database}: {error.strerror}.") from None
    return kept if kept.exists() else None


def _check_is_sound(backup: Path) -> None:
    check_exists(backup)
    with suppress(sqlite3.Error), closing(sqlite3.connect(backup)) as copy:
        if copy.execute("SELECT quick_check FROM alembic_version, pragma_quick_check(1)").fetchall() == [("ok",)]:
            return
    raise CannotStart(f"{backup} is damaged, or is not a Twosided backup. Nothing was changed.")
