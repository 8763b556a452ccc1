"""Unlikely data do not make a hypothesis unlikely."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from twosided.analyses.sketches import bias_points, count_sketch, height_axis
from twosided.analyses.test.figure import null_panel
from twosided.core.coins import UNIFORM, Flips
from twosided.core.figure import Area, Bars, Curve, Figure, Label, Mark, Panel, Points, Tone
from twosided.core.request import Request
from twosided.prose.numbers import bias, p_equals, percent
from twosided.stats.bayes import posterior
from twosided.stats.evidence import log_best_ratio, log_likelihood
from twosided.teaching.lessons.study import FIVE_PERCENT, Study, ratio

_LONGEST_SHOWN = 40


class Lesson(Study):
    fewest_condemned = math.ceil(-math.log2(FIVE_PERCENT.value))

    def follow_up(self) -> Request:
        return self.fairness_request(self.data)

    def spelt(self, flips: Flips) -> str:
        """One particular sequence with these counts."""
        is_one_sided = not (flips.heads and flips.tails)
        if flips.total > _LONGEST_SHOWN:
            side = "heads" if flips.heads else "tails"
            return (
                f"{self.words.count(flips.total, side)} in a row"
                if is_one_sided
                else f"{self.seen(flips)}, in one particular order"
            )
        if flips is self.data and not flips.order and not is_one_sided:
            return f"{self.seen(flips)}, in the order in which they came"
        pairs = min(flips.heads, flips.tails)
        return f"`{flips.order or 'HT' * pairs + 'H' * (flips.heads - pairs) + 'T' * (flips.tails - pairs)}`"

    @cached_property
    def likelier(self) -> int:
        """1 if a fair coin gives the data's sequence more often than the contrasting one, -1 if less, or 0."""
        mine, other = (float(log_likelihood(flips, 0.5)) for flips in (self.data, self.contrast))
        return 0 if np.isclose(mine, other, rtol=1e-12) else int(np.sign(mine - other))

    @cached_property
    def best(self) -> float:
        return log_best_ratio(self.data)

    @cached_property
    def contrast_best(self) -> float:
        return log_best_ratio(self.contrast)

    def counts_and_sequences(self) -> Figure:
        sketch = count_sketch(self.data.total, 0.5, [], Tone.NEUTRAL, "")
        each, middle = percent(self.fair_sequence), (sketch.x.low + sketch.x.high) / 2
        level = np.ones_like(sketch.points)
        flat: Mark = (
            Bars(sketch.points, level, Tone.GOOD)
            if isinstance(sketch.marks[0], Bars)
            else Area(sketch.points, level, Tone.GOOD, pale=False)
        )
        panels = [
            Panel(
                "The chance of each count, if fair",
                Tone.INK,
                sketch.x,
                height_axis(sketch.peak),
                [replace(mark, pale=False) for mark in sketch.marks if isinstance(mark, Bars | Area)],
            ),
            Panel(
                "The chance of one sequence with that count",
                Tone.GOOD,
                replace(sketch.x, label=f"number of {self.words.heads}"),
                height_axis(1.5),
                [flat, Label(f"always {each}", middle, 1.3, Tone.GOOD, "center")],
                weight=0.8,
            ),
        ]
        return Figure(panels, f"A fair coin's chance of each count, above its chance of any one sequence: {each}.")

    def _rivals_panel(self, flips: Flips, label: str) -> Panel:
        best, log = float(flips.estimate), log_best_ratio(flips)
        belief = posterior(UNIFORM, flips)
        axis = self.axis([belief], label, hold=[0.5, best])
        biases = np.union1d(bias_points(axis, belief), [best])
        heights = np.exp(log_likelihood(flips, biases, "count") - log_likelihood(flips, best, "count"))
        marks: list[Mark] = [
            Curve(biases, heights, Tone.NEUTRAL),
            Points(0.5, np.exp(-log), Tone.INK, 14),
            Label("fair" if log else "fair is best", 0.5, np.exp(-log), Tone.INK),
        ]
        if log:
            marks += [Points(best, 1, Tone.ACCENT, 14), Label(f"best: {ratio(log, 4)} times", best, 1, Tone.ACCENT)]
        return Panel(f"Likelihood of {self.brief(flips)}", Tone.INK, axis, height_axis(1.15), marks)

    def rivals(self) -> Figure:
        alt = (
            f"How well each bias explains two sequences. For {self.seen(self.data)} the best, "
            f"{bias(self.data.estimate, 0.5)}, does {ratio(self.best, 4)} times as well as a fair coin. "
            f"For {self.seen(self.contrast)} the best does {ratio(self.contrast_best, 4)} times as well."
        )
        return Figure([self._rivals_panel(self.data, ""), self._rivals_panel(self.contrast, self.words.chance)], alt)

    def tail_area(self) -> Figure:
        alt = (
            f"A fair coin's counts, with those at least as lopsided as the data shaded: {p_equals(self.test.p.chance)}."
        )
        return Figure([null_panel(self.test, self.words)], alt)
