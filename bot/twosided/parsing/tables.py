"""A CSV file or a workbook, as sheets of text cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from importlib.util import find_spec
from itertools import islice

from twosided.core import limits
from twosided.core.errors import Refusal
from twosided.parsing.shown_cells import shown_rows
from twosided.parsing.uploads import MisquotedRow, Row, Upload
from twosided.parsing.workbooks import value_rows

_MOST_CELLS = 3 * limits.SEQUENCE
_MOST_ROWS = 2**20
_ROWS_SHARED = 1000


def read_sheets(
    upload: Upload,
    *,
    is_heading: Callable[[Sequence[str]], bool] | None = None,
    as_shown: bool = False,
    most_rows: int = _MOST_ROWS,
    most_cells: int = _MOST_CELLS,
) -> dict[str, list[Row]]:
    """The rows that are not blank, by sheet name. A text file is one sheet with no name.

    `is_heading` settles the delimiter of a text file whose cells are full of the other candidates. `as_shown` is for
    text that people will read, in which every symbol and every format matters.
    """
    rows: Iterable[tuple[str, Row]]
    if not upload.is_workbook:
        rows = (("", row) for row in _delimited_rows(upload.text("strict" if as_shown else "replace"), is_heading))
    elif as_shown or not find_spec("python_calamine"):
        rows = shown_rows(upload, most_cells)
    else:
        rows = value_rows(upload, most_cells)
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
    shared = lru_cache(_ROWS_SHARED)(lambda cells: cells)  # a million rows of H and T then hold two tuples
    stripped = lru_cache(_ROWS_SHARED)(str.strip)
    for record in reader:
        if record and any(cells := tuple(map(stripped, record))):
            is_misquoted = has_quotes and not well_quoted.fullmatch(text, start, file.tell())
            yield (MisquotedRow if is_misquoted else Row)(line, shared(cells))
        line, start = reader.line_num + 1, file.tell()


def _regularity(text: str, delimiter: str) -> int:
    """How many of the first rows split into one same number of columns. csv.Sniffer is thrown by title rows."""
    records = islice(csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True), 200)
    return max(Counter(len(record) for record in records if len(record) > 1).values(), default=0)
