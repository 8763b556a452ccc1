"""What checking after every flip does to each school's false alarms."""

from functools import cached_property
from itertools import count

import numpy as np

from twosided.analyses.update.answer import known_order
from twosided.analyses.update.request import UpdateRequest
from twosided.core.coins import Flips
from twosided.core.figure import Axis, Curve, Figure, Guide, Label, Mark, Panel, Points, Tone
from twosided.core.request import Request
from twosided.prose.numbers import percent, probability
from twosided.stats import peeking
from twosided.stats.chance import LN10, Chance
from twosided.stats.frequentist import p_value
from twosided.stats.special import Floats
from twosided.teaching.lessons.catalogue import lessons
from twosided.teaching.lessons.study import FIVE_PERCENT, Study

_ALPHA = FIVE_PERCENT.value
_MOST_LOOKS = 1000
_MOST_FOLLOWED = 200


class Lesson(Study):
    strict, lax, most_looks = 20, 3, _MOST_LOOKS

    def follow_up(self) -> Request:
        return UpdateRequest(self.followed)

    @cached_property
    def looks(self) -> int:
        """As many as there are flips, but enough for peeking to break the promise."""
        fewest = int(np.argmax(peeking.p_value_curve(_MOST_LOOKS) > _ALPHA))
        return min(max(self.data.total, fewest), _MOST_LOOKS)

    @cached_property
    def curves(self) -> dict[str, Floats]:
        whole = {
            "once": peeking.single_look_curve(_MOST_LOOKS),
            "p": peeking.p_value_curve(_MOST_LOOKS),
            "credible": peeking.credible_curve(_MOST_LOOKS),
            "strict": peeking.bayes_factor_curve(_MOST_LOOKS, self.strict),
            "lax": peeking.bayes_factor_curve(_MOST_LOOKS, self.lax),
        }
        return {name: curve[: self.looks + 1] for name, curve in whole.items()}

    @cached_property
    def rate(self) -> dict[str, float]:
        return {name: float(curve[-1]) for name, curve in self.curves.items()}

    @property
    def longest_rate(self) -> float:
        return float(peeking.p_value_curve(_MOST_LOOKS)[-1])

    @cached_property
    def example(self) -> Flips:
        return Flips.in_order(lessons()["peeking"].example)

    @cached_property
    def order(self) -> str:
        return known_order(self.data, _MOST_FOLLOWED)

    @cached_property
    def followed(self) -> Flips:
        """The flips whose p-value is followed one by one: the example's, if the data have no order."""
        return Flips.in_order(self.order) if self.order else self.example

    @cached_property
    def _path(self) -> Floats:
        heads = peeking.running_heads(self.followed.order)[0]
        return peeking.fair_p_values(heads, np.arange(1, heads.size + 1))

    @property
    def first_alarm(self) -> int:
        """The flip at which a peeker would stop, or 0."""
        alarms = np.flatnonzero(self._path <= _ALPHA)
        return int(alarms[0]) + 1 if alarms.size else 0

    def p_after(self, flips: int) -> Chance:
        return p_value(Flips.in_order(self.followed.order[:flips])).chance

    @property
    def short_by(self) -> int:
        """How many more of the commoner side, in a row, would make the data significant."""
        return next(more for more in count() if p_value(Flips(self.most + more, self.least)).is_significant())

    def wandering(self) -> Figure:
        logs, total = np.log(self._path) / LN10, self.followed.total
        looks, line = np.arange(1, total + 1), float(np.log10(_ALPHA))
        marks: list[Mark] = [
            Guide(Tone.INK, y=line),
            Curve(looks, logs, Tone.FREQUENTIST),
            Points(total, logs[-1], Tone.FREQUENTIST),
            Label(f"{_ALPHA}", 0, line, Tone.INK),
        ]
        found = "never falls to 0.05"
        if stop := self.first_alarm:
            marks += [
                Points(stop, logs[stop - 1], Tone.ACCENT, 16),
                Label("a peeker stops", stop, logs[stop - 1], Tone.ACCENT),
            ]
            found = f"first falls to 0.05 or less at flip {stop}"
        x, y = Axis(0, total * 1.02, "flips so far", "count"), Axis(min(-2.05, logs.min() * 1.1), 0.08, style="power")
        alt = f"The p-value after each flip. It {found}, and ends at {probability(self.p_after(total))}."
        return Figure([Panel("The two-sided p-value, flip by flip", Tone.FREQUENTIST, x, y, marks)], alt)

    def _alarms(self, *shown: str) -> Figure:
        looks, marks = np.arange(self.looks + 1), list[Mark]([Guide(Tone.NEUTRAL, y=_ALPHA)])
        styles = {
            "once": ("one look", Tone.GOOD),
            "p": (f"p ≤ {_ALPHA}", Tone.FREQUENTIST),
            "credible": ("credible interval", Tone.BAYESIAN),
            "strict": (f"factor over {self.strict}", Tone.BAYESIAN),
            "lax": (f"factor over {self.lax}", Tone.BAYESIAN),
        }
        found = []
        for key in shown:
            (name, tone), curve = styles[key], self.curves[key]
            found.append(f"{name}: {percent(self.rate[key])}")
            marks += [Curve(looks, curve, tone, dashed=key == "lax"), Label(found[-1], self.looks, curve[-1], tone)]
        x = Axis(0, self.looks, f"{self.words.flips} so far", "count")
        top = max(self.rate[key] for key in shown) * 1.2
        ticks = [_ALPHA, *np.arange(0, top, 0.1).tolist()]
        y = Axis(0, top, ticks={tick: f"{tick:.0%}" for tick in ticks})
        alt = f"A fair coin's chance of a false alarm within {self.looks:,} {self.words.flips}. {'; '.join(found)}."
        return Figure([Panel("A fair coin's chance of a false alarm", Tone.INK, x, y, marks)], alt)

    def p_value_alarms(self) -> Figure:
        return self._alarms("p", "once")

    def credible_alarms(self) -> Figure:
        return self._alarms("credible", "p")

    def factor_alarms(self) -> Figure:
        return self._alarms("lax", "p", "strict")
