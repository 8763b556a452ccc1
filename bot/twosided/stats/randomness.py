"""Does the order of some flips look random? The null is independent flips with one bias, whatever that bias is.

Given the count of heads, the null makes every order equally likely, so both tests are free of the bias.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from scipy import special

from twosided.core.coins import LEVEL, Flips, RunEvent
from twosided.stats.chance import CERTAIN, Chance
from twosided.stats.comparison import log_bf_same
from twosided.stats.counting import all_sequences, sequences_fitting
from twosided.stats.special import Counts, Floats, log_sum

_MOST_COUNTED = 500
"""Up to this many flips, the orders with a long run are counted in whole numbers."""
_MOST_LONG_RUNS = 5
"""With more long runs expected than this, inclusion and exclusion cancels too many digits."""
_TERMS = 32


def _doubled(chance: Chance) -> Chance:
    log = chance.log + math.log(2)
    return CERTAIN if log > -1e-9 else Chance.from_log(log)


@dataclass(frozen=True)
class OrderTest:
    """Where one feature of the order stands among all the orders of the same flips."""

    seen: int
    at_most: Chance
    at_least: Chance
    is_exact: bool = True
    """If not, the smaller tail is an upper bound. That happens only far out, for a long sequence's longest run."""

    @property
    def is_high(self) -> bool:
        return self.at_least.log < self.at_most.log

    @property
    def p(self) -> Chance:
        """Two-sided: twice the smaller tail."""
        return _doubled(self.at_least if self.is_high else self.at_most)

    @property
    def p_of_two(self) -> Chance:
        """Doubled again, as one of two tests (Bonferroni's correction)."""
        return _doubled(self.p)


class _Orders:
    """The orders of some heads and tails, grouped by how many runs of each they have."""

    def __init__(self, heads: int, tails: int) -> None:
        self._log_factorial = special.gammaln(np.arange(1, heads + tails + 2))
        # 2, 3, 3, 4, 5, 5, ... runs. An odd number can have its extra run on either side.
        fewer = np.arange(1, min(heads, tails) + 1)[:, None]
        of_heads, of_tails = np.add(fewer, [0, 1, 0]).ravel(), np.add(fewer, [0, 0, 1]).ravel()
        possible = (of_heads <= heads) & (of_tails <= tails)
        self.sides = ((heads, of_heads[possible]), (tails, of_tails[possible]))
        self.runs = (of_heads + of_tails)[possible]
        ways = sum(self._log_choose(total - 1, runs - 1) for total, runs in self.sides)
        ways = ways + math.log(2) * (self.runs % 2 == 0)
        self.log_chances: Floats = ways - log_sum(ways)

    def _log_choose(self, total: Counts | int, chosen: Counts | int) -> Floats:
        top, bottom, rest = (self._log_factorial.take(n, mode="clip") for n in (total, chosen, total - chosen))
        return np.where(total >= chosen, top - bottom - rest, -np.inf)

    def _log_long_sets(self, total: int, runs: Counts, length: int, size: Counts | int) -> Floats:
        """The expected number of sets of `size` runs that are all at least this long."""
        fitting = self._log_choose(total - 1 - size * (length - 1), runs - 1) - self._log_choose(total - 1, runs - 1)
        return self._log_choose(runs, size) + fitting

    def long_run(self, length: int) -> tuple[Chance, bool]:
        """The chance of a run at least this long, and whether its complement is exact rather than an upper bound."""
        some, none, bounded = [], [], np.zeros(self.runs.size, dtype=bool)
        with np.errstate(divide="ignore"):
            for total, runs in self.sides:
                expected = self._log_long_sets(total, runs, length, 1)
                # Run lengths are negatively associated, so treating them as independent overstates "none is long".
                none.append(runs * np.log1p(-np.minimum(np.exp(expected) / runs, 1)))
                none[-1][runs * (length - 1) < total] = -np.inf
                some.append(np.where(expected < -30, expected, np.log(-np.expm1(none[-1]))))
            weights = (self.log_chances + np.logaddexp(*some), self.log_chances + none[0] + none[1])
            matters = np.flatnonzero(np.logical_or(*(weight > weight.max() - 30 for weight in weights)))
            sizes = np.arange(1, _TERMS + 1)[:, None]
            for side, (total, runs) in enumerate(self.sides):
                terms = self._log_long_sets(total, runs[matters], length, sizes)
                is_few = terms[0] <= math.log(_MOST_LONG_RUNS)
                bounded[matters[~is_few]] = True
                usable = is_few & (terms[0] > -30) & np.isfinite(none[side][matters])
                chance = np.minimum((np.exp(terms[:, usable]) * (-1.0) ** (sizes + 1)).sum(axis=0), 1)
                some[side][matters[usable]], none[side][matters[usable]] = np.log(chance), np.log1p(-chance)
        without = self.log_chances + none[0] + none[1]
        log_with, log_without = log_sum(self.log_chances + np.logaddexp(some[0], none[0] + some[1])), log_sum(without)
        is_exact = bool(log_sum(without[bounded]) <= log_without - 10)
        return Chance.from_weights(float(log_with), float(log_without)), is_exact


