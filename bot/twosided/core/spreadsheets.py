"""Tables written for a spreadsheet to open, in which text stays text."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Literal

Cell = str | int | float | None
Format = Literal["csv", "xlsx"]

_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
DATE = (
    rf"\d{{1,2}}(?:-|\. ?){_MONTH}(?:-\d{{2,4}})?|{_MONTH}-\d\d"
    r"|(?:\d{1,2}[-/.]\d{1,2}[-/.](?:\d\d){1,2}|\d{4}[-/]\d\d?[-/]\d\d?)(?: 0?0:00(?::00)?)?"
    r"|\d\d?:0\d|\d+:\d\d:00(?: [ap]m)?"
)
"""A regular expression for what a spreadsheet writes once it has taken 1/2 for a date, or 3:1 for a time."""

_NOT_LEFT_ALONE = re.compile(
    rf"'*+(?:[\t\r\n]|\s*+[-=+@－＝＋＠]|(?:\d+[-/:]\d+|{DATE}|#[a-z/0]+[!?]|#n/a)\Z)", re.IGNORECASE
)
# XML cannot hold these, so XLSX writes them as _x0001_, and escapes text that already looks like that.
_NOT_FOR_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_NARROWEST, _WIDEST = 10, 60


def guard(text: str) -> str:
    """Puts an apostrophe before text that a spreadsheet would take for a formula, a date or an error."""
    return f"'{text}" if _NOT_LEFT_ALONE.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _NOT_LEFT_ALONE.match(text) else text


def write_table(rows: Iterable[Sequence[Cell]], format: Format, *, for_typing: bool = False) -> bytes:
    """The first row is the headings. With `for_typing`, what is later typed into a workbook stays text too."""
    table = [[None if isinstance(cell, float) and not math.isfinite(cell) else cell for cell in row] for row in rows]
    return _csv(table) if format == "csv" else _workbook(table, for_typing)


def _csv(table: list[list[Cell]]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(
        [guard(cell.replace("\0", "")) if isinstance(cell, str) else cell for cell in row] for row in table
    )
    return file.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs the mark to read UTF-8


def _workbook(table: list[list[Cell]], for_typing: bool) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles.numbers import FORMAT_TEXT
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Twosided")
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip_longest(*table[:50], fillvalue=""), 1):
        dimension = sheet.column_dimensions[get_column_letter(number)]
        dimension.width = min(_WIDEST, max(_NARROWEST, *(len(str(cell)) + 2 for cell in column)))
        if for_typing:
            dimension.number_format = FORMAT_TEXT

    def stored(value: Cell) -> object:
        if not isinstance(value, str):
            return value
        text = _NOT_FOR_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        if not for_typing and not text.startswith(("=", "#", "+", "-", "@")):
            return text or None
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"  # openpyxl takes =1+1 for a formula and #N/A for an error
        cell.number_format = FORMAT_TEXT
        return cell

    for row in table:
        sheet.append([stored(value) for value in row])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
