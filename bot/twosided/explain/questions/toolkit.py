"""The stats package as plain numbers, for the questions' files to do arithmetic with."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import Any

from twosided.coins import Flips, Tail
from twosided.stats import frequentist, special

_remembered = lru_cache(maxsize=2048)


@_remembered
def exactly(heads: int, flips: int, bias: float = 0.5) -> float:
    return math.exp(special.binomial_log_pmf(heads, flips, bias))


@_remembered
def at_least(heads: int, flips: int, bias: float = 0.5) -> float:
    return math.exp(special.binomial_log_at_least(heads, flips, bias))


@_remembered
def p_value(heads: int, flips: int, tail: Tail = "two-sided", null: float = 0.5) -> float:
    return frequentist.p_value(Flips(heads, flips - heads), Fraction(str(null)), tail).chance.value


TOOLS: dict[str, Any] = {tool.__name__: tool for tool in (Flips, exactly, at_least, p_value)}
