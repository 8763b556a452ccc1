"""The options of /coin test."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from twosided.analyses.analysis import Analysis
from twosided.analyses.options import ABOUT, FLIPS_OR_FILE, LEVEL_OPTION, PRIOR, method_option, tail_option
from twosided.core.coins import COINS, HALF, LEVEL, UNIFORM, About, Flips, Prior, Tail
from twosided.core.options import Option
from twosided.parsing.options import read_null

_METHODS = {"z": "the one-proportion z-test", "z-corrected": "with a continuity correction"}


@dataclass(frozen=True)
class TestRequest(Analysis):
    summary = "Is this coin fair, or this claim true? Both answers, side by side"
    examples = ("data:12/20", "data:141/190 null:80% tail:less about:arrivals on time of flights")
    edited_first = ("data", "null", "tail", "method")

    data: Annotated[Flips, FLIPS_OR_FILE]
    prior: Annotated[Prior, PRIOR] = UNIFORM
    null: Annotated[Fraction, Option(read_null, "The claimed chance or rate, to test: 0.5 (default), 1/6, 70%")] = HALF
    tail: Annotated[Tail, tail_option("above the null", "below the null")] = "two-sided"
    level: Annotated[Fraction, LEVEL_OPTION] = LEVEL
    method: Annotated[str | None, method_option(_METHODS, "z")] = None
    about: Annotated[About, ABOUT] = COINS
