"""Everyone flips the same hidden coin. Whose intervals miss?"""

import math
from collections.abc import Mapping
from fractions import Fraction

import numpy as np

from twosided.analyses.sketches import belief_sketch, bias_axis, height_axis
from twosided.core.answer import Answer
from twosided.core.coins import LEVEL, UNIFORM, Flips
from twosided.core.figure import Axis, Bars, Curve, Figure, Guide, Label, Mark, Panel, Points, Tone
from twosided.core.links import Link
from twosided.core.markup import counted
from twosided.prose.numbers import interval, stated, stated_percent
from twosided.stats.bayes import posterior
from twosided.stats.coverage import coverage, every_interval
from twosided.teaching.labs.cohort import YOU, Cohort, Reveal, Row, Yours
from twosided.teaching.labs.dealing import WAIT, Screen, State, Student, deal, draw, shown
from twosided.teaching.labs.kinds import INTERVAL_FLIPS
from twosided.teaching.requests import LessonRequest

_LEVEL = stated_percent(LEVEL)
_HUNDREDTHS = range(15, 86)
"""Nearer to 0 or 1, most of the class would get the same few intervals."""


def _hidden_bias(seed: int) -> Fraction:
    return Fraction(_HUNDREDTHS[int(draw(seed, "bias") * len(_HUNDREDTHS))], 100)


def _flips(seed: int, student: Student) -> str:
    return deal(seed, student, INTERVAL_FLIPS, _hidden_bias(seed))


def turn(seed: int, student: int, state: State, action: str, typed: str) -> Screen:
    order = state.setdefault("flips", _flips(seed, student))
    heads = order.count("H")
    confidence, credible = (every_interval(method, INTERVAL_FLIPS)[heads] for method in ("clopper_pearson", "flat"))
    return (
        f"**You got {counted(heads, 'head')} in {INTERVAL_FLIPS} flips.**\n{shown(order)}\n"
        f"**{_LEVEL} confidence interval: {interval(confidence)}.** Made by a recipe (Clopper–Pearson) that catches "
        f"the true chance of heads at least {_LEVEL} of the time.\n"
        f"**{_LEVEL} credible interval: {interval(credible)}.** Starting from the flat prior, the chance of heads is "
        f"{_LEVEL} likely to be in here.\n\nDid yours catch it? Compare with a neighbour: you flipped the same coin.\n"
        f"{WAIT}"
    ), ()


class _Recipe:
    """One kind of interval, for everyone."""

    def __init__(self, name: str, method: str, tone: Tone, cohort: Cohort[tuple[int]], bias: Fraction) -> None:
        self.name, self.tone, self.cohort, self.bias = name, tone, cohort, bias
        self.lows, self.highs = np.array(every_interval(method, INTERVAL_FLIPS))[np.ravel(cohort.entries)].T
        self.missed = (self.lows > float(bias)) | (self.highs < float(bias))
        self.row = Row(name, ~self.missed, coverage(method, INTERVAL_FLIPS, bias))

    def verdict(self, place: int) -> str:
        ends = interval((self.lows[place], self.highs[place]), self.bias)
        return f"{self.name.lower()} interval, {ends}, {'missed' if self.missed[place] else 'caught'} it"

    def highlight(self, you: int) -> list[Mark]:
        at, ends = [you, you], [self.lows[you], self.highs[you]]
        return [Curve(at, ends, YOU), Points(at, ends, YOU), Label("you", you, ends[0], YOU)]

    def panel(self, y: Axis) -> Panel:
        cohort, truth = self.cohort, float(self.bias)
        places = np.arange(cohort.size) + 1.0 * (~cohort.is_real & bool(cohort.students))
        width = 0.7 if cohort.size <= 100 else 1.0
        marks: list[Mark] = []
        for group, tone in ((cohort.is_real, self.tone), (~cohort.is_real, Tone.NEUTRAL)):
            for chosen, pale in ((group & ~self.missed, True), (group & self.missed, False)):
                marks.append(Bars(places[chosen], self.highs[chosen], tone, width, self.lows[chosen], pale))
        marks.append(Guide(Tone.GOOD, y=truth, dashed=False))
        if cohort.simulated:
            marks.append(Label("grey: simulated", places[-1], y.low, Tone.NEUTRAL))
        missed = f"{self.missed[cohort.subjects].sum():,} of {cohort.subjects.sum():,}"
        title = f"{self.name}: {missed}{'' if cohort.students else ' simulated'} missed (dark)"
        margin = cohort.size / 50
        return Panel(title, self.tone, Axis(-margin, places[-1] + margin, ticks={}), y, marks)

    def axis(self) -> Axis:
        """In whole tenths. An end is labelled if that leaves room for the truth."""
        truth = float(self.bias)
        low, high = math.floor(min(truth, *self.lows) * 10) / 10, math.ceil(max(truth, *self.highs) * 10) / 10
        ends = {end: f"{end:g}" for end in (low, high) if abs(end - truth) > (high - low) / 4}
        return Axis(low, high, ticks={**ends, truth: stated(self.bias)})


