"""The options of /coin compare."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated

from twosided.analyses.analysis import Analysis
from twosided.analyses.options import ABOUT, FLIPS_OR_FILE, LEVEL_OPTION, PRIOR, method_option, tail_option
from twosided.core.coins import COINS, HALF, LEVEL, UNIFORM, About, BetaPrior, Flips, Tail
from twosided.core.errors import Refusal

_METHODS = {"z": "the two-proportion z-test", "chi-square": "Pearson's test of a 2 × 2 table"}
_PRIOR = replace(
    PRIOR,
    help="What you believed of each beforehand: uniform (default), jeffreys, beta:2,2",
    suggestions={text: label for text, label in PRIOR.suggestions.items() if text.startswith(("uni", "jef", "beta"))},
)


@dataclass(frozen=True)
class CompareRequest(Analysis):
    summary = "Do two coins, or two groups, differ?"
    examples = ("first:12/20 second:5/20",)
    edited_first = ("first", "second", "tail", "method")

    first: Annotated[Flips, replace(FLIPS_OR_FILE, help="The first group's data: 12/20")]
    second: Annotated[Flips, replace(FLIPS_OR_FILE, help="The second group's data: 7/20")]
    tail: Annotated[Tail, tail_option("the first is higher", "the first is lower")] = "two-sided"
    level: Annotated[Fraction, LEVEL_OPTION] = LEVEL
    prior: Annotated[BetaPrior, _PRIOR] = UNIFORM
    method: Annotated[str | None, method_option(_METHODS, "z")] = None
    about: Annotated[About, ABOUT] = COINS

    def __post_init__(self) -> None:
        if not isinstance(self.prior, BetaPrior) or min(self.prior.a, self.prior.b) < HALF:
            raise Refusal("A comparison takes a Beta prior with both numbers at least 0.5: `jeffreys` or `beta:2,5`.")
        if self.method == "chi-square" and self.tail != "two-sided":
            raise Refusal("A chi-square test looks both ways. For one direction, use `method:z`.")
