"""Fills in the prose of the data files, so that every number in it comes from the stats package.

    {{ test("12/20", prior="grid:11").null_after | percent }}
    {{ predict("10/14", "HH").plugin | fraction }}
    {{ chance("run of 6 alike in 100") | percent }}
    {{ stats.bayes.log_bf01(prior("uniform"), data) | factor }}

Only the package's own files are templates. Nothing that a user typed ever is.
"""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from importlib import import_module
from types import ModuleType
from typing import Any

from jinja2 import Environment, StrictUndefined

from twosided.analyses.chance.request import ChanceRequest
from twosided.analyses.predict.request import PredictRequest
from twosided.analyses.test.request import TestRequest
from twosided.core.coins import HALF
from twosided.core.markup import counted, superscript
from twosided.parsing.flips import read_flips
from twosided.parsing.priors import read_prior
from twosided.prose import numbers, words
from twosided.stats.chance import Chance
from twosided.stats.fairness import Fairness
from twosided.stats.prediction import Prediction, chance_at
from twosided.stats.strength import strength


@lru_cache(maxsize=32)
def _test(data: object, **options: object) -> Fairness:
    request = TestRequest.read(data=data, **options)
    return Fairness(request.data, request.prior, request.null, request.tail, request.level)


@lru_cache(maxsize=32)
def _predict(data: object, event: object, prior: object = None) -> Prediction:
    request = PredictRequest.read(data=data, event=event, prior=prior)
    return Prediction(request.data, request.event, request.prior)


def _chance(event: object, bias: object = None) -> Chance:
    request = ChanceRequest.read(event=event, bias=bias)
    return chance_at(request.event, request.bias)


class _Stats:
    """Any module of twosided.stats, by name."""

    def __getitem__(self, name: str) -> ModuleType:
        return import_module(f"twosided.stats.{name}")


_ENVIRONMENT = Environment(undefined=StrictUndefined)
_ENVIRONMENT.globals.update(
    test=_test,
    predict=_predict,
    chance=_chance,
    flips=read_flips,
    prior=read_prior,
    stats=_Stats(),
    math=math,
    Chance=Chance,
    Fraction=Fraction,
)
_ENVIRONMENT.filters.update(
    bias=numbers.bias,
    fraction=numbers.short_fraction,
    from_log=numbers.from_log,
    interval=lambda ends, *apart_from: numbers.interval(ends, HALF, *apart_from),
    number=numbers.number,
    p_equals=numbers.p_equals,
    percent=numbers.percent,
    probability=numbers.probability,
    stated=numbers.stated,
    factor=words.factor,
    strength=strength,
    table=words.table,
    counted=counted,
    superscript=superscript,
    commas="{:,}".format,
)
_template = lru_cache(maxsize=4096)(_ENVIRONMENT.from_string)
_expression = lru_cache(maxsize=4096)(_ENVIRONMENT.compile_expression)


def fill(template: str, values: Mapping[str, object]) -> str:
    return (_template(template).render(values) if "{" in template else template).strip()


def evaluate(expression: str, values: Mapping[str, object]) -> Any:
    return _expression(expression, False)(values)


def evaluate_all(expressions: Mapping[str, str], values: Mapping[str, object]) -> dict[str, Any]:
    """`values` with each named expression added in turn, so that a later one can use an earlier."""
    known = dict(values)
    for name, expression in expressions.items():
        known[name] = evaluate(expression, known)
    return known
