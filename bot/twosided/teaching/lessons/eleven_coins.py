"""Bayes' theorem as a table and a picture."""

import math
from functools import cached_property

import numpy as np

from twosided.analyses.sketches import height_axis
from twosided.core.coins import GridPrior
from twosided.core.figure import Axis, Bars, Figure, Label, Mark, Panel, Tone
from twosided.core.request import Request
from twosided.prose.numbers import from_log, percent
from twosided.stats.chance import Chance
from twosided.stats.evidence import Update
from twosided.stats.special import Floats
from twosided.teaching.lessons.study import Study

ELEVEN, HUNDRED_AND_ONE = GridPrior(11), GridPrior(101)


def coins_panel(title: str, heights: Floats, tone: Tone, note: str, label: str | None, top: float = 0) -> Panel:
    """A bar for each evenly spaced coin, with the fair one solid. Without a `label` the axis is bare."""
    biases, fair, width = np.linspace(0, 1, heights.size), heights.size // 2, 0.8 / (heights.size - 1)
    marks: list[Mark] = [
        Bars(biases, heights, tone, width, pale=True),
        Bars(0.5, heights[fair], tone, width),
        Label(note, 0.5, float(heights[fair]), tone),
    ]
    axis = Axis(-0.05, 1.05, ticks={}) if label is None else Axis(-0.05, 1.05, label)
    return Panel(title, tone, axis, height_axis(1.25 * max(top, float(heights.max()))), marks)


def posterior_panel(title: str, update: Update, label: str | None, top: float = 0) -> Panel:
    return coins_panel(title, update.after.weights, Tone.BAYESIAN, f"fair: {percent(update.fair)}", label, top)


def looks_alike(p: Chance, fair: Chance) -> bool:
    return abs(p.log - fair.log) < 0.02 and p.value < 0.9


class Lesson(Study):
    def follow_up(self) -> Request:
        return self.fairness_request(self.data, prior=ELEVEN)

    @cached_property
    def update(self) -> Update:
        return Update.on(ELEVEN, self.data)

    @cached_property
    def other(self) -> Update:
        return Update.on(ELEVEN, self.contrast)

    @cached_property
    def finer(self) -> Update:
        return Update.on(HUNDRED_AND_ONE, self.data)

    @property
    def share_kept(self) -> float:
        """The probability of fair among 101 coins, over that among eleven."""
        return math.exp(self.finer.fair.log - self.update.fair.log)

    @property
    def lookalike(self) -> tuple[str, Chance] | None:
        """A p-value that happens to be close to the probability of fair."""
        tails = (("one-sided", self.one_sided), ("two-sided", self.test.p.chance))
        return next(((name, p) for name, p in tails if looks_alike(p, self.update.fair)), None)

    @property
    def table(self) -> list[tuple[str, str, str]]:
        update, lines = self.update, [("Bias", "Likelihood", "Posterior")]
        for tenths, (log, weight) in enumerate(zip(update.log_likelihoods, update.after.log_weights, strict=True)):
            others = np.delete(update.after.log_weights, tenths)
            chance = Chance.from_weights(weight, np.logaddexp.reduce(others))
            is_tiny = -math.inf < weight < math.log(1e-4)
            lines.append((f"{tenths / 10:.1f}", from_log(log), "< 0.01%" if is_tiny else percent(chance)))
        return lines

    def _prior_panel(self, label: str | None, top: float = 0) -> Panel:
        title = "Prior: how likely each coin is beforehand"
        return coins_panel(title, self.update.before.weights, Tone.NEUTRAL, "fair: 1 in 11", label, top)

    def prior(self) -> Figure:
        return Figure([self._prior_panel(self.words.chance, 0.11)], "Eleven equal bars, one for each coin in the bag.")

    def theorem(self) -> Figure:
        update = self.update
        likelihoods = np.exp(update.log_likelihoods - update.log_likelihoods.max())
        panels = [
            self._prior_panel(None, 0.2),
            coins_panel("× likelihood: its chance of giving the data", likelihoods, Tone.INK, "fair", None),
            posterior_panel("= posterior, once scaled to add up to 1", update, self.words.chance),
        ]
        alt = f"Prior, likelihood and posterior for eleven coins. Fair goes from 1 in 11 to {percent(update.fair)}."
        return Figure(panels, alt)

    def two_verdicts(self) -> Figure:
        top = float(max(self.update.after.weights.max(), self.other.after.weights.max()))
        panels = [
            posterior_panel(f"After {self.brief(self.data)}", self.update, "", top),
            posterior_panel(f"After {self.brief(self.contrast)}", self.other, self.words.chance, top),
        ]
        alt = (
            f"Two posteriors. Fair has {percent(self.update.fair)} after {self.seen(self.data)}, "
            f"and {percent(self.other.fair)} after {self.seen(self.contrast)}."
        )
        return Figure(panels, alt)

    def two_bags(self) -> Figure:
        top = float(self.update.after.weights.max())
        panels = [
            posterior_panel("Posterior with 11 coins", self.update, "", top),
            posterior_panel("Posterior with 101 coins, on the same scale", self.finer, self.words.chance, top),
        ]
        alt = f"Fair has {percent(self.update.fair)} among 11 coins, and {percent(self.finer.fair)} among 101."
        return Figure(panels, alt)