def count_runs(order: str) -> int:
    return order.count("HT") + order.count("TH") + 1


def longest_run(order: str) -> int:
    return max(map(len, order.replace("HT", "H T").replace("TH", "T H").split()))


def expected_runs(flips: Flips) -> float:
    return 1 + 2 * flips.heads * flips.tails / flips.total


def runs_distribution(flips: Flips) -> Floats:
    """The chance of 0, 1, 2, ... runs, among all the orders of these flips."""
    if not flips.heads or not flips.tails:
        return np.array([0.0, 1.0])
    orders = _Orders(flips.heads, flips.tails)
    return np.asarray(np.bincount(orders.runs, np.exp(orders.log_chances)), dtype=float)


def runs_test(flips: Flips) -> OrderTest:
    """Wald and Wolfowitz's test, exactly. Many runs mean that the flips switch sides too readily."""
    seen = count_runs(flips.order)
    if seen == 1:
        return OrderTest(1, CERTAIN, CERTAIN)
    orders = _Orders(flips.heads, flips.tails)
    parts = np.split(orders.log_chances, np.searchsorted(orders.runs, [seen, seen + 1]))
    fewer, same, more = (float(log_sum(part)) for part in parts)
    at_most = Chance.from_weights(np.logaddexp(fewer, same), more)
    return OrderTest(seen, at_most, Chance.from_weights(np.logaddexp(more, same), fewer))


def longest_run_test(flips: Flips) -> OrderTest:
    """The longest run of either side."""
    seen = longest_run(flips.order)
    if seen == flips.total:
        return OrderTest(seen, CERTAIN, CERTAIN)
    if flips.total <= _MOST_COUNTED:
        total = all_sequences(flips.total)[flips.heads]
        ways = (sequences_fitting(RunEvent(length, flips.total, "alike"))[flips.heads] for length in (seen, seen + 1))
        at_least, longer = (Chance.of(Fraction(count, total)) for count in ways)
        return OrderTest(seen, longer.complement, at_least)
    orders = _Orders(flips.heads, flips.tails)
    (at_least, _), (longer, is_exact) = orders.long_run(seen), orders.long_run(seen + 1)
    return OrderTest(seen, longer.complement, at_least, is_exact)


def transitions(order: str) -> tuple[Flips, Flips]:
    """The flips that follow a head, and those that follow a tail."""
    to_tails, to_heads = order.count("HT"), order.count("TH")
    return Flips(order[:-1].count("H") - to_tails, to_tails), Flips(to_heads, order[:-1].count("T") - to_heads)


def log_bf_memory(order: str) -> float:
    """For one bias after a head and another after a tail, against one bias throughout. Flat priors on each.

    The first flip only sets the scene: neither side is scored on it.
    """
    return -log_bf_same(*transitions(order))


@dataclass(frozen=True)
class Randomness:
    """Each result is worked out when it is first asked for. The flips must have an order."""

    flips: Flips

    @cached_property
    def runs(self) -> OrderTest:
        return runs_test(self.flips)

    @cached_property
    def longest(self) -> OrderTest:
        return longest_run_test(self.flips)

    @property
    def stronger(self) -> OrderTest:
        """The test with the smaller p-value."""
        return self.longest if self.longest.p.compare(self.runs.p) < 0 else self.runs

    @property
    def p(self) -> Chance:
        """The two tests as one."""
        return self.stronger.p_of_two

    @property
    def is_significant(self) -> bool:
        return is_significant(self.p)

    @cached_property
    def log_bf_memory(self) -> float:
        return log_bf_memory(self.flips.order)


def is_significant(p: Chance) -> bool:
    return p.compare(Chance.of(1 - LEVEL)) <= 0
