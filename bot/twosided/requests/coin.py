"""The /coin commands."""

import secrets
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from twosided import limits
from twosided.answer import Link
from twosided.coins import HALF, LEVEL, UNIFORM, Event, Flips, Prior, Tail, fraction_text
from twosided.errors import Refusal
from twosided.reading.events import read_event
from twosided.reading.flips import EXAMPLES, read_flips
from twosided.reading.numbers import read_chance, read_count, read_level
from twosided.reading.options import read_confidence, read_null, read_tail
from twosided.reading.priors import read_prior
from twosided.requests.base import Request


@dataclass(frozen=True)
class FairnessRequest(Request):
    name = "coin test"
    explainer = "fairness"

    data: Annotated[Flips, read_flips]
    prior: Annotated[Prior, read_prior] = UNIFORM
    null: Annotated[Fraction, read_null] = HALF
    tail: Annotated[Tail, read_tail] = "two-sided"
    level: Annotated[Fraction, read_confidence] = LEVEL


@dataclass(frozen=True)
class PredictRequest(Request):
    name = "coin predict"
    explainer = "prediction"

    data: Annotated[Flips, read_flips]
    event: Annotated[Event, read_event]
    prior: Annotated[Prior, read_prior] = UNIFORM


@dataclass(frozen=True)
class ChanceRequest(Request):
    name = "coin chance"
    explainer = "chance"

    event: Annotated[Event, read_event]
    bias: Annotated[Fraction, read_chance] = HALF


@dataclass(frozen=True)
class UpdateRequest(Request):
    name = "coin update"
    explainer = "updating"

    data: Annotated[Flips, read_flips]
    prior: Annotated[Prior, read_prior] = UNIFORM


@dataclass(frozen=True)
class FlipRequest(Request):
    name = "coin flip"
    explainer = "simulation"

    seed: Annotated[int, read_count]
    flips: Annotated[int, read_count] = 20
    bias: Annotated[Fraction, read_chance] = HALF

    def __post_init__(self) -> None:
        if not 1 <= self.flips <= limits.SEQUENCE:
            raise Refusal(f"The number of flips has to be from 1 to the limit of {limits.SEQUENCE:,}. Try `flips:100`.")
        if not 0 <= self.seed <= limits.SEED:
            raise Refusal(f"A seed has to be from 0 to the limit of {limits.SEED:,}. Try `seed:42`, or leave it out.")


@dataclass(frozen=True)
class RandomRequest(Request):
    name = "coin random"
    explainer = "randomness"

    data: Annotated[Flips, read_flips]

    def __post_init__(self) -> None:
        if not self.data.order:
            raise Refusal(
                "This looks at the order of the flips, and counts don't give it. Type them one by one, like "
                "`HHTHTTTHTH`, or attach a file. To test the counts, use `/coin test`.",
                [Link("Test the counts", FairnessRequest(self.data))],
            )


@dataclass(frozen=True)
class CompareRequest(Request):
    name = "coin compare"
    explainer = "comparison"

    first: Annotated[Flips, read_flips]
    second: Annotated[Flips, read_flips]


@dataclass(frozen=True)
class PlanRequest(Request):
    name = "coin plan"
    explainer = "planning"

    bias: Annotated[Fraction, read_chance]
    power: Annotated[Fraction, read_level] = Fraction(4, 5)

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


def new_seed() -> int:
    """Short enough to copy by hand."""
    return secrets.randbelow(10**6)


def typed_flips(data: str | None, *, has_file: bool) -> str:
    """For a command that takes flips either typed or in a file, when they are not in a file alone."""
    if data is None:
        raise Refusal(f"Give your flips as `data`, or attach a `file`. {EXAMPLES}")
    if has_file:
        raise Refusal("You gave both `data` and a `file`, and I can't tell which you mean. Give just one.")
    return data
