"""The posterior, the p-value and the Bayes factor, against the number of flips so far."""

import math
from dataclasses import replace

import numpy as np

from twosided.core.coins import HALF, LEVEL
from twosided.core.figure import Area, Axis, Curve, Figure, Guide, Label, Mark, Panel, Points, Segments, Tone
from twosided.prose.numbers import p_equals, stated_percent
from twosided.prose.words import Words, factor, sentence_case
from twosided.stats.chance import LN10
from twosided.stats.fairness import Fairness
from twosided.stats.special import Floats
from twosided.stats.updating import Trail

_MOST_DOTS = 40
_LONGEST_LINEAR = 2000


def figure(trail: Trail, result: Fairness, words: Words) -> Figure:
    total = result.flips.total
    if total > _LONGEST_LINEAR:
        at, x = np.log10(trail.flips), Axis(0, math.log10(total) * 1.01, f"{words.flips} so far (log scale)", "power")
    else:
        at, x = trail.flips.astype(float), Axis(0.5, total * 1.01 + 0.5, f"{words.flips} so far", "count")
    panels = [_posterior(trail, at, x, words), _p_values(trail, at, x)]
    if trail.log_bf10 is not None:
        panels.append(_factors(trail.log_bf10, at, x, words))
    alt = (
        f"The posterior mean and its {stated_percent(LEVEL)} credible band as the data come in, ending at "
        f"{words.interval(result.credible)}. Below, the two-sided p-value, which ends at {p_equals(result.p.chance)}"
        f"{'' if trail.log_bf10 is None else ', and the Bayes factor against ' + words.null(HALF)}."
    )
    return Figure([*(replace(panel, x=replace(x, label="", ticks={})) for panel in panels[:-1]), panels[-1]], alt)


def _path(at: Floats, heights: Floats, tone: Tone) -> list[Mark]:
    dots = slice(None) if at.size <= _MOST_DOTS else slice(-1, None)
    return [Curve(at, heights, tone, pixels=5), Points(at[dots], heights[dots], tone, radius=8)]


def _posterior(trail: Trail, at: Floats, x: Axis, words: Words) -> Panel:
    tone, exists = Tone.BAYESIAN, ~np.isnan(trail.mean)
    at, low, high = at[exists], trail.low[exists], trail.high[exists]
    band = Area(at, high, tone, base=low) if at.size > 1 else Segments(at, low, at, high, tone, 40, pale=True)
    marks = [band, Guide(Tone.INK, y=0.5), *_path(at, trail.mean[exists], tone)]
    y = Axis(-0.02, 1.02, ticks={0: words.value(0), 0.5: _null_name(words), 1: words.value(1)})
    return Panel(f"{sentence_case(words.rate)}: posterior, {stated_percent(LEVEL)} band", tone, x, y, marks, weight=1.3)


def _p_values(trail: Trail, at: Floats, x: Axis) -> Panel:
    tone, heights, threshold = Tone.FREQUENTIST, trail.log_p / LN10, math.log10(1 - LEVEL)
    lowest = min(float(heights.min()), -2) * 1.08
    marks = [
        Guide(Tone.INK, y=threshold),
        *_path(at, heights, tone),
        Label(f"{float(1 - LEVEL)}", x.low + (x.high - x.low) * 0.06, threshold, Tone.INK),
    ]
    return Panel("Two-sided p-value", tone, x, Axis(lowest, -lowest * 0.05, style="power"), marks)


def _null_name(words: Words) -> str:
    return "fair" if words.is_coin else words.stated(HALF)


def _factors(log_bf10: Floats, at: Floats, x: Axis, words: Words) -> Panel:
    tone, heights = Tone.BAYESIAN, log_bf10 / LN10
    alive = np.isfinite(heights)
    low, high = float(heights[alive].min(initial=-1)), float(heights[alive].max(initial=1))
    y = Axis(low - (high - low) * 0.08, high + (high - low) * 0.08, style="power")
    marks = [Guide(Tone.INK, y=0), *_path(at[alive], heights[alive], tone)]
    if not alive.all():
        ruled_out = float(at[~alive][0])
        marks += [Guide(tone, x=ruled_out), Label(f"only {_null_name(words)} is left", ruled_out, low / 2, tone)]
    elif abs(last := float(log_bf10[-1])) > 1e-9:  # as the text gives it, which is never below 1
        marks.append(
            Label(f"{factor(last)} {'against' if last > 0 else 'for'} {_null_name(words)}", at[-1], heights[-1], tone)
        )
    return Panel(f"Bayes factor: up is against {_null_name(words)}", tone, x, y, marks)
