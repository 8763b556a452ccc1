"""Uploaded files as text, or as sheets of text cells."""

import csv
import io
import math
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from pathlib import Path, PurePath
from typing import Any, Self

from twosided import limits
from twosided.errors import Refusal
from twosided.markup import quote
from twosided.reading.scripts import lowered, raised

_MEGABYTE = 2**20
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_MOST_CELLS = 5 * limits.SEQUENCE
_LAST_ROW = 2**20
_TAGS_PER_CELL = 3
_SCRIPTS = {"superscript": raised, "subscript": lowered}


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
    misquoted: bool = False
    """In a text file, whether a stray quotation mark was dropped or ran lines together."""


def read_sheets(
    upload: Upload,
    *,
    is_heading: Callable[[Sequence[str]], bool] | None = None,
    most_rows: int = _MOST_CELLS,
    most_cells: int = _MOST_CELLS,
) -> dict[str, list[Row]]:
    """The rows that are not blank, by sheet name. A text file is one sheet with no name.

    `is_heading` settles the delimiter of a text file whose cells are full of the other candidates.
    """
    rows: Iterable[tuple[str, Row]]
    if upload.is_workbook:
        rows = _workbook_rows(upload, most_cells)
    else:
        rows = (("", row) for row in _delimited_rows(upload.text(), is_heading))
    sheets: dict[str, list[Row]] = {}
    for count, (name, row) in enumerate(rows, 1):
        if count > most_rows:
            raise Refusal(f"That file has more than the limit of {most_rows:,} rows.")
        sheets.setdefault(name, []).append(row)
    return sheets


def heading_delimiter(text: str, is_heading: Callable[[Sequence[str]], bool]) -> str | None:
    """The delimiter that makes one of the first lines a row of headings, if any does."""
    for line in islice(filter(str.strip, text[:100_000].split("\n")), 200):
        for delimiter in "\t;,|":
            if is_heading(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))):
                return delimiter
    return None


def _delimited_rows(text: str, is_heading: Callable[[Sequence[str]], bool] | None) -> Iterator[Row]:
    if declared := re.match(r'"?sep=([^"\n])"?(?=\n)', text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        known = heading_delimiter(text, is_heading) if is_heading else None
        delimiter = known or max("\t;,|", key=lambda candidate: _regularity(text, candidate))
    csv.field_size_limit(limits.FILE_BYTES)
    # The csv module's strict mode would also refuse a space after a closing quotation mark.
    cell = rf'(?: *+"(?:[^"]++|"")*+" *+|(?! *")[^{re.escape(delimiter)}\n]*+)'
    well_quoted = re.compile(rf"{cell}(?:{re.escape(delimiter)}{cell})*+\n?")
    file, has_quotes = io.StringIO(text), '"' in text
    reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True)
    line, start = 1, 0
    for record in reader:
        if record and any(cells := tuple(map(str.strip, record))):
            yield Row(line, cells, misquoted=has_quotes and not well_quoted.fullmatch(text, start, file.tell()))
        line, start = reader.line_num + 1, file.tell()


def _regularity(text: str, delimiter: str) -> int:
    """How many of the first rows split into one same number of columns. csv.Sniffer is thrown by title rows."""
    records = islice(csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True), 200)
    return max(Counter(len(record) for record in records if len(record) > 1).values(), default=0)


def _workbook_rows(upload: Upload, most_cells: int) -> list[tuple[str, Row]]:
    import openpyxl

    too_long = Refusal(f"That workbook unpacks to over the limit of {limits.UNPACKED_BYTES // _MEGABYTE} MB.")
    too_large = Refusal(f"That workbook spreads over more than the limit of {most_cells:,} cells.")
    try:
        with zipfile.ZipFile(io.BytesIO(upload.data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
                raise too_long
            # Counting tags takes a moment, where parsing them all to find out would take many seconds.
            if sum(archive.read(member).count(b"<") for member in archive.infolist()) > _TAGS_PER_CELL * most_cells:
                raise too_large
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            workbook = openpyxl.load_workbook(io.BytesIO(upload.data), read_only=True, data_only=True, rich_text=True)
            rows, cells_read, lines_read, characters = [], 0, 0, 0
            for sheet in workbook.worksheets:
                sheet.reset_dimensions()  # the stated size is often wrong
                for line, record in enumerate(sheet.iter_rows(), 1):
                    cells_read, lines_read = cells_read + len(record), lines_read + 1
                    if cells_read > most_cells or lines_read > 3 * _LAST_ROW:
                        raise too_large
                    cells = []
                    for cell in record:
                        cells.append(_cell_text(cell))
                        characters += len(str(cell.value or ""))  # any number of cells can share one long text
                        if characters > limits.UNPACKED_BYTES:
                            raise too_long
                    if any(cells):
                        dates = tuple(column for column, cell in enumerate(record) if cell.data_type == "d")
                        rows.append((sheet.title, Row(line, tuple(cells), dates)))
            return rows
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile and the XML parser raise
        raise Refusal(f"{quote(upload.name)} is not a workbook that I can open. Save it again as .xlsx.") from error


def _cell_text(cell: Any) -> str:
    """A cell as the spreadsheet shows it, but never rounded."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if "%" in cell.number_format:
            return f"{value * 100:.15g}%"
        if "?/" in cell.number_format and abs((shown := Fraction(value).limit_denominator(9999)) - value) < 1e-14:
            return str(shown)
        return f"{value:.15g}"
    text = "".join(map(_run_text, value)) if isinstance(value, list) else str(value)
    # XLSX writes what XML cannot hold as _x000D_, and openpyxl leaves it so.
    return re.sub(r"_x([0-9A-Fa-f]{4})_", lambda found: chr(int(found[1], 16)), text).strip()


def _run_text(run: Any) -> str:
    """Part of a cell with a font of its own. A raised 2 must not turn 10² into 102."""
    script = None if isinstance(run, str) else _SCRIPTS.get(run.font.vertAlign)
    return script(str(run)) if script else str(run)
