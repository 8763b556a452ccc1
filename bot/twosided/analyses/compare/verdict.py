"""What the two schools make of a difference, between them."""

from dataclasses import dataclass
from functools import cached_property

from twosided.analyses.rival_tests import RivalTests
from twosided.analyses.verdict import Standoff, standoff
from twosided.stats.chance import Chance
from twosided.stats.comparison import Comparison
from twosided.stats.frequentist import Interval
from twosided.stats.textbook import ENOUGH_IN_A_CELL, PlusOrMinus, two_proportion_z, wald_difference


@dataclass(frozen=True)
class Finding:
    result: Comparison
    method: str

    @cached_property
    def tests(self) -> RivalTests:
        result = self.result
        shortcut = two_proportion_z(result.first, result.second, result.tail)
        return RivalTests(result.p.chance, shortcut, self.method, result.level, ENOUGH_IN_A_CELL)

    @cached_property
    def wald(self) -> PlusOrMinus:
        return wald_difference(self.result.first, self.result.second, self.result.level)

    @property
    def interval(self) -> Interval:
        return self.result.newcombe if self.tests.is_exact else self.wald.interval

    @cached_property
    def verdict(self) -> Standoff:
        return standoff(self.tests.is_significant, self.result.log_bf_same)

    @property
    def agrees_on_the_side(self) -> bool:
        """A one-sided test rejects, and the posterior is as sure of the side, though the Bayes factor is weak."""
        is_sure = self.result.tail != "two-sided" and self.result.on_side.compare(Chance.of(self.result.level)) >= 0
        return is_sure and self.verdict is Standoff.ONLY_TEST_DOUBTS
