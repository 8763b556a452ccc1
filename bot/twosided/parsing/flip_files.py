"""Flips in a file, as a class saves them: a list, a column beside an index, a grid, or a table of counts."""

import re
from collections import Counter
from collections.abc import Sequence

from twosided.core.coins import Flips
from twosided.core.errors import Refusal
from twosided.core.markup import quote
from twosided.parsing.cells import ADVICE, holds_flips, is_numeric, is_summary_label, kind_of, role_of
from twosided.parsing.count_tables import read_count_table
from twosided.parsing.flip_columns import read_flip_columns
from twosided.parsing.flips import read_flips, sequence
from twosided.parsing.frames import Frame
from twosided.parsing.numbers import phrase
from twosided.parsing.outcomes import Choice, Wanted, WhichData, one_of
from twosided.parsing.tables import read_sheets
from twosided.parsing.uploads import Row, Upload

_SUFFIXES = ("", ".txt", ".csv", ".tsv", ".xlsx", ".xlsm")
_TITLE_LABEL = re.compile(
    r"(group|team|week|class|section|table|lab|coin|year|period|experiment|version)( no\.?| number)?:?"
)
_ONLY_FLIPS = re.compile(r"\s*+[HTht][HTht \n]*+")
_MOST_TITLE_ROWS = 1000
_NOTHING_SAID = Wanted()
_ALIGNED_CELL = re.compile(r'"[^"]*"|\S+')
_NUMBERED = re.compile(r"(\d+)[.):]?\s+(\S+)")
_LABELLED = re.compile(r"([^\W\d][^:]{0,40}):\s*([^:]+)")


def read_flip_file(upload: Upload, wanted: Wanted = _NOTHING_SAID) -> Flips:
    _check_suffix(upload)
    if not upload.is_workbook and _ONLY_FLIPS.fullmatch(text := upload.text("replace")):  # a million need no table
        return sequence(re.sub(r"\s", "", text).upper())
    rows = _rows(upload)
    frame = Frame.of(_without_footer(rows))
    if wanted.column:
        return one_of([Choice(frame.named(wanted.column))], wanted)[0]
    if counts := read_count_table(rows):
        return counts
    choices = [Choice(column) for column in frame.outcomes]
    is_in_words = any(
        not column.is_coded and not column.sample["true"] + column.sample["false"] for column, _ in choices
    )
    if (is_in_words and not any(column.is_plainly_flips for column in frame.columns)) or (choices and frame.weights):
        return one_of(choices, wanted)[0]
    start = _first_data_row(rows)
    body = _without_footer(rows[start:])
    if not _has_flips(body) or (len(body) == 1 and _is_phrase(body[0])):
        return _typed(body or rows[-1:])
    try:
        return read_flip_columns(rows[:start], body)
    except WhichData:
        if len(choices) < 2:
            raise
        return one_of(choices, wanted)[0]


def read_group_file(upload: Upload, wanted: Wanted) -> Sequence[Flips]:
    """Two groups' flips, from a column of outcomes and a column of groups."""
    _check_suffix(upload)
    frame = Frame.of(_without_footer(_rows(upload)))
    outcomes = [frame.named(wanted.column)] if wanted.column else frame.outcomes
    groups = (
        [frame.named(wanted.group)] if wanted.group else [each for each in frame.two_valued if len(each.labels) == 2]
    )
    choices = [Choice(outcome, group) for outcome in outcomes for group in groups if outcome is not group]
    if not choices:
        raise Refusal(
            "To compare from a file, I need a row for each case, "
            "with one column of two outcomes and one of two groups. "
            "Name them as `column` and `group`."
        )
    plain = [each for each in choices if each.outcome.known_pair and each.group and not each.group.known_pair]
    return one_of(plain if len(plain) == 1 and len(choices) == 2 else choices, wanted)


def _check_suffix(upload: Upload) -> None:
    if upload.suffix not in _SUFFIXES:
        raise Refusal(f"I read flips from .txt, .csv and .xlsx files, and {quote(upload.name)} is none of those.")


