"""Parts that many figures share: a distribution of counts, and a belief about the bias."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from twosided.core.coins import LEVEL
from twosided.core.figure import Area, Axis, Bars, Curve, Guide, IntervalBar, Label, Mark, Points, Segments, Tone
from twosided.prose.numbers import stated_percent
from twosided.prose.words import Words
from twosided.stats.bayes import Belief
from twosided.stats.frequentist import Interval
from twosided.stats.special import Floats, binomial_log_pmf

_MOST_BARS = 110
_SAMPLES = 200
_HEADROOM = 1.12
_OUT_OF_SIGHT = 1.5
"""A point more than this many widths from the mass is named at the edge, instead of squashing the mass to a spike."""


def height_axis(peak: float) -> Axis:
    """For heights that only compare with each other."""
    return Axis(0, peak * _HEADROOM, ticks={})


def widened(mass: Interval, points: Iterable[float]) -> Interval:
    """The stretch that holds the mass, and each of the points that is near enough to it."""
    low, high = mass
    reach = (high - low) * _OUT_OF_SIGHT
    near = [point for point in points if low - reach <= point <= high + reach]
    low, high = min([low, *near]), max([high, *near])
    return low - (high - low) * 0.04, high + (high - low) * 0.04


def edge_label(text: str, x: float, y: float, axis: Axis, tone: Tone) -> Label:
    """Names a point, with an arrow if it lies off the axis."""
    return Label(f"← {text}" if x < axis.low else f"{text} →" if x > axis.high else text, x, y, tone)


@dataclass(frozen=True)
class Sketch:
    x: Axis
    marks: list[Mark]
    points: Floats
    heights: Floats

    @property
    def peak(self) -> float:
        return float(self.heights.max(initial=0))

    @property
    def peak_at(self) -> float:
        return float(self.points[self.heights.argmax()]) if self.points.size else self.x.low

    @property
    def flank(self) -> tuple[float, float]:
        """Where a label sits well: high on the slope that has more room beside it."""
        return self.slope(right=self.peak_at < self.x.low + 0.45 * (self.x.high - self.x.low))

    def slope(self, *, right: bool) -> tuple[float, float]:
        high = np.flatnonzero(self.heights >= 0.7 * self.peak)
        if not high.size:
            return self.x.low, 0.0
        index = high[-1] if right else high[0]
        return float(self.points[index]), float(self.heights[index])


def count_sketch(
    flips: int, bias: float, shaded: Iterable[tuple[int, int]], tone: Tone, label: str, show: Iterable[float] = ()
) -> Sketch:
    """The binomial distribution, with the `shaded` ranges of counts in colour, zoomed to take in `show`."""
    support = in_view(range(flips + 1), flips * bias, math.sqrt(flips * bias * (1 - bias)), show)
    return distribution_sketch(support, lambda at: np.exp(binomial_log_pmf(at, flips, bias)), shaded, tone, label)


def in_view(counts: range, centre: float, deviation: float, show: Iterable[float] = ()) -> range:
    """Those of a distribution's counts that are worth drawing."""
    if len(counts) <= 31:
        return counts
    reach = 3.8 * deviation + 3
    low, high = widened((centre - reach, centre + reach), show)
    return range(max(counts[0], math.floor(low)), min(counts[-1], math.ceil(high)) + 1)


def distribution_sketch(
    support: range, chance_of: Callable[[Floats], Floats], shaded: Iterable[tuple[int, int]], tone: Tone, label: str
) -> Sketch:
    """Any distribution of whole numbers, with the `shaded` ranges in colour."""
    first, last = support[0], support[-1]

    def chances(start: int, end: int) -> tuple[Floats, Floats]:
        counts = np.round(np.linspace(start, end, min(end - start + 1, _SAMPLES)))
        return counts, chance_of(counts)

    def shape(counts: Floats, heights: Floats, tone: Tone, pale: bool) -> Mark:
        if last - first <= _MOST_BARS:
            return Bars(counts, heights, tone, pale=pale)
        return Area(counts, heights, tone, pale=pale)

    counts, heights = chances(first, last)
    marks = [shape(counts, heights, Tone.NEUTRAL, True)]
    for start, end in ((max(start, first), min(end, last)) for start, end in shaded):
        if start <= end:
            # The underline shows a range whose bars are too short to see, and the stem one that is too narrow.
            part = chances(start, end)
            marks += [Segments(start - 0.5, 0, end + 0.5, 0, tone, pixels=7), shape(*part, tone, False)]
            if end - start < (last - first) / 200:
                marks.append(Segments(start, 0, start, part[1][0], tone))
    axis = Axis(first - 0.6, last + 0.6, label, "count")
    return Sketch(axis, marks, counts, heights)


