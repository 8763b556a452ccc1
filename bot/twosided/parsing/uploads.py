"""An uploaded file, and the rows that it is read into."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Literal, Self

from twosided.core import limits
from twosided.core.errors import Refusal
from twosided.core.markup import quote

MEGABYTE = 2**20


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"That file is over the limit of {limits.FILE_BYTES // MEGABYTE} MB.")


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes = field(repr=False)

    def __post_init__(self) -> None:
        check_size(len(self.data))

    @classmethod
    def from_path(cls, path: Path) -> Self:
        try:
            with path.open("rb") as file:
                return cls(path.name, file.read(limits.FILE_BYTES + 1))
        except OSError as error:
            raise Refusal(f"I can't open {quote(str(path), 200)}: {error.strerror}.") from error

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @property
    def is_workbook(self) -> bool:
        return self.suffix in (".xlsx", ".xlsm")

    def text(self, errors: Literal["strict", "replace"] = "strict") -> str:
        """The file's text, with `\\n` for every kind of line end.

        Only Unicode says what it is: the same byte is ≥ on a Mac and ³ on Windows, so older encodings are refused.
        A reader that needs only the plain letters and digits can have the rest replaced instead.
        """
        try:
            text = self.data.decode(json.detect_encoding(self.data), errors)
        except UnicodeDecodeError as error:
            if b"\0" in self.data:
                raise self._not_text() from None
            line = len(self.data[: error.start + 1].splitlines())
            raise Refusal(
                f"{quote(self.name)} is in an old text encoding, so I can't be sure of the symbol on line {line:,}. "
                "Save it again as **CSV UTF-8** or **XLSX**, or for a text file choose the encoding **UTF-8**."
            ) from None
        if "\0" in text:
            raise self._not_text()
        return re.sub(r"\r\r?\n|\r", "\n", text.lstrip("\ufeff"))

    def _not_text(self) -> Refusal:
        return Refusal(f"{quote(self.name)} is not a text file. Save it as .txt, .csv or .xlsx.")


@dataclass(frozen=True, slots=True)
class Row:
    """A file can have a million, so it holds no more than it must."""

    line: int
    cells: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class MisquotedRow(Row):
    """Of a text file: a stray quotation mark was dropped, or ran lines together."""


@dataclass(frozen=True, slots=True)
class ShownRow(Row):
    """Of a workbook, with what its formats say."""

    dates: tuple[int, ...]
    """Which cells hold a date or a time."""
    rounded: tuple[tuple[str, str], ...]
    """Each number whose cell fixes its decimal places, and how it is shown."""
