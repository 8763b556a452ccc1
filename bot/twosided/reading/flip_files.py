"""Flips in a file, as a class saves them: a list, a column beside an index, a grid, or a table of counts."""

import re
from collections import Counter
from dataclasses import replace

from twosided.coins import Flips
from twosided.errors import Refusal
from twosided.markup import quote
from twosided.reading.cells import ADVICE, FLIP_KINDS, classify, holds_flips, is_index, kind_of
from twosided.reading.count_tables import count_columns, count_rows
from twosided.reading.flips import ONE_IS_HEADS, read_flips, sequence
from twosided.reading.numbers import phrase
from twosided.reading.tables import Row, Upload, read_sheets

_SUFFIXES = ("", ".txt", ".csv", ".tsv", ".xlsx", ".xlsm")
_INDEX_HEADING = re.compile(r"#|no\.?|nr\.?|id|index|n|((flip|toss|trial|throw|student|group) ?)?(#|no\.?|number|id)")
_TITLE_LABEL = re.compile(
    r"(group|team|week|class|section|table|lab|coin|year|period|experiment|version)( no\.?| number)?:?"
)
_NUMBERED = re.compile(r"(\d+)[.):]?\s+(\S+)")
_LABELLED = re.compile(r"([^\W\d][^:]{0,40}):\s*([^:]+)")
_COUNT_HEADING = re.compile(r"counts?|freq(uency)?|tally|total|times|how many")
_ZERO_IS_HEADS = re.compile(
    r"\b1 ?(=|is|for|:|means) ?t(ails?)?\b|\b0 ?(=|is|for|:|means) ?h(eads?)?\b|\bt(ails?)? ?= ?1\b"
)


def read_flip_file(upload: Upload) -> Flips:
    if upload.suffix not in _SUFFIXES:
        raise Refusal(f"I read flips from .txt, .csv and .xlsx files, and {quote(upload.name)} is none of those.")
    sheets = read_sheets(upload)
    with_flips = {name: rows for name, rows in sheets.items() if any(map(holds_flips, rows))} or sheets
    if len(with_flips) > 1:
        raise Refusal(
            f"The sheets {', '.join(map(quote, [*with_flips][:5]))} could each hold the flips. Keep only one."
        )
    if not with_flips:
        raise Refusal(f"{quote(upload.name)} is empty. {ADVICE}")
    rows = _labels_split_off(*with_flips.values())
    if counts := count_columns(rows) or count_rows(rows):
        return replace(counts, note="from the counts in the file")
    start = _first_data_row(rows)
    body = rows[start:]
    if not any(map(holds_flips, body)) or (len(body) == 1 and _is_phrase(body[0])):
        return _typed(body or rows[-1:])
    return _flip_columns(rows[:start], body)


def _is_phrase(row: Row) -> bool:
    """A lone line is read as if typed, unless it is a label or two followed by flips."""
    kinds = [kind for kind in map(kind_of, row.cells) if kind != "blank"]
    return not (kinds[0] in ("text", "number") and kinds[-1] in ("letters", "word"))


def _typed(rows: list[Row]) -> Flips:
    """Lines that are not a table of flips may still say `12/20`."""
    return read_flips("\n".join(",".join(filter(None, row.cells)) for row in rows))


def _labels_split_off(rows: list[Row]) -> list[Row]:
    """In a plain list, `1. H` and `Ann: HHT` are each a label and a value."""
    if any(len(row.cells) > 1 for row in rows[:200]):
        return rows
    numbered = [found[1] for row in rows[:200] if (found := _NUMBERED.fullmatch(row.cells[0]))]
    pattern = _NUMBERED if len(numbered) > 2 and _count_up(numbered) else _LABELLED
    return [Row(row.line, found.groups()) if (found := pattern.fullmatch(",".join(row.cells))) else row for row in rows]


def _count_up(numbers: list[str]) -> bool:
    return any(numbers == [str(start + step) for step in range(len(numbers))] for start in (0, 1))


def _first_data_row(rows: list[Row]) -> int:
    """Titles and headings are skipped, but never a row that could be a mistyped flip."""
    usual = Counter(kind_of(cell) for row in rows[-200:] for cell in row.cells)
    in_words = usual["word"] >= max(usual["letters"], usual["digits"] / 2, 1)
    has_flips = any(map(holds_flips, rows))
    for place, row in enumerate(rows):
        kinds = {kind_of(cell) for cell in row.cells} - {"blank"}
        if not has_flips and re.search(r"\d ?(/|of|out of|h\b|t\b|heads?|tails?)", phrase(" ".join(row.cells))):
            return place
        if "letters" in kinds or ("word" in kinds and in_words) or ("typo" in kinds and "text" not in kinds):
            return place
        if "digits" in kinds and not _is_numbered_heading(row):
            return place
        if "word" in kinds and "number" in kinds:
            return place
    return len(rows)


