"""The plot of /coin compare."""

import numpy as np

from twosided.analyses.compare.verdict import Finding
from twosided.analyses.rival_tests import normal_panel
from twosided.analyses.sketches import (
    distribution_sketch,
    edge_label,
    height_axis,
    in_view,
    interval_bars,
    seen_marks,
    widened,
)
from twosided.core.figure import Area, Axis, Curve, Figure, Guide, Label, Mark, Panel, Tone
from twosided.prose.numbers import p_equals, percent
from twosided.prose.words import Words
from twosided.stats.comparison import Comparison, Hypergeometric


def figure(finding: Finding, words: Words) -> Figure:
    result, tests = finding.result, finding.tests
    alt = (
        f"Top: how many of the {words.heads} the first would get with no difference, with the observed "
        f"{result.first.heads:,} marked: {p_equals(tests.p, result.level)}. Bottom: "
        "the posterior of first minus second, "
        f"of which {percent(result.difference.first_is_higher)} lies above zero."
    )
    top = _split_panel(result, words) if tests.is_exact else normal_panel(tests)
    return Figure([top, _difference_panel(finding, words)], alt)


def _split_panel(result: Comparison, words: Words) -> Panel:
    seen, p, tone = result.first.heads, result.p, Tone.FREQUENTIST
    null = Hypergeometric(result.first.total, result.second.total, seen + result.second.heads)
    tails = [(0, null.first)] if p.chance.is_certain else [(0, p.low), (p.high, null.first)]
    view = in_view(null.counts, null.mode, null.deviation, [seen])
    sketch = distribution_sketch(view, lambda at: np.exp(null.log_pmf(at)), tails, tone, f"{words.heads} for the first")
    marks = [
        *sketch.marks,
        *seen_marks(sketch, seen, 1.25),
        Label("if no difference", *sketch.flank, Tone.NEUTRAL),
    ]
    return Panel(
        f"Frequentist: {p_equals(p.chance, result.level)}",
        tone,
        sketch.x,
        height_axis(sketch.peak * 1.3),
        marks,
        weight=0.9,
    )


def _difference_panel(finding: Finding, words: Words) -> Panel:
    result, confidence = finding.result, finding.interval
    difference, tone = result.difference, Tone.BAYESIAN
    mass = difference.mean + np.array([-4, 4]) * difference.deviation
    low, high = widened((min(mass[0], confidence[0]), max(mass[1], confidence[1])), [0])
    axis = Axis(max(low, -1), min(high, 1), f"{words.rate}: first − second", words.axis_style)
    gaps = np.union1d(np.linspace(axis.low, axis.high, 110), np.clip([0], axis.low, axis.high))
    heights = difference.density(gaps)
    peak, shaded = float(heights[gaps != 0].max()), gaps <= 0 if result.tail == "less" else gaps >= 0
    marks: list[Mark] = [Area(gaps[shaded], heights[shaded], tone)] if shaded.sum() > 1 else []
    marks += [Curve(gaps, heights, tone), Guide(Tone.INK, x=0), edge_label("same", 0, peak * 1.05, axis, Tone.INK)]
    intervals = interval_bars(result.credible, confidence, result.level)
    title = (
        f"Bayesian, if they differ: first {'lower' if result.tail == 'less' else 'higher'}, {percent(result.on_side)}"
    )
    return Panel(title, tone, axis, height_axis(peak), marks, intervals)
