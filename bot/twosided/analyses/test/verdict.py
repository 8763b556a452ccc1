"""What the two schools make of a null, between them."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from twosided.analyses.rival_tests import RivalTests
from twosided.analyses.verdict import Standoff, standoff
from twosided.stats.bayes import centred_prior
from twosided.stats.chance import Chance
from twosided.stats.fairness import Fairness
from twosided.stats.strength import strength
from twosided.stats.textbook import ENOUGH, z_test

_FLATTERY = math.log(9)


class Special(Enum):
    """Verdicts that the standoff between the test and the Bayes factor would misdescribe."""

    NO_FACTOR = auto()
    NO_RIVAL = auto()
    """The prior has nothing but the null that could give the data."""
    BAD_RIVAL = auto()
    """The null wins by so much only because the prior's other values are far off, or spread far too wide."""
    KEPT_IN_PLAY = auto()
    """Both find evidence against the null, but it began so likely that much of it remains."""
    OUTWEIGHED = auto()
    """The Bayes factor is against the null, but it began so likely that it is still the favourite."""
    SAME_SIDE = auto()
    """A one-sided test rejects, and the posterior is as sure of the side, though the Bayes factor is weak."""


@dataclass(frozen=True)
class Finding:
    result: Fairness
    method: str = "exact"

    @cached_property
    def tests(self) -> RivalTests:
        result = self.result
        shortcut = z_test(result.flips, result.null, result.tail, corrected=self.method == "z-corrected")
        return RivalTests(result.p.chance, shortcut, self.method, result.level, ENOUGH)

    @cached_property
    def log_bf01_centred(self) -> float:
        """Against a rival that is wide, but centred on the null."""
        return replace(self.result, prior=centred_prior(self.result.null)).log_bf01 or 0.0

    @property
    def on_side(self) -> Chance:
        return self.result.above_null if self.result.tail == "greater" else self.result.below_null

    @property
    def is_sure_of_the_side(self) -> bool:
        return self.result.tail != "two-sided" and self.on_side.compare(Chance.of(self.result.level)) >= 0

    @cached_property
    def verdict(self) -> Standoff | Special:
        result, is_significant = self.result, self.tests.is_significant
        if (log_bf01 := result.log_bf01) is None or result.null_after is None:
            return Special.NO_FACTOR
        if log_bf01 == math.inf and is_significant:
            return Special.NO_RIVAL
        is_for_null = log_bf01 > 0 and strength(log_bf01) != "weak"
        # A bag's coins are the problem's own, so they are a bad rival only if the null fits badly too.
        if is_for_null and (result.before.shape or is_significant) and log_bf01 - self.log_bf01_centred > _FLATTERY:
            return Special.BAD_RIVAL
        match found := standoff(is_significant, log_bf01):
            case Standoff.BOTH_DOUBT if result.has_mass_on_null and result.null_after.value > 0.25:
                return Special.KEPT_IN_PLAY
            case Standoff.ONLY_FACTOR_DOUBTS if result.has_mass_on_null and result.null_after.value > 0.5:
                return Special.OUTWEIGHED
            case Standoff.ONLY_TEST_DOUBTS if self.is_sure_of_the_side:
                return Special.SAME_SIDE
        return found

    @property
    def has_a_fit_factor(self) -> bool:
        return self.verdict not in (Special.NO_FACTOR, Special.BAD_RIVAL)

    @property
    def posterior_doubts(self) -> bool:
        """What stands in for a Bayes factor where there is no fit one."""
        low, high = self.result.credible
        return not low <= self.result.null <= high if self.result.tail == "two-sided" else self.is_sure_of_the_side
