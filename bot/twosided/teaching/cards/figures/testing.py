"""Pictures of tests: tails, thresholds and errors."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from twosided.analyses.sketches import Sketch, count_sketch, height_axis
from twosided.analyses.test.figure import null_panel
from twosided.core.coins import LEVEL
from twosided.core.figure import Axis, Curve, Figure, Guide, Label, Mark, Panel, Points, Segments, Tone
from twosided.parsing.flips import read_flips
from twosided.prose.numbers import bias, interval, p_equals, percent
from twosided.prose.words import Words
from twosided.stats import planning
from twosided.stats.fairness import Fairness


def tails(*results: Fairness) -> Figure:
    """The counts that each test's p-value adds up."""
    titles = [
        f"{'Two' if result.tail == 'two-sided' else 'One'}-sided: {p_equals(result.p.chance)}" for result in results
    ]
    panels = [replace(null_panel(result, Words()), title=title) for result, title in zip(results, titles, strict=True)]
    return Figure(panels, f"A fair coin's counts of heads, with the extreme ones shaded. {'. '.join(titles)}.")


def thresholds(flips: int, alphas: Sequence[str]) -> Figure:
    panels = []
    for alpha in alphas:
        cutoff = int(planning.significance_rule(1 - Fraction(alpha)).cutoff(flips))
        label = f"heads in {flips} flips of a fair coin" if alpha == alphas[-1] else ""
        sketch = count_sketch(flips, 0.5, [(0, flips - cutoff), (cutoff, flips)], Tone.FREQUENTIST, label)
        title = f"α = {alpha}: reject at {cutoff} or more of a side"
        panels.append(Panel(title, Tone.FREQUENTIST, sketch.x, height_axis(sketch.peak), sketch.marks))
    return Figure(panels, f"The counts that reject a fair coin. {'. '.join(panel.title for panel in panels)}.")


def sizes(samples: Sequence[str]) -> Figure:
    """Each sample's estimate and confidence interval, on one scale."""
    panels = []
    for sample in samples:
        result = Fairness(read_flips(sample))
        (low, high), estimate = result.clopper_pearson, float(result.flips.estimate)
        marks: list[Mark] = [
            Guide(Tone.INK, x=0.5),
            Segments(low, 0.35, high, 0.35, Tone.FREQUENTIST, pixels=12),
            Points(estimate, 0.35, Tone.FREQUENTIST, radius=16),
            Label(f"{bias(estimate)} ({interval((low, high))})", estimate, 0.35, Tone.FREQUENTIST),
            Label("fair", 0.48, 0.8, Tone.INK, "right"),
        ]
        title = f"{result.flips.total:,} flips: {'significant' if result.is_significant else 'not significant'}"
        axis = Axis(0, 1, "estimated chance of heads (95% interval)" if sample == samples[-1] else "")
        panels.append(Panel(title, Tone.INK, axis, height_axis(1), marks))
    return Figure(panels, f"Estimates and their intervals. {'. '.join(panel.title for panel in panels)}.")


def _bar_label(text: str, sketch: Sketch, count: int, tone: Tone) -> Label:
    return Label(text, count, float(np.interp(count, sketch.points, sketch.heights)), tone)


def errors(flips: int, bias: float) -> Figure:
    """A fair coin's false alarms, above a biased coin's misses."""
    cutoff = int(planning.significance_rule().cutoff(flips))
    rejected = [(0, flips - cutoff), (cutoff, flips)]
    alarms, caught = float(planning.size(flips)), float(planning.power(flips, bias))
    label = f"heads in {flips} flips"
    fair, biased = (
        count_sketch(flips, chance, rejected, Tone.FREQUENTIST, label, [0, flips]) for chance in (0.5, bias)
    )
    axis = fair.x
    top = _bar_label(f"false alarm: {percent(alarms)}", fair, cutoff, Tone.FREQUENTIST)
    aside = round(flips**0.5 / 2)
    bottom = [
        _bar_label(f"missed: {percent(1 - caught)}", biased, cutoff - 1 - aside, Tone.NEUTRAL),
        _bar_label(f"caught: {percent(caught)}", biased, cutoff - 1 + aside, Tone.FREQUENTIST),
    ]
    panels = [
        Panel("If the coin is fair", Tone.INK, replace(axis, label=""), height_axis(fair.peak), [*fair.marks, top]),
        Panel(f"If its bias is {bias}", Tone.INK, axis, height_axis(biased.peak * 1.2), [*biased.marks, *bottom]),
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
