"""How a significance test and a Bayes factor stand to each other. Every analysis that has both decides it here."""

from enum import Enum, auto

from twosided.stats.strength import strength


class Standoff(Enum):
    BOTH_DOUBT = auto()
    """The test rejects the null, and the Bayes factor is against it."""
    ONLY_TEST_DOUBTS = auto()
    """The test rejects, and the Bayes factor is weak."""
    OPPOSED = auto()
    """The test rejects, and the Bayes factor is for the null."""
    ONLY_FACTOR_DOUBTS = auto()
    UNDECIDED = auto()
    """The test does not reject, and the Bayes factor is weak."""
    NEITHER_DOUBTS = auto()


def standoff(is_significant: bool, log_bf01: float) -> Standoff:
    if strength(log_bf01) == "weak":
        return Standoff.ONLY_TEST_DOUBTS if is_significant else Standoff.UNDECIDED
    if log_bf01 > 0:
        return Standoff.OPPOSED if is_significant else Standoff.NEITHER_DOUBTS
    return Standoff.BOTH_DOUBT if is_significant else Standoff.ONLY_FACTOR_DOUBTS
