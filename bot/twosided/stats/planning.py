"""How many flips it takes to catch a biased coin. Both schools' rules are two-sided.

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

from twosided.core.coins import HALF, LEVEL
from twosided.stats.frequentist import TIE_ALLOWANCE, normal_cutoff
from twosided.stats.special import (
    Flags,
    Floats,
    beta_quantile,
    binomial_log_at_least,
    binomial_log_at_most,
    binomial_log_pmf,
)

CONVINCING = 10
"""The Bayes factor at which evidence is called strong."""

_ROUNDING = 1e-12
_MOST_FLIPS = 10**9


def _first(holds: Callable[[Floats], Flags], guess: Floats, lowest: Floats, highest: Floats) -> Floats:
    """The first count in a range from which something holds, walking from a guess. It is past the range if none."""
    count = np.clip(np.ceil(guess), lowest, highest + 1)
    while (short := (count <= highest) & ~holds(np.minimum(count, highest))).any():
        count = count + short
    while (spare := (count > lowest) & holds(np.maximum(count - 1, lowest))).any():
        count = count - spare
    return np.asarray(count)


@dataclass(frozen=True)
class DecisionRule:
    """Rejects the null when either side comes up often enough."""

    is_enough: Callable[[Floats, Floats, float], Flags]
    """Given a side's count, which is at least its mean, the flips, and that side's chance under the null."""
    rough_z: Callable[[Floats], Floats | float]
    """About how many standard deviations that takes. Only a place to start looking."""
    null: Fraction = HALF

    def rough_cutoff(self, flips: Floats, share: float) -> Floats:
        return flips * share + self.rough_z(flips) * np.sqrt(flips * share * (1 - share))

    def cutoff(self, flips: ArrayLike, *, of_tails: bool = False) -> Floats:
        """The fewest of a side that are enough. It is `flips + 1` if no result is."""
        total, share = np.asarray(flips, dtype=float), float(1 - self.null if of_tails else self.null)
        guess = self.rough_cutoff(total, share)
        return _first(lambda count: self.is_enough(count, total, share), guess, np.ceil(total * share), total)

    def chance(self, flips: ArrayLike, bias: Fraction | ArrayLike) -> Floats:
        """The exact chance that the rule rejects the null for a coin with this bias."""
        heads, share = self.cutoff(flips), np.asarray(bias, dtype=float)
        tails = heads if self.null == HALF else self.cutoff(flips, of_tails=True)
        either = np.logaddexp(
            binomial_log_at_least(heads, flips, share), binomial_log_at_least(tails, flips, 1 - share)
        )
        return np.minimum(np.exp(either), 1)


def _log_p_values(count: Floats, flips: Floats, share: float) -> Floats:
    """Two-sided, for counts that are at least the mean."""
    near, mean = binomial_log_at_least(count, flips, share), flips * share
    if share == 0.5:
        return near + math.log(2)
    ceiling = binomial_log_pmf(count, flips, share) + TIE_ALLOWANCE
    likelier = _first(
        lambda other: binomial_log_pmf(other, flips, share) > ceiling, 2 * mean - count, 0 * mean, np.floor(mean)
    )
    return np.asarray(np.logaddexp(near, binomial_log_at_most(likelier - 1, flips, share)))


def significance_rule(level: Fraction = LEVEL, null: Fraction = HALF) -> DecisionRule:
    """The exact two-sided binomial test."""
    limit = math.log(1 - level) + _ROUNDING
    return DecisionRule(lambda *seen: _log_p_values(*seen) <= limit, lambda _: normal_cutoff(level), null)


def evidence_rule(factor: float = CONVINCING, null: Fraction = HALF) -> DecisionRule:
    """A Bayes factor of at least `factor` against the null. With the flat prior, each count has chance 1/(n + 1)."""
    needed, spread = math.log(factor), math.tau * float(null * (1 - null))
    return DecisionRule(
        lambda count, flips, share: -np.log1p(flips) - binomial_log_pmf(count, flips, share) >= needed - _ROUNDING,
        lambda flips: np.sqrt(np.maximum(2 * needed + np.log((flips + 1) / max(spread, 0.01)), 0)),
        null,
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


def chance_of_clearing(flips: ArrayLike, bias: Fraction | float, null: Fraction = HALF) -> Floats:
    """The chance of a strong Bayes factor in favour of the null, when the coin has this bias."""
    return 1 - evidence_rule(1 / CONVINCING, null).chance(flips, bias)


@dataclass(frozen=True)
class FlipsNeeded:
    """One more flip can lower the chance, so reaching a target is not the same as staying there."""

    first: int
    steady: int


def flips_needed(rule: DecisionRule, bias: Fraction | float, target: Fraction | float) -> FlipsNeeded:
    """For a target well above the rule's rate of false alarms."""
    heads, null = float(bias), float(rule.null)
    side, share = (heads, null) if heads > null else (1 - heads, 1 - null)

    def crossing(handicap: int) -> int:
        def reaches(flips: int) -> bool:
            cutoff = max(float(rule.rough_cutoff(np.asarray(flips, dtype=float), share)) + handicap, 1)
            return bool(cutoff < flips and special.betainc(cutoff, flips - cutoff + 1, side) >= target)

        return bisect_left(range(_MOST_FLIPS), True, lo=1, key=reaches)

    # The saw-tooth lies between the smooth curves for a laxer and a stricter cutoff. Every number between is tried,
    # and the window grows until there is a clear stretch at each end.
    start, end = crossing(-1), crossing(3)
    while True:
        totals = np.arange(start if start > 100 else 1, end + 1)
        reached = rule.chance(totals, heads) >= float(target) - _ROUNDING
        edge = max(totals.size // 6, 2)
        is_early, is_late = bool(totals[0] > 1 and reached[:edge].any()), not reached[-edge:].all()
        if not (is_early or is_late):
            return FlipsNeeded(int(totals[reached][0]), int(totals[~reached].max(initial=0)) + 1)
        start, end = start - 3 * edge * is_early, end + 3 * edge * is_late


def flips_for_credible_margin(margin: Fraction, share: Fraction, level: Fraction, near: int) -> int:
    """With the flat prior, if the data show this share: the fewest for an interval no wider than twice the margin."""

    def is_narrow(flips: int) -> bool:
        a, b, each_side = float(flips * share) + 1, float(flips * (1 - share)) + 1, float(1 - level) / 2
        return beta_quantile(a, b, each_side, upper=True) - beta_quantile(a, b, each_side) <= 2 * margin

    return bisect_left(range(2 * near + int(50 / margin)), True, lo=1, key=is_narrow)


@dataclass(frozen=True)
class Plan(FlipsNeeded):
    """`chance` and `false_alarms` are at the `steady` number of flips."""

    rule: DecisionRule
    chance: float
    false_alarms: float


def plan(rule: DecisionRule, bias: Fraction, target: Fraction) -> Plan:
    needed = flips_needed(rule, bias, target)
    chance, false_alarms = (float(rule.chance(needed.steady, coin)) for coin in (bias, rule.null))
    return Plan(needed.first, needed.steady, rule, chance, false_alarms)
