"""Simulated flips. Python promises that `Random.random` gives the same numbers for a seed in every version."""

from fractions import Fraction
from random import Random

from twosided.core.coins import Flips

_SEEDS = 10**9


def simulate(seed: int, flips: int, bias: Fraction) -> Flips:
    """With one seed, a longer experiment continues a shorter one."""
    draw, heads = Random(seed).random, float(bias)
    return Flips.in_order("".join(["H" if draw() < heads else "T" for _ in range(flips)]))


def next_seed(seed: int) -> int:
    """From a stream of its own, so that it has nothing to do with this seed's flips."""
    return int(Random(f"after {seed}").random() * _SEEDS)
