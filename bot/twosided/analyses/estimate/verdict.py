"""The intervals, and how they stand to each other."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from twosided.stats.fairness import Fairness
from twosided.stats.frequentist import Interval
from twosided.stats.textbook import ENOUGH, PlusOrMinus, plus_four, wald


class Closeness(Enum):
    ALIKE = auto()
    PRIOR_MATTERS = auto()
    """The credible interval is far from the one that the flat prior gives."""
    METHOD_MATTERS = auto()


@dataclass(frozen=True)
class Estimate:
    result: Fairness
    method: str

    @cached_property
    def formula(self) -> PlusOrMinus:
        """Wald's, unless plus-four leads."""
        return (plus_four if self.method == "plus-four" else wald)(self.result.flips, self.result.level)

    @property
    def uses_formula(self) -> bool:
        return self.method in ("wald", "plus-four")

    @property
    def interval(self) -> Interval:
        if self.uses_formula:
            return self.formula.interval
        return self.result.wilson if self.method == "wilson" else self.result.clopper_pearson

    @property
    def margin(self) -> float:
        return self.formula.margin if self.uses_formula else (self.interval[1] - self.interval[0]) / 2

    @property
    def meets_conditions(self) -> bool:
        flips = self.result.flips
        return (flips.total if self.method == "plus-four" else min(flips.heads, flips.tails)) >= ENOUGH

    @cached_property
    def closeness(self) -> Closeness:
        result = self.result
        if _are_alike(self.interval, result.credible):
            return Closeness.ALIKE
        flat = Fairness(result.flips, level=result.level).credible
        return Closeness.METHOD_MATTERS if _are_alike(flat, result.credible) else Closeness.PRIOR_MATTERS


def _are_alike(one: Interval, other: Interval) -> bool:
    widest = max(one[1] - one[0], other[1] - other[0])
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) <= 0.1 * widest
