"""The options of /coin chance."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from twosided.analyses.analysis import Analysis
from twosided.analyses.options import BIAS, EVENT
from twosided.core.coins import HALF, Event


@dataclass(frozen=True)
class ChanceRequest(Analysis):
    summary = "The chance of an event, for a coin whose bias is known"
    examples = ("event:run of 6 alike in 100",)

    event: Annotated[Event, EVENT]
    bias: Annotated[Fraction, BIAS] = HALF
