"""A significant p-value beside a Bayes factor for fair."""

from functools import cached_property

import numpy as np

from twosided.analyses.sketches import count_sketch, edge_label, height_axis
from twosided.core.coins import HALF, BetaPrior, Flips
from twosided.core.figure import Axis, Curve, Figure, Guide, Label, Mark, Panel, Points, Tone
from twosided.core.request import Request
from twosided.prose.numbers import p_equals
from twosided.prose.words import factor
from twosided.stats import evidence
from twosided.stats.chance import LN10, Chance
from twosided.stats.fairness import Fairness
from twosided.stats.special import Floats
from twosided.teaching.lessons.study import Study, ratio

_SIZES = (20, 1000, 10**6)


def _factor_panel(title: str, x: Axis, along: Floats, logs: Floats, marks: list[Mark]) -> Panel:
    """A curve of Bayes factors for fair, with the line at 1."""
    low, high = min(float(logs.min()) / LN10, -0.3), max(float(logs.max()) / LN10, 1)
    room, middle = (high - low) * 0.1, (x.low + x.high) / 2
    y = Axis(low - 2.5 * room, high + room, style="power")
    guides: list[Mark] = [Guide(Tone.INK, y=0), Curve(along, logs / LN10, Tone.BAYESIAN)]
    sides = [
        Label("↑ favours fair", middle, y.high - room / 2, Tone.NEUTRAL, "center"),
        Label("↓ favours the rival", middle, y.low + room / 2, Tone.NEUTRAL, "center"),
    ]
    return Panel(title, Tone.BAYESIAN, x, y, [*guides, *marks, *sides])


class Lesson(Study):
    moderate = evidence.MODERATE

    def follow_up(self) -> Request:
        return self.fairness_request(self.paradox.flips, prior=self.narrow_prior)

    @property
    def for_fair(self) -> float:
        return self.test.log_bf01 or 0.0

    @property
    def fair_count(self) -> Chance:
        return Chance.from_log(float(evidence.log_likelihood(self.data, 0.5, "count")))

    @cached_property
    def paradox(self) -> Fairness:
        return Fairness(evidence.nearest_paradox(self.data))

    @property
    def is_paradox(self) -> bool:
        return self.paradox.flips == Flips(self.data.heads, self.data.tails)

    @property
    def gap(self) -> float:
        return float(abs(self.paradox.flips.estimate - HALF))

    @property
    def narrow_prior(self) -> BetaPrior:
        return evidence.prior_of_width(self.gap)

    @cached_property
    def narrow(self) -> float:
        return Fairness(self.paradox.flips, self.narrow_prior).log_bf01 or 0.0

    @cached_property
    def borderline(self) -> list[Fairness]:
        return [Fairness(evidence.just_significant(total)) for total in _SIZES]

    @property
    def table(self) -> list[tuple[str, ...]]:
        lines = [
            (f"{each.flips.total:,}", p_equals(each.p.chance)[4:], ratio(each.log_bf01 or 0))
            for each in self.borderline
        ]
        return [(self.words.flips.capitalize(), "p", "Factor for fair"), *lines]

    def predictions(self) -> Figure:
        total, heads = self.data.total, self.data.heads
        sketch = count_sketch(total, 0.5, [], Tone.NEUTRAL, f"number of {self.words.heads}", [heads])
        flat, fair = 1 / (total + 1), self.fair_count.value
        marks = [
            *sketch.marks,
            Guide(Tone.BAYESIAN, y=flat, dashed=False),
            Guide(Tone.INK, x=heads),
            Points(heads, fair, Tone.INK, 14),
            Points(heads, flat, Tone.BAYESIAN, 14),
            edge_label(f"seen: {heads:,}", heads, sketch.peak * 1.1, sketch.x, Tone.INK),
            Label("fair coin", *sketch.flank, Tone.NEUTRAL),
            Label("rival", sketch.x.low if heads > total / 2 else sketch.x.high, flat, Tone.BAYESIAN),
        ]
        panel = Panel(
            "What each predicted, and what happened", Tone.INK, sketch.x, height_axis(sketch.peak * 1.1), marks
        )
        alt = (
            "The fair coin's prediction is a hill and the rival's is a level line. At the count seen, the fair coin's "
            f"is {ratio(self.for_fair)} times as high."
        )
        return Figure([panel], alt)

    def widths(self) -> Figure:
        flips, shape = self.paradox.flips, float(self.narrow_prior.a)
        widths, logs = evidence.width_curve(flips, np.geomspace(1, shape * 2000, 100))
        marks: list[Mark] = []
        for name, width, log in zip(("flat", "narrow"), *evidence.width_curve(flips, [1, shape]), strict=True):
            at = float(np.log10(width)), log / LN10
            marks += [
                Points(*at, Tone.INK, 14),
                Label(f"{name}: {'1/' if log < 0 else ''}{factor(log)}", *at, Tone.INK),
            ]
        x = Axis(float(np.log10(widths.min())), -0.4, "the rival's spread (standard deviation)", "power")
        alt = (
            f"The Bayes factor for fair against the rival's spread: {ratio(self.paradox.log_bf01 or 0)} for the flat "
            f"rival, {ratio(self.narrow)} for the narrow one, and near 1 for a rival that is almost fair itself."
        )
        return Figure([_factor_panel("Bayes factor for fair, on the same data", x, np.log10(widths), logs, marks)], alt)

    def sizes(self) -> Figure:
        totals = np.union1d(np.round(np.geomspace(_SIZES[0], _SIZES[-1], 25)), _SIZES)
        logs = evidence.borderline_log_bf01(totals)
        marks: list[Mark] = []
        for each in self.borderline:
            at = float(np.log10(each.flips.total)), (each.log_bf01 or 0) / LN10
            marks += [Points(*at, Tone.INK, 14), Label(ratio(each.log_bf01 or 0), *at, Tone.INK)]
        x = Axis(1, 6.2, f"number of {self.words.flips}", "power")
        alt = f"For just significant results, the factor for fair climbs to {factor(logs[-1])} at {_SIZES[-1]:,}."
        return Figure(
            [_factor_panel("Bayes factor for fair, when just significant", x, np.log10(totals), logs, marks)], alt
        )
