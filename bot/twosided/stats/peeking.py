"""How often a rule raises a false alarm when a fair coin is checked after every flip. Exact, with no simulation.

A curve's item n is the chance of at least one alarm in the first n flips, so item 0 is 0. Curves are read-only.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy import special

from twosided.coins import LEVEL
from twosided.stats.special import Floats, binomial_log_pmf

Counts = NDArray[np.int64]

_ROUNDING = 1e-10


def fair_p_values(heads: Counts, flips: Counts) -> Floats:
    """The exact two-sided p-value for a fair coin, for many looks at once."""
    return np.asarray(np.minimum(1, 2 * _at_least(np.maximum(heads, flips - heads), flips)))


def log_bf10s(heads: Counts, flips: Counts) -> Floats:
    """The log Bayes factor against fair with the flat prior, under which every count of heads is equally likely."""
    return np.asarray(-np.log1p(flips) - binomial_log_pmf(heads, flips, 0.5))


def _at_least(heads: Counts, flips: Counts) -> Floats:
    return np.asarray(special.betainc(heads, flips - heads + 1, 0.5))


def _cutoffs(max_flips: int, is_lopsided: Callable[[Counts, Counts], NDArray[np.bool_]]) -> Counts:
    """For 1, 2, … flips, the least count of the commoner side that is lopsided; one past the flips if none is."""
    flips = np.arange(1, max_flips + 1)
    low, high = (flips + 1) // 2, flips + 1
    while (searching := low < high).any():
        middle = (low + high) // 2
        found = is_lopsided(np.minimum(middle, flips), flips)
        low, high = np.where(searching & ~found, middle + 1, low), np.where(searching & found, middle, high)
    return low


@lru_cache(maxsize=16)
def significant_from(max_flips: int, level: Fraction = LEVEL) -> Counts:
    """For 1, 2, … flips, how many of one side make the two-sided test reject; one past the flips if it cannot."""
    alpha = float(1 - level) * (1 + _ROUNDING)
    cutoffs = _cutoffs(max_flips, lambda heads, flips: fair_p_values(heads, flips) <= alpha)
    cutoffs.flags.writeable = False
    return cutoffs


def _read_only(curve: Floats) -> Floats:
    curve.flags.writeable = False
    return curve


def _ever(cutoffs: Counts, *, balanced: bool = False) -> Floats:
    """Follows every path at once, and takes out those that reach a cutoff, or with `balanced` those short of it."""
    going = np.zeros(cutoffs.size + 2)  # by count of heads
    going[0] = 1
    stopped = np.zeros(cutoffs.size + 1)
    for flips, cutoff in enumerate(cutoffs.tolist(), 1):
        going[1 : flips + 1] += going[:flips]
        going[: flips + 1] /= 2
        near = flips - cutoff + 1
        for alarmed in [going[near:cutoff]] if balanced else [going[:near], going[cutoff:]]:
            stopped[flips] += alarmed.sum()
            alarmed[:] = 0
    return _read_only(np.cumsum(stopped))


@lru_cache(maxsize=16)
def p_value_curve(max_flips: int, level: Fraction = LEVEL) -> Floats:
    """The alarm is a significant exact two-sided test."""
    return _ever(significant_from(max_flips, level))


@lru_cache(maxsize=16)
def single_look_curve(max_flips: int, level: Fraction = LEVEL) -> Floats:
    """The same test without peeking: item n is the chance of an alarm from one look, at flip n."""
    flips, cutoffs = np.arange(1, max_flips + 1), significant_from(max_flips, level)
    return _read_only(np.append(0, np.where(cutoffs > flips, 0, fair_p_values(np.minimum(cutoffs, flips), flips))))


@lru_cache(maxsize=16)
def bayes_factor_curve(max_flips: int, threshold: float, *, for_fair: bool = False) -> Floats:
    """The alarm is a Bayes factor against fair of over `threshold`. With `for_fair`, one that large in its favour."""
    bar = -math.log(threshold) - _ROUNDING if for_fair else math.log(threshold) + _ROUNDING
    return _ever(_cutoffs(max_flips, lambda heads, flips: log_bf10s(heads, flips) > bar), balanced=for_fair)


@lru_cache(maxsize=16)
def credible_curve(max_flips: int, level: Fraction = LEVEL) -> Floats:
    """The alarm is an equal-tailed credible interval, from the flat prior, that leaves out a half."""
    each_side = float(1 - level) / 2 * (1 - _ROUNDING)
    return _ever(_cutoffs(max_flips, lambda heads, flips: _at_least(heads + 1, flips + 1) < each_side))
