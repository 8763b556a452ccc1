"""Draws a question's numbers, and chooses and shuffles its options."""

import math
from dataclasses import dataclass
from random import Random
from typing import Any

from twosided.questions.question import Option
from twosided.teaching.questions.catalogue import Template, WrittenOption, entry
from twosided.teaching.questions.toolkit import TOOLS
from twosided.teaching.templating import evaluate, evaluate_all, fill

Values = dict[str, Any]

_MOST_DRAWS = 200
_AS_PERCENT = "{{ value | percent }}"
_TOO_CLOSE = 0.04
"""Options nearer than this share of their size would punish rounding, not a misconception."""


@dataclass(frozen=True)
class Deal:
    values: Values
    options: tuple[Option, ...] = ()
    correct: int = 0


def deal(source: str, seed: int) -> Deal:
    written, random = entry(source), Random(f"{source} {seed}")
    for _ in range(_MOST_DRAWS):
        values: Values = TOOLS | {"random": random}
        for name, choices in written.draw.items():
            values[name] = random.choice(evaluate(choices, values))
        values = evaluate_all(written.let, values)
        if written.require and not evaluate(written.require, values):
            continue
        if not written.right:
            return Deal(values)
        if written.right.value:
            chosen = _computed(written, written.right, values, random)
        else:
            chosen = [(option, fill(option.text, values)) for option in (written.right, *written.wrong)]
        if options := [
            Option(text, fill(each.feedback, values), fill(each.misconception, values)) for each, text in chosen
        ]:
            shuffled = random.sample(options, len(options))
            return Deal(values, tuple(shuffled), shuffled.index(options[0]))
    raise LookupError(f"No numbers suit the question {source}")


def _computed(
    written: Template, right: WrittenOption, values: Values, random: Random
) -> list[tuple[WrittenOption, str]]:
    """The right option, then mistakes from either side of it, so that its rank is no clue. Empty if too few differ."""
    distinct: dict[float, WrittenOption] = {}
    for option in (right, *written.wrong):
        value = evaluate(option.value, values)
        is_possible = written.show or 0 <= value <= 1
        if is_possible and not any(math.isclose(value, other, rel_tol=_TOO_CLOSE) for other in distinct):
            distinct[value] = option
    key, *mistakes = distinct
    below, above = [each for each in mistakes if each < key], [each for each in mistakes if each > key]
    wanted = written.offered - 1
    ranks = range(max(0, wanted - len(above)), min(wanted, len(below)) + 1)
    if not ranks:
        return []
    rank = random.choice(ranks)
    offered = [key, *random.sample(below, rank), *random.sample(above, wanted - rank)]
    return [(distinct[value], fill(written.show or _AS_PERCENT, values | {"value": value})) for value in offered]
