"""Flips from a frame's column of two labels, or a question about which column or label is meant."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from twosided.core.coins import Flips
from twosided.core.errors import Refusal
from twosided.core.markup import quote, shorten
from twosided.parsing.cells import check_width, missing_note
from twosided.parsing.flips import from_counts, sequence
from twosided.parsing.frames import Column, label_of
from twosided.parsing.numbers import phrase, read_count

_MOST_COLUMNS_OFFERED = 5

Readings = dict[str, Sequence[Flips]]


@dataclass(frozen=True)
class Wanted:
    """What a command says about its file."""

    column: str = ""
    label: str = ""
    group: str = ""
    counted: str = ""
    """The problem's noun for a success, which may be one of the labels."""


class WhichData(Refusal):
    """A file that can be read in several ways. Each has a button's label, and the flips of each group."""

    def __init__(self, message: str, readings: Readings | None = None) -> None:
        super().__init__(message)
        self.readings = readings or {}


class Choice(NamedTuple):
    outcome: Column
    group: Column | None = None


def one_of(choices: Sequence[Choice], wanted: Wanted) -> Sequence[Flips]:
    """The flips of each group, if there is just one way to read them."""
    readings: Readings = {}
    for choice in choices[:_MOST_COLUMNS_OFFERED]:
        try:
            readings.update(_reading(choice, success) for success in _successes(choice.outcome, wanted))
        except Refusal:
            if len(choices) == 1:
                raise
    if len(choices) == len(readings) == 1:
        return next(iter(readings.values()))
    first, group = choices[0]
    names = ", ".join(dict.fromkeys(quote(each.outcome.name, 30) for each in choices[:_MOST_COLUMNS_OFFERED]))
    if len(choices) == 1:
        question = f"{names} has {_listed(first)}. Which should I count?"
    else:
        question = f"I can't tell {'the outcome from the `group`, among' if group else 'which you mean:'} {names}."
    example = quote(f"column:{first.name}={next(iter(first.labels.values()))}", 80)
    raise WhichData(f"{question} Choose one, or add an option such as {example}.", readings)


def _listed(column: Column) -> str:
    return ", ".join(quote(label, 24) for label in islice(column.labels.values(), 6))


def _successes(column: Column, wanted: Wanted) -> list[set[str]]:
    """The labels that count as heads: one set, or one for each label if nothing says which."""
    pair = column.known_pair
    sides = [*pair] if pair else [{label} for label in islice(column.labels, 2)]
    allowed = set[str]().union(*sides)
    if stray := next((label for label in column.labels if label not in allowed), None):
        row = next(row for row, cell in zip(column.frame.body, column.cells(), strict=True) if label_of(cell) == stray)
        raise Refusal(
            f"Row {row.line:,} has {quote(column.labels[stray])} under {quote(column.name)}, which makes a third "
            "outcome. Change it to one of the two, or leave it blank."
        )
    if named := label_of(wanted.label):
        if named not in allowed:
            raise Refusal(f"{quote(column.name)} has {_listed(column)}, but no {quote(named)}.")
        return [side for side in sides if named in side]
    noun = phrase(wanted.counted)
    meant = [side for side in sides if {noun, noun.removesuffix("s"), noun.removesuffix("es")} & side]
    return meant or (sides[:1] if pair else sides)


def _reading(choice: Choice, success: set[str]) -> tuple[str, list[Flips]]:
    """A button does not carry the note, so its label says as much."""
    (outcome, group), frame = choice, choice.outcome.frame
    groups = group.labels if group else {"": ""}
    if group and len(groups) != 2:
        raise Refusal(f"A comparison needs two groups, and {quote(group.name)} has {len(groups):,}: {_listed(group)}.")
    names = map(label_of, group.cells()) if group else [""] * len(frame.body)
    rows = [*zip(names, map(label_of, outcome.cells()), _weights(choice), strict=True)]
    missing = missing_note(sum(weight for name, label, weight in rows if not label or name not in groups))
    shown = next((cell for label, cell in outcome.labels.items() if label in success), max(success, key=len))
    order = f"{' against '.join(quote(name, 20) for name in groups.values())}; " if group else ""
    weighted = f", by {quote(frame.weights.name, 20)}" if frame.weights else ""
    note = f"{order}{quote(shown, 20)} is heads, in {quote(outcome.name, 30)}{weighted}{missing}"
    versus = f": {' vs '.join(shorten(name, 10) for name in groups.values())}" if group else ""
    found = []
    for key in groups:
        cases = [(label in success, weight) for name, label, weight in rows if label and name == key]
        if frame.weights:
            flips = from_counts(
                *(sum(weight for is_heads, weight in cases if is_heads is side) for side in (True, False))
            )
        else:
            flips = sequence("".join("TH"[is_heads] for is_heads, _ in cases))
        found.append(replace(flips, note=note))
    return f"{shorten(outcome.name, 18)} = {shorten(shown, 10)}{versus}{missing.removesuffix(', left out')}", found


def _weights(choice: Choice) -> list[int]:
    """How many cases each row stands for."""
    frame = choice.outcome.frame
    check_width(frame.body)
    if frame.weights:
        return [read_count(label_of(cell)) for cell in frame.weights.cells()]
    doubtful = frame.counts or (frame.columns[-1] if len(frame.body) == 2 else None)
    if doubtful and doubtful.sample and doubtful.is_coded and doubtful not in choice:
        raise Refusal(
            f"The numbers under {quote(doubtful.name)} may count the cases. If so, give one row for each outcome, "
            "under the heading Count. If not, delete that column."
        )
    return [1] * len(frame.body)
