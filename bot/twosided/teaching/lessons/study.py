"""What every lesson knows about the flips that it runs on."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from twosided.analyses.sketches import bias_axis
from twosided.analyses.test.request import TestRequest
from twosided.core.coins import COINS, LEVEL, About, Flips, Tail
from twosided.core.figure import Axis
from twosided.core.request import Request
from twosided.prose.numbers import digits_apart, from_log
from twosided.prose.words import Words
from twosided.stats.bayes import Belief
from twosided.stats.chance import Chance
from twosided.stats.evidence import leaning
from twosided.stats.fairness import Fairness
from twosided.stats.planning import size
from twosided.stats.special import Floats

FIVE_PERCENT = Chance.of(1 - LEVEL)
FEWEST_TO_REJECT = next(flips for flips in range(1, 20) if size(flips))
_MOST_UNZOOMED = 100


def rows(names: Sequence[str]) -> tuple[Axis, Floats]:
    """An upright axis with a named row for each, from the top down, and the rows' heights."""
    heights = np.arange(len(names), 0, -1, dtype=float)
    return Axis(0.4, len(names) + 0.6, ticks=dict(zip(heights.tolist(), names, strict=True))), heights


def ratio(log: float, digits: int = 3) -> str:
    """A ratio that reads as 1 only when it is 1."""
    return from_log(log, max(digits, digits_apart(log, [0, math.log(3), math.log(100)]))) if log else "1"


class Study(ABC):
    """One lesson's numbers and figures for one set of flips. Each number is worked out when a step first needs it."""

    def __init__(self, data: Flips, about: About = COINS) -> None:
        self.data = data
        self.words = Words.of(data, about=about)
        self.test = Fairness(data)
        self.most, self.least = max(data.heads, data.tails), min(data.heads, data.tails)
        self.common, self.rare = ("heads", "tails") if data.heads >= data.tails else ("tails", "heads")
        self.tail: Tail = "greater" if self.common == "heads" else "less"

    @abstractmethod
    def follow_up(self) -> Request:
        """The command to try at the end."""

    @property
    def values(self) -> dict[str, object]:
        """The names that templates can use."""
        words = self.words
        return {
            "s": self,
            "data": self.data,
            "n": self.data.total,
            "words": words,
            "seen": self.seen,
            "count": words.count,
            "ratio": ratio,
            "these": self.seen(self.data),
            "n_flips": words.count(self.data.total, "flips"),
            "common": getattr(words, self.common),
            "rare": getattr(words, self.rare),
            "five_percent": FIVE_PERCENT,
        }

    def seen(self, flips: Flips) -> str:
        """`12 heads in 20 flips`."""
        side = "heads" if flips.heads else "tails"
        return f"{self.words.count(getattr(flips, side), side)} in {self.words.count(flips.total, 'flips')}"

    def brief(self, flips: Flips) -> str:
        """For a plot's title."""
        text = self.seen(flips)
        return text if len(text) <= 30 else f"{flips.heads:,} of {flips.total:,}"

    def axis(self, beliefs: Iterable[Belief], label: str, hold: Iterable[float] = ()) -> Axis:
        """For stacked panels, which line up unless there are so many flips that they have to zoom."""
        return bias_axis(beliefs, label, hold=(0, 1) if self.data.total <= _MOST_UNZOOMED else hold)

    def fairness_request(self, flips: Flips, **options: object) -> TestRequest:
        is_same = (flips.heads, flips.tails) == (self.data.heads, self.data.tails)
        return TestRequest.read(data=(self.data if is_same else flips).counts, **options)

    @cached_property
    def contrast(self) -> Flips:
        """As many flips, but as different as can be: all one side, or an even mix if the data are all one side."""
        total = self.data.total
        return leaning(self.data, total if self.least else total // 2, total)

    @cached_property
    def fair_sequence(self) -> Chance:
        """The chance that a fair coin gives any one sequence of this length."""
        return Chance.from_log(-self.data.total * math.log(2))

    @property
    def one_sided(self) -> Chance:
        """The p-value for the side that came up more."""
        return self.test.p_for(self.tail).chance

    @property
    def tested(self) -> int:
        """The number of flips, or the fewest with which the test can reject."""
        return max(self.data.total, FEWEST_TO_REJECT)

    @cached_property
    def false_alarms(self) -> float:
        return float(size(self.tested))
