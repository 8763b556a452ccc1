"""The plots that questions are read from. Each takes its title, and what the question's `plot.of` gives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from twosided.analyses.sketches import count_sketch, height_axis
from twosided.core.figure import Area, Axis, Bars, Curve, Guide, Label, Mark, Panel, Points, Segments, Tone
from twosided.prose.numbers import number, percent
from twosided.stats import coverage, peeking, planning
from twosided.stats.bayes import Belief
from twosided.stats.frequentist import Interval
from twosided.stats.special import Floats, binomial_log_pmf

_BIASES = np.linspace(0, 1, 401)
_BIAS_AXIS = Axis(-0.015, 1.015, "chance of heads", ticks={tenths / 10: f"{tenths / 10:g}" for tenths in range(11)})
_CHANCE_AXIS = Axis(0, 1.02, ticks={tenths / 10: f"{tenths / 10:.0%}" for tenths in range(11)})


def _bar_labels(at: Floats, heights: Floats) -> list[Label]:
    lift = heights.max() * 0.05
    return [Label(percent(y), x, y + lift, Tone.INK, "center") for x, y in zip(at, heights, strict=True)]


def counts(title: str, flips: int, shaded: Sequence[tuple[int, int]] = (), labelled: bool = False) -> Panel:
    """The chance of each count of heads with a fair coin."""
    sketch = count_sketch(flips, 0.5, shaded, Tone.FREQUENTIST, "heads")
    axis, marks = sketch.x, sketch.marks
    if labelled:
        axis = replace(axis, ticks={heads: str(heads) for heads in range(flips + 1)})
        marks = [*marks, *_bar_labels(sketch.points, sketch.heights)]
    return Panel(title, Tone.FREQUENTIST, axis, height_axis(sketch.peak), marks)


def coins(title: str, biases: Sequence[float], chances: Sequence[float]) -> Panel:
    at, heights = np.arange(len(chances), dtype=float), np.array(chances)
    axis = Axis(-0.6, at.size - 0.4, "the coin's chance of heads", ticks=dict(enumerate(map(str, biases))))
    marks: list[Mark] = [Bars(at, heights, Tone.BAYESIAN, width=0.6), *_bar_labels(at, heights)]
    return Panel(title, Tone.BAYESIAN, axis, height_axis(heights.max()), marks)


def _hill(title: str, heights: Floats, tone: Tone) -> Panel:
    marks: list[Mark] = [Area(_BIASES, heights, tone), Curve(_BIASES, heights, tone)]
    return Panel(title, tone, _BIAS_AXIS, height_axis(heights.max()), marks)


def likelihood(title: str, heads: int, flips: int) -> Panel:
    return _hill(title, np.exp(binomial_log_pmf(heads, flips, _BIASES)), Tone.INK)


def posterior(title: str, belief: Belief) -> Panel:
    return _hill(title, belief.density(_BIASES), Tone.BAYESIAN)


def numbered(title: str, beliefs: Mapping[int, Belief]) -> Panel:
    """Each curve's colour follows its number, so that it says nothing of the curve's part."""
    curves = {place: belief.density(_BIASES) for place, belief in sorted(beliefs.items())}
    peak = max(heights.max() for heights in curves.values())
    marks: list[Mark] = []
    for (place, heights), tone in zip(curves.items(), (Tone.INK, Tone.GOOD, Tone.ACCENT), strict=True):
        top = Label(str(place), _BIASES[heights.argmax()], heights.max() + peak * 0.05, tone, "center")
        marks += [Curve(_BIASES, heights, tone), top]
    return Panel(title, Tone.BAYESIAN, _BIAS_AXIS, height_axis(peak), marks)


def heights_at_half(title: str, before: Belief, after: Belief) -> Panel:
    marks: list[Mark] = [Guide(Tone.NEUTRAL, x=0.5)]
    for name, belief, tone in (("prior", before, Tone.NEUTRAL), ("posterior", after, Tone.BAYESIAN)):
        height = float(belief.density(0.5))
        marks += [
            Curve(_BIASES, belief.density(_BIASES), tone, dashed=belief is before),
            Points(0.5, height, tone, radius=14),
            Label(f"{name}: {number(height)}", 0.5, height, tone),
        ]
    peak = max(belief.density(_BIASES).max() for belief in (before, after))
    return Panel(title, Tone.BAYESIAN, _BIAS_AXIS, height_axis(peak), marks)


def power(title: str, flips: int) -> Panel:
    rejects = planning.power(flips, _BIASES)
    marks: list[Mark] = [Segments(tenth, 0, tenth, 1, Tone.NEUTRAL, 2, pale=True) for tenth in _BIASES[::40]]
    return Panel(title, Tone.FREQUENTIST, _BIAS_AXIS, _CHANCE_AXIS, [*marks, Curve(_BIASES, rejects, Tone.FREQUENTIST)])


def intervals(title: str, ends: Sequence[Interval], bias: float) -> Panel:
    (lows, highs), rows = np.transpose(ends), np.arange(len(ends))
    marks: list[Mark] = [
        Segments(lows, rows, highs, rows, Tone.FREQUENTIST, pixels=12),
        Segments(bias, -1, bias, rows.size - 0.3, Tone.INK, pixels=4),
        Label("true bias", bias, rows.size + 0.5, Tone.INK, "center"),
    ]
    return Panel(title, Tone.FREQUENTIST, _BIAS_AXIS, Axis(-1, rows.size + 1.3, ticks={}), marks)


def wald_coverage(title: str, flips: int, bias: float) -> Panel:
    biases = np.linspace(0.001, 0.999, 999)
    here = coverage.coverage("wald", flips, bias)
    marks: list[Mark] = [
        Curve(biases, coverage.coverage_curve("wald", flips, biases), Tone.FREQUENTIST, pixels=4),
        Points(bias, here, Tone.INK, radius=14),
        Label(f"bias {bias:g}", bias, here, Tone.INK),
    ]
    return Panel(title, Tone.FREQUENTIST, _BIAS_AXIS, _CHANCE_AXIS, marks)


def false_alarms(title: str, most_flips: int, level: Fraction) -> Panel:
    flips = np.arange(most_flips + 1)
    ever, once = peeking.p_value_curve(most_flips, level), peeking.single_look_curve(most_flips, level)
    named_at = most_flips * 3 // 4
    marks: list[Mark] = [
        Curve(flips, ever, Tone.FREQUENTIST),
        Curve(flips, once, Tone.NEUTRAL, pixels=3),
        Label("at any flip so far", named_at, ever[named_at], Tone.FREQUENTIST),
        Label("at this flip", named_at, once[named_at - 10 : named_at + 10].max(), Tone.NEUTRAL),
    ]
    axis = Axis(0, most_flips, "flips", "count")
    return Panel(title, Tone.FREQUENTIST, axis, Axis(0, ever[-1] * 1.15, style="percent"), marks)


PICTURES: dict[str, Callable[..., Panel]] = {
    picture.__name__: picture
    for picture in (
        *(counts, coins, likelihood, posterior, numbered, heights_at_half),
        *(power, intervals, wald_coverage, false_alarms),
    )
}
