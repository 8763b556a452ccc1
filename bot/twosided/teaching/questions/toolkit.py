"""The stats package as plain numbers, for the questions' files to do arithmetic with."""

import math
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any

from twosided.core.coins import UNIFORM, BetaPrior, CountEvent, Flips, Prior, Tail
from twosided.stats import bayes, frequentist, special
from twosided.stats.bayes import Belief

_remembered = lru_cache(maxsize=2048)


@_remembered
def exactly(heads: int, flips: int, bias: float = 0.5) -> float:
    return math.exp(special.binomial_log_pmf(heads, flips, bias))


@_remembered
def at_least(heads: int, flips: int, bias: float = 0.5) -> float:
    return math.exp(special.binomial_log_at_least(heads, flips, bias))


@_remembered
def p_value(heads: int, flips: int, tail: Tail = "two-sided") -> float:
    return frequentist.p_value(Flips(heads, flips - heads), tail=tail).chance.value


def beta(a: int, b: int) -> BetaPrior:
    return BetaPrior(Fraction(a), Fraction(b))


def belief(prior: Prior, heads: int = 0, flips: int = 0) -> Belief:
    return bayes.posterior(prior, Flips(heads, flips - heads)) if flips else Belief.from_prior(prior)


@_remembered
def bf01(heads: int, flips: int, prior: Prior = UNIFORM) -> float:
    log_factor = bayes.log_bf01(prior, Flips(heads, flips - heads))
    assert log_factor is not None, "no question asks for the Bayes factor of an improper prior"
    return math.exp(log_factor)


def from_odds(odds: float) -> float:
    return odds / (1 + odds)


def simulated_heads(random: Random, flips: int, bias: float, repeats: int) -> list[int]:
    return [sum(random.random() < bias for _ in range(flips)) for _ in range(repeats)]


def gap_to_ends(intervals: list[frequentist.Interval], bias: float) -> float:
    return min(abs(end - bias) for interval in intervals for end in interval)


def items_at(items: tuple[Any, ...], places: list[int]) -> list[Any]:
    return [items[place] for place in places]


TOOLS: dict[str, Any] = {
    tool.__name__: tool
    for tool in (
        *(Flips, CountEvent, exactly, at_least, p_value, beta, belief, bf01, from_odds),
        *(simulated_heads, gap_to_ends, items_at),
    )
}
