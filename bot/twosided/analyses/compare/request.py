"""The options of /coin compare."""

from dataclasses import dataclass, replace
from typing import Annotated

from twosided.analyses.analysis import Analysis
from twosided.analyses.options import FLIPS
from twosided.core.coins import Flips


@dataclass(frozen=True)
class CompareRequest(Analysis):
    summary = "Do two coins differ?"
    examples = ("first:12/20 second:5/20",)

    first: Annotated[Flips, replace(FLIPS, help="The first coin's flips: 12/20")]
    second: Annotated[Flips, replace(FLIPS, help="The second coin's flips: 7/20")]
