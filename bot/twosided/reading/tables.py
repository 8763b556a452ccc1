"""A CSV file or a workbook, as sheets of text cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from twosided import limits
from twosided.errors import Refusal
from twosided.reading.uploads import Row, Upload
from twosided.reading.workbooks import value_rows

_MOST_CELLS = 5 * limits.SEQUENCE


def read_sheets(
    upload: Upload,
    *,
    is_heading: Callable[[Sequence[str]], bool] | None = None,
    workbook_rows: Callable[[Upload, int], Iterable[tuple[str, Row]]] = value_rows,
    most_rows: int = _MOST_CELLS,
    most_cells: int = _MOST_CELLS,
) -> dict[str, list[Row]]:
    """The rows that are not blank, by sheet name. A text file is one sheet with no name.

    `is_heading` settles the delimiter of a text file whose cells are full of the other candidates.
    """
    rows: Iterable[tuple[str, Row]]
    if upload.is_workbook:
        rows = workbook_rows(upload, most_cells)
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