def reveal(seed: int, states: Mapping[int, State]) -> Reveal:
    bias = _hidden_bias(seed)
    results = {student: (state["flips"].count("H"),) for student, state in states.items()}
    cohort = Cohort(results, lambda name: (_flips(seed, name).count("H"),))
    confidence = _Recipe("Confidence", "clopper_pearson", Tone.FREQUENTIST, cohort, bias)
    credible = _Recipe("Credible", "flat", Tone.BAYESIAN, cohort, bias)
    heads = np.ravel(cohort.entries)[cohort.subjects]
    pooled = Flips(int(heads.sum()), int(INTERVAL_FLIPS * heads.size - heads.sum()))
    low, high = posterior(UNIFORM, pooled).credible()
    paragraphs = [
        cohort.scoreboard("Caught it", [confidence.row, credible.row]),
        f"**Frequentist.** The {_LEVEL} belongs to the recipe: whatever the bias, at least {_LEVEL} of its intervals "
        "catch it in the long run. Each one simply did or did not, and nobody who missed made a mistake.",
        f"**Bayesian.** The {_LEVEL} is how sure you should be, given your flips and the flat prior. Such intervals "
        f"catch {_LEVEL} on average over all biases, but more or less at any one. They are a little narrower here, so "
        "they can miss where a confidence interval does not.",
        f"**Pooled.** {cohort.owner.capitalize()} flips come to {counted(pooled.heads, 'head')} in {pooled.total:,}. "
        f"Their {_LEVEL} credible interval, {interval((low, high), bias)}, "
        f"{'holds the truth' if low <= bias <= high else 'misses the truth, as even pooled ones sometimes do'}.",
    ]
    headline = f"The bias was {stated(bias)}, and {cohort.tally(~confidence.missed, 'confidence interval')} caught it."
    alt = (
        f"Everyone's two intervals against the true bias, and the pooled posterior. {headline} So did "
        f"{cohort.tally(~credible.missed, 'credible interval')}."
    )
    axis = confidence.axis()
    answer = Answer(
        headline,
        f"One coin, {INTERVAL_FLIPS} flips each. {cohort.attendance('grey')}",
        paragraphs,
        Figure([confidence.panel(axis), credible.panel(axis), _pooled_panel(pooled, cohort, bias)], alt),
        [Link("Lesson: intervals", LessonRequest("intervals"))],
    )

    def yours(student: int) -> Yours:
        if (you := cohort.places.get(student)) is None:
            return Yours()
        verdicts = f"Your {confidence.verdict(you)}. Your {credible.verdict(you)}."
        text = f"**You** got {counted(cohort.entries[you][0], 'head')}. {verdicts}"
        return Yours(text, [confidence.highlight(you), credible.highlight(you)])

    return Reveal(answer, yours)


def _pooled_panel(pooled: Flips, cohort: Cohort[tuple[int]], bias: Fraction) -> Panel:
    belief = posterior(UNIFORM, pooled)
    axis = bias_axis([belief], "chance of heads", hold=[float(bias)])
    sketch = belief_sketch(belief, axis, Tone.BAYESIAN if cohort.students else Tone.NEUTRAL)
    truth: list[Mark] = [
        Guide(Tone.GOOD, x=float(bias), dashed=False),
        Label(f"true bias {stated(bias)}", float(bias), sketch.peak * 0.7, Tone.GOOD),
    ]
    title = f"Posterior from {cohort.owner} {pooled.total:,} flips"
    return Panel(title, Tone.BAYESIAN, axis, height_axis(sketch.peak), [*sketch.marks, *truth], weight=0.5)
