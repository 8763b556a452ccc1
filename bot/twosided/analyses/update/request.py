"""The options of /coin update."""

from dataclasses import dataclass
from typing import Annotated

from twosided.analyses.analysis import Analysis
from twosided.analyses.options import ABOUT, FLIPS_OR_FILE, PRIOR
from twosided.core.coins import COINS, UNIFORM, About, Flips, Prior


@dataclass(frozen=True)
class UpdateRequest(Analysis):
    summary = "Watch the posterior, the p-value and the Bayes factor change flip by flip"
    examples = ("data:THHTHHHTTTHH",)
    needs_order = True

    data: Annotated[Flips, FLIPS_OR_FILE]
    prior: Annotated[Prior, PRIOR] = UNIFORM
    about: Annotated[About, ABOUT] = COINS
