"""Files that give counts of heads and tails instead of the flips themselves."""

import re
from dataclasses import replace
from itertools import pairwise, zip_longest

from twosided.core import limits
from twosided.core.coins import Flips
from twosided.core.errors import Refusal
from twosided.parsing.cells import DERIVED, TOTAL, check_width, holds_flips, is_index, is_numeric, role_of
from twosided.parsing.flips import from_counts, sequence
from twosided.parsing.numbers import phrase, read_count
from twosided.parsing.outcomes import WhichData
from twosided.parsing.uploads import Row

_TICKS = ("x", "✓", "✔", "y", "yes", "1")
_OUT_OF = re.compile(r"(?:out of|in|of|/) ?(\d{1,9})\b")
_RUNNING = re.compile("running|cumulative|so far")
_SEARCHED = 20


def read_count_table(rows: list[Row]) -> Flips | None:
    """Heads and Tails (or Flips) over columns or beside rows. None if the file is not such a table."""
    return _in_columns(rows, "Row") or _in_columns(_turned(rows), "Column")


def _turned(rows: list[Row]) -> list[Row]:
    """A table whose rows are labelled Heads and Tails, with its columns as rows. Empty if there is none."""
    labelled = [
        row for row in rows[:_SEARCHED] if role_of(next(filter(None, row.cells))) and any(map(is_numeric, row.cells))
    ]
    lines = {row.line for row in labelled}
    if len(labelled) < 2 or any(holds_flips(row) for row in rows[rows.index(labelled[0]) :] if row.line not in lines):
        return []
    above = rows[: rows.index(labelled[0])]
    if any(map(holds_flips, above[:-1])) or len({role_of(next(filter(None, row.cells))) for row in labelled}) < len(
        labelled
    ):
        return []
    headings = above[-1].cells if above and len(above[-1].cells) >= len(labelled[0].cells) else ()
    if any(map(role_of, headings[1:])) and not any(TOTAL.match(phrase(cell)) for cell in headings):
        headings = ()
    check_width(rows)
    columns = zip_longest(headings, *(row.cells for row in labelled), fillvalue="")
    turned = [Row(number, cells) for number, cells in enumerate(columns, 1) if any(cells[1:])]
    return [replace(turned[0], cells=("", *turned[0].cells[1:])), *turned[1:]]


def _in_columns(rows: list[Row], unit: str) -> Flips | None:
    for place, heading in enumerate(rows[:_SEARCHED]):
        found = [(role, at) for at, cell in enumerate(heading.cells[:50]) if (role := role_of(cell))]
        columns, size = dict(reversed(found)), _OUT_OF.search(phrase(" ".join(heading.cells[at] for _, at in found)))
        if len(columns) + bool(size) < 2:
            continue
        if len(rows) > limits.COUNT_ROWS and _starts_with_counts(rows[place + 1 : place + 4], columns):
            raise Refusal(f"The limit on a table of counts is {limits.COUNT_ROWS:,} {unit.lower()}s. Give totals only.")
        if len(rows) > limits.COUNT_ROWS:
            continue
        cells = [
            {role: row.cells[at] if at < len(row.cells) else "" for role, at in columns.items()}
            for row in rows[place + 1 :]
        ]
        body = [(row, each) for row, each in zip(rows[place + 1 :], cells, strict=True) if any(each.values())]
        if any(is_numeric(cell) or cell.lower() in _TICKS for _, each in body[:3] for cell in each.values()):
            if len(found) > len(columns) and not any(role == "total" for role, _ in found[1:]):
                raise Refusal(f"{unit} {heading.line} has more than one heading for heads or tails. Keep one of each.")
            is_running = any(_RUNNING.search(phrase(heading.cells[at])) for _, at in found)
            return _added_up(body, int(size[1]) if size else None, unit, is_running)
        if (
            not body
            and len(heading.cells) > 2
            and [len(heading.cells[at]) > 1 for _, at in found] == [True, True]
            and not any(map(holds_flips, rows[:place]))
        ):
            raise Refusal("That table has headings, but no counts under them.")
    return None


def _starts_with_counts(rows: list[Row], columns: dict[str, int]) -> bool:
    """Numbers under both Heads and Tails, or any that cannot be a flip."""
    sides = [at for role, at in columns.items() if role != "total"]
    cells = [row.cells[at] for row in rows for at in sides if at < len(row.cells)]
    return any(is_numeric(cell) and (len(sides) > 1 or cell not in ("0", "1")) for cell in cells)


