"""What one phrase says about some flips, and the flips or the event that it comes to."""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple, Self

from twosided.core.coins import CountEvent, Event, Flips, PatternEvent, RunEvent, SequenceEvent
from twosided.core.errors import Refusal
from twosided.core.markup import counted
from twosided.parsing.events import checked, count_event
from twosided.parsing.flips import from_counts, sequence

OTHER_SIDE = {"heads": "tails", "tails": "heads"}
LIKE_DATA = "Try something like `12 heads in 20 flips`."
LIKE_AN_EVENT = "Try something like `chance of at least 7 heads in 10 flips`."
_LONGEST_SPELT_OUT = 10


class Incomplete(Refusal):
    """Too little is said to calculate with. The question may be about an idea instead."""


class Amount(NamedTuple):
    size: int | Fraction
    """A count, or as a Fraction a share of the flips."""
    relation: str = ""
    upper: int | Fraction = 0
    """The far end, when the relation is `between`."""

    @property
    def is_share(self) -> bool:
        return isinstance(self.size, Fraction)

    def count_in(self, total: int | None) -> int:
        if isinstance(self.size, int) and self.relation != "lead":
            return self.size
        if total is None:
            raise Incomplete(f"How many flips were there? {LIKE_DATA}")
        count = Fraction(total + self.size, 2) if self.relation == "lead" else Fraction(self.size * total)
        if count.denominator != 1:
            raise Refusal(f"That does not come to a whole number of the {total:,} flips. What was the count?")
        return int(count)


EVERY = Amount(Fraction(1))


@dataclass(frozen=True)
class Tally:
    counts: dict[str, Amount] = field(default_factory=dict)
    """By `heads`, `tails`, `alike`, or an empty string where no side is named."""
    total: int | None = None
    order: str = ""
    marks: frozenset[str] = frozenset()
    """The tags of the words in and just before it, such as NEXT, MORE, ROW or GOT. BARE is a side with no number."""

    def marked(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)

    def marking(self, *marks: str) -> Self:
        return replace(self, marks=self.marks.union(marks))

    @property
    def has_outcome(self) -> bool:
        return bool(self.counts or self.order)

    @property
    def is_run(self) -> bool:
        return self.marked("ROW", "RUN")

    @property
    def is_range(self) -> bool:
        return any(amount.relation not in ("", "exactly", "rest", "lead") for amount in self.counts.values())

    @property
    def is_rate(self) -> bool:
        """A share with no flips to be a share of, as in `heads 60% of the time`."""
        return self.total is None and self.marked("SHARE")

    @property
    def is_whole(self) -> bool:
        return bool(self.order) or self.is_run or len(self.counts) + (self.total is not None) > 1

    def joined(self, other: "Tally") -> "Tally | None":
        """Both as one, unless they give the same thing twice."""
        totals = {self.total, other.total} - {None}
        if len(totals) > 1 or (self.marked("ORDINAL") and other.marked("ORDINAL")):
            return None
        if self.has_outcome and other.has_outcome:
            stands_alone = any(each.order or each.is_run or each.marked("BARE") for each in (self, other))
            if stands_alone or sorted([*self.counts, *other.counts]) != ["heads", "tails"]:
                return None
            if totals and self.total == other.total:
                return None
        total = totals.pop() if totals else None
        return Tally(self.counts | other.counts, total, self.order or other.order, self.marks | other.marks)

    def as_flips(self, unnamed: str = "heads") -> Flips:
        """`unnamed` is the side that a count is of when it does not say."""
        if self.order:
            if self.total not in (None, len(self.order)):
                raise Refusal(f"I count {counted(len(self.order), 'flip')} there, not {self.total:,}. Which is right?")
            return sequence(self.order)
        if "alike" in self.counts:
            raise Incomplete(f"Which side came up? {LIKE_DATA}")
        if self.is_range:
            raise Incomplete(f"I need the exact count that you saw. {LIKE_DATA}")
        total = 2 if self.total is None and self.marked("BOTH") else self.total
        counts = {
            side or unnamed: amount.count_in(total) for side, amount in self.counts.items() if amount.relation != "rest"
        }
        if not counts:
            raise Incomplete(f"How many of the flips were heads? {LIKE_DATA}")
        if self.is_run:
            if total not in (None, *counts.values()):
                raise Incomplete(f"A run does not give the count. How many heads were there in all? {LIKE_DATA}")
            total = sum(counts.values())
        if len(counts) == 1 and total is None:
            raise Incomplete(f"Out of how many flips? {LIKE_DATA}")
        return from_counts(counts.get("heads"), counts.get("tails"), total)

    def as_event(self) -> Event:
        event = self._stated_event()
        return _opposite(event) if self.marked("NEGATED") else event

    def _stated_event(self) -> Event:
        total = self.total
        if self.order:
            is_exact = total is None or total == len(self.order)
            return checked(SequenceEvent(self.order) if is_exact else PatternEvent(self.order, total or 0))
        if not self.counts:
            raise Incomplete(f"The chance of what? {LIKE_AN_EVENT}")
        if len(self.counts) == 2:
            flips = self.as_flips()
            return count_event("exactly", flips.heads, flips.total)
        [(side, amount)] = self.counts.items()
        if self.is_run:
            return _run(amount, side or "alike", total)
        if total is None and self.marked("BARE", "BOTH", "MORE", "ANOTHER", "NEXT") and not self.is_range:
            total = 2 if self.marked("BOTH") else max(1, int(amount.size))
        if total is None:
            raise Incomplete(f"In how many flips? {LIKE_AN_EVENT}")
        if side != "alike":
            return _counted(amount, side or "heads", total)
        if amount.count_in(total) != total or self.is_range:
            raise Incomplete(f"Which side do you mean? {LIKE_AN_EVENT}")
        return checked(RunEvent(total, total, "alike"))


