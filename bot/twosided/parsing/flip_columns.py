"""Which columns of a table hold the flips. Another is passed over only if it cannot be, or count, flips."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from twosided.core.coins import Flips
from twosided.core.errors import Refusal
from twosided.core.markup import quote
from twosided.parsing.cells import (
    ADVICE,
    COIN_HEADING,
    FLIP_KINDS,
    LABEL_HEADING,
    MISSING,
    check_width,
    classify,
    is_index,
    is_numeric,
    is_summary_label,
    kind_of,
    missing_note,
)
from twosided.parsing.flips import ONE_IS_HEADS, sequence
from twosided.parsing.numbers import phrase
from twosided.parsing.outcomes import WhichData
from twosided.parsing.uploads import Row

_FLIP_HEADING = re.compile(r"head|tail|flip|toss|throw|result|outcome|side|coin|trial|face|value|^[ht/x\d\W]*$")
_KEY = re.compile(
    r"\b([01]) ?(?:[=:→\ufffd-]+>?|is|for|means) ?(h|t)(?:eads?|ails?)?\b"
    r"|\b(h|t)(?:eads?|ails?)? ?(?:[=:(]|is|as) ?([01])\b"
)
_TAILS_HEADING = re.compile(r"(is)?tails?")
_SHORTEST_STRING_OF_DIGITS = 4
_YES_OR_NO = {"yes", "y", "no", "n"}


@dataclass(eq=False)
class _Column:
    place: int
    title: str
    cells: list[str]
    rows: list[Row]

    @cached_property
    def heading(self) -> str:
        return phrase(self.title)

    @property
    def name(self) -> str:
        return _letters(self.place)

    @cached_property
    def kinds(self) -> Counter[str]:
        return Counter[str](map(kind_of, self.cells))

    @cached_property
    def is_label(self) -> bool:
        has_letters = self.kinds["letters"] or self.kinds["word"]
        return not has_letters and (bool(LABEL_HEADING.fullmatch(self.heading)) or is_index(self.cells))

    @cached_property
    def holds_flips(self) -> bool:
        flips = sum(self.kinds[kind] for kind in FLIP_KINDS)
        return (
            not self.is_label
            and flips > 0
            and 2 * (flips + self.kinds["typo"]) >= len(self.cells) - self.kinds["blank"] - self.kinds["missing"]
        )

    @property
    def is_in_digits(self) -> bool:
        return self.kinds["digits"] > self.kinds["letters"] + self.kinds["word"]

    @property
    def called(self) -> str:
        return quote(self.title, 30) if self.title else self.name

    @property
    def is_a_rival(self) -> bool:
        """Whether it, too, says one of two things about each row."""
        values = {cell.casefold() for cell in self.cells} - MISSING
        is_repeated = len(self.cells) > len(values) == 2 and not any(map(is_numeric, values))
        return not self.is_label and (self.holds_flips or is_repeated or (bool(values) and values <= _YES_OR_NO))

    def not_a_flip(self, index: int) -> Refusal:
        return Refusal(
            f"Row {self.rows[index].line}, column {self.name} has {quote(self.cells[index])}, which is not a flip."
        )


def read_flip_columns(above: list[Row], body: list[Row]) -> Flips:
    check_width(body)
    columns = _columns(above[-1].cells if above else (), body)
    candidates = [column for column in columns if column.holds_flips]
    chosen = [column for column in candidates if not column.is_in_digits] or candidates
    if not chosen:
        raise Refusal(f"I can't find a column of flips in that file. {ADVICE}")
    _check_belong_together(chosen)
    places = {column.place for column in chosen}
    _check_has_no_rival(chosen, [column for column in columns if column.place not in places])
    for column in columns:
        (_check_flips if column.place in places else _check_is_beside_the_point)(column, chosen)
    order = "".join(classify(cell)[1] for row in body for place, cell in enumerate(row.cells) if place in places)
    first, last = (f"{each.name} ({each.called})" if each.title else each.name for each in (chosen[0], chosen[-1]))
    place = f"column {first}" if first == last else f"columns {first} to {last}"
    note = f"{place}, rows {body[0].line:,} to {body[-1].line:,}" if len(body) > 1 else f"row {body[0].line:,}"
    gaps = sum(column.kinds["missing"] for column in chosen)
    if len(columns) > len(chosen) == 1:  # a row that is there, but has no flip
        gaps += len(body) - len(chosen[0].cells)
    note += missing_note(gaps)
    if not chosen[0].is_in_digits:
        return sequence(order, note)
    if _one_is_tails([*above, *body[:20], *body[-20:]], chosen[0].heading):
        return sequence(order.translate(str.maketrans("HT", "TH")), f"{note}; 1 is tails, as the file says")
    return sequence(order, f"{note}; {ONE_IS_HEADS}")


def _letters(place: int) -> str:
    return (_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _columns(headings: tuple[str, ...], body: list[Row]) -> list[_Column]:
    """Less any box of totals beside the flips: a few labels, with a number next to each."""
    columns: dict[int, _Column] = {}
    for row in body:
        for place, cell in enumerate(row.cells):
            if cell:
                if place not in columns:
                    columns[place] = _Column(place, headings[place] if place < len(headings) else "", [], [])
                columns[place].cells.append(cell)
                columns[place].rows.append(row)
    first_flips = min((place for place, each in columns.items() if each.holds_flips), default=math.inf)
    for place, labels in [*columns.items()]:
        numbers, is_beside = columns.get(place + 1), first_flips < place
        is_box = len(labels.cells) == len(set(labels.cells)) and all(map(is_summary_label, labels.cells))
        if is_beside and is_box and numbers and all(map(is_numeric, numbers.cells)):
            del columns[place], columns[place + 1]
    return [columns[place] for place in sorted(columns)]


def _check_belong_together(chosen: list[_Column]) -> None:
    """A grid's columns are side by side, and have no headings or ones that differ only in a number."""
    names = {re.sub(r"[\d\W_]+", "", column.heading) for column in chosen}
    is_one_block = chosen[-1].place - chosen[0].place == len(chosen) - 1
    has_only_a_title = all(not column.heading for column in chosen if column.place)
    are_different_coins = len(chosen) > 1 and names == {"coin"}
    if are_different_coins or (len(names) > 1 and not has_only_a_title) or not (is_one_block or len(names - {""}) == 1):
        raise _which(chosen)


