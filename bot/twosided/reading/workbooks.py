"""The rows of an XLSX file, as the text that the spreadsheet shows."""

import io
import re
import warnings
import zipfile
from fractions import Fraction
from typing import Any

from twosided import limits
from twosided.errors import Refusal
from twosided.markup import quote
from twosided.reading.scripts import lowered, raised
from twosided.reading.uploads import MEGABYTE, Row, Upload

_LAST_ROW = 2**20
_TAGS_PER_CELL = 3
_SCRIPTS = {"superscript": raised, "subscript": lowered}


def workbook_rows(upload: Upload, most_cells: int) -> list[tuple[str, Row]]:
    import openpyxl

    too_long = Refusal(f"That workbook unpacks to over the limit of {limits.UNPACKED_BYTES // MEGABYTE} MB.")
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
