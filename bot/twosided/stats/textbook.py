"""A first course's methods, which put a normal curve in place of whole counts."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from scipy import special

from twosided.core.coins import LEVEL, CountEvent, Flips, Tail
from twosided.stats.chance import CERTAIN, Chance
from twosided.stats.frequentist import Interval, normal_cutoff

ENOUGH = 10
"""Of each outcome, for the normal curve to be trusted."""
ENOUGH_IN_A_CELL = 5


def normal_between(low: float, high: float) -> Chance:
    if low >= high:
        return CERTAIN.complement
    if low > -high:  # so that both tails are the small ones
        low, high = -high, -low
    below, up_to = float(special.log_ndtr(low)), float(special.log_ndtr(high))
    inside = up_to + math.log(-math.expm1(below - up_to))
    return Chance.from_weights(inside, float(np.logaddexp(below, special.log_ndtr(-high))))


@dataclass(frozen=True)
class ZTest:
    gap: float
    """From the null, after any continuity correction."""
    standard_error: float
    tail: Tail
    expected: tuple[Fraction, ...]
    """The counts that the null expects."""

    @property
    def z(self) -> float:
        return self.gap / self.standard_error if self.gap else 0.0

    @property
    def p(self) -> Chance:
        near = {"two-sided": -abs(self.z), "greater": -self.z, "less": self.z}[self.tail]
        log = float(special.log_ndtr(near))
        if self.tail != "two-sided":
            return Chance(log, float(special.log_ndtr(-near)))
        return Chance.from_log(min(log + math.log(2), -1e-300)) if near else CERTAIN

    def is_significant(self, level: Fraction = LEVEL) -> bool:
        return self.p.compare(Chance.of(1 - level)) <= 0


def z_test(flips: Flips, null: Fraction, tail: Tail, *, corrected: bool = False) -> ZTest:
    """The correction is R's: half a count towards the null, but never past it."""
    gap, half = flips.estimate - null, Fraction(corrected, 2 * flips.total)
    gap -= max(-half, min(gap, half))
    expected = (flips.total * null, flips.total * (1 - null))
    return ZTest(float(gap), math.sqrt(null * (1 - null) / flips.total), tail, expected)


def pooled(first: Flips, second: Flips) -> Fraction:
    return Fraction(first.heads + second.heads, first.total + second.total)


def two_proportion_z(first: Flips, second: Flips, tail: Tail, *, corrected: bool = False) -> ZTest:
    """Its square is Pearson's chi-square, and with the correction, Yates's."""
    share, spread = pooled(first, second), Fraction(1, first.total) + Fraction(1, second.total)
    gap, half = first.estimate - second.estimate, spread * corrected / 2
    gap -= max(-half, min(gap, half))
    expected = tuple(group.total * side for group in (first, second) for side in (share, 1 - share))
    return ZTest(float(gap), math.sqrt(share * (1 - share) * spread), tail, expected)


@dataclass(frozen=True)
class PlusOrMinus:
    centre: float
    standard_error: float
    level: Fraction
    lowest: float = 0

    @property
    def margin(self) -> float:
        return normal_cutoff(self.level) * self.standard_error

    @property
    def ends(self) -> Interval:
        """As the formula gives them, which can be impossible."""
        return self.centre - self.margin, self.centre + self.margin

    @property
    def interval(self) -> Interval:
        return max(self.ends[0], self.lowest), min(self.ends[1], 1)


def wald(flips: Flips, level: Fraction = LEVEL) -> PlusOrMinus:
    return PlusOrMinus(float(flips.estimate), math.sqrt(flips.heads * flips.tails / flips.total**3), level)


def plus_four(flips: Flips, level: Fraction = LEVEL) -> PlusOrMinus:
    return wald(Flips(flips.heads + 2, flips.tails + 2), level)


def wald_difference(first: Flips, second: Flips, level: Fraction = LEVEL) -> PlusOrMinus:
    error = math.hypot(wald(first).standard_error, wald(second).standard_error)
    return PlusOrMinus(float(first.estimate - second.estimate), error, level, lowest=-1)


@dataclass(frozen=True)
class Ratio:
    value: float | None
    """None if it would divide by zero."""
    interval: Interval | None
    """Symmetric in logs. None if a count in it is zero."""


def _ratio(top: int, bottom: int, variance: Fraction | None, level: Fraction) -> Ratio:
    if not (bottom and variance):
        return Ratio(top / bottom if bottom else None, None)
    reach = math.exp(normal_cutoff(level) * math.sqrt(variance))
    return Ratio(top / bottom, (top / bottom / reach, top / bottom * reach))


def relative_risk(first: Flips, second: Flips, level: Fraction = LEVEL) -> Ratio:
    groups = (first, second)
    parts = [Fraction(each.tails, each.heads * each.total) for each in groups if each.heads]
    variance = sum(parts, Fraction()) if len(parts) == 2 else None
    return _ratio(first.heads * second.total, second.heads * first.total, variance, level)


def odds_ratio(first: Flips, second: Flips, level: Fraction = LEVEL) -> Ratio:
    cells = (first.heads, first.tails, second.heads, second.tails)
    variance = sum((Fraction(1, cell) for cell in cells), Fraction()) if all(cells) else None
    return _ratio(first.heads * second.tails, first.tails * second.heads, variance, level)


@dataclass(frozen=True)
class NormalCount:
    """The normal curve with a binomial's mean and standard deviation."""

    event: CountEvent
    bias: Fraction
    corrected: bool = False

    @property
    def share(self) -> Fraction:
        return self.bias if self.event.side == "heads" else 1 - self.bias

    @property
    def mean(self) -> Fraction:
        return self.event.flips * self.share

    @property
    def deviation(self) -> float:
        return math.sqrt(self.mean * (1 - self.share))

    @property
    def expected(self) -> tuple[Fraction, Fraction]:
        return self.mean, self.event.flips - self.mean

    @property
    def bounds(self) -> Interval:
        """An end of the range that rules nothing out is left open."""
        low, high, half = self.event.low, self.event.high, self.corrected / 2
        return low - half if low else -math.inf, high + half if high < self.event.flips else math.inf

    def z(self, count: float) -> float:
        return (count - float(self.mean)) / self.deviation

    @property
    def chance(self) -> Chance:
        return normal_between(*map(self.z, self.bounds))


def flips_for_margin(margin: Fraction, share: Fraction, level: Fraction = LEVEL) -> float:
    """Before rounding up."""
    return normal_cutoff(level) ** 2 * float(share * (1 - share) / margin**2)


def flips_for_power(bias: Fraction, null: Fraction, power: Fraction, level: Fraction = LEVEL) -> float:
    """For the two-sided z-test, before rounding up."""
    spreads = [math.sqrt(share * (1 - share)) for share in (null, bias)]
    reach = normal_cutoff(level) * spreads[0] + float(special.ndtri(float(power))) * spreads[1]
    return (max(reach, 0) / float(bias - null)) ** 2
