"""The even-money bet that the next two flips are both heads: where plugging in and the flat prior part."""

import math
from fractions import Fraction

from twosided.core.coins import Flips, SequenceEvent
from twosided.stats.chance import Chance
from twosided.stats.prediction import Prediction

TWO_HEADS = SequenceEvent("HH")
BREAK_EVEN = math.sqrt(0.5)
"""The bias at which the bet is fair."""


def unbiased(flips: Flips) -> Chance | None:
    """The one unbiased estimate of the bias squared: the share of pairs of flips that are both heads."""
    return Chance.of(Fraction(math.comb(flips.heads, 2), math.comb(flips.total, 2))) if flips.total > 1 else None


def split_with(tails: int) -> Flips | None:
    """The flips with this many tails at which the two bet opposite ways, if there are any.

    Plugging in bets for from (1 + √2) × tails heads, and the flat prior joins it less than one head later.
    """
    flips = Flips(tails + math.isqrt(2 * tails**2) + 1, tails)
    return flips if Prediction(flips, TWO_HEADS).opposite_bets else None


def nearest_split(flips: Flips) -> Flips:
    """The split that is nearest in number of flips."""
    tails = round(flips.total * (1 - BREAK_EVEN))
    splits = filter(None, map(split_with, range(max(0, tails - 2), tails + 3)))
    return min(splits, key=lambda split: abs(split.total - flips.total))