def _added_up(body: list[tuple[Row, dict[str, str]]], size: int | None, unit: str, is_running: bool) -> Flips | None:
    """Rows of percentages, averages or expected counts are passed over, and a total is checked."""
    observed, totals = [], []
    for row, cells in body:
        labels = [phrase(cell) for cell in row.cells]
        if any(map(TOTAL.match, labels)):
            totals.append((row, cells))
        elif not any(map(DERIVED.match, labels)) and not _are_shares([cell for cell in cells.values() if cell]):
            observed.append((row, cells))
    if order := _ticked([cells for _, cells in observed]):
        return sequence(order, "one flip to a row")
    are_numbered = is_index([cells.get("total", "") for _, cells in observed])
    if are_numbered and all(cells.get("heads", cells.get("tails")) in ("0", "1") for _, cells in observed):
        return None  # flips as 1s and 0s
    batches, stated = (
        [_batch(*each, size, unit) for each in observed],
        [_batch(*each, None, unit) for each in totals if not size],
    )
    if not batches + stated:
        raise Refusal("That table has no observed counts. Give how many heads and tails there were, like `12/20`.")
    steps = [
        (after.heads - before.heads, after.tails - before.tails) for before, after in pairwise([Flips(0, 0), *batches])
    ]
    if len(steps) > 1 and all(min(step) >= 0 and sum(step) > 0 for step in steps):
        if all(sum(step) == 1 for step in steps):
            return sequence("".join("TH"[heads] for heads, _ in steps), "from the running totals")
        last = replace(batches[-1], note=f"the last {unit.lower()} of the running totals")
        if stated == batches[-1:] or is_running:
            return last
        if not stated:
            added = _pooled(batches)
            raise WhichData(
                f"The counts keep rising, so they may be running totals. Is it `{last}`, the last {unit.lower()}, or "
                f"`{added}`, all added up? Choose one, or type it as `data`.",
                {f"{last}: running totals": [last], f"{added}: added up": [added]},
            )
    pooled = _pooled(batches or stated[-1:])
    if any(total != pooled for total in stated):
        raise Refusal(f"The total in {unit.lower()} {totals[-1][0].line} is not the sum of the others.")
    if len(batches) == 2 and batches[1].total == 1 < batches[0].total and batches[0].estimate == batches[1].estimate:
        raise Refusal(f"{unit} {observed[-1][0].line} may be shares of the one before. Give totals only.")
    if len(batches) > 2 and batches[-1] == _pooled(batches[:-1]):
        raise Refusal(
            f"{unit} {observed[-1][0].line} equals the sum of the others. Label it Total, or give totals only."
        )
    return replace(
        pooled,
        note=f"{len(batches):,} {unit.lower()}s of counts, added up" if batches[1:] else "from the file's counts",
    )


def _are_shares(cells: list[str]) -> bool:
    """A workbook holds 60% as 0.6."""
    decimals = [cell for cell in cells if cell != "1"]
    return all("%" in cell for cell in cells) or (
        len(decimals) > 1 and all(re.fullmatch(r"0[.,]\d*[1-9]\d*", cell) for cell in decimals)
    )


def _ticked(rows: list[dict[str, str]]) -> str:
    """The flips, if each row has a tick under either Heads or Tails."""
    sides = [[role for role in ("heads", "tails") if cells.get(role, "x") not in ("", "0")] for cells in rows]
    are_ticks = all(
        len(side) == 1 and cells.get(side[0], "").lower() in _TICKS for side, cells in zip(sides, rows, strict=True)
    )
    return (
        "".join(side[0][0].upper() for side in sides)
        if are_ticks and all(len(cells.keys() - {"total"}) == 2 for cells in rows)
        else ""
    )


def _batch(row: Row, cells: dict[str, str], size: int | None, unit: str) -> Flips:
    counts = {} if size is None else {"total": size}
    try:
        counts |= {role: read_count(cell) for role, cell in cells.items() if cell}
        if len(counts) < 2:
            raise Refusal(f"a count is blank. Fill it in, even with 0, or delete the {unit.lower()}.")
        return from_counts(**counts)
    except Refusal as refusal:
        raise Refusal(f"{unit} {row.line}: {refusal}") from refusal


def _pooled(batches: list[Flips]) -> Flips:
    return from_counts(sum(batch.heads for batch in batches), sum(batch.tails for batch in batches))
