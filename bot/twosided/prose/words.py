"""Phrases that several explanations share."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

from twosided.core.coins import (
    EXPERIMENTS,
    HALDANE,
    HALF,
    JEFFREYS,
    LEVEL,
    UNIFORM,
    BagPrior,
    BetaPrior,
    CountEvent,
    Event,
    FairPrior,
    Flips,
    GridPrior,
    PatternEvent,
    Prior,
    RunEvent,
    SequenceEvent,
)
from twosided.core.errors import Refusal
from twosided.core.markup import counted, shorten
from twosided.prose.numbers import digits_apart, from_log, stated, stated_percent
from twosided.stats.bayes import NoPosterior
from twosided.stats.strength import LOG_STEPS, strength

AGREE, DIFFER = "**Why they agree.**", "**Why they differ.**"
THRESHOLD = stated_percent(1 - LEVEL)
_COIN_NOUNS = ("heads", "tails", "flips")
_LONGEST_IN_A_BUTTON = 200
_PHONE_WIDTH = 36


@dataclass(frozen=True)
class Words:
    """The nouns for a set of flips, which for Laplace are boys, girls and births."""

    heads: str = "heads"
    tails: str = "tails"
    flips: str = "flips"

    @classmethod
    def of(cls, *all_flips: Flips) -> "Words":
        nouns = {EXPERIMENTS[flips.experiment].nouns if flips.experiment else _COIN_NOUNS for flips in all_flips}
        return cls(*nouns.pop()) if len(nouns) == 1 else cls()

    @property
    def is_coin(self) -> bool:
        return self.heads == "heads"

    @property
    def chance(self) -> str:
        return "chance of heads" if self.is_coin else f"chance of a {self.heads[:-1]}"

    def count(self, amount: int, noun: str) -> str:
        """`noun` is `heads`, `tails` or `flips`."""
        plural = getattr(self, noun)
        return counted(amount, plural[:-1], plural)

    def is_fair(self, null: Fraction) -> bool:
        """Whether the null can be called a fair coin."""
        return self.is_coin and null == HALF

    def claim(self, null: Fraction) -> str:
        """The null as a statement: `the coin is fair`."""
        return "the coin is fair" if self.is_fair(null) else f"the {self.chance} is {stated(null)}"

    def null(self, null: Fraction) -> str:
        """The null as a thing: `a fair coin`."""
        return "a fair coin" if self.is_fair(null) else f"a chance of {stated(null)}"

    def rival(self, null: Fraction) -> str:
        return "a biased coin" if self.is_fair(null) else "some other chance"

    def rivals(self, null: Fraction) -> str:
        return "the prior's biased coins" if self.is_fair(null) else "the prior's other values"

    def otherwise(self, null: Fraction) -> str:
        return "if it is biased" if self.is_fair(null) else f"if it is not {stated(null)}"


def read_as(flips: Flips) -> str:
    """`Read as 12 heads, 8 tails in 20 flips.`"""
    words = Words.of(flips)
    counts = f"{words.count(flips.heads, 'heads')}, {words.count(flips.tails, 'tails')}"
    counts += f" in {words.count(flips.total, 'flips')}"
    if flips.experiment:
        experiment = EXPERIMENTS[flips.experiment]
        return f"{experiment.title}: {counts}. Source: {experiment.credit}."
    return f"Read as {counts}{f' ({flips.note})' if flips.note else ''}."


def portable(flips: Flips) -> Flips:
    """For a button that needs only the counts: the order is kept while it is short enough to carry."""
    return flips if len(flips.order) <= _LONGEST_IN_A_BUTTON else flips.counts


def prior_name(prior: Prior) -> str:
    """Reads after `with`: `the flat prior`."""
    match prior:
        case BetaPrior(a, b):
            names = {UNIFORM: "the flat prior", JEFFREYS: "Jeffreys' prior", HALDANE: "Haldane's prior"}
            return names.get(prior, f"a Beta({stated(a)}, {stated(b)}) prior")
        case GridPrior(points):
            return f"a prior of {points:,} evenly spaced coins"
        case FairPrior(weight):
            return f"a prior that puts {stated_percent(weight)} on the null and spreads the rest evenly"
        case BagPrior(coins):
            return f"a bag of {len(coins)} kinds of coin"


def event_name(event: Event, words: Words) -> str:
    """A noun phrase: `at least 7 heads in the next 10 flips`."""
    span = f"the next {words.count(event.flips, 'flips').removeprefix('1 ')}"
    key = "" if words.is_coin else f" (H for {words.heads})"
    match event:
        case SequenceEvent(order) if len(set(order)) == 1:
            side = words.heads if "H" in order else words.tails
            if len(order) == 1:
                return f"{side if words.is_coin else 'one more ' + side[:-1]} on {span}"
            return f"{side} on {'both' if len(order) == 2 else 'all'} of {span}"
        case SequenceEvent(order):
            return f"exactly {shorten(order, 30)}{key} on {span}"
        case CountEvent(low, high, flips, side):
            if low == high:
                return f"exactly {words.count(low, side)} in {span}"
            if high == flips:
                return f"at least {words.count(low, side)} in {span}"
            return f"{f'between {low:,} and' if low else 'at most'} {words.count(high, side)} in {span}"
        case RunEvent(length, _, side):
            return f"a run of {length:,} or more {getattr(words, side, side)} in {span}"
        case PatternEvent(pattern):
            return f"{pattern}{key} somewhere in {span}"


def factor(log_factor: float) -> str:
    """A Bayes factor's size, whichever way it points."""
    return from_log(abs(log_factor), digits_apart(abs(log_factor), [0, *LOG_STEPS]))


def evidence(log_bf01: float, null: str, rival: str) -> str:
    """`moderate evidence for a fair coin`."""
    if abs(log_bf01) < 1e-9:
        return "no evidence either way"
    if log_bf01 == math.inf:
        return f"only {null} is left"
    return f"{strength(log_bf01)} evidence for {null if log_bf01 > 0 else rival}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def table(rows: Sequence[Sequence[str]]) -> str:
    """A code block, since Discord has no tables. About 36 characters fit across a phone."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (" ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows)
    return "\n".join(["```", *lines, "```"])


def for_a_phone(rows: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    """A table's rows, without any last columns that would make it wrap."""
    width = sum(max(map(len, column)) + 1 for column in zip(*rows, strict=True)) - 1
    return rows if width <= _PHONE_WIDTH else for_a_phone([row[:-1] for row in rows])


@contextmanager
def needing_a_posterior(prior: Prior, flips: Flips) -> Iterator[None]:
    """Turns the lack of a posterior into a refusal that says why."""
    try:
        yield
    except NoPosterior as error:
        if isinstance(prior, BetaPrior):
            missing = "head" if prior.a + flips.heads == 0 else "tail"
            cause = f"is improper, and so is the posterior until a {missing} is seen: it can't be scaled to add up to 1"
        else:
            cause = "has no coin that could give these flips, so there is no posterior"
        raise Refusal(
            f"{sentence_case(prior_name(prior))} {cause}. Try `prior:uniform` or `prior:jeffreys`."
        ) from error
