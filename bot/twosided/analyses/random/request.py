"""The options of /coin random."""

from dataclasses import dataclass, replace
from typing import Annotated

from twosided.analyses.analysis import Analysis
from twosided.analyses.options import ABOUT, FLIPS_OR_FILE
from twosided.analyses.test.request import TestRequest
from twosided.core.coins import COINS, About, Flips
from twosided.core.errors import Refusal
from twosided.core.links import Link


@dataclass(frozen=True)
class RandomRequest(Analysis):
    summary = "Were these flips made up? Runs and streaks"
    examples = ("data:HTHTHTHTHTHTHTHT",)
    needs_order = True

    data: Annotated[Flips, replace(FLIPS_OR_FILE, help="Your flips in order: HHTHT…", suggestions={})]
    about: Annotated[About, ABOUT] = COINS

    def __post_init__(self) -> None:
        if not self.data.order:
            raise Refusal(
                "This looks at the order of the flips, and counts don't give it. Type them one by one, like "
                "`HHTHTTTHTH`, or attach a file. To test the counts, use `/coin test`.",
                [Link("Test the counts", TestRequest(self.data, about=self.about))],
            )
