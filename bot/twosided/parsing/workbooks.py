"""The values in an XLSX file, and the checks that come before any is parsed."""

import datetime
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from twosided.core import limits
from twosided.core.errors import Refusal
from twosided.core.markup import quote
from twosided.parsing.uploads import MEGABYTE, Row, Upload

_TAGS_PER_CELL = 3
_LAST_ROW = 2**20
_ROW_OR_CELL = re.compile(rb"<(?:\w++:)?(?:(row)|c)(?![\w:])([^<>]*+)>")
_PLACE = re.compile(rb"""\sr\s*+=\s*+["']([A-Za-z]{0,9})(\d{1,12})""")


@contextmanager
def opened(upload: Upload, most_cells: int) -> Iterator[io.BytesIO]:
    """The file, if it is within the limits. Whatever a library then raises about it becomes a refusal."""
    try:
        _check_size(upload, most_cells)
        yield io.BytesIO(upload.data)
    except Refusal:
        raise
    except Exception as error:
        raise Refusal(f"{quote(upload.name)} is not a workbook that I can open. Save it again as .xlsx.") from error


def _check_size(upload: Upload, most_cells: int) -> None:
    """A small file can stand for gigabytes: by its compression, a far-off cell, or many cells that share a text."""
    too_long = Refusal(f"That workbook unpacks to over the limit of {limits.UNPACKED_BYTES // MEGABYTE} MB.")
    with zipfile.ZipFile(io.BytesIO(upload.data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
            raise too_long
        parts = [archive.read(member) for member in archive.infolist()]
    tags = sum(part.count(b"<") for part in parts)
    if tags > _TAGS_PER_CELL * most_cells or sum(map(_spread, parts)) > max(most_cells, 3 * _LAST_ROW):
        raise Refusal(f"That workbook spreads over more than the limit of {most_cells:,} cells.")
    lengths = [len(text) for part in parts for text in re.split(rb"<(?:\w+:)?si[/>]", part)[1:]]
    uses = Counter(index for part in parts for index in re.findall(rb't="s"[^<]*<[\w:]+>(\d+)', part))
    if sum(lengths[int(index)] * count for index, count in uses.items()) > limits.UNPACKED_BYTES:
        raise too_long


def _spread(sheet: bytes) -> int:
    """How many cells lie between A1 and the last row and column that hold a value."""
    width = height = row = column = 0
    for tag in _ROW_OR_CELL.finditer(sheet):  # either may leave its place out, and then follows the one before
        is_row, attributes = tag.groups()
        letters, number = found.groups() if (found := _PLACE.search(attributes)) else (b"", b"")
        row = int(number) if number else row + bool(is_row)
        column = 0 if is_row else _column_number(letters) or column + 1
        if not is_row and not attributes.endswith(b"/"):
            width, height = max(width, column), max(height, row)
    return width * height


@lru_cache(maxsize=256)
def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def value_rows(upload: Upload, most_cells: int) -> Iterator[tuple[str, Row]]:
    """Each row that is not blank, with its sheet's name. calamine is much faster than openpyxl, but sees no format."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    with opened(upload, most_cells) as file, CalamineWorkbook.from_filelike(file) as workbook:
        for name in (sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet):
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            records: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            for line, record in enumerate(records, 1):
                if any(cells := tuple(map(value_text, record))):
                    yield name, Row(line, cells)


def value_text(value: object) -> str:
    match value:
        case str():
            return value.strip()
        case bool():
            return str(value).upper()
        case int() | float():
            return f"{value:.15g}"
        case datetime.date() | datetime.time() | datetime.timedelta():
            return str(value)
    return str(getattr(value, "value", ""))  # an error, such as #REF!
