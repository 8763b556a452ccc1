"""The exact binomial test, and confidence intervals for a coin's bias."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction

from scipy import special

from twosided.core.coins import HALF, LEVEL, Flips, Tail
from twosided.stats.chance import CERTAIN, Chance
from twosided.stats.special import beta_quantile, binomial_log_between, binomial_log_pmf

Interval = tuple[float, float]

# R's rule: a count is as extreme if it is at most this much more probable. It keeps exact ties tied.
TIE_ALLOWANCE = math.log1p(1e-7)


@dataclass(frozen=True)
class PValue:
    """The chance under the null of at most `low` or at least `high` heads. Either part may be empty."""

    chance: Chance
    low: int
    high: int

    def is_significant(self, level: Fraction = LEVEL) -> bool:
        return self.chance.compare(Chance.of(1 - level)) <= 0


def p_value(flips: Flips, null: Fraction = HALF, tail: Tail = "two-sided") -> PValue:
    total = flips.total
    if tail == "two-sided":
        low, high = _as_improbable(flips, null)
    else:
        low, high = (-1, flips.heads) if tail == "greater" else (flips.heads, total + 1)
    if high - low <= 1:
        return PValue(CERTAIN, low, high)
    inside, outside = binomial_log_between(low + 1, high - 1, total, float(null))
    return PValue(Chance.from_weights(float(outside), float(inside)), low, high)


def _as_improbable(flips: Flips, null: Fraction) -> tuple[int, int]:
    """The inner ends of the two tails: the count seen, and the last count across the mean that is as rare."""
    heads, total, mean = flips.heads, flips.total, flips.total * null
    if heads == mean:
        return heads, heads
    ceiling = float(binomial_log_pmf(heads, total, float(null))) + TIE_ALLOWANCE

    def is_likelier(count: int) -> bool:
        return float(binomial_log_pmf(count, total, float(null))) > ceiling

    inwards = range(math.floor(mean) + 1) if heads > mean else range(total, math.ceil(mean) - 1, -1)
    other = round(2 * mean) - heads  # the mirror image, which for a fair coin saves the search
    if other not in inwards[:-1] or is_likelier(other) or not is_likelier(other + inwards.step):
        other = inwards.start + inwards.step * (bisect_left(inwards, True, key=is_likelier) - 1)
    return min(heads, other), max(heads, other)


def clopper_pearson(flips: Flips, level: Fraction = LEVEL) -> Interval:
    each_side = float(1 - level) / 2
    low = beta_quantile(flips.heads, flips.tails + 1, each_side) if flips.heads else 0.0
    high = beta_quantile(flips.heads + 1, flips.tails, each_side, upper=True) if flips.tails else 1.0
    return low, high


def normal_cutoff(level: Fraction) -> float:
    """The z with `level` of the normal curve between -z and z."""
    return -float(special.ndtri(float(1 - level) / 2))


def wilson(flips: Flips, level: Fraction = LEVEL) -> Interval:
    z, total = normal_cutoff(level), flips.total
    centre, reach = flips.heads + z * z / 2, z * math.sqrt(flips.heads * flips.tails / total + z * z / 4)
    low = (centre - reach) / (total + z * z) if flips.heads else 0.0
    return low, (centre + reach) / (total + z * z) if flips.tails else 1.0
