"""The options of /coin plan."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from twosided.analyses.analysis import Analysis
from twosided.analyses.options import ABOUT, LEVEL_OPTION
from twosided.core import limits
from twosided.core.coins import COINS, HALF, LEVEL, About, fraction_text
from twosided.core.errors import Refusal
from twosided.core.options import Option
from twosided.parsing.numbers import read_chance, read_level
from twosided.parsing.options import read_null

_POWER = Fraction(4, 5)
_BIAS = Option(read_chance, "The chance or rate to detect: 0.6. With a margin, your guess at it", is_positional=True)


@dataclass(frozen=True)
class PlanRequest(Analysis):
    summary = "How large a sample do I need, to detect a bias or for a margin of error?"
    examples = ("bias:0.6", "margin:3%")

    bias: Annotated[Fraction | None, _BIAS] = None
    power: Annotated[Fraction, Option(read_level, "How sure you want to be of detecting it: 80% (default)")] = _POWER
    margin: Annotated[Fraction | None, Option(read_chance, "The margin of error that you want: 3%")] = None
    level: Annotated[Fraction, LEVEL_OPTION] = LEVEL
    null: Annotated[Fraction, Option(read_null, "The claim to tell it from: 0.5 (default), 1/6, 70%")] = HALF
    about: Annotated[About, ABOUT] = COINS

    def __post_init__(self) -> None:
        if self.margin is not None:
            self._check_margin(self.margin)
        elif self.bias is None:
            raise Refusal("Give a `bias` to detect, such as `0.6`, or a `margin` of error, such as `3%`.")
        elif self.bias == self.null:
            raise Refusal(
                "That is the null itself, so there is nothing to detect. Give the value that you would not want to "
                "miss, such as `bias:0.6`."
            )
        elif abs(self.bias - self.null) < limits.PLANNED_GAP:
            raise Refusal(f"The limit is a `bias` at least {fraction_text(limits.PLANNED_GAP)} from the null.")
        elif not limits.POWER[0] <= self.power <= limits.POWER[1]:
            low, high = (fraction_text(100 * limit) for limit in limits.POWER)
            raise Refusal(f"The limits on power are {low}% and {high}%. Try `power:80%`.")
        elif self.level < Fraction(4, 5) or self.power < 2 * (1 - self.level):
            raise Refusal("To detect something, `level` is at least 80%, and `power` at least twice what it leaves.")

    def _check_margin(self, margin: Fraction) -> None:
        if (self.power, self.null) != (_POWER, HALF):
            raise Refusal("A `margin` plans an estimate, which has no `power` or `null`. A guess goes in `bias`.")
        if not limits.MARGIN[0] <= margin <= limits.MARGIN[1]:
            low, high = (fraction_text(100 * limit) for limit in limits.MARGIN)
            raise Refusal(f"The limits on a margin are {low}% and {high}%. Try `margin:3%`.")
        if self.bias in (0, 1):
            raise Refusal("A guess of 0 or 1 leaves nothing to estimate. Leave `bias` out to be safe for any rate.")
