"""Three priors on the same flips."""

import math
from fractions import Fraction
from functools import cached_property

import numpy as np

from twosided.analyses.sketches import belief_sketch, bias_axis, height_axis
from twosided.core.coins import HALF, SCEPTIC, UNIFORM, BetaPrior, Flips
from twosided.core.figure import Axis, Curve, Figure, Guide, Label, Mark, Panel, Tone
from twosided.core.request import Request
from twosided.prose.numbers import bias
from twosided.stats.bayes import posterior
from twosided.stats.special import Floats
from twosided.teaching.lessons.study import Study

_PRIORS = {
    "sceptic": SCEPTIC,
    "believer": BetaPrior(Fraction(16), Fraction(4)),
    "flat": UNIFORM,
}
_TONES = {"sceptic": Tone.GOOD, "believer": Tone.ACCENT, "flat": Tone.BAYESIAN}
_SMALL = Flips(3, 0)
_SURELY_AGREED = 10_000


def _mean(prior: BetaPrior, flips: Flips) -> Fraction:
    return (prior.a + flips.heads) / (prior.a + prior.b + flips.total)


class Lesson(Study):
    priors, small, close = _PRIORS, _SMALL, 0.01

    def follow_up(self) -> Request:
        return self.fairness_request(self.data, prior=_PRIORS["sceptic"])

    @cached_property
    def before(self) -> dict[str, Fraction]:
        return {name: _mean(prior, Flips(0, 0)) for name, prior in _PRIORS.items()}

    @cached_property
    def after(self) -> dict[str, Fraction]:
        return {name: _mean(prior, self.data) for name, prior in _PRIORS.items()}

    @cached_property
    def moves(self) -> dict[str, Fraction]:
        return {name: abs(self.after[name] - self.before[name]) for name in _PRIORS}

    def moves_most(self, name: str) -> bool:
        return self.moves[name] == max(self.moves.values())

    @property
    def table(self) -> list[tuple[str, ...]]:
        lines = [
            (name, f"{prior.a + prior.b}", bias(self.before[name]), bias(self.after[name]))
            for name, prior in _PRIORS.items()
        ]
        return [("Prior", "Worth", "Before", "After"), *lines]

    @property
    def small_mean(self) -> Fraction:
        return _mean(UNIFORM, _SMALL)

    def _means(self, totals: Floats) -> Floats:
        """A row for each prior, if the flips kept coming in the same proportion."""
        heads = totals * float(self.data.estimate)
        return np.array([(float(p.a) + heads) / (float(p.a + p.b) + totals) for p in _PRIORS.values()])

    @cached_property
    def agreed_from(self) -> int:
        """The number of flips from which the three means stay close."""
        gaps = np.ptp(self._means(np.arange(_SURELY_AGREED, dtype=float)), axis=0)
        return int(np.flatnonzero(gaps > self.close + 1e-12)[-1]) + 1

    def _beliefs_panel(self, title: str, flips: Flips, label: str) -> Panel:
        beliefs = {name: posterior(prior, flips) for name, prior in _PRIORS.items()}
        axis = self.axis(beliefs.values(), label)
        sketches = {name: belief_sketch(belief, axis, _TONES[name]) for name, belief in beliefs.items()}
        marks: list[Mark] = [Curve(each.points, each.heights, _TONES[name]) for name, each in sketches.items()]
        for name, each in sketches.items():
            at = (each.peak_at, each.peak) if flips.total or name != "flat" else (0.15, 1.0)
            marks.append(Label(name, *at, _TONES[name]))
        return Panel(title, Tone.INK, axis, height_axis(1.15 * max(each.peak for each in sketches.values())), marks)

    def three_priors(self) -> Figure:
        alt = "Three priors: the sceptic's is narrow around a half, the believer's leans high, and the third is flat."
        return Figure([self._beliefs_panel("Three priors", Flips(0, 0), self.words.chance)], alt)

    def three_posteriors(self) -> Figure:
        panels = [
            self._beliefs_panel("Before", Flips(0, 0), ""),
            self._beliefs_panel(f"After {self.brief(self.data)}", self.data, self.words.chance),
        ]
        means = ", ".join(f"{name} {bias(mean)}" for name, mean in self.after.items())
        return Figure(panels, f"The three priors above their posteriors, whose means are: {means}.")

    def washing_out(self) -> Figure:
        powers = np.linspace(0, max(4, math.log10(self.data.total) * 1.05), 120)
        means, now = self._means(10**powers), math.log10(self.data.total)
        room = float(np.ptp(means)) * 0.12
        y = Axis(float(means.min()) - room, min(1.01, float(means.max()) + room))
        marks: list[Mark] = [Guide(Tone.INK, x=now), Label("so far", now, y.low, Tone.INK)]
        for place, ((name, tone), curve) in enumerate(zip(_TONES.items(), means, strict=True)):
            at = 26 - 11 * place
            marks += [Curve(powers, curve, tone), Label(name, powers[at], curve[at], tone)]
        x = Axis(0, float(powers[-1]), f"number of {self.words.flips}", "power")
        alt = f"The three estimates close in on {bias(self.data.estimate)} as the {self.words.flips} add up."
        return Figure([Panel(f"Each one's estimate, as the {self.words.flips} add up", Tone.INK, x, y, marks)], alt)

    @property
    def pull(self) -> Fraction:
        """How much nearer to a half the flat prior's mean is than the share seen."""
        return abs(self.data.estimate - HALF) - abs(self.after["flat"] - HALF)

    @property
    def pull_shows(self) -> bool:
        return self.pull >= self.close

    def flat_pull(self) -> Figure:
        flips = self.data if self.pull_shows else _SMALL
        belief = posterior(UNIFORM, flips)
        sketch, share = belief_sketch(belief, bias_axis([belief], self.words.chance), Tone.BAYESIAN), flips.estimate
        marks = [
            *sketch.marks,
            Guide(Tone.FREQUENTIST, x=float(share), dashed=False),
            Guide(Tone.BAYESIAN, x=belief.mean),
            Label(f"share seen: {bias(share)}", float(share), sketch.peak * 1.25, Tone.FREQUENTIST),
            Label(f"mean: {bias(belief.mean)}", belief.mean, sketch.peak * 1.08, Tone.BAYESIAN),
        ]
        panel = Panel(f"Flat prior, {self.brief(flips)}", Tone.INK, sketch.x, height_axis(sketch.peak * 1.2), marks)
        alt = f"The posterior after {self.seen(flips)} peaks at {bias(share)}, but its mean is {bias(belief.mean)}."
        return Figure([panel], alt)
