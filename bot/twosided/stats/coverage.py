"""Recipes for an interval, and how often each really catches the true bias. Exact, with no simulation."""

import math
from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from twosided.core.coins import JEFFREYS, LEVEL, UNIFORM, Flips
from twosided.stats.bayes import posterior
from twosided.stats.frequentist import Interval, clopper_pearson, normal_cutoff, wilson
from twosided.stats.special import Floats, binomial_log_at_least, binomial_log_at_most


def wald(flips: Flips, level: Fraction = LEVEL) -> Interval:
    """The estimate ± z standard errors, cut off at 0 and 1."""
    estimate = float(flips.estimate)
    reach = normal_cutoff(level) * math.sqrt(flips.heads * flips.tails / flips.total**3)
    return max(0.0, estimate - reach), min(1.0, estimate + reach)


def jeffreys(flips: Flips, level: Fraction = LEVEL) -> Interval:
    return posterior(JEFFREYS, flips).credible(level)


def flat(flips: Flips, level: Fraction = LEVEL) -> Interval:
    return posterior(UNIFORM, flips).credible(level)


METHODS: dict[str, Callable[[Flips, Fraction], Interval]] = {
    "wald": wald,
    "wilson": wilson,
    "clopper_pearson": clopper_pearson,
    "jeffreys": jeffreys,
    "flat": flat,
}


@lru_cache(maxsize=32)
def every_interval(method: str, flips: int, level: Fraction = LEVEL) -> tuple[Interval, ...]:
    """By count of heads."""
    return tuple(METHODS[method](Flips(heads, flips - heads), level) for heads in range(flips + 1))


def covering_heads(method: str, flips: int, bias: Fraction | float, level: Fraction = LEVEL) -> tuple[int, int]:
    """The fewest and the most heads whose interval holds the bias. If none does, the first is the greater."""

    def ends(heads: int) -> Interval:
        return METHODS[method](Flips(heads, flips - heads), level)

    counts, truth = range(flips + 1), float(bias)
    first = bisect_left(counts, True, key=lambda heads: ends(heads)[1] >= truth)
    return first, bisect_left(counts, True, key=lambda heads: ends(heads)[0] > truth) - 1


def _chance_between(first: ArrayLike, last: ArrayLike, flips: int, bias: ArrayLike) -> Floats:
    below = binomial_log_at_most(np.subtract(first, 1), flips, bias)
    above = binomial_log_at_least(np.add(last, 1), flips, bias)
    return np.where(np.greater(first, last), 0.0, 1 - np.exp(below) - np.exp(above))


def coverage(method: str, flips: int, bias: Fraction | float, level: Fraction = LEVEL) -> float:
    """The chance that this many flips of a coin with this bias give an interval that holds it."""
    return float(_chance_between(*covering_heads(method, flips, bias, level), flips, float(bias)))


def coverage_curve(method: str, flips: int, biases: ArrayLike, level: Fraction = LEVEL) -> Floats:
    """`coverage` at many biases. It works out every interval, so it is for up to a few thousand flips."""
    lows, highs = np.transpose(every_interval(method, flips, level))
    biases = np.asarray(biases, dtype=float)
    return _chance_between(np.searchsorted(highs, biases), np.searchsorted(lows, biases, "right") - 1, flips, biases)
