"""Do two coins have the same bias? Every Bayesian number here starts from flat priors."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from twosided.core.coins import LEVEL, Flips
from twosided.stats.chance import CERTAIN, Chance
from twosided.stats.frequentist import TIE_ALLOWANCE, Interval, PValue, wilson
from twosided.stats.special import Floats, beta_log_pdf, beta_quantile, binomial_log_pmf, find_root, log_sum

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(48)
_NEGLIGIBLE = 1e-11


@dataclass(frozen=True)
class Hypergeometric:
    """How many of `heads` fall among the `first` flips, when they are dealt at random to those and the `second`."""

    first: int
    second: int
    heads: int

    @property
    def counts(self) -> range:
        return range(max(0, self.heads - self.second), min(self.first, self.heads) + 1)

    @property
    def mode(self) -> int:
        return (self.heads + 1) * (self.first + 1) // (self.first + self.second + 2)

    @property
    def deviation(self) -> float:
        total = self.first + self.second
        return math.sqrt(self.first * self.second * self.heads * (total - self.heads) / (total**2 * (total - 1)))

    def log_pmf(self, count: ArrayLike) -> Floats:
        """A ratio of binomial chances, which is the same at any bias and loses no digits at the pooled one."""
        total, count = self.first + self.second, np.asarray(count, dtype=float)
        heads = np.stack([count, self.heads - count, np.full_like(count, self.heads)], axis=-1)
        logs = binomial_log_pmf(heads, [self.first, self.second, total], (self.heads + 1) / (total + 2))
        return logs[..., 0] + logs[..., 1] - logs[..., 2]

    def log_tail(self, count: int, step: int) -> float:
        """From `count` to the end, in the direction that leads away from the mode."""
        terms = range(count, self.counts.stop if step > 0 else self.counts.start - 1, step)
        terms = terms[: int(10 * self.deviation) + 50]  # the rest are too small to change a float
        return float(log_sum(self.log_pmf(np.arange(terms.start, terms.stop, step))))


def fisher(first: Flips, second: Flips) -> PValue:
    """Two-sided, as in R: every split of the heads that is no likelier than this one. Counts are the first coin's."""
    null = Hypergeometric(first.total, second.total, first.heads + second.heads)
    seen = float(null.log_pmf(first.heads))
    ceiling = seen + TIE_ALLOWANCE - seen * 2e-15  # the rounding in a huge log can outgrow R's allowance

    def is_likelier(count: int) -> bool:
        return float(null.log_pmf(count)) > ceiling

    start, end = null.counts[0], null.counts[-1]
    if not is_likelier(null.mode):
        return PValue(CERTAIN, null.mode, null.mode + 1)
    low = start + bisect_left(range(start, null.mode), True, key=is_likelier) - 1
    high = end - bisect_left(range(end, null.mode, -1), True, key=is_likelier) + 1
    return PValue(Chance.from_log(float(np.logaddexp(null.log_tail(low, -1), null.log_tail(high, 1)))), low, high)


def newcombe(first: Flips, second: Flips, level: Fraction = LEVEL) -> Interval:
    """An approximate confidence interval for the first bias minus the second, from their Wilson intervals."""
    (low1, high1), (low2, high2) = wilson(first, level), wilson(second, level)
    one, two = float(first.estimate), float(second.estimate)
    return one - two - math.hypot(one - low1, high2 - two), one - two + math.hypot(high1 - one, two - low2)


def log_bf_same(first: Flips, second: Flips) -> float:
    """How much better one shared bias predicted the flips than two separate biases did. Either may have no flips."""
    split = Hypergeometric(first.total, second.total, first.heads + second.heads).log_pmf(first.heads)
    return float(split) + math.log((first.total + 1) * (second.total + 1) / (first.total + second.total + 1))


def first_is_higher(first: Flips, second: Flips) -> Chance:
    """Exact: each posterior is an order statistic of uniform draws, so this is a hypergeometric tail (Altham, 1969)."""
    ranks = Hypergeometric(first.total + 1, second.total + 1, first.heads + second.heads + 1)
    if first.heads < ranks.mode:
        return Chance.from_log(ranks.log_tail(first.heads, -1))
    return Chance.from_log(ranks.log_tail(first.heads + 1, 1)).complement


@dataclass(frozen=True)
class Difference:
    """The posterior of the first bias minus the second, by Gaussian quadrature over where both have their mass."""

    first: Flips
    second: Flips

    @property
    def shapes(self) -> list[tuple[int, int]]:
        return [(flips.heads + 1, flips.tails + 1) for flips in (self.first, self.second)]

    @property
    def mean(self) -> float:
        one, two = (Fraction(a, a + b) for a, b in self.shapes)
        return float(one - two)

    @cached_property
    def _supports(self) -> list[Interval]:
        return [(beta_quantile(*s, _NEGLIGIBLE), beta_quantile(*s, _NEGLIGIBLE, upper=True)) for s in self.shapes]

    def _overlap(self, gap: Floats) -> tuple[Floats, Floats]:
        """For each gap: values of the first bias, each with the weight of a second bias that is `gap` lower."""
        (low1, high1), (low2, high2) = self._supports
        low, high = np.clip(low1 - gap, low2, high2)[..., None], np.clip(high1 - gap, low2, high2)[..., None]
        second = (low + high + (high - low) * _NODES) / 2
        weights = (high - low) / 2 * _WEIGHTS * np.exp(beta_log_pdf(*self.shapes[1], second))
        return np.clip(second + gap[..., None], 0, 1), weights

    def density(self, gaps: ArrayLike) -> Floats:
        first, weights = self._overlap(np.asarray(gaps, dtype=float))
        return np.asarray((weights * np.exp(beta_log_pdf(*self.shapes[0], first))).sum(axis=-1))

    def below(self, gap: float) -> float:
        first, weights = self._overlap(np.asarray(gap))
        beyond = special.betaincc(*self.shapes[1], np.clip(self._supports[0][1] - gap, *self._supports[1]))
        return float(weights @ special.betainc(*self.shapes[0], first) + beyond)

    @property
    def deviation(self) -> float:
        return math.sqrt(sum(a * b / ((a + b) ** 2 * (a + b + 1)) for a, b in self.shapes))

    def quantile(self, mass: float) -> float:
        """The search is in standard deviations, within Chebyshev's bounds, and offset so as never to end at zero."""
        reach = 1 / math.sqrt(min(mass, 1 - mass))
        start = self.mean - (reach + 1) * self.deviation
        steps = find_root(lambda z: round(self.below(start + z * self.deviation) - mass, 9), 1, 2 * reach + 1)
        return start + steps * self.deviation

    def credible(self, level: Fraction = LEVEL) -> Interval:
        each_side = float(1 - level) / 2
        return self.quantile(each_side), self.quantile(1 - each_side)


@dataclass(frozen=True)
class Comparison:
    first: Flips
    second: Flips
    p: PValue
    confidence: Interval
    log_bf_same: float
    first_is_higher: Chance
    difference: Difference
    credible: Interval

    @property
    def gap(self) -> Fraction:
        return self.first.estimate - self.second.estimate


def compare(first: Flips, second: Flips) -> Comparison:
    difference = Difference(first, second)
    return Comparison(
        first,
        second,
        fisher(first, second),
        newcombe(first, second),
        log_bf_same(first, second),
        first_is_higher(first, second),
        difference,
        difference.credible(),
    )
