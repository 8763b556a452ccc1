"""What the two schools make of a null, between them."""

import math
from dataclasses import replace
from enum import Enum, auto

from twosided.analyses.verdict import Standoff, standoff
from twosided.core.coins import UNIFORM
from twosided.stats.fairness import Fairness


class PriorsDoing(Enum):
    """Verdicts that the choice of prior explains better than the standoff does."""

    NO_FACTOR = auto()
    NO_RIVAL = auto()
    """The prior has nothing but the null that could give the data."""
    BAD_RIVAL = auto()
    """The null wins only because the prior's other values are even further off."""
    KEPT_IN_PLAY = auto()
    """Both find evidence against the null, but it began so likely that much of it remains."""
    OUTWEIGHED = auto()
    """The Bayes factor is against the null, but it began so likely that it is still the favourite."""


Verdict = Standoff | PriorsDoing


def verdict_of(result: Fairness) -> Verdict:
    if result.log_bf01 is None or result.null_after is None:
        return PriorsDoing.NO_FACTOR
    match found := standoff(result.is_significant, result.log_bf01):
        case Standoff.OPPOSED if result.log_bf01 == math.inf:
            return PriorsDoing.NO_RIVAL
        case Standoff.OPPOSED if standoff(True, replace(result, prior=UNIFORM).log_bf01 or 0) is Standoff.BOTH_DOUBT:
            return PriorsDoing.BAD_RIVAL
        case Standoff.BOTH_DOUBT if result.null_after.value > 0.25:
            return PriorsDoing.KEPT_IN_PLAY
        case Standoff.ONLY_FACTOR_DOUBTS if result.null_after.value > 0.5:
            return PriorsDoing.OUTWEIGHED
    return found
