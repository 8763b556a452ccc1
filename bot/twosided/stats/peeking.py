"""How often a rule raises a false alarm when a fair coin is checked after every flip. Exact, with no simulation.

A curve's item n is the chance of at least one alarm in the first n flips, so item 0 is 0. Curves are read-only.
"""

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from twosided.core.coins import LEVEL
from twosided.stats.frequentist import normal_cutoff
from twosided.stats.planning import DecisionRule, evidence_rule, significance_rule, size
from twosided.stats.special import Counts, Floats, binomial_log_at_least

_ROUNDING = 1e-10


def running_heads(*orders: str) -> Counts:
    """The heads so far after each flip, with a row for each order. They must be equally long."""
    letters = np.frombuffer("".join(orders).encode(), np.uint8).reshape(len(orders), -1)
    return np.cumsum(letters == ord("H"), axis=1, dtype=np.int64)


def fair_log_p_values(heads: ArrayLike, flips: ArrayLike) -> Floats:
    """The exact two-sided test of a fair coin, for many looks at once. Its tails mirror each other."""
    most = np.maximum(heads, np.subtract(flips, heads))
    return np.asarray(np.minimum(math.log(2) + binomial_log_at_least(most, flips, 0.5), 0))


def fair_p_values(heads: ArrayLike, flips: ArrayLike) -> Floats:
    return np.exp(fair_log_p_values(heads, flips))


def _read_only(curve: Floats) -> Floats:
    curve.flags.writeable = False
    return curve


def _ever(rule: DecisionRule, max_flips: int) -> Floats:
    """Follows every path at once, and takes out those that reach a cutoff."""
    cutoffs = rule.cutoff(np.arange(1, max_flips + 1)).astype(int)
    going = np.zeros(cutoffs.size + 2)  # by count of heads
    going[0] = 1
    stopped = np.zeros(cutoffs.size + 1)
    for flips, cutoff in enumerate(cutoffs.tolist(), 1):
        going[1 : flips + 1] += going[:flips]
        going[: flips + 1] /= 2
        for alarmed in (going[: flips - cutoff + 1], going[cutoff:]):
            stopped[flips] += alarmed.sum()
            alarmed[:] = 0
    return _read_only(np.cumsum(stopped))


@lru_cache(maxsize=16)
def p_value_curve(max_flips: int, level: Fraction = LEVEL) -> Floats:
    """The alarm is a significant exact two-sided test."""
    return _ever(significance_rule(level), max_flips)


@lru_cache(maxsize=16)
def single_look_curve(max_flips: int, level: Fraction = LEVEL) -> Floats:
    """The same test without peeking: item n is the chance of an alarm from one look, at flip n."""
    return _read_only(np.append(0, size(np.arange(1, max_flips + 1), level)))


@lru_cache(maxsize=16)
def bayes_factor_curve(max_flips: int, threshold: float) -> Floats:
    """The alarm is a Bayes factor against fair of over `threshold`."""
    return _ever(evidence_rule(threshold * (1 + _ROUNDING)), max_flips)


@lru_cache(maxsize=16)
def credible_curve(max_flips: int, level: Fraction = LEVEL) -> Floats:
    """The alarm is an equal-tailed credible interval, from the flat prior, that leaves out a half."""
    each_side = math.log((1 - level) / 2) - _ROUNDING
    # The posterior's mass below a half equals a fair coin's chance of one more head than this in one more flip.
    rule = DecisionRule(
        lambda count, flips, share: binomial_log_at_least(count + 1, flips + 1, share) < each_side,
        lambda _: normal_cutoff(level),
    )
    return _ever(rule, max_flips)