def _rows(upload: Upload) -> list[Row]:
    sheets = read_sheets(upload)
    with_flips = {name: rows for name, rows in sheets.items() if _has_flips(rows)} or sheets
    if len(with_flips) > 1:
        raise Refusal(
            f"The sheets {', '.join(map(quote, [*with_flips][:5]))} could each hold the flips. Keep only one."
        )
    if not with_flips:
        raise Refusal(f"{quote(upload.name)} is empty. {ADVICE}")
    return _labels_split_off(_aligned(*with_flips.values()))


def _aligned(rows: list[Row]) -> list[Row]:
    """Splits a table that is lined up with spaces. As R prints one, its first column may have no heading."""

    def split(row: Row) -> Row:
        return Row(row.line, tuple(cell.strip('"') for cell in _ALIGNED_CELL.findall(row.cells[0])))

    if len(rows) < 2 or any(len(row.cells) > 1 for row in rows[:200]):
        return rows
    headings, *body = map(split, rows[:200])
    widths = {len(row.cells) - len(headings.cells) for row in body}
    is_table = widths in ({0}, {1}) and len(body[0].cells) > 1 and "text" in map(kind_of, headings.cells)
    has_labels = any(kind_of(cell) in ("text", "number") for row in body for cell in row.cells)
    is_headed = not any(map(is_numeric, headings.cells)) and not any(":" in row.cells[0] for row in body)
    return [*map(split, rows)] if is_table and has_labels and is_headed else rows


def _has_flips(rows: list[Row]) -> bool:
    return any(map(holds_flips, rows[:_MOST_TITLE_ROWS]))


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
    for place, row in enumerate(rows):  # in place, since there may be half a million
        if found := pattern.fullmatch(",".join(row.cells)):
            rows[place] = Row(row.line, found.groups())
    return rows


def _count_up(numbers: list[str]) -> bool:
    return any(numbers == [str(start + step) for step in range(len(numbers))] for start in (0, 1))


def _first_data_row(rows: list[Row]) -> int:
    """Titles and headings are skipped, but never a row that could be a mistyped flip."""
    usual = Counter(kind_of(cell) for row in rows[-200:] for cell in row.cells)
    in_words = usual["word"] >= max(usual["letters"], usual["digits"] / 2, 1)
    has_flips = _has_flips(rows)
    for place, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        kinds = {kind_of(cell) for cell in row.cells} - {"blank"}
        is_question = any(cell.endswith("?") for cell in row.cells)
        if not has_flips and re.search(r"\d ?(/|of|out of|h\b|t\b|heads?|tails?)", phrase(" ".join(row.cells))):
            return place
        if row.cells == ("", "x"):  # R's heading for a column with no name
            continue
        if (
            "letters" in kinds
            or ("word" in kinds and in_words)
            or ("typo" in kinds and "text" not in kinds and not (is_question and role_of(row.cells[-1])))
        ):
            return place
        if "digits" in kinds and not _is_numbered_heading(row):
            return place
        if "word" in kinds and "number" in kinds:
            return place
    if len(rows) > _MOST_TITLE_ROWS:
        raise Refusal(f"I can't find any flips in the first {_MOST_TITLE_ROWS:,} rows of that file. {ADVICE}")
    return len(rows)


def _is_numbered_heading(row: Row) -> bool:
    """`Flip,1,2,3`, `Group,1`, or the `,0` that pandas puts over a column with no name."""
    numbers = [cell for cell in row.cells if kind_of(cell) in ("number", "digits")]
    is_title = len(numbers) == 1 and _TITLE_LABEL.fullmatch(phrase(row.cells[0]))
    return bool(is_title) or (len(numbers) > 2 and _count_up(numbers)) or row.cells == ("", "0")


def _without_footer(body: list[Row]) -> list[Row]:
    """Less the totals that a spreadsheet puts under the flips."""

    def is_footer(row: Row) -> bool:
        label, *values = filter(None, row.cells)
        return bool(values) and is_summary_label(label) and all(map(is_numeric, values))

    kept = len(body)
    while kept and is_footer(body[kept - 1]):
        kept -= 1
    return body[:kept] if kept and not is_footer(body[0]) else body
