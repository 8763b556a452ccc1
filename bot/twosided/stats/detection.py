"""The verdicts of randomness.py for many short sequences at once, and exactly how often a fair coin draws each.

The exact rates need a verdict for every possible set of features, so verdicts are tabled here by feature instead of
worked out for each order. A test holds the two modules to the same answers.
"""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy import special

from twosided.core.coins import LEVEL
from twosided.stats.randomness import count_runs, longest_run
from twosided.stats.special import Counts, Flags, Floats

_ROUNDING = 1e-10


@cache
def _sequences(flips: int) -> Floats:
    """How many sequences start with heads, by their heads, runs and longest run. Exact up to 53 flips."""
    size = flips + 1
    splits = np.zeros((size, size, size))  # the ways to cut a total into so many parts, none over a limit
    splits[0, 0] = 1
    for part in range(1, size):
        for length in range(1, size):
            splits[length:, part, length:] += splits[:-length, part - 1, length:]
    runs = np.arange(size)
    return np.diff(splits[:, (runs + 1) // 2] * splits[::-1, runs // 2], axis=2, prepend=0)


def _either_start(flips: int) -> Floats:
    return _sequences(flips) + _sequences(flips)[::-1]


@cache
def _significant(flips: int) -> Flags:
    """By heads, runs and longest run. Two tests of two tails each share the level."""

    def is_extreme(ways: Floats) -> Flags:
        tail = np.minimum(ways.cumsum(axis=1), ways[:, ::-1].cumsum(axis=1)[:, ::-1])
        return np.asarray(4 * tail <= ways.sum(axis=1, keepdims=True) * float(1 - LEVEL) * (1 + _ROUNDING))

    ways = _either_start(flips)
    return is_extreme(ways.sum(axis=2))[:, :, None] | is_extreme(ways.sum(axis=1))[:, None, :]


def _has_memory(starting_side: Counts, runs: Counts, flips: int, threshold: float) -> Flags:
    """`starting_side` counts the flips that match the first."""
    leaves, returns = runs // 2, (runs - 1) // 2
    stays, stays_away = starting_side - returns - 1, flips - starting_side - leaves
    memory = special.betaln(stays + 1, leaves + 1) + special.betaln(returns + 1, stays_away + 1)
    log_factor = memory - special.betaln(stays + returns + 1, leaves + stays_away + 1)
    return np.asarray(log_factor > math.log(threshold) + _ROUNDING)


class Verdicts:
    """For orders of `flips` flips each. `has_memory` is a Bayes factor for memory of over `threshold`."""

    def __init__(self, orders: Sequence[str], flips: int, threshold: float) -> None:
        features = [(order.count(order[0]), count_runs(order), longest_run(order)) for order in orders]
        starting_side, runs, self.longest = np.array(features).T
        self.switches = runs - 1
        self.is_significant = _significant(flips)[starting_side, runs, self.longest]
        self.has_memory = _has_memory(starting_side, runs, flips, threshold)


def false_alarm_rates(flips: int, threshold: float) -> tuple[float, float]:
    """The chances that a fair coin's flips are significant, and that they seem to have memory."""
    chances = _sequences(flips) / 2 ** (flips - 1)
    by_runs = chances.sum(axis=2)
    heads, runs = np.nonzero(by_runs)
    memory = by_runs[heads, runs] @ _has_memory(heads, runs, flips, threshold)
    return float(chances[_significant(flips)].sum()), float(memory)
