"""A probability that keeps its precision at both ends."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np

LN10 = math.log(10)


def log_fraction(value: Fraction) -> float:
    """Works where the value is too small for a float."""
    return math.log(value.numerator) - math.log(value.denominator) if value else -math.inf


@dataclass(frozen=True)
class Chance:
    """The natural logs of a probability and of its complement, so that neither rounds to 0 or 1."""

    log: float
    log_not: float
    exact: Fraction | None = None

    @classmethod
    def of(cls, value: Fraction | float) -> Self:
        exact = min(max(Fraction(value), Fraction(0)), Fraction(1))
        return cls(log_fraction(exact), log_fraction(1 - exact), exact if isinstance(value, Fraction) else None)

    @classmethod
    def from_log(cls, log: float) -> Self:
        """For a chance short of 1."""
        return cls(log, math.log(-math.expm1(log)))

    @classmethod
    def from_weights(cls, log_for: float, log_against: float) -> Self:
        """From the logs of any two weights in the right ratio."""
        log_odds = float(log_for) - float(log_against)
        return cls(-float(np.logaddexp(0, -log_odds)), -float(np.logaddexp(0, log_odds)))

    @property
    def value(self) -> float:
        return math.exp(self.log) if self.exact is None else float(self.exact)

    @property
    def log10(self) -> float:
        return self.log / LN10

    @property
    def complement(self) -> "Chance":
        return Chance(self.log_not, self.log, None if self.exact is None else 1 - self.exact)

    @property
    def is_impossible(self) -> bool:
        return self.log == -math.inf

    @property
    def is_certain(self) -> bool:
        return self.log_not == -math.inf

    def compare(self, other: "Chance") -> int:
        """1 if this is the greater, -1 if the smaller, 0 if they are equal to within rounding error."""
        if self.exact is not None and other.exact is not None:
            return (self.exact > other.exact) - (self.exact < other.exact)
        mine, theirs = self.log - self.log_not, other.log - other.log_not
        return 0 if math.isclose(mine, theirs, rel_tol=1e-12, abs_tol=1e-10) else 1 if mine > theirs else -1


EVENS = Chance.of(Fraction(1, 2))
CERTAIN = Chance.of(Fraction(1))
