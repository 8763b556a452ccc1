"""Bayes' rule for a few hypotheses, in exact fractions."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise


@dataclass(frozen=True)
class Hypotheses:
    priors: tuple[Fraction, ...]
    likelihoods: tuple[Fraction, ...]

    @cached_property
    def joints(self) -> list[Fraction]:
        return [prior * likelihood for prior, likelihood in zip(self.priors, self.likelihoods, strict=True)]

    @cached_property
    def total(self) -> Fraction:
        return sum(self.joints, Fraction())

    @cached_property
    def posteriors(self) -> list[Fraction]:
        return [joint / self.total for joint in self.joints]

    def crowd(self, size: int) -> list[tuple[int, int]]:
        """For each hypothesis, how many of a crowd give the evidence and how many do not. They add up to `size`."""
        groups = [
            end - start
            for start, end in pairwise(round(size * part) for part in accumulate((Fraction(), *self.priors)))
        ]
        giving = [min(group, round(size * joint)) for group, joint in zip(groups, self.joints, strict=True)]
        return [(given, group - given) for given, group in zip(giving, groups, strict=True)]
