"""The plot of /coin plan."""

import numpy as np

from twosided.analyses.plan.request import PlanRequest
from twosided.core.figure import Axis, Curve, Figure, Guide, Label, Mark, Panel, Points, Tone
from twosided.prose.numbers import stated, stated_percent
from twosided.stats.planning import CONVINCING, Plan

_MOST_POINTS = 240

_CLOSE_UP = 60


def figure(request: PlanRequest, test: Plan, factor: Plan) -> Figure:
    target, most = float(request.power), round(factor.steady * 1.3) + 2
    flips = np.unique(np.round(np.linspace(1, most, _MOST_POINTS)))
    marks: list[Mark] = [Guide(Tone.INK, y=target)]
    labels = []
    for name, needed, tone in (("test", test, Tone.FREQUENTIST), ("Bayesian", factor, Tone.BAYESIAN)):
        height = needed.chance
        marks += [
            Curve(flips, needed.rule.chance(flips, request.bias), tone, pixels=5),
            Points(needed.steady, height, tone, 14),
        ]
        labels.append(Label(f"{name}: {needed.steady:,} flips", needed.steady, height, tone))
    x, y = Axis(0, most, "flips", "count"), Axis(0, 1.06, style="percent")
    panels = [Panel("The chance of catching the bias", Tone.INK, x, y, [*marks, *labels], weight=1.7)]
    if most > _CLOSE_UP:
        panels.append(_close_up(request, test))
    alt = (
        f"The chance of detecting a bias of {stated(request.bias)} climbs in a saw-tooth as the flips grow. It "
        "stays at "
        f"{stated_percent(request.power)} or above from {test.steady:,} flips for the test, and from "
        f"{factor.steady:,} for a Bayes factor of {CONVINCING}."
    )
    return Figure(panels, alt)


def _close_up(request: PlanRequest, test: Plan) -> Panel:
    """Every number of flips around the last dip."""
    target, tone = float(request.power), Tone.FREQUENTIST
    flips = np.arange(max(1, max(test.first, test.steady - _CLOSE_UP // 2) - 8), test.steady + 13)
    chances = test.rule.chance(flips, request.bias)
    short, margin = chances < target, float(np.ptp(chances)) * 0.12
    marks: list[Mark] = [
        Guide(Tone.INK, y=target),
        Curve(flips, chances, tone, pixels=4, pale=True),
        Points(flips[short], chances[short], tone, radius=8, hollow=True),
        Points(flips[~short], chances[~short], tone, radius=8),
    ]
    x = Axis(float(flips[0]) - 1, float(flips[-1]) + 1, "", "count")
    y = Axis(
        float(chances.min()) - margin, float(chances.max()) + margin, ticks={target: stated_percent(request.power)}
    )
    return Panel("The test, close up: one more flip can hurt", tone, x, y, marks)
