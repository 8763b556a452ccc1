"""Do two coins have the same bias? Both start from the same Beta prior."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from twosided.core.coins import LEVEL, UNIFORM, BetaPrior, Flips, Tail
from twosided.stats.bayes import beta_log_marginal
from twosided.stats.chance import CERTAIN, EVENS, Chance
from twosided.stats.frequentist import TIE_ALLOWANCE, Interval, PValue, wilson
from twosided.stats.special import (
    Floats,
    beta_log_cdf,
    beta_log_pdf,
    beta_quantile,
    binomial_log_pmf,
    find_root,
    log_sum,
)

# The tanh-sinh rule on -1 to 1, which copes with a density that is infinite at an end, as Jeffreys' prior can leave.
_STEPS = np.arange(-48, 49) / 16
_NODES = np.tanh(np.pi / 2 * np.sinh(_STEPS))
_WEIGHTS = np.pi / 32 * np.cosh(_STEPS) / np.cosh(np.pi / 2 * np.sinh(_STEPS)) ** 2
_INSIDE = (1e-300, 1 - 2**-53)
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

    def at_most(self, count: int) -> Chance:
        if count < self.mode:
            return Chance.from_log(self.log_tail(count, -1))
        return Chance.from_log(self.log_tail(count + 1, 1)).complement

    def log_tail(self, count: int, step: int) -> float:
        """From `count` to the end, in the direction that leads away from the mode."""
        terms = range(count, self.counts.stop if step > 0 else self.counts.start - 1, step)
        terms = terms[: int(10 * self.deviation) + 50]  # the rest are too small to change a float
        return float(log_sum(self.log_pmf(np.arange(terms.start, terms.stop, step))))


def fisher(first: Flips, second: Flips, tail: Tail = "two-sided") -> PValue:
    """Two-sided as in R: every split of the heads that is no likelier than this one. Counts are the first coin's."""
    null = Hypergeometric(first.total, second.total, first.heads + second.heads)
    if tail == "less":
        return PValue(null.at_most(first.heads), first.heads, first.total + 1)
    if tail == "greater":
        return PValue(null.at_most(first.heads - 1).complement, -1, first.heads)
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


def log_bf_same(first: Flips, second: Flips, prior: BetaPrior = UNIFORM) -> float:
    """How much better one shared bias predicted the flips than two separate biases did. Either may have no flips."""
    heads, totals = [first.heads, second.heads], [first.total, second.total]
    split = Hypergeometric(first.total, second.total, sum(heads)).log_pmf(first.heads)
    one, two, both = beta_log_marginal([*heads, sum(heads)], [*totals, sum(totals)], float(prior.a), float(prior.b))
    return float(split + both - one - two)


def _support(a: float, b: float) -> Interval:
    return beta_quantile(a, b, _NEGLIGIBLE), beta_quantile(a, b, _NEGLIGIBLE, upper=True)


def _nodes(low: ArrayLike, high: ArrayLike) -> tuple[Floats, Floats]:
    reach = np.subtract(high, low) / 2
    return np.clip(low + reach * (1 + _NODES), *_INSIDE), reach * _WEIGHTS


@dataclass(frozen=True)
class Difference:
    """The posterior of the first bias minus the second, by quadrature over where both have their mass."""

    first: Flips
    second: Flips
    prior: BetaPrior = UNIFORM

    @cached_property
    def shapes(self) -> list[tuple[float, float]]:
        return [
            (float(self.prior.a + each.heads), float(self.prior.b + each.tails)) for each in (self.first, self.second)
        ]

    @cached_property
    def first_is_higher(self) -> Chance:
        (a, b), (c, d) = self.shapes
        if (a, b) == (c, d):
            return EVENS
        if all(shape.is_integer() for shape in (a, b, c, d)):
            # Each posterior is an order statistic of uniform draws, so this is a hypergeometric tail (Altham, 1969).
            return Hypergeometric(int(a + b) - 1, int(c + d) - 1, int(a + c) - 1).at_most(int(a) - 1)
        if 1e-4 < (lower := self.below(0)) < 1 - 1e-4:
            return Chance.of(1 - lower)
        # So rare a reversal happens where the pooled data put the bias. The sharper density goes outside the sum.
        ends = np.linspace(*_support(a + c, b + d), 5)[:, None]
        at, weights = _nodes(ends[:-1], ends[1:])
        sharp, broad = sorted(self.shapes, key=sum, reverse=True)
        is_broad_higher = (broad == self.shapes[0]) == (lower < 0.5)
        reversal = beta_log_cdf(*broad, at) if is_broad_higher else beta_log_cdf(*broad[::-1], 1 - at)
        rare = Chance.from_log(float(log_sum(np.log(weights) + beta_log_pdf(*sharp, at) + reversal)))
        return rare.complement if lower < 0.5 else rare

    @property
    def mean(self) -> float:
        one, two = (Fraction(a) / Fraction(a + b) for a, b in self.shapes)
        return float(one - two)

    @cached_property
    def _supports(self) -> list[Interval]:
        return [_support(*shape) for shape in self.shapes]

    def _overlap(self, gap: Floats) -> tuple[Floats, Floats]:
        """For each gap: values of the first bias, each with the weight of a second bias that is `gap` lower."""
        (low1, high1), (low2, high2) = self._supports
        low, high = np.clip(low1 - gap, low2, high2)[..., None], np.clip(high1 - gap, low2, high2)[..., None]
        second, weights = _nodes(low, high)
        return np.clip(second + gap[..., None], *_INSIDE), weights * np.exp(beta_log_pdf(*self.shapes[1], second))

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
    tail: Tail = "two-sided"
    level: Fraction = LEVEL
    prior: BetaPrior = UNIFORM

    @property
    def gap(self) -> Fraction:
        return self.first.estimate - self.second.estimate

    @cached_property
    def p(self) -> PValue:
        return fisher(self.first, self.second, self.tail)

    @cached_property
    def newcombe(self) -> Interval:
        return newcombe(self.first, self.second, self.level)

    @cached_property
    def difference(self) -> Difference:
        return Difference(self.first, self.second, self.prior)

    @cached_property
    def credible(self) -> Interval:
        return self.difference.credible(self.level)

    @property
    def on_side(self) -> Chance:
        """That the gap lies where the test looks, or for a two-sided test, that the first is higher."""
        higher = self.difference.first_is_higher
        return higher.complement if self.tail == "less" else higher

    @cached_property
    def log_bf_same(self) -> float:
        """Against a difference on the side that the test looks at, which has half of the prior."""
        both = log_bf_same(self.first, self.second, self.prior)
        return both if self.tail == "two-sided" else both - math.log(2) - self.on_side.log
