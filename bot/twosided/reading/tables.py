"""Uploaded files as text, or as sheets of text cells."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePath
from typing import Self

from twosided import limits
from twosided.errors import Refusal
from twosided.markup import quote

_MEGABYTE = 2**20
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_MOST_CELLS = 5 * limits.SEQUENCE


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"That file is over the limit of {limits.FILE_BYTES // _MEGABYTE} MB.")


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

        decoded = from_bytes(self.data, cp_isolation=_ENCODINGS, threshold=1.0).best()
        if decoded is None or "\0" in str(decoded):
            raise Refusal(f"{quote(self.name)} is not a text file. Save it as .txt, .csv or .xlsx.")
        return re.sub(r"\r+\n|\r", "\n", str(decoded).lstrip("\ufeff"))


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]


def read_sheets(upload: Upload) -> dict[str, list[Row]]:
    """The rows that are not blank, by sheet name. A text file is one sheet with no name."""
    sheets = _workbook_rows(upload) if upload.is_workbook else {"": _delimited_rows(upload.text())}
    return {name: rows for name, rows in sheets.items() if rows}


def _delimited_rows(text: str) -> list[Row]:
    if declared := re.match(r'"?sep=(.)"?(?=\n)', text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max("\t;,|", key=lambda candidate: _regularity(text, candidate))
    csv.field_size_limit(limits.FILE_BYTES)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    for record in reader:
        if any(cells := tuple(map(str.strip, record))):
            rows.append(Row(line, cells))
        line = reader.line_num + 1
    return rows


def _regularity(text: str, delimiter: str) -> int:
    """How many of the first rows split into one same number of columns. csv.Sniffer is thrown by title rows."""
    records = islice(csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True), 200)
    return max(Counter(len(record) for record in records if len(record) > 1).values(), default=0)


def _workbook_rows(upload: Upload) -> dict[str, list[Row]]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(upload.data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
                raise Refusal(f"That workbook unpacks to over the limit of {limits.UNPACKED_BYTES // _MEGABYTE} MB.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            workbook = openpyxl.load_workbook(io.BytesIO(upload.data), read_only=True, data_only=True)
            sheets: dict[str, list[Row]] = {}
            cells_read = 0
            for sheet in workbook.worksheets:
                sheet.reset_dimensions()  # type: ignore[attr-defined]  # the stated size is often wrong
                rows = sheets[sheet.title] = []
                for line, record in enumerate(sheet.iter_rows(), 1):
                    cells_read += len(record) + 1
                    if cells_read > _MOST_CELLS:
                        raise Refusal(f"That workbook spreads over more than the limit of {_MOST_CELLS:,} cells.")
                    if any(cells := tuple(map(_cell_text, record))):
                        rows.append(Row(line, cells))
            return sheets
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile and the XML parser raise
        raise Refusal(f"{quote(upload.name)} is not a workbook that I can open. Save it again as .xlsx.") from error


def _cell_text(cell: object) -> str:
    """A cell as the spreadsheet shows it, but never rounded."""
    value = getattr(cell, "value", None)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return f"{value * 100:.15g}%" if "%" in getattr(cell, "number_format", "") else f"{value:.15g}"
    return "" if value is None else str(value).strip()
