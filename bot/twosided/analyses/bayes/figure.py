"""A crowd of 1,000 icons, solid where they give the evidence, above each hypothesis's share of those."""

import numpy as np

from twosided.analyses.bayes.text import CROWD, Problem
from twosided.core.figure import Axis, Bars, Figure, Label, Mark, Panel, Tone
from twosided.core.markup import shorten
from twosided.prose.numbers import amount, percent

_ROWS = 20
_TONES = (Tone.ACCENT, Tone.GOOD, Tone.INK, Tone.BAYESIAN, Tone.FREQUENTIST, Tone.NEUTRAL)


def figure(problem: Problem) -> Figure:
    numbers = problem.numbers
    shares = ", ".join(
        f"{name} {percent(share)}" for name, share in zip(problem.names, numbers.posteriors, strict=True)
    )
    alt = f"{CROWD:,} icons, of which about {amount(CROWD * numbers.total)} {problem.evidence}. Among those: {shares}."
    return Figure([_crowd(problem), _shares(problem)], alt)


def _crowd(problem: Problem) -> Panel:
    marks, start = list[Mark](), 0
    for counts, tone in zip(problem.numbers.crowd(CROWD), _TONES, strict=False):
        for count, is_pale in zip(counts, (False, True), strict=True):
            column, row = np.divmod(np.arange(start, start + count), _ROWS)
            start += count
            if count:
                marks.append(Bars(column, _ROWS - row - 0.15, tone, width=0.72, base=_ROWS - row - 0.85, pale=is_pale))
    title = f"{CROWD:,} {problem.crowd}. Solid ones {problem.evidence}"
    return Panel(title, Tone.INK, Axis(-0.6, CROWD / _ROWS - 0.4, ticks={}), Axis(0, _ROWS, ticks={}), marks, weight=8)


def _shares(problem: Problem) -> Panel:
    posteriors, marks = problem.numbers.posteriors, list[Mark]()
    for place, (name, share, tone) in enumerate(zip(problem.names, posteriors, _TONES, strict=False)):
        marks.append(Bars(-place, float(share), tone, width=0.7, horizontal=True))
        marks.append(Label(f"{shorten(name, 16)}: {percent(share)}", float(share) + 0.03, -place, tone, "left"))
    x, y = Axis(0, 2.3, ticks={}), Axis(0.5 - len(posteriors), 0.5, ticks={})
    return Panel(f"Among those that {problem.evidence}", Tone.INK, x, y, marks, weight=1.25 * len(posteriors))
