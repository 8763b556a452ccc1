"""Both schools' numbers as the flips come in, each testing a fair coin."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from twosided.core.coins import HALF, Flips, Prior
from twosided.stats.bayes import Belief, NoPosterior, beta_log_marginal
from twosided.stats.peeking import fair_log_p_values, running_heads
from twosided.stats.special import Counts, Floats, binomial_log_pmf, log_sum

MOST_CHECKPOINTS = 300


def checkpoints(total: int) -> Counts:
    """Every flip, or for a long sequence an even spread, with more near the start, where things change fastest."""
    if total <= MOST_CHECKPOINTS:
        return np.arange(1, total + 1)
    spreads = [space(1, total, MOST_CHECKPOINTS // 2) for space in (np.linspace, np.geomspace)]
    return np.unique(np.round(spreads).astype(np.int64))


@dataclass(frozen=True, eq=False)
class Trail:
    """One item for each checkpoint. The posterior's are NaN until there is a posterior."""

    flips: Counts
    heads: Counts
    log_p: Floats
    log_bf10: Floats | None
    mean: Floats
    low: Floats
    high: Floats

    @property
    def is_complete(self) -> bool:
        return bool(self.flips.size == self.flips[-1])

    def at(self, index: int) -> Flips:
        return Flips(int(self.heads[index]), int(self.flips[index] - self.heads[index]))


def follow(order: str, prior: Prior) -> Trail:
    flips = checkpoints(len(order))
    heads = running_heads(order)[0, flips - 1]
    before = Belief.from_prior(prior)
    summaries = [_summary(before, Flips(h, n - h)) for h, n in zip(heads.tolist(), flips.tolist(), strict=True)]
    log_bf10 = _log_bf10(before.without(HALF), heads, flips) if before.is_proper else None
    return Trail(flips, heads, fair_log_p_values(heads, flips), log_bf10, *np.transpose(summaries))


def _summary(before: Belief, flips: Flips) -> tuple[float, float, float]:
    try:
        after = before.after(flips)
    except NoPosterior:
        return math.nan, math.nan, math.nan
    return after.mean, *after.credible()


def _log_bf10(rival: Belief, heads: Counts, flips: Counts) -> Floats:
    if rival.shape:  # the only lump beside a curve is the null, which a rival has lost
        return beta_log_marginal(heads, flips, *rival.shape) - binomial_log_pmf(heads, flips, 0.5)
    ratios = special.xlogy(heads[:, None], 2 * rival.biases)
    ratios += special.xlogy((flips - heads)[:, None], 2 - 2 * rival.biases)
    return log_sum(ratios + rival.log_weights, axis=1)
