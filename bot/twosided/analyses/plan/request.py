"""The options of /coin plan."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from twosided.analyses.analysis import Analysis
from twosided.core import limits
from twosided.core.coins import HALF, fraction_text
from twosided.core.errors import Refusal
from twosided.core.options import Option
from twosided.parsing.numbers import read_chance, read_level


@dataclass(frozen=True)
class PlanRequest(Analysis):
    summary = "How many flips does it take to detect a bias?"
    examples = ("bias:0.6",)

    bias: Annotated[Fraction, Option(read_chance, "The chance of heads to detect: 0.6, 55%", is_positional=True)]
    power: Annotated[Fraction, Option(read_level, "How sure you want to be of detecting it: 80% (default)")] = Fraction(
        4, 5
    )

    def __post_init__(self) -> None:
        if self.bias == HALF:
            raise Refusal(
                "A bias of 0.5 is a fair coin, so there is nothing to detect. Give the chance of heads that you "
                "would not want to miss, such as `bias:0.6`."
            )
        if abs(self.bias - HALF) < limits.PLANNED_GAP:
            gap, nearest = fraction_text(limits.PLANNED_GAP), fraction_text(HALF + limits.PLANNED_GAP)
            raise Refusal(f"The limit is a bias at least {gap} from a half. Try `bias:{nearest}`.")
        if not limits.POWER[0] <= self.power <= limits.POWER[1]:
            low, high = (fraction_text(100 * limit) for limit in limits.POWER)
            raise Refusal(f"The limits on power are {low}% and {high}%. Try `power:80%`.")
