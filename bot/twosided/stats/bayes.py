"""Beliefs about a coin's bias, how flips change them, and Bayes factors."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from twosided.core.coins import HALF, LEVEL, BagPrior, BetaPrior, FairPrior, Flips, GridPrior, Prior, Span, Tail
from twosided.stats.chance import Chance, log_fraction
from twosided.stats.frequentist import Interval
from twosided.stats.special import (
    Floats,
    beta_log_cdf,
    beta_log_pdf,
    beta_quantile,
    binomial_log_pmf,
    find_root,
    log_sum,
)

_ROUNDING = 1e-12


class NoPosterior(ValueError):
    """The prior and the flips give no distribution: the result is improper, or every coin is ruled out."""


def beta_log_marginal(heads: ArrayLike, flips: ArrayLike, a: float | Floats = 1, b: float | Floats = 1) -> Floats:
    """The log chance of this many heads, averaged over a Beta(a, b) bias."""
    heads, flips = np.asarray(heads, dtype=float), np.asarray(flips, dtype=float)
    # Likelihood × prior ÷ posterior is the same at every bias. At the posterior mean it loses no digits.
    at = np.clip((heads + a) / (flips + a + b), 1e-15, 1 - 1e-15)
    return binomial_log_pmf(heads, flips, at) + beta_log_pdf(a, b, at) - beta_log_pdf(heads + a, flips - heads + b, at)


@dataclass(frozen=True, eq=False)
class Belief:
    """Lumps of probability on some `biases`, and the rest spread as a Beta distribution of this `shape`."""

    biases: Floats
    log_weights: Floats
    shape: tuple[float, float] | None = None
    log_spread: float = -math.inf

    @classmethod
    def from_prior(cls, prior: Prior, null: Fraction = HALF) -> "Belief":
        match prior:
            case BetaPrior(a, b):
                return cls(np.empty(0), np.empty(0), (float(a), float(b)), 0.0)
            case FairPrior(weight):
                return cls(np.array([float(null)]), np.array([log_fraction(weight)]), (1, 1), log_fraction(1 - weight))
            case GridPrior(points):  # one division each, unlike linspace, so that 3/10 equals a null of 0.3
                return cls(np.arange(points) / (points - 1), np.full(points, -math.log(points)))
            case BagPrior(coins):
                total = sum(count for _, count in coins)
                weights = [log_fraction(count / total) for _, count in coins]
                return cls(np.array([float(bias) for bias, _ in coins]), np.array(weights))

    @property
    def weights(self) -> Floats:
        return np.exp(self.log_weights)

    @property
    def spread(self) -> float:
        return math.exp(self.log_spread)

    @property
    def is_proper(self) -> bool:
        return self.shape is None or min(self.shape) > 0

    @property
    def mean(self) -> float:
        smooth = self.spread * self.shape[0] / sum(self.shape) if self.shape else 0.0
        return min(1.0, float(self.weights @ self.biases) + smooth)

    @property
    def deviation(self) -> float:
        variance = float(self.weights @ (self.biases - self.mean) ** 2)
        if self.shape:
            (a, b), size = self.shape, sum(self.shape)
            variance += self.spread * (a * b / (size**2 * (size + 1)) + (a / size - self.mean) ** 2)
        return math.sqrt(variance)

    @property
    def mode(self) -> float | None:
        """Of a posterior, which is never flat or U-shaped. None for tied lumps, or a lump beside a curve."""
        if self.shape:
            a, b = (max(shape - 1, 0) for shape in self.shape)
            return None if self.biases.size or not a + b else a / (a + b)
        heaviest = self.biases[self.log_weights >= self.log_weights.max() - 1e-9]
        return float(heaviest[0]) if heaviest.size == 1 else None

    def log_joint(self, flips: Flips) -> tuple[Floats, float]:
        """Prior × the chance of this count of heads: for each lump, and for the spread part."""
        lumps = self.log_weights + binomial_log_pmf(flips.heads, flips.total, self.biases)
        smooth = float(beta_log_marginal(flips.heads, flips.total, *self.shape)) if self.shape else 0.0
        return lumps, self.log_spread + smooth

    def log_marginal(self, flips: Flips) -> float:
        """P(D): the log chance of this count of heads."""
        return float(log_sum(np.append(*self.log_joint(flips))))

    def after(self, flips: Flips) -> "Belief":
        shape = (self.shape[0] + flips.heads, self.shape[1] + flips.tails) if self.shape else None
        if shape and min(shape) == 0:
            raise NoPosterior
        if not self.biases.size:
            return Belief(self.biases, self.log_weights, shape, 0.0)
        logs = np.append(*self.log_joint(flips))
        if logs.max() == -math.inf:
            raise NoPosterior
        logs -= logs.max()  # first, or the huge logs of a billion flips would swallow the normalising term
        logs -= log_sum(logs)
        return Belief(self.biases, logs[:-1], shape, float(logs[-1]))

    def without(self, bias: Fraction) -> "Belief":
        """The belief given that the bias is not this one."""
        others = self.biases != float(bias)
        rest = float(log_sum(np.append(self.log_weights[others], self.log_spread)))
        return Belief(self.biases[others], self.log_weights[others] - rest, self.shape, self.log_spread - rest)

    def split_at(self, bias: Fraction) -> tuple[Chance, Chance, Chance]:
        """The chances that the bias is below, at and above this one."""
        point = float(bias)
        sides = (self.biases < point, self.biases == point, self.biases > point)
        logs = np.array([log_sum(self.log_weights[side]) for side in sides])
        if self.shape:
            smooth = beta_log_cdf(self.shape, self.shape[::-1], [point, float(1 - bias)])
            logs[::2] = np.logaddexp(logs[::2], self.log_spread + smooth)
        below, at, above = (Chance.from_weights(logs[i], np.logaddexp(logs[i - 1], logs[i - 2])) for i in range(3))
        return below, at, above

    def on_side(self, bias: Fraction, tail: Tail) -> Chance:
        return self.split_at(bias)[2 if tail == "greater" else 0]

    def within(self, span: Span) -> Chance:
        if span.low is None or span.high is None:
            return self.on_side(span.high or span.low or Fraction(), "less" if span.low is None else "greater")
        below, above = self.on_side(span.low, "less"), self.on_side(span.high, "greater")
        # A difference of two tails, taken on the side where both are small.
        outer, inner = (below.log_not, above.log) if below.log > above.log else (above.log_not, below.log)
        inside = outer + math.log(-math.expm1(inner - outer)) if inner < outer else -math.inf
        return Chance.from_weights(inside, float(np.logaddexp(below.log, above.log)))

    def with_lump(self, bias: Fraction, weight: Chance) -> "Belief":
        """For a belief that is all curve."""
        return Belief(np.array([float(bias)]), np.array([weight.log]), self.shape, weight.log_not)

    def density(self, biases: ArrayLike) -> Floats:
        """Of the spread part alone."""
        if self.shape is None:
            return np.zeros(np.shape(biases))
        return np.exp(self.log_spread + beta_log_pdf(*self.shape, biases))

    def quantile(self, mass: float, *, upper: bool = False) -> float:
        """The smallest bias with at least `mass` at or below it; if `upper`, with at most `mass` above it."""
        if self.shape is None:
            reached = np.searchsorted(np.cumsum(self.weights), (1 - mass if upper else mass) - _ROUNDING)
            return float(self.biases[min(int(reached), self.biases.size - 1)])
        if not self.biases.size:
            return beta_quantile(*self.shape, mass, upper=upper)
        below, at, above = (part.value for part in self.split_at(Fraction(self.biases[0])))
        near, far = (above, below) if upper else (below, above)
        if mass < near:
            return beta_quantile(*self.shape, mass / self.spread, upper=upper)
        if mass <= near + at or not far:
            return float(self.biases[0])
        return beta_quantile(*self.shape, (1 - mass) / self.spread, upper=not upper)

    def credible(self, level: Fraction = LEVEL) -> Interval:
        """The equal-tailed interval."""
        each_side = float(1 - level) / 2
        return self.quantile(each_side), self.quantile(each_side, upper=True)

    def hdi(self, level: Fraction = LEVEL) -> Interval | None:
        """The highest-density interval. A lump beside a curve has none, since mass and density cannot be ranked."""
        if self.shape:
            return None if self.biases.size else _beta_hdi(*self.shape, float(1 - level))
        heaviest = np.sort(self.log_weights)[::-1]
        needed = int(np.searchsorted(np.cumsum(np.exp(heaviest)), float(level) - _ROUNDING))
        kept = self.biases[self.log_weights >= heaviest[min(needed, heaviest.size - 1)] - 1e-9]
        return float(kept[0]), float(kept[-1])

    def lumps_within(self, interval: Interval) -> Chance:
        """What an interval of a discrete belief really holds, which is seldom its level."""
        inside = (self.biases >= interval[0]) & (self.biases <= interval[1])
        return Chance.from_weights(float(log_sum(self.log_weights[inside])), float(log_sum(self.log_weights[~inside])))


def _beta_hdi(a: float, b: float, left_out: float) -> Interval:
    """After one flip a posterior is never U-shaped, so the region is always one piece."""
    if a > b:
        low, high = _beta_hdi(b, a, left_out)
        return 1 - high, 1 - low

    def ends(below: float) -> Interval:
        return beta_quantile(a, b, below), beta_quantile(a, b, left_out - below, upper=True)

    def imbalance(below: float) -> float:
        return float(np.subtract(*np.exp(beta_log_pdf(a, b, ends(below)))))

    if a == b:
        return ends(left_out / 2)
    return ends(0 if a <= 1 else find_root(imbalance, 0, left_out * 0.75))


def posterior(prior: Prior, flips: Flips, null: Fraction = HALF) -> Belief:
    return Belief.from_prior(prior, null).after(flips)


def log_bf01(prior: Prior, flips: Flips, null: Fraction = HALF, tail: Tail = "two-sided") -> float | None:
    """How much better the null predicted the flips than the prior's other values, or those on one side, did.

    There is none for an improper prior, or for one with nothing on that side.
    """
    belief = Belief.from_prior(prior, null)
    if not belief.is_proper:
        return None
    rival = belief.without(null)
    log = float(binomial_log_pmf(flips.heads, flips.total, float(null))) - rival.log_marginal(flips)
    if tail == "two-sided":
        return log
    if (before := rival.on_side(null, tail)).is_impossible:
        return None
    return log if log == math.inf else log + before.log - rival.after(flips).on_side(null, tail).log


def centred_prior(null: Fraction) -> BetaPrior:
    """The widest Beta with its mean at the null and no spike at 0 or 1. For a half, it is the flat prior."""
    nearer = min(null, 1 - null)
    return BetaPrior(null / nearer, (1 - null) / nearer)
