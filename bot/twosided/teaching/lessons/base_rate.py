"""How common a thing was to begin with, for a trick coin and for significant results."""

from fractions import Fraction
from functools import cached_property
from itertools import count

import numpy as np

from twosided.core.coins import HALF, BagPrior, Flips
from twosided.core.figure import Axis, Bars, Curve, Figure, Guide, Label, Mark, Panel, Points, Tone
from twosided.core.request import Request
from twosided.prose.numbers import number, percent
from twosided.stats.chance import EVENS, Chance
from twosided.stats.evidence import Update
from twosided.stats.frequentist import p_value
from twosided.stats.planning import power
from twosided.stats.special import Floats
from twosided.teaching.lessons.study import Study, rows

_COINS = 1000
_BAG = BagPrior(((HALF, Fraction(_COINS - 1)), (Fraction(1), Fraction(1))))
_LONGEST_DRAWN = 20


def _trick(flips: Flips) -> Chance:
    return Update.on(_BAG, flips).fair.complement


class Lesson(Study):
    coins, biased, bias = _COINS, 100, 0.75

    def follow_up(self) -> Request:
        return self.fairness_request(Flips(self.run, 0), prior=_BAG)

    @cached_property
    def tipping_run(self) -> int:
        """The shortest run of heads that makes the trick coin likelier than not."""
        return next(run for run in count(1) if _trick(Flips(run, 0)).compare(EVENS) > 0)

    @property
    def run(self) -> int:
        """The data's run of heads, or the one that stands in for it if they have a tail."""
        return self.tipping_run if self.data.tails else self.data.heads

    @cached_property
    def trick(self) -> Chance:
        return _trick(Flips(self.run, 0))

    @property
    def run_p(self) -> Chance:
        return p_value(Flips(self.run, 0)).chance

    @property
    def log_fair_runs(self) -> float:
        """How many of the bag's fair coins would give the run, on average."""
        return float(np.log(_COINS - 1) - self.run * np.log(2))

    @cached_property
    def power(self) -> Chance:
        """Kept short of 1, which it never quite reaches."""
        return Chance.of(min(float(power(self.tested, self.bias)), 1 - 1e-15))

    @property
    def alarms(self) -> tuple[float, float]:
        """The false and the true, on average."""
        return (_COINS - self.biased) * self.false_alarms, self.biased * self.power.value

    def false_share(self, base_rate: Floats | float) -> Floats:
        false = (1 - np.asarray(base_rate)) * self.false_alarms
        return np.asarray(false / (false + base_rate * self.power.value))

    def false_at(self, base_rate: float) -> float:
        return float(self.false_share(base_rate))

    @property
    def false_here(self) -> float:
        return self.false_at(self.biased / _COINS)

    @cached_property
    def _run_curve(self) -> list[float]:
        return [_trick(Flips(run, 0)).value for run in range(_LONGEST_DRAWN + 1)]

    def growing_run(self) -> Figure:
        runs, at, chance = np.arange(_LONGEST_DRAWN + 1), min(self.run, _LONGEST_DRAWN), self.trick
        note = f"{self.run:,} in a row{' →' if at < self.run else ''}\n{percent(chance)}"
        marks: list[Mark] = [
            Curve(runs, self._run_curve, Tone.BAYESIAN),
            Points(runs, self._run_curve, Tone.BAYESIAN, 9),
            Points(at, self._run_curve[at], Tone.INK, 15),
            Label(note, at, self._run_curve[at], Tone.INK),
        ]
        x, y = Axis(-0.3, _LONGEST_DRAWN + 0.3, f"{self.words.heads} in a row", "count"), Axis(0, 1.03, style="percent")
        alt = f"The trick coin's probability climbs with the run, and is {percent(chance)} after {self.run:,} in a row."
        return Figure([Panel("The probability that it is the trick coin", Tone.BAYESIAN, x, y, marks)], alt)

    def alarm_counts(self) -> Figure:
        (false, true), panels = self.alarms, []
        groups = {
            f"All {_COINS:,} coins": ((_COINS - self.biased, self.biased), "{:,}".format),
            "Those that test significant, on average": ((false, true), number),
        }
        for title, (amounts, written) in groups.items():
            y, heights = rows(["fair", "biased"])
            marks: list[Mark] = []
            for height, amount, tone in zip(heights, amounts, (Tone.NEUTRAL, Tone.ACCENT), strict=True):
                label = Label(f" {written(amount)}", amount, height, tone, "left")
                marks += [Bars(height, amount, tone, 0.75, horizontal=True), label]
            panels.append(Panel(title, Tone.INK, Axis(0, max(amounts) * 1.2, ticks={}), y, marks))
        return Figure(panels, f"On average {number(false)} fair coins and {number(true)} biased ones test significant.")

    def base_rates(self) -> Figure:
        rates, here = np.linspace(0, 1, 201) ** 2, self.biased / _COINS
        marks: list[Mark] = [
            Guide(Tone.FREQUENTIST, y=self.false_alarms),
            Curve(rates, self.false_share(rates), Tone.BAYESIAN),
            Points(here, self.false_here, Tone.INK, 14),
            Label(f"this lab: {percent(self.false_here)}", here, self.false_here, Tone.INK),
            Label("alarms that are false", 0.03, self.false_at(0.03), Tone.BAYESIAN),
            Label("fair coins flagged", 0.85, self.false_alarms, Tone.FREQUENTIST),
        ]
        x, y = Axis(0, 1, "share of the coins that are biased", "percent"), Axis(0, 1.02, style="percent")
        alt = (
            "The share of alarms that are false falls as biased coins get commoner. "
            f"Fair coins flagged stay at {percent(self.false_alarms)}."
        )
        return Figure([Panel("Two error rates that are easy to confuse", Tone.INK, x, y, marks)], alt)
