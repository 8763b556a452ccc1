"""A table with a heading over each column and a case in each row, as a survey, R or SPSS saves it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice

from twosided.core.coins import Flips
from twosided.core.errors import Refusal
from twosided.core.markup import quote
from twosided.parsing.cells import COIN_HEADING, LABEL_HEADING, MISSING, check_width, is_index, is_numeric, missing_note
from twosided.parsing.flips import from_counts, sequence
from twosided.parsing.numbers import phrase, read_count
from twosided.parsing.uploads import Row

_COIN_PAIRS = ({"h", "heads", "head"}, {"t", "tails", "tail"})
_CODED_PAIRS = (({"1"}, {"0"}), ({"true", "t"}, {"false", "f"}))
_WORD_PAIRS = (({"yes", "y"}, {"no", "n"}), ({"success", "s"}, {"failure", "fail"}), ({"pass"}, {"fail"}))
_WEIGHT_HEADING = re.compile(r"n|counts?|freq(uency)?|cases|how many.*")
_SAMPLE, _MOST_COLUMNS, _MOST_OFFERED = 200, 500, 5

Readings = dict[str, Sequence[Flips]]


@dataclass(frozen=True)
class Wanted:
    """What a command says about its file."""

    column: str = ""
    group: str = ""
    counted: str = ""
    """The problem's noun for a success, which may be one of the labels."""


class WhichData(Refusal):
    """A file that can be read in several ways. Each has a label, and the flips of each group."""

    def __init__(self, message: str, readings: Readings | None = None) -> None:
        super().__init__(message)
        self.readings = readings or {}


@lru_cache(maxsize=4096)
def _label(cell: str) -> str:
    """Empty if it is missing."""
    text = re.sub(r"^(\d*)[.,]0+$", lambda found: found[1] or "0", phrase(cell))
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
        return Counter(filter(None, map(_label, islice(filter(None, self.cells()), _SAMPLE))))

    @cached_property
    def labels(self) -> dict[str, str]:
        """Each, as it is first spelt."""
        spellings = reversed(dict.fromkeys(self.cells()))
        first = {_label(cell): cell for cell in spellings}
        return {label: first[label] for label in dict.fromkeys(map(_label, self.cells())) if label}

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

    @property
    def is_plainly_flips(self) -> bool:
        is_named = bool(COIN_HEADING.search(phrase(self.title))) and self.is_coded and self.has_two_labels
        return bool(self.pair_among(_COIN_PAIRS) and not self.sample["f"]) or is_named

    @property
    def name(self) -> str:
        return self.title or f"#{self.place + 1}"

    def successes(self, wanted: Wanted) -> list[set[str]]:
        """The labels that count as heads: one set, or one for each label if nothing says which."""
        pair = self.known_pair
        allowed = pair[0] | pair[1] if pair else set(islice(self.labels, 2))
        if stray := next((label for label in self.labels if label not in allowed), None):
            row = next(row for row, cell in zip(self.frame.body, self.cells(), strict=True) if _label(cell) == stray)
            raise Refusal(
                f"Row {row.line:,} has {quote(self.labels[stray])} under {quote(self.name)}, "
                "which makes a third outcome. "
                "Change it to one of the two, or leave it blank."
            )
        sides = [*pair] if pair else [{label} for label in self.labels]
        if named := _label(wanted.column.partition("=")[2]):
            if named not in allowed:
                raise Refusal(
                    f"{quote(self.name)} has {' and '.join(map(quote, self.labels.values()))}, but no {quote(named)}."
                )
            return [side for side in sides if named in side]
        noun = phrase(wanted.counted)
        meant = [side for side in sides if {noun, noun.removesuffix("s"), noun.removesuffix("es")} & side]
        return meant if meant and noun != "heads" else sides[:1] if pair else sides

    def shown(self, side: set[str]) -> str:
        return next((cell for label, cell in self.labels.items() if label in side), max(side, key=len))


