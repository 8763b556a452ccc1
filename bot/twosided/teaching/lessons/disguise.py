"""Any yes-or-no problem is a coin in disguise."""

from functools import cached_property

from twosided.analyses.estimate.request import EstimateRequest
from twosided.analyses.sketches import count_sketch, height_axis
from twosided.core.coins import About
from twosided.core.figure import Figure, Panel, Tone
from twosided.core.request import Request
from twosided.prose.words import Words
from twosided.teaching.lessons.study import Study

_EXAMPLE = About("recoveries", "patients")


class Lesson(Study):
    @cached_property
    def own(self) -> Words:
        return Words(_EXAMPLE) if self.words.is_coin else self.words

    def follow_up(self) -> Request:
        return EstimateRequest(self.data.counts)

    def twins(self) -> Figure:
        total, rate, panels = self.data.total, self.test.after.mean, []
        for words, tone in ((self.own.plain, Tone.GOOD), (Words(), Tone.ACCENT)):
            sketch = count_sketch(total, rate, [(0, total)], tone, f"{words.heads} in {words.count(total, 'flips')}")
            panels.append(
                Panel(
                    f"If the {words.rate} is {words.value(rate)}",
                    tone,
                    sketch.x,
                    height_axis(sketch.peak),
                    sketch.marks,
                )
            )
        return Figure(
            panels, "How likely each count is, for the problem and for its coin. The two pictures are the same."
        )
