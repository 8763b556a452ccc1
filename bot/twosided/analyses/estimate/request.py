"""The options of /coin estimate."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from twosided.analyses.analysis import Analysis
from twosided.analyses.options import ABOUT, FLIPS_OR_FILE, PRIOR, method_option
from twosided.core.coins import COINS, LEVEL, UNIFORM, About, Flips, Prior, Span
from twosided.core.options import Option
from twosided.parsing.lists import read_span
from twosided.parsing.options import read_confidence

_METHODS = {"wald": "estimate ± margin, as in most courses", "wilson": "the score interval", "plus-four": "add 2 and 2"}
_BETWEEN = Option(read_span, "A range whose probability you want: 0.4 to 0.6, above 50%")


@dataclass(frozen=True)
class EstimateRequest(Analysis):
    summary = "What is the true rate? A confidence interval and a credible interval"
    examples = ("data:55% of 1509 about:supporters of voters",)
    edited_first = ("data", "level", "method", "prior")

    data: Annotated[Flips, FLIPS_OR_FILE]
    level: Annotated[Fraction, Option(read_confidence, "The intervals' level: 95% (default)")] = LEVEL
    prior: Annotated[Prior, PRIOR] = UNIFORM
    between: Annotated[Span | None, _BETWEEN] = None
    method: Annotated[str | None, method_option(_METHODS, "wald")] = None
    about: Annotated[About, ABOUT] = COINS