def _run(amount: Amount, side: Any, total: int | None) -> Event:
    if amount.relation not in ("", "at least", "more than") or amount.is_share:
        raise Refusal("I can find the chance of a run of some length or longer, like `5 heads in a row in 20 flips`.")
    length = int(amount.size) + (amount.relation == "more than")
    run = checked(RunEvent(length, length if total is None else total, side))
    return _counted(Amount(length), side, length) if run.flips == length and side != "alike" else run


def _counted(amount: Amount, side: Any, total: int) -> Event:
    relation = amount.relation or "exactly"
    size, upper = (end * total if amount.is_share else end for end in (amount.size, amount.upper))
    if relation == "between":
        return checked(CountEvent(math.ceil(size), math.floor(upper), total, side))
    if relation == "lead":
        raise Refusal(f"A lead of exactly that, or at least that? Give it as a count. {LIKE_AN_EVENT}")
    if relation in ("exactly", "rest"):
        count = amount.count_in(total)
        if count in (0, total) and 0 < total <= _LONGEST_SPELT_OUT:
            return SequenceEvent((side if count else OTHER_SIDE[side])[0].upper() * total)
        return count_event("exactly", count, total, side)
    rounded = math.ceil(size) if relation in ("at least", "fewer than") else math.floor(size)
    return count_event(relation, rounded, total, side)


def _opposite(event: Event) -> Event:
    match event:
        case SequenceEvent("H" | "T" as flip):
            return SequenceEvent("T" if flip == "H" else "H")
        case SequenceEvent(order) if len(set(order)) == 1:
            return count_event("at least", 1, len(order), "tails" if "H" in order else "heads")
        case CountEvent(0, high, flips, side):
            return count_event("more than", high, flips, side)
        case CountEvent(low, high, flips, side) if high == flips:
            return count_event("fewer than", low, flips, side)
    raise Incomplete(f"Ask for the chance that it does happen, and take that from 100%. {LIKE_AN_EVENT}")
