"""The /coin commands."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from twosided.coins import HALF, LEVEL, UNIFORM, Event, Flips, Prior, Tail
from twosided.reading.events import read_event
from twosided.reading.flips import read_flips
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


@dataclass(frozen=True)
class RandomRequest(Request):
    name = "coin random"
    explainer = "randomness"

    data: Annotated[Flips, read_flips]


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
