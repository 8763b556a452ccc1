"""A table with a heading over each column and a case in each row, as a survey, R or SPSS saves it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from twosided.core.errors import Refusal
from twosided.core.markup import quote
from twosided.parsing.cells import COIN_HEADING, LABEL_HEADING, MISSING, is_index, is_numeric
from twosided.parsing.numbers import phrase
from twosided.parsing.uploads import Row

_COIN_PAIRS = ({"h", "heads", "head"}, {"t", "tails", "tail"})
_CODED_PAIRS = (({"1"}, {"0"}), ({"true", "t"}, {"false", "f"}))
_WORD_PAIRS = (({"yes", "y"}, {"no", "n"}), ({"success", "s"}, {"failure", "fail"}), ({"pass"}, {"fail"}))
_WEIGHT_HEADING = re.compile(r"n|counts?|freq(uency)?|cases|how many.*")
_SAMPLE, _MOST_COLUMNS, _MOST_TITLES = 200, 500, 20


@lru_cache(maxsize=4096)
def label_of(cell: str) -> str:
    """Empty if it is missing."""
    text = re.sub(r"^(\d*)[.,]0+$", lambda found: found[1] or "0", phrase(unicodedata.normalize("NFC", cell)))
    return "" if text in MISSING else text


@dataclass(frozen=True, eq=False)
class Column:
    frame: "Frame"
    place: int
    title: str

    def cells(self) -> Iterator[str]:
        return (row.cells[self.place] if self.place < len(row.cells) else "" for row in self.frame.body)

    @cached_property
    def sample(self) -> Counter[str]:
        """From the start, and then from all the way down, since a file may be sorted."""
        body = self.frame.body
        rows = body[:_SAMPLE] + body[_SAMPLE :: len(body) // _SAMPLE + 1]
        return Counter(filter(None, (label_of(row.cells[self.place]) for row in rows if self.place < len(row.cells))))

    @cached_property
    def labels(self) -> dict[str, str]:
        """Each, as it is first spelt."""
        spellings = reversed(dict.fromkeys(self.cells()))
        first = {label_of(cell): cell for cell in spellings}
        return {label: first[label] for label in dict.fromkeys(map(label_of, self.cells())) if label}

    def pair_among(self, *pairs: tuple[set[str], set[str]]) -> tuple[set[str], set[str]] | None:
        """The known pair of labels that most of it is in. A stray label then gets a refusal, not silence."""
        shares = [(sum(self.sample[label] for label in yes | no), (yes, no)) for yes, no in pairs]
        share, pair = max(shares, key=lambda each: each[0])
        return pair if 2 * share > self.sample.total() else None

    @property
    def known_pair(self) -> tuple[set[str], set[str]] | None:
        return self.pair_among(_COIN_PAIRS, *_CODED_PAIRS, *_WORD_PAIRS)

    @property
    def is_coded(self) -> bool:
        return all(map(is_numeric, self.sample))

    @property
    def has_two_labels(self) -> bool:
        if self.known_pair:
            return not self.is_coded or set(self.sample) <= {"0", "1"}
        is_repeated = self.sample.total() > 2 or bool(self.frame.weights)
        return len(self.sample) == 2 and is_repeated and (not self.is_coded or set(self.sample) == {"1", "2"})

    def could_hold(self, label: str) -> bool | None:
        """Whether this is a value like its others, rather than its heading. None if there is no telling."""
        if not label or not self.sample:
            return None
        if pair := self.known_pair:
            return label in pair[0] | pair[1] and (len(label) == 1) in {len(each) == 1 for each in self.sample}
        if self.is_coded:
            return None if is_numeric(label) else False
        return (
            label in self.sample
            or (len(self.sample) == 1 and len(self.frame.columns) == 1)
            or (False if self.has_two_labels else None)
        )

    @property
    def is_plainly_flips(self) -> bool:
        is_named = bool(COIN_HEADING.search(phrase(self.title))) and self.is_coded and self.has_two_labels
        return bool(self.pair_among(_COIN_PAIRS) and not self.sample["f"]) or is_named

    @property
    def name(self) -> str:
        return self.title or f"#{self.place + 1}"


@dataclass(frozen=True, eq=False)
class Frame:
    headings: tuple[str, ...]
    body: list[Row]

    @classmethod
    def of(cls, rows: list[Row]) -> "Frame":
        rows = rows[_after_titles(rows) :]
        first, below = rows[0], cls((), rows[1:] or rows)
        if all(len(row.cells) == len(first.cells) + 1 for row in below.body[:_SAMPLE]):  # R gives row names no heading
            return cls(("", *first.cells), below.body)
        fits = [column.could_hold(label_of(cell)) for column, cell in zip(below.columns, first.cells, strict=False)]
        return cls((), rows) if True in fits and False not in fits else cls(first.cells, below.body)

    @cached_property
    def columns(self) -> list[Column]:
        width = min(max(len(row.cells) for row in self.body[:_SAMPLE]), _MOST_COLUMNS)
        return [Column(self, place, "".join(self.headings[place : place + 1])) for place in range(width)]

    @cached_property
    def counts(self) -> Column | None:
        """A column whose heading says that it counts something."""
        for column in self.columns[1:]:
            is_named = _WEIGHT_HEADING.fullmatch(phrase(column.title)) and column.sample and column.is_coded
            if is_named and (len(self.body) < 3 or not is_index([*column.cells()])):
                return column
        return None

    @cached_property
    def weights(self) -> Column | None:
        """The counts, in a table of frequencies: that has one row for each combination of labels, and no ids."""
        if not self.counts or (size := len(self.body)) > _SAMPLE:
            return None
        labelled = [each for each in self.columns if each is not self.counts and each.title]
        has_ids = size > 2 and any(len(each.sample) == size for each in labelled)
        is_table = len({*zip(*(each.cells() for each in labelled), strict=True)}) == size
        return self.counts if is_table and not has_ids else None

    @cached_property
    def two_valued(self) -> list[Column]:
        return [column for column in self.columns if column is not self.weights and column.has_two_labels]

    @property
    def outcomes(self) -> list[Column]:
        """Less those that only say whose row it is."""
        return [
            column
            for column in self.two_valued
            if (column.known_pair and not column.is_coded) or not LABEL_HEADING.fullmatch(phrase(column.title))
        ]

    def named(self, typed: str) -> Column:
        """By its heading, or else by its letter or number."""
        name = phrase(typed)
        found = [column for column in self.columns if name in (phrase(column.title), column.name)]
        found = found or [
            each for each in self.columns[:26] if name in (chr(ord("a") + each.place), str(each.place + 1))
        ]
        if len(found) != 1:
            listed = ", ".join(quote(column.name, 24) for column in self.columns[:12])
            raise Refusal(
                f"That file has {'more than one' if found else 'no'} column {quote(typed)}. Its columns are {listed}."
            )
        if not found[0].sample:
            raise Refusal(f"The column {quote(typed)} is empty.")
        return found[0]


def _after_titles(rows: list[Row]) -> int:
    """Titles are narrower than the table. Over a lone column, they end one row before the first label."""
    widths = [sum(map(bool, row.cells)) for row in rows[:_MOST_TITLES]]
    usual = Counter(sum(map(bool, row.cells)) for row in rows[-_SAMPLE:]).most_common(1)[0][0]
    if usual > 1:
        return next((at for at, width in enumerate(widths) if width >= max(usual - 1, 2)), 0)
    seen = Counter(label_of(row.cells[-1]) for row in rows[:_SAMPLE])
    known = {label for pair in (_COIN_PAIRS, *_CODED_PAIRS, *_WORD_PAIRS) for side in pair for label in side}
    labels = (label_of(row.cells[-1]) for row in rows[:_MOST_TITLES])
    first = next((at for at, label in enumerate(labels) if seen[label] > 1 or label in known), 0)
    return max(first - 1, 0) if len(seen) > 2 else 0
