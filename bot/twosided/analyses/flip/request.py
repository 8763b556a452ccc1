"""The options of /coin flip."""

import secrets
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from twosided.analyses.analysis import Analysis
from twosided.analyses.options import ABOUT, BIAS
from twosided.core import limits
from twosided.core.coins import COINS, HALF, About
from twosided.core.errors import Refusal
from twosided.core.options import Option
from twosided.parsing.numbers import read_count


def new_seed() -> int:
    """Short enough to copy by hand."""
    return secrets.randbelow(10**6)


SEED = Option(read_count, "The seed of an earlier result, to repeat it", is_integer=True, fallback=new_seed)


@dataclass(frozen=True)
class FlipRequest(Analysis):
    summary = "Flip a simulated coin and analyse the result"
    examples = ("flips:50 bias:0.6",)

    seed: Annotated[int, SEED]
    flips: Annotated[int, Option(read_count, "How many flips: 20 by default", is_integer=True)] = 20
    bias: Annotated[Fraction, BIAS] = HALF
    about: Annotated[About, ABOUT] = COINS

    def __post_init__(self) -> None:
        if not 1 <= self.flips <= limits.SEQUENCE:
            raise Refusal(f"The number of flips has to be from 1 to the limit of {limits.SEQUENCE:,}. Try `flips:100`.")
        if not 0 <= self.seed <= limits.SEED:
            raise Refusal(f"A seed has to be from 0 to the limit of {limits.SEED:,}. Try `seed:42`, or leave it out.")
