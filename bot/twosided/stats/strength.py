"""How strong a Bayes factor is: Jeffreys' scale, in Lee and Wagenmakers' steps."""

import math
from bisect import bisect_right

LOG_STEPS = [math.log(factor) for factor in (3, 10, 30, 100)]
_NAMES = ("weak", "moderate", "strong", "very strong", "overwhelming")


def strength(log_factor: float) -> str:
    """Whichever way it points."""
    return _NAMES[bisect_right(LOG_STEPS, abs(log_factor) + 1e-12)]
