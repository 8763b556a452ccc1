"""The sequence, the count and the tail, as three reports of the same flips."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from twosided.core.coins import Flips
from twosided.core.figure import Axis, Curve, Figure, Label, Mark, Panel, Points, Tone
from twosided.core.request import Request
from twosided.prose.numbers import percent
from twosided.prose.words import for_a_phone
from twosided.stats.evidence import Report, Update, nearest_reversal
from twosided.stats.planning import power
from twosided.teaching.lessons.eleven_coins import ELEVEN, looks_alike, posterior_panel
from twosided.teaching.lessons.study import FIVE_PERCENT, Study, ratio

_REPORTS: tuple[Report, ...] = ("sequence", "count", "tail")


class Lesson(Study):
    def follow_up(self) -> Request:
        return self.fairness_request(self.data, prior=ELEVEN, tail=self.tail)

    def _updates(self, flips: Flips) -> dict[str, Update]:
        return {report: Update.on(ELEVEN, flips, report) for report in _REPORTS}

    @cached_property
    def told(self) -> dict[str, Update]:
        return self._updates(self.data)

    @property
    def amount(self) -> str:
        return self.words.count(self.most, self.common)

    @property
    def sequence_gain(self) -> int:
        """1 if the sequence leaves fair likelier than the count does, -1 if less likely, or 0."""
        gap = self.told["sequence"].log_factor - self.told["count"].log_factor
        return 0 if abs(gap) < 1e-4 else int(np.sign(gap))

    @property
    def is_reversed(self) -> bool:
        return self.told["count"].log_factor > 0 > self.told["tail"].log_factor

    @cached_property
    def reversal(self) -> Flips:
        return nearest_reversal(ELEVEN, self.data)

    @cached_property
    def reversal_told(self) -> dict[str, Update]:
        return self._updates(self.reversal)

    @property
    def table(self) -> Sequence[Sequence[str]]:
        lines = [(name, ratio(update.log_factor, 4), percent(update.fair)) for name, update in self.told.items()]
        return for_a_phone([("Told", "Factor", "P(fair)"), *lines])

    @property
    def is_lookalike(self) -> bool:
        return looks_alike(self.one_sided, self.told["count"].fair)

    @property
    def tail_marginal(self) -> float:
        return math.exp(self.told["tail"].log_marginal)

    def _reports(self, shown: int) -> Figure:
        titles = ["Told the whole sequence", f"Told “exactly {self.amount}”", f"Told “at least {self.amount}”"][:shown]
        updates = list(self.told.values())[:shown]
        top = max(float(update.after.weights.max()) for update in updates)
        panels = [
            posterior_panel(title, update, self.words.chance if title == titles[-1] else None, top)
            for title, update in zip(titles, updates, strict=True)
        ]
        found = (f"{title}, fair has {percent(update.fair)}." for title, update in zip(titles, updates, strict=True))
        return Figure(panels, " ".join(["Posteriors over eleven coins.", *found]))

    def two_reports(self) -> Figure:
        return self._reports(2)

    def three_reports(self) -> Figure:
        return self._reports(3)

    def guarantee(self) -> Figure:
        reach = min(0.5, 2.5 / self.tested**0.5)
        biases, rate = np.linspace(0.5 - reach, 0.5 + reach, 121), self.false_alarms
        marks: list[Mark] = [
            Curve(
                biases,
                power(self.tested, biases),
                Tone.FREQUENTIST,
            ),
            Points(0.5, rate, Tone.INK, 14),
            Label(f"fair: {percent(rate, FIVE_PERCENT)}", 0.5, rate, Tone.INK),
        ]
        title = f"How often the test rejects, in {self.words.count(self.tested, 'flips')}"
        x = Axis(0.5 - reach, 0.5 + reach, f"true {self.words.chance}")
        alt = f"A fair coin is rejected {percent(rate, FIVE_PERCENT)} of the time; the more bias, the more often."
        return Figure([Panel(title, Tone.FREQUENTIST, x, Axis(0, 1.02, style="percent"), marks)], alt)
