"""Files that give counts of heads and tails instead of the flips themselves."""

import re

from twosided.coins import Flips
from twosided.errors import Refusal
from twosided.reading.cells import ADVICE, holds_flips, is_index
from twosided.reading.flips import from_counts
from twosided.reading.numbers import phrase, read_count
from twosided.reading.tables import Row


def count_rows(rows: list[Row]) -> Flips | None:
    """`Heads,12` above `Tails,8`."""
    counts: dict[str, int] = {}
    for row in rows:
        cells = [phrase(cell).rstrip(":") for cell in row.cells if cell]
        role = _role(cells[0])
        if role and len(cells) > 1 and re.fullmatch(r"\d[\d,]*", cells[1]) and role not in counts:
            counts[role] = read_count(cells[1])
        elif holds_flips(row):
            return None
    return from_counts(**counts) if len(counts) > 1 else None


def _role(heading: str) -> str | None:
    name = re.sub(r"^(number of|no\.? of|num|n|#|total)[ _]+(?=[a-z])|[ _]count$", "", heading)
    roles = {"heads": r"h|heads?", "tails": r"t|tails?", "total": r"n|total|flips|tosses|trials|throws"}
    return next((role for role, pattern in roles.items() if re.fullmatch(pattern, name)), None)


def count_columns(rows: list[Row]) -> Flips | None:
    """Columns headed Heads and Tails (or Flips), with a row for each student, added up."""
    for place, heading in enumerate(rows[:20]):
        columns = {role: at for at, cell in enumerate(heading.cells[:50]) if (role := _role(phrase(cell)))}
        body = rows[place + 1 :]
        if len(columns) > 1 and body and any(cell[:1].isdigit() for cell in body[0].cells[min(columns.values()) :]):
            break
    else:
        return None
    totals = [row.cells[columns["total"]] for row in body if len(row.cells) > columns.get("total", len(row.cells))]
    if len(totals) > 2 and is_index(totals):
        raise Refusal(f"The flips column keeps rising, so I can't tell if the rows should be added up. {ADVICE}")
    batches = []
    for row in body:
        cells = {role: row.cells[at] if at < len(row.cells) else "" for role, at in columns.items()}
        if not any(cells.values()):
            continue
        try:
            batches.append(from_counts(**{role: read_count(cell or "0") for role, cell in cells.items()}))
        except Refusal as refusal:
            raise Refusal(f"Row {row.line}: {refusal}") from refusal
        if any(re.match(r"(grand |class )?(totals?|sum|all)\b", phrase(cell)) for cell in row.cells):
            stated = batches.pop()
            if batches and stated != _pooled(batches):
                raise Refusal(f"The total in row {row.line} is not the sum of the rows above it.")
            batches = [stated]
    if len(batches) > 2 and batches[-1] == _pooled(batches[:-1]):
        raise Refusal(f"Row {body[-1].line} equals the sum of the rows above it. Label it Total, or give totals only.")
    return _pooled(batches)


def _pooled(batches: list[Flips]) -> Flips:
    return from_counts(sum(batch.heads for batch in batches), sum(batch.tails for batch in batches))
