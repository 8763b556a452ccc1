"""Finds the headings and the rows of questions in a spreadsheet."""

import io
import re
import zipfile
from collections.abc import Sequence
from functools import partial

from twosided.banks.bank import Bank
from twosided.banks.checks import Gatherer, Notes, Unusable, check_count, cited
from twosided.banks.columns import MOST_COLUMNS, Columns, is_heading, read_columns
from twosided.banks.rows import RowReader, cell_at
from twosided.core import limits
from twosided.core.errors import Refusal
from twosided.core.markup import escape, quote
from twosided.parsing.tables import read_sheets
from twosided.parsing.uploads import Row, Upload

_HEADING_ROWS = 50


def read(upload: Upload) -> Bank:
    most = limits.BANK_QUESTIONS
    sheets = read_sheets(upload, is_heading=is_heading, as_shown=True, most_rows=4 * most, most_cells=100 * most)
    starts = {
        name: next((index for index, row in enumerate(rows[:_HEADING_ROWS]) if is_heading(row.cells)), None)
        for name, rows in sheets.items()
    }
    if sheets and all(start is None for start in starts.values()):
        raise Refusal(
            f"I found no row of headings in {quote(upload.name)}. It needs a column called `Question` and one called "
            "`Correct`, with any options under `A`, `B`, `C` and so on."
        )
    gatherer, count = Gatherer("XLSX" if upload.is_workbook else "CSV"), 0
    for name, rows in sheets.items():
        place = f"Sheet {cited(name)}: " if len(sheets) > 1 else ""
        if (start := starts[name]) is None:
            gatherer.note(rows[0].line, f"{place}It has no Question and Correct headings, so it was left out.")
            continue
        heading = rows[start]
        wording = _wording(heading)
        body = [row for row in rows[start + 1 :] if _wording(row) != wording]
        check_count(count := count + len(body))
        try:
            columns = read_columns(heading.cells)
        except Unusable as reason:
            raise Refusal(escape(f"{place}{reason} See row {heading.line:,}.")) from None
        # A row that has nothing but its number is a form's unused line.
        body = [row for row in body if any(cell for at, cell in enumerate(row.cells) if at not in columns.serials)]
        for row in rows[:start]:
            if sum(map(bool, row.cells)) > 2:
                gatherer.note(row.line, f"{place}This row is above the headings, so it was left out.")
        for note in _layout_notes(heading, columns, body):
            gatherer.note(heading.line, place + note)
        reader = RowReader(columns, heading.cells, _counts_from_zero(columns, body))
        for row in body:
            gatherer.add(row.line, partial(reader.question, row), place)
    if upload.is_workbook and any("/media/" in name for name in zipfile.ZipFile(io.BytesIO(upload.data)).namelist()):
        gatherer.note(1, "The workbook's pictures were left out. Remove any question that depends on one.")
    return gatherer.bank()


def _wording(row: Row) -> list[str]:
    return [cell.lower() for cell in row.cells if cell]


def _layout_notes(heading: Row, columns: Columns, body: Sequence[Row]) -> Notes:
    filled = {column for row in body for column, cell in enumerate(row.cells[:MOST_COLUMNS]) if cell}
    unused = sorted(filled - columns.used - set(columns.serials))
    names = [cited(name) if (name := cell_at(heading.cells, at)) else f"column {at + 1} (no heading)" for at in unused]
    more = " and more" if len(names) > 10 else ""
    notes = [f"These columns were left out: {', '.join(names[:10])}{more}."] if names else []
    if columns.listed["wrong"]:
        notes.append("Each right answer was put in among the wrong ones, so that it is not always A.")
    return notes


def _counts_from_zero(columns: Columns, body: Sequence[Row]) -> bool:
    """Whether some key is 0 where no option is, as in files that a program wrote."""
    for row in body:
        if any(cell_at(row.cells, column) == "0" for _, column in columns.keys):
            options = [text for column in columns.listed["option"].values() if (text := cell_at(row.cells, column))]
            if options and not any(re.fullmatch(r"0(?:[.,]0*)? ?%?", text) for text in options):
                return True
    return False
