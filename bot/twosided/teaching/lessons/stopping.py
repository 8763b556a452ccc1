"""One set of flips under two plans for when to stop."""

import math
from bisect import bisect_left
from functools import cached_property

import numpy as np

from twosided.analyses.sketches import (
    Sketch,
    belief_sketch,
    bias_axis,
    bias_points,
    count_sketch,
    distribution_sketch,
    height_axis,
    in_view,
    seen_marks,
)
from twosided.core import limits
from twosided.core.coins import Flips
from twosided.core.figure import Curve, Figure, Label, Mark, Panel, Tone
from twosided.core.request import Request
from twosided.prose.numbers import interval, probability
from twosided.stats.chance import Chance
from twosided.stats.evidence import leaning
from twosided.stats.fairness import Fairness
from twosided.stats.special import Floats, binomial_log_pmf, log_sum
from twosided.stats.stopping import log_chance_before, one_sided_p
from twosided.teaching.lessons.study import FIVE_PERCENT, Study


class Lesson(Study):
    """Plan A fixes the number of flips. Plan B waits for the rarer side, so it needs at least one of those."""

    def follow_up(self) -> Request:
        flips = self.shown if self.shown.total <= limits.FLIPS else self.data
        return self.fairness_request(flips, tail=self.tail)

    @property
    def awaited(self) -> int:
        return max(self.least, 1)

    def _with(self, most: int) -> Flips:
        return leaning(self.data, most, most + self.awaited)

    @property
    def shown(self) -> Flips:
        return self._with(self.most)

    @property
    def ends_on_rare(self) -> bool:
        return self.data.order.endswith(self.rare[0].upper())

    def p_values(self, most: int) -> tuple[Chance, Chance]:
        flips = Flips(most, self.awaited)
        return one_sided_p(flips, "flips"), one_sided_p(flips, "tails")

    @cached_property
    def p(self) -> tuple[Chance, Chance]:
        return self.p_values(self.most)

    @property
    def significant(self) -> list[bool]:
        return [p.compare(FIVE_PERCENT) <= 0 for p in self.p]

    def written(self, both: tuple[Chance, Chance]) -> tuple[str, str]:
        return probability(both[0], both[1], FIVE_PERCENT), probability(both[1], both[0], FIVE_PERCENT)

    @cached_property
    def parting(self) -> int:
        """The least count of the commoner side that plan B finds significant. Plan A does not."""
        counts = range(2 * self.awaited + 20)
        return bisect_left(
            counts, True, self.awaited, key=lambda most: self.p_values(most)[1].compare(FIVE_PERCENT) <= 0
        )

    @property
    def parting_flips(self) -> Flips:
        return self._with(self.parting)

    @cached_property
    def analysis(self) -> Fairness:
        return Fairness(self.shown)

    @cached_property
    def _likelihoods(self) -> tuple[Floats, Floats, Floats]:
        """Some biases, and the log likelihood of each under the two plans."""
        belief = self.analysis.after
        biases = bias_points(bias_axis([belief], ""), belief)
        common = biases if self.common == "heads" else 1 - biases
        fixed = binomial_log_pmf(self.most, self.most + self.awaited, common)
        return biases, fixed, log_chance_before(self.most, self.awaited, common)

    @property
    def posterior_shift(self) -> int:
        """1 if plan B's posterior leans further to the commoner side than plan A's, -1 if less far, or 0."""
        biases, *plans = self._likelihoods
        fixed, waiting = (float(np.exp(logs - log_sum(logs)) @ biases) for logs in plans)
        shift = (waiting - fixed) * (1 if self.common == "heads" else -1)
        return 0 if abs(shift) < 1e-9 else int(np.sign(shift))

    def _plan_panel(self, title: str, sketch: Sketch) -> Panel:
        marks = [
            *sketch.marks,
            *seen_marks(sketch, self.most),
        ]
        return Panel(title, Tone.FREQUENTIST, sketch.x, height_axis(sketch.peak), marks)

    def two_tails(self) -> Figure:
        tone, total, awaited = Tone.FREQUENTIST, self.shown.total, self.awaited
        label = f"{getattr(self.words, self.common)} that a fair coin would give"
        support = in_view(range(4 * total + 40), awaited, math.sqrt(2 * awaited), [self.most + 2])
        fixed = count_sketch(total, 0.5, [(self.most, total)], tone, "", [self.most])
        waiting = distribution_sketch(
            support, lambda at: np.exp(log_chance_before(at, awaited)), [(self.most, support[-1])], tone, label
        )
        first, second = self.written(self.p)
        panels = [
            self._plan_panel(f"Plan A: one-sided p = {first}", fixed),
            self._plan_panel(f"Plan B: one-sided p = {second}", waiting),
        ]
        return Figure(panels, f"What a fair coin gives under each plan. The shaded tails are {first} and {second}.")

    def one_posterior(self) -> Figure:
        biases, *plans = self._likelihoods
        belief, marks = self.analysis.after, list[Mark]()
        for name, logs, tone in zip("AB", plans, (Tone.GOOD, Tone.ACCENT), strict=True):
            heights = np.exp(logs - plans[0].max())
            marks += [
                Curve(biases, heights, tone),
                Label(f"plan {name}", biases[heights.argmax()], heights.max(), tone),
            ]
        axis = bias_axis([belief], self.words.chance)
        sketch = belief_sketch(belief, axis, Tone.BAYESIAN)
        panels = [
            Panel("Two likelihoods of one shape", Tone.INK, bias_axis([belief], ""), height_axis(1.1), marks),
            Panel("One posterior, once scaled", Tone.BAYESIAN, axis, height_axis(sketch.peak), sketch.marks),
        ]
        alt = (
            "The two plans' likelihoods differ only in height, so they give one posterior, "
            f"with a 95% credible interval of {interval(self.analysis.credible)}."
        )
        return Figure(panels, alt)