def _is_numbered_heading(row: Row) -> bool:
    """`Flip,1,2,3`, `Group,1`, or the `,0` that pandas puts over a column with no name."""
    numbers = [cell for cell in row.cells if kind_of(cell) in ("number", "digits")]
    is_title = len(numbers) == 1 and _TITLE_LABEL.fullmatch(phrase(row.cells[0]))
    return bool(is_title) or (len(numbers) > 2 and _count_up(numbers)) or row.cells == ("", "0")


def _column_name(column: int) -> str:
    return (_column_name(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _not_a_flip(row: Row, column: int) -> Refusal:
    return Refusal(
        f"Row {row.line}, column {_column_name(column)} has {quote(row.cells[column])}, which is not a flip."
    )


def _flip_columns(above: list[Row], body: list[Row]) -> Flips:
    headings = dict(enumerate(map(phrase, above[-1].cells))) if above else {}
    cells_by_column: dict[int, list[str]] = {}
    for row in body:
        for column, cell in enumerate(row.cells):
            if cell:
                cells_by_column.setdefault(column, []).append(cell)
    in_letters, in_digits, others = list[int](), list[int](), list[int]()
    for column, cells in sorted(cells_by_column.items()):
        kinds = Counter[str](map(kind_of, cells))
        flip_like = sum(kinds[kind] for kind in (*FLIP_KINDS, "typo"))
        is_label = _INDEX_HEADING.fullmatch(headings.get(column, "")) and not kinds["letters"] + kinds["word"]
        if is_label or is_index(cells) or flip_like * 2 < kinds.total() - kinds["blank"] or flip_like == kinds["typo"]:
            others.append(column)
        else:
            (in_digits if kinds["digits"] > kinds["letters"] + kinds["word"] else in_letters).append(column)
    columns = in_letters or in_digits
    if not columns:
        raise Refusal(f"I can't find a column of flips in that file. {ADVICE}")
    for column in others + (in_digits if in_letters else []):
        _check_is_not_flips(column, headings.get(column, ""), columns, body)
    names = {re.sub(r"[\d\W_]+", "", headings.get(column, "")) for column in columns}
    if len(names) > 1 and all(names):
        listed = ", ".join(quote(headings[column], 20) for column in columns[:5])
        raise Refusal(f"The columns {listed} all hold flips, and I can't tell which you mean. Keep only one.")
    order = []
    for row in body:
        for column in columns:
            if column >= len(row.cells):
                break
            kind, flips = classify(row.cells[column])
            if kind != "blank" and (not flips or (kind == "digits") == bool(in_letters)):
                raise _not_a_flip(row, column)
            order.append(flips)
    first, last = _column_name(columns[0]), _column_name(columns[-1])
    place = f"column {first}" if first == last else f"columns {first} to {last}"
    note = f"{place}, rows {body[0].line:,} to {body[-1].line:,}" if len(body) > 1 else f"row {body[0].line:,}"
    if in_letters:
        return sequence("".join(order), note)
    legend = " ".join(phrase(cell) for row in above for cell in row.cells)
    if _ZERO_IS_HEADS.search(legend) or names <= {"tails", "tail", "istails", "istail"}:
        return sequence("".join(order).translate(str.maketrans("HT", "TH")), f"{note}; 1 is tails, as the file says")
    return sequence("".join(order), f"{note}; {ONE_IS_HEADS}")


def _check_is_not_flips(column: int, heading: str, flip_columns: list[int], body: list[Row]) -> None:
    """A column is passed over only if it cannot be, or change the meaning of, flips."""
    if _COUNT_HEADING.fullmatch(heading) and len(flip_columns) == 1:
        raise Refusal(f"The column {quote(heading)} seems to count the flips beside it. Give totals, like `12/20`.")
    for row in body:
        kind = kind_of(row.cells[column]) if column < len(row.cells) else "blank"
        among_flips = len(flip_columns) > 1 and column > flip_columns[0]
        if not heading and (kind == "typo" or (kind != "blank" and among_flips)):
            raise _not_a_flip(row, column)
