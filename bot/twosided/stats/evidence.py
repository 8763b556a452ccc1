"""How much a report of some flips says for a fair coin: the sequence, the count, or only a tail."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from twosided.core.coins import HALF, BetaPrior, Flips, Prior
from twosided.stats.bayes import Belief, beta_log_marginal
from twosided.stats.chance import Chance
from twosided.stats.planning import evidence_rule, significance_rule
from twosided.stats.special import Floats, binomial_log_at_least, binomial_log_at_most, binomial_log_pmf, log_sum

Report = Literal["sequence", "count", "tail"]
"""The tail is `at least this many` of the commoner side."""

MODERATE = math.log(3)
_PARADOX_FROM = 1200
"""From this many flips on, the least significant count always gives a Bayes factor for fair of over 3."""


def log_likelihood(flips: Flips, biases: ArrayLike, report: Report = "sequence") -> Floats:
    biases = np.asarray(biases, dtype=float)
    if report == "sequence":
        return np.asarray(special.xlogy(flips.heads, biases) + special.xlog1py(flips.tails, -biases))
    tail = binomial_log_at_least if flips.heads >= flips.tails else binomial_log_at_most
    return (binomial_log_pmf if report == "count" else tail)(flips.heads, flips.total, biases)


def log_best_ratio(flips: Flips) -> float:
    """How many times better than a fair coin the best-fitting bias explains the flips."""
    best, fair = log_likelihood(flips, [float(flips.estimate), 0.5], "count")
    return max(0.0, float(best - fair))


@dataclass(frozen=True, eq=False)
class Update:
    """Bayes' theorem over a few coins, one of them fair."""

    before: Belief
    log_likelihoods: Floats

    @classmethod
    def on(cls, prior: Prior, flips: Flips, report: Report = "sequence") -> "Update":
        before = Belief.from_prior(prior)
        return cls(before, log_likelihood(flips, before.biases, report))

    @property
    def log_marginal(self) -> float:
        return float(log_sum(self.before.log_weights + self.log_likelihoods))

    @property
    def after(self) -> Belief:
        joint = self.before.log_weights + (self.log_likelihoods - self.log_likelihoods.max())
        return Belief(self.before.biases, joint - log_sum(joint))

    @property
    def fair(self) -> Chance:
        return self.after.split_at(HALF)[1]

    @property
    def log_factor(self) -> float:
        """What the report multiplies the probability of fair by. Within rounding error of no change, it is 0."""
        change = self.fair.log - self.before.split_at(HALF)[1].log
        return change if abs(change) > 1e-10 else 0.0


def leaning(flips: Flips, most: int, total: int) -> Flips:
    """`most` of `total`, on the side that is commoner in `flips`."""
    return Flips(most, total - most) if flips.heads >= flips.tails else Flips(total - most, most)


def nearest_reversal(prior: Prior, flips: Flips) -> Flips:
    """The nearest flips whose count makes fair likelier while their tail makes it less likely."""
    total = max(flips.total, 4)
    counts = range((total + 1) // 2 + 1, total + 1)  # up to here the tail takes in half of a fair coin's results
    end = bisect_left(counts, True, key=lambda k: Update.on(prior, Flips(k, total - k), "count").log_factor <= 0)
    return leaning(flips, min(max(flips.heads, flips.tails, counts[0]), counts[end - 1]), total)


def borderline_log_bf01(totals: ArrayLike) -> Floats:
    """The flat prior's factor for fair, at the least lopsided significant count. It takes 6 flips or more."""
    counts = significance_rule().cutoff(totals)
    return binomial_log_pmf(counts, totals, 0.5) - beta_log_marginal(counts, totals)


def just_significant(total: int) -> Flips:
    heads = int(significance_rule().cutoff(total))
    return Flips(heads, total - heads)


@cache
def _small_paradoxes() -> list[int]:
    totals = np.arange(6, _PARADOX_FROM + 1)
    return [int(total) for total in totals[borderline_log_bf01(totals) >= MODERATE]]


def nearest_paradox(flips: Flips) -> Flips:
    """The nearest flips, no fewer, that are significant although the flat prior's factor for fair is at least 3."""
    total = next((each for each in _small_paradoxes() if each >= flips.total), flips.total)
    first, last = just_significant(total).heads, int(evidence_rule(math.exp(-MODERATE)).cutoff(total)) - 1
    return leaning(flips, min(max(round(max(flips.estimate, 1 - flips.estimate) * total), first), last), total)


def prior_of_width(deviation: float) -> BetaPrior:
    """The whole-numbered Beta(a, a) whose standard deviation is nearest to this."""
    shape = Fraction(max(1, round((1 / (4 * deviation**2) - 1) / 2)))
    return BetaPrior(shape, shape)


def width_curve(flips: Flips, shapes: ArrayLike) -> tuple[Floats, Floats]:
    """For each Beta(a, a) rival: its standard deviation, and the log Bayes factor for fair."""
    shapes = np.asarray(shapes, dtype=float)
    rivals = beta_log_marginal(flips.heads, flips.total, shapes, shapes)
    return 0.5 / np.sqrt(2 * shapes + 1), log_likelihood(flips, 0.5, "count") - rivals
