"""The pictures that a card's `plot` can name."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from statistics import NormalDist

import numpy as np

from twosided.coins import LEVEL
from twosided.explain.numbers import interval, number, percent
from twosided.explain.sketches import belief_sketch, bias_axis, count_sketch, height_axis
from twosided.plots.figure import Axis, Bars, Curve, Figure, IntervalBar, Label, Mark, Panel, Points, Segments, Tone
from twosided.requests.base import from_token
from twosided.stats import planning
from twosided.stats.fairness import Fairness
from twosided.stats.special import binomial_log_pmf


def of(token: str) -> Figure:
    """The figure of another command's answer."""
    request = from_token(token)
    figure: Figure = import_module(f"twosided.explain.{request.explainer}").explain(request).figure
    return figure


def errors(flips: int, bias: float) -> Figure:
    """A fair coin's false alarms, above a biased coin's misses."""
    cutoff = int(planning.significance_rule().cutoff(flips))
    rejected = [(0, flips - cutoff), (cutoff, flips)]
    alarms, caught = float(planning.size(flips)), float(planning.power(flips, bias))
    label = f"heads in {flips} flips"
    fair, biased = (count_sketch(flips, chance, rejected, Tone.FREQUENTIST, label) for chance in (0.5, bias))
    axis = replace(fair.x, high=biased.x.high)
    top = Label(f"false alarm: {percent(alarms)}", cutoff + 1, fair.peak * 0.3, Tone.FREQUENTIST)
    bottom = [
        Label(f"missed: {percent(1 - caught)}", cutoff - flips**0.5, biased.peak * 0.5, Tone.NEUTRAL),
        Label(f"caught: {percent(caught)}", cutoff + flips**0.5 * 0.6, biased.peak * 0.7, Tone.FREQUENTIST),
    ]
    panels = [
        Panel("If the coin is fair", Tone.INK, replace(axis, label=""), height_axis(fair.peak), [*fair.marks, top]),
        Panel(f"If its bias is {bias}", Tone.INK, axis, height_axis(biased.peak), [*biased.marks, *bottom]),
    ]
    alt = (
        f"Counts of {label}, shaded where the test rejects. A fair coin lands there {percent(alarms)} of the time, "
        f"and a coin with bias {bias} does {percent(caught)} of the time."
    )
    return Figure(panels, alt)


def many_tests(flips: int, tests: int) -> Figure:
    counts = np.arange(1, 3 * tests + 1)
    plain = 1 - (1 - planning.size(flips)) ** counts
    corrected = [1 - (1 - float(planning.size(flips, 1 - (1 - LEVEL) / count))) ** count for count in counts.tolist()]
    at = float(plain[tests - 1])
    marks: list[Mark] = [
        Curve(counts, plain, Tone.FREQUENTIST),
        Curve(counts, corrected, Tone.GOOD),
        Points(tests, at, Tone.FREQUENTIST, radius=14),
        Label(f"{tests} tests: {percent(at)}", tests, at, Tone.FREQUENTIST),
        Label("with Bonferroni", 2 * tests, corrected[2 * tests - 1], Tone.GOOD),
    ]
    x, y = Axis(0, 3 * tests, "fair coins tested", "count"), Axis(0, 1, style="percent")
    alt = (
        f"The chance of at least one false alarm climbs with the number of tests, to {percent(at)} at {tests}. "
        f"With Bonferroni's correction it is never above {percent(max(corrected))}."
    )
    return Figure([Panel("The chance of at least one false alarm", Tone.INK, x, y, marks)], alt)


def shares(sizes: Sequence[int]) -> Figure:
    """The sampling distribution of a fair coin's share of heads, at each number of flips."""
    panels = []
    for flips in sizes:
        heads = np.arange(flips + 1)
        chances = np.exp(binomial_log_pmf(heads, flips, 0.5))
        bars = Bars(heads / flips, chances, Tone.FREQUENTIST, width=(0.85 if flips <= 100 else 1) / flips)
        axis = Axis(0.15, 0.85, "share of heads") if flips == sizes[-1] else Axis(0.15, 0.85, ticks={})
        title = f"{flips} flips: standard error {number(0.5 / flips**0.5)}"
        panels.append(Panel(title, Tone.INK, axis, height_axis(chances.max()), [bars]))
    return Figure(panels, f"A fair coin's share of heads bunches closer to 0.5 from {sizes[0]} flips to {sizes[-1]}.")


def bells(sizes: Sequence[int], bias: float) -> Figure:
    """Exact counts under the normal curve that stands in for them."""
    panels = []
    for flips in sizes:
        sketch = count_sketch(flips, bias, [], Tone.NEUTRAL, "number of heads" if flips == sizes[-1] else "")
        bell = NormalDist(flips * bias, (flips * bias * (1 - bias)) ** 0.5)
        x = np.linspace(sketch.x.low, sketch.x.high, 150)
        y, flank = [bell.pdf(at) for at in x], bell.mean + bell.stdev
        marks = [*sketch.marks, Curve(x, y, Tone.ACCENT), Label("bell curve", flank, bell.pdf(flank), Tone.ACCENT)]
        panels.append(Panel(f"{flips} flips, bias {bias}", Tone.INK, sketch.x, height_axis(max(y)), marks))
    return Figure(panels, f"A bell curve fits the count of heads roughly in {sizes[0]} flips, and well in {sizes[-1]}.")


def two_intervals(result: Fairness) -> Figure:
    assert result.hdi
    axis = bias_axis([result.after], "chance of heads")
    sketch = belief_sketch(result.after, axis, Tone.BAYESIAN)
    height = float(result.after.density(result.hdi[0]))
    marks = [*sketch.marks, Segments(result.hdi[0], height, result.hdi[1], height, Tone.GOOD)]
    bars = [IntervalBar("HDI", *result.hdi, Tone.GOOD), IntervalBar("equal-tailed", *result.credible, Tone.BAYESIAN)]
    panel = Panel("The HDI's ends are equally high", Tone.INK, axis, height_axis(sketch.peak), marks, bars)
    alt = f"A lopsided posterior. Its HDI, {interval(result.hdi)}, is shorter than its equal-tailed interval."
    return Figure([panel], alt)
