"""The options of /coin predict."""

from dataclasses import dataclass
from typing import Annotated

from twosided.analyses.analysis import Analysis
from twosided.analyses.options import ABOUT, EVENT, FLIPS, PRIOR
from twosided.core.coins import COINS, UNIFORM, About, Event, Flips, Prior


@dataclass(frozen=True)
class PredictRequest(Analysis):
    summary = "Should I bet on this? Plugging in against averaging"
    examples = ("data:10/14 event:HH",)

    data: Annotated[Flips, FLIPS]
    event: Annotated[Event, EVENT]
    prior: Annotated[Prior, PRIOR] = UNIFORM
    about: Annotated[About, ABOUT] = COINS
