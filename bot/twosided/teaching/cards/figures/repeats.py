"""Pictures of what happens as the flips pile up."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from twosided.analyses.sketches import count_sketch, height_axis
from twosided.core.coins import UNIFORM, Flips, RunEvent, SequenceEvent
from twosided.core.figure import Axis, Bars, Curve, Figure, Guide, Label, Mark, Panel, Points, Tone
from twosided.prose.numbers import number, percent
from twosided.stats.bayes import posterior
from twosided.stats.prediction import chance_at, chance_over
from twosided.stats.special import Floats, binomial_log_pmf


def _next_after_heads(side: str, longest: int) -> list[float]:
    """From a flat prior, the chance of this side next after 0, 1, … heads in a row."""
    return [chance_over(SequenceEvent(side), posterior(UNIFORM, Flips(run, 0))).value for run in range(longest + 1)]


def after_streaks(longest: int) -> Figure:
    chances, middle = _next_after_heads("T", longest), longest // 2
    marks: list[Mark] = [
        Curve([0, longest], [0.5, 0.5], Tone.INK),
        Label("known to be fair: always 50%", middle, 0.57, Tone.INK, "center"),
        Curve(range(longest + 1), chances, Tone.BAYESIAN),
        Label("bias unknown, flat prior", middle, chances[middle], Tone.BAYESIAN),
    ]
    x, y = Axis(0, longest, "heads in a row so far", "count"), Axis(0, 0.8, style="percent")
    alt = "After a run of heads, the chance of tails stays at a half for a fair coin, and falls if the bias is unknown."
    return Figure([Panel("The chance of tails next never rises", Tone.INK, x, y, marks)], alt)


def succession(longest: int) -> Figure:
    runs, chances, middle = range(longest + 1), _next_after_heads("H", longest), longest // 2
    marks: list[Mark] = [
        Curve([1, longest], [1, 1], Tone.FREQUENTIST),
        Curve(runs, chances, Tone.BAYESIAN),
        Points(runs, chances, Tone.BAYESIAN),
        Label("raw share", middle, 1, Tone.FREQUENTIST),
        Label("Laplace's rule", middle, chances[middle], Tone.BAYESIAN),
    ]
    x, y = Axis(-0.3, longest + 0.3, "heads so far, with no tails", "count"), Axis(0.4, 1.08, style="percent")
    alt = "As heads keep coming, Laplace's rule climbs from a half towards certainty. The raw share is there at once."
    return Figure([Panel("The chance of heads next", Tone.INK, x, y, marks)], alt)


def longest_runs(flips: int, marked: int) -> Figure:
    lengths = range(3, 2 * marked + 1)
    chances = [chance_at(RunEvent(length, flips, "alike")).value for length in lengths]
    chance = chances[lengths.index(marked)]
    marks: list[Mark] = [
        Bars(lengths, chances, Tone.NEUTRAL, pale=True),
        Bars(marked, chance, Tone.GOOD),
        Label(f"{marked} or more: {percent(chance)}", marked + 0.6, chance, Tone.GOOD, "left"),
    ]
    x = Axis(lengths[0] - 0.6, lengths[-1] + 0.6, "flips alike in a row, at least", "count")
    panel = Panel(f"The chance of a run in {flips} fair flips", Tone.INK, x, Axis(0, 1, style="percent"), marks)
    return Figure([panel], f"Long runs are usual: {flips} flips hold {marked} alike {percent(chance)} of the time.")


def long_run(flips: int) -> Figure:
    """Simulated fair coins, with a fixed seed."""
    totals, tones = np.arange(1, flips + 1), (Tone.GOOD, Tone.ACCENT, Tone.NEUTRAL)
    heads = np.random.default_rng(1).integers(2, size=(len(tones), flips)).cumsum(axis=1)
    leads = 2 * heads - totals

    def panel(title: str, label: str, y: Axis, paths: Floats, level: float) -> Panel:
        curves = [Curve(totals[4::5], path[4::5], tone, pixels=4) for path, tone in zip(paths, tones, strict=True)]
        return Panel(title, Tone.INK, Axis(0, flips, label, "count"), y, [Guide(Tone.INK, y=level), *curves])

    reach = float(np.abs(leads).max()) * 1.1
    panels = [
        panel("The share of heads settles", "", Axis(0.35, 0.65, style="percent"), heads / totals, 0.5),
        panel("Heads minus tails does not", "flips of three simulated fair coins", Axis(-reach, reach), leads, 0),
    ]
    return Figure(panels, "For three fair coins, the share of heads settles near a half while the lead wanders off.")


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
