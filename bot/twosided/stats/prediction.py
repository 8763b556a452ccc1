"""The chance of an event in future flips: for a known bias, and averaged over a belief."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from operator import mul

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from twosided.core.coins import (
    HALF,
    UNIFORM,
    BagPrior,
    BetaPrior,
    CountEvent,
    Event,
    FairPrior,
    Flips,
    GridPrior,
    Prior,
)
from twosided.stats.bayes import Belief, posterior
from twosided.stats.chance import EVENS, Chance
from twosided.stats.counting import all_sequences, sequences_fitting
from twosided.stats.special import Floats, binomial_log_between, log_sum

# Past these sizes no fraction is short enough to show, and logs are accurate to more digits than are printed.
_EXACT_FUTURE, _EXACT_PAST, _EXACT_COINS = 40, 60, 21
_MOST_TERMS = 100_000
"""In one array. A fine grid and a long event would otherwise take a gigabyte."""


@lru_cache(maxsize=32)
def _log_ways(event: Event) -> Floats:
    """Two rows, by number of heads: the log number of sequences that fit the event, and that do not."""
    fitting = sequences_fitting(event)
    others = [ways - fit for ways, fit in zip(all_sequences(event.flips), fitting, strict=True)]
    return np.array([[math.log(ways) if ways else -math.inf for ways in row] for row in (fitting, others)])


def log_chances_at(event: Event, biases: ArrayLike) -> tuple[Floats, Floats]:
    """For each bias, the log chances that the event happens and that it does not."""
    biases = np.asarray(biases, dtype=float)
    if isinstance(event, CountEvent):
        return binomial_log_between(*event.heads_range, event.flips, biases)
    heads = np.arange(event.flips + 1)
    if biases.size * heads.size > _MOST_TERMS:
        halves = (log_chances_at(event, half) for half in np.array_split(biases, 2))
        happens, fails = map(np.concatenate, zip(*halves, strict=True))
        return happens, fails
    with np.errstate(divide="ignore"):  # a finite stand-in for log 0, so that 0 × log 0 is 0
        log_head, log_tail = (np.maximum(np.log(side), -1e300)[..., None] for side in (biases, 1 - biases))
    each = heads * log_head + heads[::-1] * log_tail
    happens, fails = (log_sum(ways + each, axis=-1) for ways in _log_ways(event))
    return np.where(happens < -1e299, -np.inf, happens), np.where(fails < -1e299, -np.inf, fails)


def _exact_at(event: Event, bias: Fraction) -> Fraction:
    up, down, flips = bias.numerator, bias.denominator - bias.numerator, event.flips
    fitting = sum(ways * up**k * down ** (flips - k) for k, ways in enumerate(sequences_fitting(event)))
    return Fraction(fitting, bias.denominator**flips)


def chance_at(event: Event, bias: Fraction = HALF) -> Chance:
    """For a coin of known bias."""
    if event.flips <= _EXACT_FUTURE:
        return Chance.of(_exact_at(event, bias))
    return Chance.from_weights(*map(float, log_chances_at(event, float(bias))))


def beta_binomial_log_pmf(flips: int, a: float, b: float) -> Floats:
    """For every count of heads. Built from the ratios of neighbours, outwards from the mean."""
    heads = np.arange(flips, dtype=float)
    steps = np.log((flips - heads) * (heads + a) / ((heads + 1) * (flips - heads - 1 + b)))
    start = round(flips * a / (a + b))
    logs = np.concatenate([-np.cumsum(steps[:start][::-1])[::-1], [0], np.cumsum(steps[start:])])
    return np.asarray(logs - log_sum(logs))


def _log_chances_over_beta(event: Event, a: float, b: float) -> Floats:
    counts = beta_binomial_log_pmf(event.flips, a, b)
    if isinstance(event, CountEvent):
        low, high = event.heads_range
        return np.array([log_sum(counts[low : high + 1]), log_sum(np.append(counts[:low], counts[high + 1 :]))])
    heads = np.arange(event.flips + 1)
    log_orders = special.gammaln(event.flips + 1) - special.gammaln(heads + 1) - special.gammaln(heads[::-1] + 1)
    return log_sum(_log_ways(event) + counts - log_orders, axis=-1)


def chance_over(event: Event, belief: Belief) -> Chance:
    """The event's chance at each bias, averaged over the belief."""
    logs = log_sum(belief.log_weights + np.array(log_chances_at(event, belief.biases)), axis=-1)
    if belief.shape:
        logs = np.logaddexp(logs, belief.log_spread + _log_chances_over_beta(event, *belief.shape))
    return Chance.from_weights(*logs)


def _exact_over_beta(event: Event, a: Fraction, b: Fraction) -> Fraction:
    def rising(start: Fraction) -> list[Fraction]:
        return list(accumulate((start + step for step in range(event.flips)), mul, initial=Fraction(1)))

    terms = zip(sequences_fitting(event), rising(a), reversed(rising(b)), strict=True)
    return sum(ways * heads * tails for ways, heads, tails in terms if ways) / rising(a + b)[-1]


def _exact_predictive(event: Event, prior: Prior, flips: Flips) -> Fraction | None:
    if event.flips > _EXACT_FUTURE:
        return None
    if isinstance(prior, BetaPrior):
        return _exact_over_beta(event, prior.a + flips.heads, prior.b + flips.tails)
    if flips.total > _EXACT_PAST:
        return None
    parts = []  # prior × likelihood, and the event's chance, for each part of the prior
    match prior:
        case FairPrior(weight):
            coins = [(HALF, weight)]
            marginal = (1 - weight) / ((flips.total + 1) * math.comb(flips.total, flips.heads))
            parts.append((marginal, _exact_over_beta(event, Fraction(flips.heads + 1), Fraction(flips.tails + 1))))
        case GridPrior(points) if points <= _EXACT_COINS:
            coins = [(Fraction(index, points - 1), Fraction(1)) for index in range(points)]
        case BagPrior():
            coins = list(prior.coins)
        case _:
            return None
    parts += [(count * bias**flips.heads * (1 - bias) ** flips.tails, _exact_at(event, bias)) for bias, count in coins]
    return Fraction(sum(joint * chance for joint, chance in parts)) / sum(joint for joint, _ in parts)


@dataclass(frozen=True)
class Prediction:
    """Plugging in the best estimate, against averaging over the posterior."""

    flips: Flips
    event: Event
    prior: Prior = UNIFORM

    @cached_property
    def belief(self) -> Belief:
        return posterior(self.prior, self.flips)

    @cached_property
    def plugin(self) -> Chance:
        return chance_at(self.event, self.flips.estimate)

    @cached_property
    def predictive(self) -> Chance:
        belief = self.belief  # raises if there is none
        exact = _exact_predictive(self.event, self.prior, self.flips)
        return chance_over(self.event, belief) if exact is None else Chance.of(exact)

    @cached_property
    def at_posterior_mean(self) -> Chance:
        """Halfway between the two answers: the prior's pull, without the averaging."""
        if isinstance(self.prior, BetaPrior):
            mean = (self.prior.a + self.flips.heads) / (self.prior.a + self.prior.b + self.flips.total)
            return chance_at(self.event, mean)
        return Chance.from_weights(*map(float, log_chances_at(self.event, self.belief.mean)))

    @property
    def bets(self) -> tuple[int, int]:
        """At even money, for each side: 1 to bet for, -1 against, 0 for a toss-up."""
        return self.plugin.compare(EVENS), self.predictive.compare(EVENS)

    @property
    def opposite_bets(self) -> bool:
        return math.prod(self.bets) < 0
