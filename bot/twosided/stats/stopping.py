"""The same flips under different plans for when to stop. The p-value depends on the plan; the likelihood does not."""

import math
from fractions import Fraction
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from twosided.core.coins import HALF, Flips
from twosided.stats.chance import Chance
from twosided.stats.frequentist import p_value
from twosided.stats.special import Floats, binomial_log_pmf

Plan = Literal["flips", "heads", "tails"]
"""Stop on reaching the number of flips, of heads or of tails that was seen."""


def one_sided_p(flips: Flips, plan: Plan, tail: Literal["greater", "less"] = "greater") -> Chance:
    """The chance that a fair coin, under this plan, leans at least this far to heads (`greater`) or tails (`less`)."""
    if not (flips.total if plan == "flips" else getattr(flips, plan)):
        raise ValueError(f"a plan cannot stop at no {plan}")
    if tail == "less":
        mirrored: dict[Plan, Plan] = {"flips": "flips", "heads": "tails", "tails": "heads"}
        return one_sided_p(Flips(flips.tails, flips.heads), mirrored[plan])
    # The last tail ends the run, so at least this many heads came in the flips before it. Reaching the last head
    # this soon is the same event as at least this many heads in this many flips.
    return p_value(Flips(flips.heads, flips.tails - (plan == "tails")), HALF, "greater").chance


def log_chance_before(others: ArrayLike, awaited: int, chance: Fraction | ArrayLike = HALF) -> Floats:
    """The negative binomial: `others` of one side, which has this `chance`, before the `awaited`-th of the other."""
    total = np.add(others, awaited)
    return np.asarray(binomial_log_pmf(others, total, np.asarray(chance, float)) + math.log(awaited) - np.log(total))
