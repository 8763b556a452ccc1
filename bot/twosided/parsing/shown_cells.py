"""A workbook's rows as the spreadsheet shows them. In a question, 25% is not 0.25, and 10² is not 102."""

import re
import warnings
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from typing import Any

from twosided.parsing.scripts import lowered, raised
from twosided.parsing.uploads import Row, ShownRow, Upload
from twosided.parsing.workbooks import opened, value_text

_SCRIPTS = {"superscript": raised, "subscript": lowered}


def shown_rows(upload: Upload, most_cells: int) -> Iterator[tuple[str, Row]]:
    """Each row that is not blank, with its sheet's name."""
    import openpyxl

    # The warnings are about styles and extensions, which are not read.
    with opened(upload, most_cells) as file, warnings.catch_warnings(action="ignore"):
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True, rich_text=True).worksheets:
            sheet.reset_dimensions()  # the stated size is often wrong
            for line, record in enumerate(sheet.iter_rows(), 1):
                filled = {column: cell for column, cell in enumerate(record) if cell.value is not None}
                cells = tuple(_cell_text(cell) if column in filled else "" for column, cell in enumerate(record))
                if any(cells):
                    dates = tuple(column for column, cell in filled.items() if cell.data_type == "d")
                    rounded = ((cells[column], _rounded(cell)) for column, cell in filled.items())
                    yield sheet.title, ShownRow(line, cells, dates, tuple(pair for pair in rounded if pair[1]))


def _cell_text(cell: Any) -> str:
    """Never rounded."""
    value = cell.value
    if cell.data_type == "n":
        if "%" in cell.number_format:
            return f"{value_text(value * 100)}%"
        if "?/" in cell.number_format and abs((shown := Fraction(value).limit_denominator(9999)) - value) < 1e-14:
            return str(shown)
    text = "".join(map(_run_text, value)) if isinstance(value, list) else value_text(value)
    # XLSX writes what XML cannot hold as _x000D_, and openpyxl leaves it so.
    return re.sub(r"_x([0-9A-Fa-f]{4})_", lambda found: chr(int(found[1], 16)), text).strip()


def _rounded(cell: Any) -> str:
    """A number in a format like 0.00 or 0.0%. Empty for any other cell."""
    if cell.data_type != "n" or not (fixed := re.fullmatch(r"(?:#,##)?0(?:\.(0+))?(%?)", cell.number_format)):
        return ""
    exact = Decimal(_cell_text(cell).removesuffix("%"))
    with localcontext(rounding=ROUND_HALF_UP):  # as spreadsheets round
        return f"{exact:.{len(fixed[1] or '')}f}{fixed[2]}"


def _run_text(run: Any) -> str:
    """Part of a cell with a font of its own."""
    script = None if isinstance(run, str) else _SCRIPTS.get(run.font.vertAlign)
    return script(str(run)) if script else str(run)
