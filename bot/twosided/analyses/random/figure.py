"""The flips themselves, the runs that shuffling gives, and what follows each side."""

import math

import numpy as np

from twosided.analyses.sketches import belief_sketch, bias_axis, distribution_sketch, height_axis, in_view, seen_marks
from twosided.core.coins import UNIFORM
from twosided.core.figure import Axis, Bars, Figure, Label, Mark, Panel, Segments, Tone
from twosided.prose.numbers import p_equals
from twosided.prose.words import Words
from twosided.stats.bayes import posterior
from twosided.stats.randomness import Randomness, expected_runs, runs_distribution, transitions

_MOST_DRAWN = 200


def figure(result: Randomness, words: Words) -> Figure:
    strip = [_strip(result)] if result.flips.total <= _MOST_DRAWN else []
    alt = (
        f"The number of runs, {result.runs.seen:,}, against about {expected_runs(result.flips):,.0f} that shuffling "
        f"gives on average (runs test alone: {p_equals(result.runs.p)}). Below it, the posteriors for the "
        f"{words.chance} after each outcome, which tend to overlap if there is no memory."
    )
    return Figure([*strip, _runs_panel(result), _memory_panel(result, words)], alt)


def _strip(result: Randomness) -> Panel:
    order, length = result.flips.order, result.longest.seen
    start = min(place for side in "HT" if (place := order.find(side * length)) >= 0)
    at, sides = np.arange(len(order)), np.where(np.array(list(order)) == "H", 1, -1)
    longest = slice(start, start + length)
    marks = [Bars(at, sides, Tone.NEUTRAL), Bars(at[longest], sides[longest], Tone.ACCENT)]
    x, y = Axis(-0.6, len(order) - 0.4, ticks={}), Axis(-1, 1.1, ticks={0.55: "H", -0.55: "T"})
    return Panel(f"Longest run: {length} ({p_equals(result.longest.p)})", Tone.ACCENT, x, y, marks, weight=0.5)


def _runs_panel(result: Randomness) -> Panel:
    runs, tone, chances = result.runs, Tone.FREQUENTIST, runs_distribution(result.flips)
    mean = expected_runs(result.flips)
    deviation = math.sqrt(chances @ (np.arange(chances.size) - mean) ** 2)
    view = in_view(range(min(2, runs.seen), chances.size), mean, deviation, [runs.seen])
    tail = (runs.seen, chances.size) if runs.is_high else (0, runs.seen)
    sketch = distribution_sketch(view, lambda at: chances[at.astype(int)], [tail], tone, "")
    marks = [
        *sketch.marks,
        *seen_marks(sketch, runs.seen, 1.25),
        Label("if shuffled", *sketch.flank, Tone.NEUTRAL),
    ]
    title = f"Frequentist: runs ({p_equals(runs.p)})"
    return Panel(title, tone, sketch.x, height_axis(sketch.peak * 1.3), marks)


def _memory_panel(result: Randomness, words: Words) -> Panel:
    beliefs = [posterior(UNIFORM, flips) for flips in transitions(result.flips.order)]
    axis = bias_axis(beliefs, "")
    tones = (Tone.BAYESIAN, Tone.GOOD)
    curves = {
        tone: belief_sketch(belief, axis, tone)
        for belief, tone in zip(beliefs, tones, strict=True)
        if np.ptp(belief.credible()) >= (axis.high - axis.low) / 50  # a narrower one is drawn as a stem
    }
    peak, marks = max((curve.peak for curve in curves.values()), default=1), list[Mark]()
    for name, belief, tone in zip(("after H", "after T"), beliefs, tones, strict=True):
        if curve := curves.get(tone):
            marks += [*curve.marks, Label(name, curve.peak_at, curve.peak, tone)]
        else:
            stem = Segments(belief.mean, 0, belief.mean, 1.2 * peak, tone, pixels=10)
            marks += [stem, Label(name, belief.mean, peak, tone)]
    return Panel(
        f"Bayesian: the chance of {'heads' if words.is_coin else 'H'} next",
        Tone.BAYESIAN,
        axis,
        height_axis(1.25 * peak),
        marks,
    )