@dataclass(frozen=True, eq=False)
class Frame:
    headings: tuple[str, ...]
    body: list[Row]

    @classmethod
    def of(cls, rows: list[Row]) -> "Frame":
        """Titles are narrower than the table. A first row is data, not headings, if it repeats what is under it."""
        width = Counter(sum(map(bool, row.cells)) for row in rows[-_SAMPLE:]).most_common(1)[0][0]
        start = next(
            (at for at, row in enumerate(rows[:20]) if sum(map(bool, row.cells)) >= max(width - 1, min(width, 2))), 0
        )
        if width == 1:  # in a lone column, whatever comes before the first repeated label is a title
            seen = Counter(_label(row.cells[-1]) for row in rows[:_SAMPLE])
            known = {label for pair in (_COIN_PAIRS, *_CODED_PAIRS, *_WORD_PAIRS) for side in pair for label in side}
            is_data = [seen[label := _label(row.cells[-1])] > 1 or label in known for row in rows[:20]]
            start = max(is_data.index(True) - 1, 0) if any(is_data) and len(seen) > 2 else 0
        first, below = rows[start], cls((), rows[start + 1 :] or rows[start:])
        labels = [*map(_label, first.cells)]
        for column, label in zip(below.columns, labels, strict=False):
            pair = column.known_pair
            if len(column.sample) <= 2 and (column.sample[label] or (pair and label in pair[0] | pair[1])):
                return cls((), rows[start:])
        if len(below.columns) == 1 and len(below.columns[0].sample) == 1 and not below.columns[0].known_pair:
            return cls((), rows[start:])
        has_row_names = all(len(row.cells) == len(first.cells) + 1 for row in below.body[:_SAMPLE])
        return cls(("", *first.cells) if has_row_names else first.cells, below.body)

    @cached_property
    def columns(self) -> list[Column]:
        width = min(max(len(row.cells) for row in self.body[:_SAMPLE]), _MOST_COLUMNS)
        if width * len(self.body) > 10**7:  # a ragged file, in which most cells are not there
            width = 10**7 // len(self.body)
        return [Column(self, place, "".join(self.headings[place : place + 1])) for place in range(width)]

    @cached_property
    def counts(self) -> Column | None:
        """A column whose heading says that it counts something."""
        named = (column for column in self.columns[1:] if _WEIGHT_HEADING.fullmatch(phrase(column.title)))
        return next(
            (
                each
                for each in named
                if each.sample and each.is_coded and (len(self.body) < 3 or not is_index([*each.cells()]))
            ),
            None,
        )

    @cached_property
    def weights(self) -> Column | None:
        """In a table of frequencies, which has one row for each combination of labels, how many cases each row is."""
        if not self.counts or len(self.body) > _SAMPLE:
            return None
        labelled = [each for each in self.columns if each is not self.counts and each.title]
        is_table = len({*zip(*(each.cells() for each in labelled), strict=True)}) == len(self.body)
        return (
            self.counts
            if is_table and (len(self.body) < 3 or all(len(each.sample) < len(self.body) for each in labelled))
            else None
        )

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

    def read(self, outcome: Column, success: set[str], group: Column | None = None) -> list[Flips]:
        check_width(self.body)
        doubtful = self.counts or (self.columns[-1] if len(self.body) == 2 and self.columns[-1].is_coded else None)
        if not self.weights and doubtful and doubtful.sample and doubtful not in (outcome, group):
            raise Refusal(
                f"The numbers under {quote(doubtful.name)} may count the cases. If so, give one row for each outcome, "
                "under the heading Count. If not, delete that column."
            )
        groups = group.labels if group else {"": ""}
        if group and len(groups) != 2:
            listed = ", ".join(quote(name, 24) for name in islice(groups.values(), 6))
            raise Refusal(f"A comparison needs two groups, and {quote(group.name)} has {len(groups):,}: {listed}.")
        rows = [
            (_label(name), _label(cell), weight)
            for name, cell, weight in zip(
                group.cells() if group else [""] * len(self.body), outcome.cells(), self._weights(), strict=True
            )
        ]
        missing = sum(weight for name, label, weight in rows if not label or name not in groups)
        weighted = f", by {quote(self.weights.name, 20)}" if self.weights else ""
        order = f"{' against '.join(quote(name, 20) for name in groups.values())}; " if group else ""
        note = (
            f"{order}{quote(outcome.shown(success), 20)} is heads, "
            f"in {quote(outcome.name, 30)}{weighted}{missing_note(missing)}"
        )
        return [
            replace(
                self._flips([(label in success, weight) for name, label, weight in rows if label and name == key]),
                note=note,
            )
            for key in groups
        ]

    def _weights(self) -> list[int]:
        if not self.weights:
            return [1] * len(self.body)
        return [read_count(_label(cell)) for cell in self.weights.cells()]

    def _flips(self, cases: list[tuple[bool, int]]) -> Flips:
        if self.weights:
            return from_counts(
                *(sum(weight for is_heads, weight in cases if is_heads is side) for side in (True, False))
            )
        return sequence("".join("TH"[is_heads] for is_heads, _ in cases))

    def one_of(self, choices: Sequence[tuple[Column, Column | None]], wanted: Wanted) -> Sequence[Flips]:
        """Each choice is an outcome, with its group if there is one. Several readings get a question."""
        readings: Readings = {}
        for outcome, group in choices[:_MOST_OFFERED]:
            try:
                for success in outcome.successes(wanted):
                    label = f"{outcome.name} = {outcome.shown(success)}{f', by {group.name}' if group else ''}"
                    readings[label] = self.read(outcome, success, group)
            except Refusal:
                if len(choices) == 1:
                    raise
        if len(choices) == len(readings) == 1:
            return next(iter(readings.values()))
        first, group = choices[0]
        example = quote(f"column:{first.name}={next(iter(first.labels.values()))}", 80)
        if len(choices) == 1:
            question = (
                f"{quote(first.name)} has {' and '.join(map(quote, first.labels.values()))}. Which should I count?"
            )
        else:
            names = ", ".join(dict.fromkeys(quote(outcome.name, 30) for outcome, _ in choices[:_MOST_OFFERED]))
            question = (
                f"I can't tell which you mean: {names}."
                if group is None
                else f"I can't tell the outcome from the `group`, among {names}."
            )
        raise WhichData(
            f"{question} Choose one, or add an option such as {example}.", dict(islice(readings.items(), 10))
        )
