"""Tells an outage of the database from a bug, and says what caused it."""

import errno
import os
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from sqlalchemy import exc

from twosided.core.errors import Refusal

_SQLITE_BUGS = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_TOOBIG)
# Bad data, a broken constraint, bad SQL, and a statement that is too complex.
_POSTGRES_BUGS = ("22", "23", "42", "54")
_LEAST_FREE_BYTES = 2**20


class Unavailable(Refusal):
    """The database could not be read or written."""


def not_saved() -> Unavailable:
    return Unavailable("⚠️ That was **not saved**, because I can't write to my database just now. Please try again.")


def _original(error: BaseException) -> BaseException:
    return error.orig if isinstance(error, exc.DBAPIError) and error.orig else error


def _sqlite_code(error: BaseException) -> int | None:
    code: int | None = getattr(_original(error), "sqlite_errorcode", None)
    return code and code & 0xFF


def is_outage(error: BaseException) -> bool:
    original = _original(error)
    if code := _sqlite_code(error):
        return code not in _SQLITE_BUGS
    if state := getattr(original, "sqlstate", None):
        return not state.startswith(_POSTGRES_BUGS)
    if isinstance(error, exc.DBAPIError):
        return not isinstance(original, sqlite3.Error)
    return isinstance(error, OSError | exc.TimeoutError) or type(error).__module__.startswith("asyncpg")


def cause_of(error: BaseException) -> str:
    original = _original(error)
    return (str(getattr(original, "strerror", None) or original) or type(original).__name__).splitlines()[0].rstrip(".")


def advice_on_opening(path: Path, error: BaseException) -> str:
    code, number = _sqlite_code(error), getattr(error, "errno", None)
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return "Restore a backup"
    is_full = code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    with suppress(OSError):
        is_full |= shutil.disk_usage(next(filter(os.path.exists, path.absolute().parents))).free < _LEAST_FREE_BYTES
    if is_full:
        return "The disk is full. Free some space"
    if code == sqlite3.SQLITE_IOERR:
        return "The disk is full, over its quota or failing. Check its free space"
    if code == sqlite3.SQLITE_BUSY:
        return "Another program is writing to it. Close that first"
    return "Check that this user can write to it and its folder"
