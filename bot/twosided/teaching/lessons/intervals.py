"""Confidence against credible, and what each recipe really catches."""

import math
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from twosided.analyses.sketches import belief_sketch, bias_axis, height_axis, interval_bars
from twosided.core.coins import LEVEL
from twosided.core.figure import Axis, Curve, Figure, Guide, Label, Mark, Panel, Points, Segments, Tone
from twosided.core.request import Request
from twosided.prose.numbers import interval, percent
from twosided.stats import coverage
from twosided.stats.frequentist import Interval
from twosided.stats.special import Floats, binomial_log_at_most, binomial_log_between
from twosided.teaching.lessons.study import Study

_NAMES = {"wald": "Wald", "wilson": "Wilson", "clopper_pearson": "Clopper–Pearson", "jeffreys": "Jeffreys"}
_TONES = {"wald": Tone.ACCENT, "wilson": Tone.GOOD, "clopper_pearson": Tone.FREQUENTIST, "jeffreys": Tone.BAYESIAN}
_MOST_DRAWN = 200
_REPEATS = 60


@lru_cache(maxsize=32)
def _coverage_curve(method: str, flips: int) -> tuple[Floats, Floats]:
    """Coverage jumps at each interval's end, so it is taken on both sides of each."""
    ends = np.ravel(coverage.every_interval(method, flips))
    biases = np.union1d(np.linspace(0, 1, 201), [ends - 1e-9, ends + 1e-9])
    biases = biases[(biases > 0) & (biases < 1)]
    return biases, coverage.coverage_curve(method, flips, biases)


class Lesson(Study):
    supposed, lopsided = Fraction(3, 10), Fraction(1, 20)

    def follow_up(self) -> Request:
        return self.fairness_request(self.data, level=Fraction(99, 100))

    @property
    def drawn(self) -> int:
        """The number of flips whose repeats are drawn."""
        return min(self.data.total, _MOST_DRAWN)

    def caught(self, method: str, bias: Fraction) -> float:
        return coverage.coverage(method, self.drawn, bias)

    def worst(self, method: str) -> float:
        return float(_coverage_curve(method, self.drawn)[1].min())

    @property
    def worst_recapture(self) -> float:
        """At the worst of a few biases, the chance that a repeat's estimate lands in this confidence interval."""
        total, (low, high) = self.data.total, self.test.clopper_pearson
        inside, _ = binomial_log_between(math.ceil(low * total), math.floor(high * total), total, [0.01, 0.5, 0.99])
        return float(np.exp(inside.min()))

    @cached_property
    def lopsided_coverage(self) -> dict[str, float]:
        return {method: self.caught(method, self.lopsided) for method in _NAMES}

    @property
    def wald(self) -> Interval:
        return coverage.wald(self.data)

    @property
    def table(self) -> list[tuple[str, ...]]:
        def lowest(method: str) -> str:
            return "near 0" if self.worst(method) < 1e-3 else percent(self.worst(method))

        lines = [(name, percent(self.lopsided_coverage[method]), lowest(method)) for method, name in _NAMES.items()]
        return [("Recipe", f"Bias {float(self.lopsided)}", "At worst"), *lines]

    @property
    def width_ratio(self) -> float:
        """The credible interval's width over the confidence interval's."""
        return float(np.ptp(self.test.credible) / np.ptp(self.test.clopper_pearson))

    def repeats(self) -> Figure:
        flips, truth = self.drawn, float(self.supposed)
        # Evenly spaced quantiles, so that each count turns up in its true proportion, as nearly as can be drawn.
        places = (np.arange(_REPEATS) + 0.5) / _REPEATS
        heads = np.searchsorted(np.exp(binomial_log_at_most(np.arange(flips + 1), flips, truth)), places)
        lows, highs = np.array(coverage.every_interval("clopper_pearson", flips))[heads].T
        holds, marks = (lows <= truth) & (truth <= highs), list[Mark]()
        for chosen, tone, pale in ((holds, Tone.FREQUENTIST, True), (~holds, Tone.INK, False)):
            marks.append(Segments(lows[chosen], places[chosen], highs[chosen], places[chosen], tone, 7, pale))
        marks += [Guide(Tone.GOOD, x=truth, dashed=False), Label("true bias", truth, 1.07, Tone.GOOD)]
        if not holds.all():
            marks.append(Label("a miss", highs[~holds][-1], places[~holds][-1], Tone.INK))
        x = Axis(max(0, lows.min() - 0.05), min(1, highs.max() + 0.05), self.words.chance)
        title = f"{_REPEATS} typical repeats of {self.words.count(flips, 'flips')}, sorted"
        alt = f"{_REPEATS} confidence intervals from typical repeats. {holds.sum()} of them hold the true bias."
        return Figure([Panel(title, Tone.FREQUENTIST, x, Axis(-0.02, 1.12, ticks={}), marks)], alt)

    def both_intervals(self) -> Figure:
        test = self.test
        axis = bias_axis([test.after], self.words.chance, hold=test.clopper_pearson)
        sketch = belief_sketch(test.after, axis, Tone.BAYESIAN)
        bars = interval_bars(test.credible, test.clopper_pearson)
        marks = [*sketch.marks, *(Guide(Tone.BAYESIAN, x=end) for end in test.credible)]
        panel = Panel(
            "95% of the posterior is between the lines", Tone.BAYESIAN, axis, height_axis(sketch.peak), marks, bars
        )
        alt = (
            f"The posterior and its credible interval, {interval(test.credible)}, "
            f"beside the confidence interval, {interval(test.clopper_pearson)}."
        )
        return Figure([panel], alt)

    def _coverage_panel(self, title: str, methods: tuple[str, ...], x: Axis, floor: float) -> Panel:
        tone, marks = _TONES[methods[-1]], list[Mark]([Guide(Tone.INK, y=float(LEVEL))])
        marks += [Curve(*_coverage_curve(method, self.drawn), _TONES[method], pixels=4) for method in methods]
        if "wald" in methods:
            at = float(self.lopsided), self.lopsided_coverage["wald"]
            marks += [Points(*at, _TONES["wald"], 13), Label(f"Wald: {percent(at[1])}", *at, _TONES["wald"])]
        y = Axis(floor, 1.005, ticks={value: f"{value:.0%}" for value in (floor, float(LEVEL))})
        return Panel(title, tone, x, y, marks, weight=len(methods))

    def coverages(self) -> Figure:
        floor, bare = max(0, math.floor(min(8, self.lopsided_coverage["wald"] * 10 - 0.5)) / 10), Axis(0, 1, ticks={})
        panels = [
            self._coverage_panel("Coverage of Clopper–Pearson, above Wald's", ("wald", "clopper_pearson"), bare, floor),
            self._coverage_panel("Wilson", ("wilson",), bare, 0.8),
            self._coverage_panel("Jeffreys", ("jeffreys",), Axis(0, 1, f"true {self.words.chance}"), 0.8),
        ]
        alt = (
            "Exact coverage at every bias. Clopper–Pearson stays above 95%, Wilson and Jeffreys cross it, "
            "and Wald collapses near 0 and 1."
        )
        return Figure(panels, alt)
