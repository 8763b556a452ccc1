"""Is the coin fair? Everything that each school computes."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from twosided.core.coins import HALF, LEVEL, UNIFORM, Flips, Prior, Tail
from twosided.stats import bayes, frequentist
from twosided.stats.bayes import Belief
from twosided.stats.chance import EVENS, Chance
from twosided.stats.frequentist import Interval, PValue


@dataclass(frozen=True)
class Fairness:
    """Each result is worked out when it is first asked for."""

    flips: Flips
    prior: Prior = UNIFORM
    null: Fraction = HALF
    tail: Tail = "two-sided"
    level: Fraction = LEVEL

    @cached_property
    def p(self) -> PValue:
        return frequentist.p_value(self.flips, self.null, self.tail)

    def p_for(self, tail: Tail) -> PValue:
        return self.p if tail == self.tail else frequentist.p_value(self.flips, self.null, tail)

    @cached_property
    def is_significant(self) -> bool:
        return self.p.is_significant(self.level)

    @cached_property
    def clopper_pearson(self) -> Interval:
        return frequentist.clopper_pearson(self.flips, self.level)

    @cached_property
    def wilson(self) -> Interval:
        return frequentist.wilson(self.flips, self.level)

    @cached_property
    def before(self) -> Belief:
        return Belief.from_prior(self.prior, self.null)

    @cached_property
    def after(self) -> Belief:
        return self.before.after(self.flips)

    @cached_property
    def credible(self) -> Interval:
        return self.after.credible(self.level)

    @cached_property
    def hdi(self) -> Interval | None:
        return self.after.hdi(self.level)

    @cached_property
    def _split(self) -> tuple[Chance, Chance, Chance]:
        return self.after.split_at(self.null)

    @property
    def below_null(self) -> Chance:
        return self._split[0]

    @property
    def above_null(self) -> Chance:
        return self._split[2]

    @cached_property
    def log_bf01(self) -> float | None:
        """Against the side that the test looks at."""
        return bayes.log_bf01(self.prior, self.flips, self.null, self.tail)

    @cached_property
    def log_bf01_both_sides(self) -> float | None:
        return self.log_bf01 if self.tail == "two-sided" else bayes.log_bf01(self.prior, self.flips, self.null)

    @cached_property
    def log_side_factor(self) -> float | None:
        """What the data multiply the odds by, of the side that the test looks at against everything else."""
        if not self.before.is_proper:
            return None
        before, after = (belief.on_side(self.null, self.tail) for belief in (self.before, self.after))
        log = after.log - after.log_not - (before.log - before.log_not)
        return log if math.isfinite(log) else None

    @cached_property
    def has_mass_on_null(self) -> bool:
        return float(self.null) in self.before.biases

    @cached_property
    def null_before(self) -> Chance:
        """The prior's own mass on the null, or else even odds."""
        return self.before.split_at(self.null)[1] if self.has_mass_on_null else EVENS

    @cached_property
    def null_after(self) -> Chance | None:
        if self.log_bf01_both_sides is None:
            return None
        return Chance.from_weights(self.null_before.log + self.log_bf01_both_sides, self.null_before.log_not)
