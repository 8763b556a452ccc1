"""Draws a question's numbers, and chooses and shuffles its options."""

import math
from dataclasses import dataclass
from random import Random
from typing import Any

from twosided.classroom.questions import Option
from twosided.content.questions import entry
from twosided.explain.questions.toolkit import TOOLS
from twosided.explain.templating import evaluate, evaluate_all, fill

Values = dict[str, Any]
Written = dict[str, Any]
"""A question or an option, as its file has it."""

_MOST_DRAWS = 200
_OFFERED = 4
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
        for name, choices in written.get("draw", {}).items():
            values[name] = random.choice(evaluate(choices, values))
        values = evaluate_all(written.get("let", {}), values)
        if "require" in written and not evaluate(written["require"], values):
            continue
        if "answer" in written:
            return Deal(values)
        right = written["right"]
        chosen = _computed(written, values, random) if "value" in right else [right, *written["wrong"]]
        if chosen:
            options = [_option(option, written, values) for option in chosen]
            shuffled = random.sample(options, len(options))
            return Deal(values, tuple(shuffled), shuffled.index(options[0]))
    raise LookupError(f"No numbers suit the question {source}")


def _computed(written: Written, values: Values, random: Random) -> list[Written]:
    """The right option, then mistakes from either side of it, so that its rank is no clue. Empty if too few differ."""
    distinct: list[Written] = []
    for option in (written["right"], *written["wrong"]):
        value = evaluate(option["value"], values)
        possible = "show" in written or 0 <= value <= 1
        if possible and not any(math.isclose(value, other["value"], rel_tol=_TOO_CLOSE) for other in distinct):
            distinct.append(option | {"value": value})
    right, *wrong = distinct
    below = [option for option in wrong if option["value"] < right["value"]]
    above = [option for option in wrong if option["value"] > right["value"]]
    wanted = written.get("offered", _OFFERED) - 1
    ranks = range(max(0, wanted - len(above)), min(wanted, len(below)) + 1)
    if not ranks:
        return []
    rank = random.choice(ranks)
    return [right, *random.sample(below, rank), *random.sample(above, wanted - rank)]


def _option(option: Written, written: Written, values: Values) -> Option:
    if "value" in option:
        text = fill(written.get("show", _AS_PERCENT), values | {"value": option["value"]})
    else:
        text = fill(option["text"], values)
    return Option(text, fill(option["feedback"], values), fill(option.get("misconception", ""), values))