def bias_axis(beliefs: Iterable[Belief], label: str, show: Iterable[float] = (), hold: Iterable[float] = ()) -> Axis:
    """Zoomed to where the beliefs' mass is. It takes in every point of `hold`, and those of `show` that are near."""
    ends = [*hold]
    for belief in beliefs:
        low, high = belief.quantile(5e-4), belief.quantile(5e-4, upper=True)
        if belief.shape is None:  # with a neighbour at each side, so that one lump is not the whole picture
            around = np.searchsorted(belief.biases, [low, high]) + np.array([-1, 1])
            low, high = belief.biases[np.clip(around, 0, belief.biases.size - 1)]
        elif belief.biases.size:
            spread = Belief(np.empty(0), np.empty(0), belief.shape, 0.0)
            low, high = min(low, spread.quantile(5e-4)), max(high, spread.quantile(5e-4, upper=True))
        ends += [low, high]
    low, high = widened((min(ends), max(max(ends), min(ends) * (1 + 1e-12), 1e-12)), show)
    if min(high, 1) - max(low, 0) > 0.6:
        return Axis(-0.015, 1.015, label)
    margin = (high - low) * 0.015
    return Axis(max(low, -margin), min(high, 1 + margin), label)


def rate_axis(beliefs: Iterable[Belief], words: Words, show: Iterable[float] = (), hold: Iterable[float] = ()) -> Axis:
    return replace(bias_axis(beliefs, words.chance, show, hold), style=words.axis_style)


def shaded_between(belief: Belief, axis: Axis, ends: Interval, tone: Tone) -> list[Mark]:
    """Part of a belief's curve, filled, so that its probability is seen as an area."""
    x = bias_points(axis, belief)
    x = np.unique(np.clip(x, max(ends[0], x[0]), min(ends[1], x[-1])))
    return [Area(x, belief.density(x), tone)] if belief.shape and x.size > 1 else []


def bias_points(axis: Axis, *beliefs: Belief) -> Floats:
    """Where to sample curves: evenly along the axis, and closely around any peak that those points would miss."""
    low, high = max(axis.low, 0), min(axis.high, 1)
    stretches = [np.linspace(low, high, _SAMPLES)]
    for a, b in (belief.shape for belief in beliefs if belief.shape and min(belief.shape) > 0):
        reach = 5 * math.sqrt(a * b / (a + b + 1)) / (a + b)
        if reach < (high - low) / 8:
            stretches.append(np.linspace(a / (a + b) - reach, a / (a + b) + reach, 60))
    inset = (high - low) * 2e-3  # a density can be infinite at 0 and at 1
    return np.asarray(np.clip(np.sort(np.concatenate(stretches)), low or inset, high if high < 1 else 1 - inset))


def belief_sketch(belief: Belief, axis: Axis, tone: Tone, *, faint: bool = False) -> Sketch:
    """A curve for the spread part, or stems for lumps. `faint` is for a prior behind its posterior."""
    if belief.shape:
        x = bias_points(axis, belief)
        y = belief.density(x)
    else:
        visible = (belief.biases >= axis.low) & (belief.biases <= axis.high)
        x, y = belief.biases[visible], belief.weights[visible]
    marks: list[Mark]
    if belief.shape or x.size > _MOST_BARS / 2:
        marks = [Curve(x, y, tone, dashed=True, pixels=5)] if faint else [Area(x, y, tone), Curve(x, y, tone)]
    elif faint:
        marks = [Segments(x, 0, x, y, tone, pixels=min(44, 700 / max(x.size, 1)), pale=True)]
    else:
        marks = [Segments(x, 0, x, y, tone, pixels=8), Points(x, y, tone, radius=min(11, 300 / max(x.size, 1)))]
    return Sketch(axis, marks, x, y)


def lump_beside(belief: Belief, axis: Axis, tone: Tone, *, like: Belief | None = None) -> tuple[list[Mark], float]:
    """For a lump and a curve together: the lump's marks and its height, which is to the curve's as their probabilities
    are. With `like`, it is a prior's lump, drawn faintly on the scale of that posterior's."""
    scale = Belief(np.empty(0), np.empty(0), (like or belief).shape, 0.0)
    at, height = belief.biases[0], float(scale.density(bias_points(axis, scale)).max() * belief.weights[0])
    if like:
        return [Segments(at, 0, at, height, tone, pixels=36, pale=True)], height
    return [Segments(at, 0, at, height, tone, pixels=12), Points(at, height, tone, radius=14)], height


def seen_marks(sketch: Sketch, count: int, height: float = 1.0) -> list[Mark]:
    """A line at the count that was observed, named at this multiple of the peak's height."""
    name = edge_label(f"seen: {count:,}", count, sketch.peak * height, sketch.x, Tone.INK)
    return [Guide(Tone.INK, x=count, dashed=False), name]


def interval_bars(credible: Interval, confidence: Interval, level: Fraction = LEVEL) -> list[IntervalBar]:
    return [
        IntervalBar(f"{stated_percent(level)} credible", *credible, Tone.BAYESIAN),
        IntervalBar(f"{stated_percent(level)} confidence", *confidence, Tone.FREQUENTIST),
    ]
