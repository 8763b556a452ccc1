"""An uploaded file, and the rows that it is read into."""

import math
import re
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Self

from twosided import limits
from twosided.errors import Refusal
from twosided.markup import quote

MEGABYTE = 2**20
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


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

    def text(self) -> str:
        """The file's text, with `\\n` for every kind of line end."""
        from charset_normalizer import from_bytes

        readings = from_bytes(self.data, cp_isolation=_ENCODINGS, threshold=math.inf)
        # Valid UTF-8 is never an accident, yet the library's own ranking reads a lone θ as Î¸.
        decoded = max(readings, key=lambda each: each.encoding == "utf_8" and "\0" not in str(each), default=None)
        if decoded is None or "\0" in str(decoded):
            raise Refusal(f"{quote(self.name)} is not a text file. Save it as .txt, .csv or .xlsx.")
        return re.sub(r"\r\r?\n|\r", "\n", str(decoded).lstrip("\ufeff"))


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]
    dates: tuple[int, ...] = ()
    """In a workbook, which cells hold a date or a time."""
    rounded: tuple[tuple[str, str], ...] = ()
    """In a workbook, each number whose cell fixes its decimal places, and how it is shown."""
    misquoted: bool = False
    """In a text file, whether a stray quotation mark was dropped or ran lines together."""
