"""The options of /coin chance."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from twosided.analyses.analysis import Analysis
from twosided.analyses.options import ABOUT, BIAS, EVENT, method_option
from twosided.core.coins import COINS, HALF, About, CountEvent, Event
from twosided.core.errors import Refusal

_METHODS = {"z": "the normal approximation", "z-corrected": "with a continuity correction"}


@dataclass(frozen=True)
class ChanceRequest(Analysis):
    summary = "How likely is this, when the chance of each success is known?"
    examples = ("event:run of 6 alike in 100",)

    event: Annotated[Event, EVENT]
    bias: Annotated[Fraction, BIAS] = HALF
    method: Annotated[str | None, method_option(_METHODS, None)] = None
    about: Annotated[About, ABOUT] = COINS

    def __post_init__(self) -> None:
        if self.method in _METHODS and not (isinstance(self.event, CountEvent) and 0 < self.bias < 1):
            raise Refusal(
                "The normal approximation is for a count, such as `at least 7 in 10`, with a `bias` between 0 and 1. "
                "Leave out `method` for the exact answer."
            )