def _check_has_no_rival(chosen: list[_Column], others: list[_Column]) -> None:
    """1s and 0s, or a column that is all T, may be about anything. Only a heading can say that they are the flips."""
    first = chosen[0]
    is_plainly_flips = not first.is_in_digits and (first.kinds["word"] or len({*map(str.upper, first.cells)}) > 1)
    is_named = first.heading and COIN_HEADING.search(first.heading)
    if not (is_plainly_flips or is_named) and (rivals := [column for column in others if column.is_a_rival]):
        raise _which(sorted([*chosen, *rivals], key=lambda column: column.place))


def _which(columns: list[_Column]) -> Refusal:
    listed = ", ".join(column.called for column in columns[:5])
    return WhichData(f"The columns {listed} could each hold the flips. Keep only one, or name it as `column`.")


def _check_flips(column: _Column, chosen: list[_Column]) -> None:
    allowed = ("blank", "missing", *(("digits",) if chosen[0].is_in_digits else ("letters", "word")))
    for index, cell in enumerate(column.cells):
        kind, flips = classify(cell)
        could_be_a_count = (
            kind == "digits" and 1 < len(flips) < _SHORTEST_STRING_OF_DIGITS and cell[0] == "1" and cell.isdigit()
        )
        if kind not in allowed or could_be_a_count:
            raise column.not_a_flip(index)


def _check_is_beside_the_point(column: _Column, chosen: list[_Column]) -> None:
    is_after = column.place > chosen[0].place
    if column.is_label and (column.heading or not is_after) and (column.heading != "n" or not is_after):
        return
    numbers = sum(map(is_numeric, column.cells[:200]))
    is_unnamed_digits = chosen[0].is_in_digits and not _FLIP_HEADING.search(chosen[0].heading)
    if 2 * numbers > len(column.cells[:200]) and (is_after or is_unnamed_digits):
        name = quote(column.heading) if column.heading else column.name
        raise Refusal(
            f"The numbers in column {name} may count the flips. Give totals like `12/20`, "
            "or name the flips as `column`."
        )
    for index, cell in enumerate(column.cells if not column.heading else ()):
        if kind_of(cell) == "typo" or (is_after and len(chosen) > 1):
            raise column.not_a_flip(index)


def _one_is_tails(rows: list[Row], heading: str) -> bool:
    """Going by any key in the file, such as `0 = heads`, or else by a column headed Tails."""
    keys = [found for row in rows for cell in row.cells for found in _KEY.findall(phrase(cell))]
    verdicts = {"".join(sorted(key)) in ("1t", "0h") for key in keys}
    if len(verdicts) > 1:
        raise Refusal("The file's key says both that 1 is heads and that it is tails. Write the flips as H and T.")
    return verdicts.pop() if verdicts else bool(_TAILS_HEADING.fullmatch(re.sub(r"[\W_]", "", heading)))
