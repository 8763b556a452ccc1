"""How many flips it takes to catch a biased coin. Both schools' rules are two-sided, against a fair coin.

Functions of `flips` take one number or an array, and give an array of the same shape.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from twosided.core.coins import LEVEL
from twosided.stats.frequentist import normal_cutoff
from twosided.stats.special import Flags, Floats, binomial_log_at_least, binomial_log_pmf

CONVINCING = 10
"""The Bayes factor at which evidence is called strong."""

_ROUNDING = 1e-12
_MOST_FLIPS = 10**9


def _either_side(cutoff: Floats, flips: Floats, bias: Floats) -> Floats:
    """The chance of at least `cutoff` heads or at least `cutoff` tails."""
    tails = (np.exp(binomial_log_at_least(cutoff, flips, side)) for side in (bias, 1 - bias))
    return np.minimum(np.add(*tails), 1)


@dataclass(frozen=True)
class DecisionRule:
    """Calls the coin biased when the commoner side comes up often enough."""

    is_enough: Callable[[Floats, Floats], Flags]
    """Given the commoner side's count, and the flips."""
    rough_z: Callable[[Floats], Floats | float]
    """About how many standard deviations that takes. Only a place to start looking."""

    def rough_cutoff(self, flips: Floats) -> Floats:
        return (flips + self.rough_z(flips) * np.sqrt(flips)) / 2

    def cutoff(self, flips: ArrayLike) -> Floats:
        """The fewest of one side that are enough. It is `flips + 1` if no result is."""
        total = np.asarray(flips, dtype=float)
        half = np.ceil(total / 2)
        count = np.clip(np.ceil(self.rough_cutoff(total)), half, total + 1)
        while (short := (count <= total) & ~self.is_enough(np.minimum(count, total), total)).any():
            count = count + short
        while (spare := (count > half) & self.is_enough(count - 1, total)).any():
            count = count - spare
        return np.asarray(count)

    def chance(self, flips: ArrayLike, bias: Fraction | ArrayLike) -> Floats:
        """The exact chance that the rule calls a coin with this bias biased."""
        return _either_side(self.cutoff(flips), np.asarray(flips, dtype=float), np.asarray(bias, dtype=float))


def significance_rule(level: Fraction = LEVEL) -> DecisionRule:
    """The exact two-sided binomial test."""
    each_side = math.log((1 - level) / 2) + _ROUNDING
    return DecisionRule(
        lambda count, flips: binomial_log_at_least(count, flips, 0.5) <= each_side, lambda _: normal_cutoff(level)
    )


def evidence_rule(factor: float = CONVINCING) -> DecisionRule:
    """A Bayes factor of at least `factor` against a fair coin. With the flat prior, each count has chance 1/(n + 1)."""
    needed = math.log(factor)
    return DecisionRule(
        lambda count, flips: -np.log1p(flips) - binomial_log_pmf(count, flips, 0.5) >= needed - _ROUNDING,
        lambda flips: np.sqrt(np.maximum(2 * needed + np.log((flips + 1) * 2 / math.pi), 0)),
    )


def power(flips: ArrayLike, bias: Fraction | ArrayLike, level: Fraction = LEVEL) -> Floats:
    """The chance that the test rejects a fair coin, when the coin has this bias, or each of these."""
    return significance_rule(level).chance(flips, bias)


def size(flips: ArrayLike, level: Fraction = LEVEL) -> Floats:
    """The test's true rate of false alarms, which whole counts keep below the nominal one."""
    return power(flips, 0.5, level)


def chance_of_convincing(flips: ArrayLike, bias: Fraction | float, factor: float = CONVINCING) -> Floats:
    """The chance of a Bayes factor of at least `factor` against a fair coin, when the coin has this bias."""
    return evidence_rule(factor).chance(flips, bias)


def chance_of_clearing(flips: ArrayLike, bias: Fraction | float, factor: float = CONVINCING) -> Floats:
    """The chance of a Bayes factor above `factor` in favour of a fair coin, when the coin has this bias."""
    return 1 - evidence_rule(1 / factor).chance(flips, bias)


@dataclass(frozen=True)
class FlipsNeeded:
    """One more flip can lower the chance, so reaching a target is not the same as staying there."""

    first: int
    steady: int


def flips_needed(rule: DecisionRule, bias: Fraction | float, target: Fraction | float) -> FlipsNeeded:
    """For a target well above the rule's rate of false alarms."""
    heads = float(bias)

    def crossing(handicap: int) -> int:
        def reaches(flips: int) -> bool:
            total = np.asarray(flips, dtype=float)
            cutoff = rule.rough_cutoff(total) + handicap
            sides = np.array([heads, 1 - heads])
            return bool(cutoff < flips and special.betainc(cutoff, flips - cutoff + 1, sides).sum() >= target)

        return bisect_left(range(_MOST_FLIPS), True, lo=1, key=reaches)

    # The saw-tooth lies between the smooth curves for a laxer and a stricter cutoff. Every number between is tried.
    start = crossing(-1)
    totals = np.arange(start if start > 100 else 1, crossing(3) + 1)
    reached = rule.chance(totals, heads) >= float(target) - _ROUNDING
    return FlipsNeeded(int(totals[reached][0]), int(totals[~reached].max(initial=totals[0] - 1)) + 1)


@dataclass(frozen=True)
class Plan(FlipsNeeded):
    """`chance` and `false_alarms` are at the `steady` number of flips."""

    rule: DecisionRule
    chance: float
    false_alarms: float


def plan(rule: DecisionRule, bias: Fraction, target: Fraction) -> Plan:
    needed = flips_needed(rule, bias, target)
    chance, false_alarms = (float(rule.chance(needed.steady, coin)) for coin in (bias, 0.5))
    return Plan(needed.first, needed.steady, rule, chance, false_alarms)
