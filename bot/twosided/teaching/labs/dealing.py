"""Every draw in a lab comes from its secret seed, so none can be had twice. Labs that are running rely on these."""

from fractions import Fraction
from hashlib import sha256
from random import Random
from typing import Any

from twosided.stats.simulation import simulate
from twosided.teaching.labs.kinds import Action

Student = int | str
"""A simulated classmate has a name that no real student can have."""
State = dict[str, Any]
"""A lab's `turn` changes it in place."""
Screen = tuple[str, tuple[Action, ...]]

WAIT = "-# That is all until the reveal."


def _seed_for(seed: int, *purpose: Student) -> int:
    return int.from_bytes(sha256(":".join(map(str, (seed, *purpose))).encode()).digest())


def draw(seed: int, *purpose: Student) -> float:
    """Evenly spread from 0 to 1."""
    return Random(_seed_for(seed, *purpose)).random()


def deal(seed: int, student: Student, flips: int, bias: Fraction, purpose: str = "flips") -> str:
    return simulate(_seed_for(seed, student, purpose), flips, bias).order


def shown(order: str) -> str:
    """A code block that fits a phone: tens, three to a line."""
    tens = [order[start : start + 10] for start in range(0, len(order), 10)]
    return "\n".join(["```", *(" ".join(tens[start : start + 3]) for start in range(0, len(tens), 3)), "```"])
