"""The options of /coin test."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from twosided.analyses.analysis import Analysis
from twosided.analyses.options import FLIPS_OR_FILE, PRIOR
from twosided.core.coins import HALF, LEVEL, UNIFORM, Flips, Prior, Tail
from twosided.core.options import Option
from twosided.parsing.options import read_confidence, read_null, read_tail

_TAILS = {"two-sided": "two-sided (default)", "greater": "greater: more heads", "less": "less: fewer heads"}


@dataclass(frozen=True)
class TestRequest(Analysis):
    summary = "Is this coin fair? The frequentist and the Bayesian answer, side by side"
    examples = ("data:12/20", "data:kerrich prior:grid:11")

    data: Annotated[Flips, FLIPS_OR_FILE]
    prior: Annotated[Prior, PRIOR] = UNIFORM
    null: Annotated[Fraction, Option(read_null, "The chance of heads to test: 0.5 (default), 1/6, 70%")] = HALF
    tail: Annotated[Tail, Option(read_tail, "Which direction of bias to look for", choices=_TAILS)] = "two-sided"
    level: Annotated[Fraction, Option(read_confidence, "The intervals' level: 95% (default)")] = LEVEL
