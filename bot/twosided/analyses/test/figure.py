"""The null's distribution with its tails shaded, above the prior and the posterior with both intervals."""

from dataclasses import replace

import numpy as np

from twosided.analyses.sketches import (
    belief_sketch,
    bias_axis,
    count_sketch,
    edge_label,
    height_axis,
    interval_bars,
    lump_beside,
    seen_marks,
)
from twosided.core.figure import Figure, Guide, Label, Panel, Tone
from twosided.prose.numbers import interval, p_equals, percent, stated, stated_percent
from twosided.prose.words import Words
from twosided.stats.fairness import Fairness


def figure(result: Fairness, words: Words) -> Figure:
    level = stated_percent(result.level)
    alt = (
        f"Top: the counts of {words.heads} expected if {words.claim(result.null)}, with the observed "
        f"{result.flips.heads:,} marked and the tails shaded: {p_equals(result.p.chance, result.level)}. "
        f"Bottom: the prior and the posterior for the {words.chance}, with the {level} confidence interval "
        f"({interval(result.clopper_pearson)}) and credible interval ({interval(result.credible)})."
    )
    bottom = posterior_panel(result, words)
    if result.null_after and not result.has_mass_on_null and result.before.shape:  # or it would seem to reject the null
        chance = f"= {percent(result.null_after)}" if result.null_after.value >= 0.001 else "< 0.1%"
        title = f"Bayesian: P({_null_name(result, words)}) {chance}. Otherwise:"
        bottom = replace(bottom, title=title.replace("= over", ">"))
    return Figure([null_panel(result, words), bottom], alt)


def _null_name(result: Fairness, words: Words) -> str:
    return "fair" if words.is_fair(result.null) else stated(result.null)


def null_panel(result: Fairness, words: Words) -> Panel:
    flips, p, tone = result.flips, result.p, Tone.FREQUENTIST
    name = _null_name(result, words)
    label = (
        f"{words.heads} in {words.count(flips.total, 'flips')}" if flips.total < 10**7 else f"number of {words.heads}"
    )
    tails = [(0, p.low), (p.high, flips.total)] if p.high - p.low > 1 else [(0, flips.total)]
    sketch = count_sketch(flips.total, float(result.null), tails, tone, label, [flips.heads])
    marks = [
        *sketch.marks,
        *seen_marks(sketch, flips.heads),
        Label("if fair" if name == "fair" else f"if it is {name}", *sketch.flank, Tone.NEUTRAL),
    ]
    is_in_sight = p.low >= max(sketch.x.low, 0) or p.high <= min(sketch.x.high, flips.total)
    title = f"Frequentist: {'tail area ' if is_in_sight else ''}{p_equals(p.chance, result.level)}"
    room = 1.3 if flips.total < 4 else 1  # so few bars fill the panel, and leave none for labels
    return Panel(title, tone, sketch.x, height_axis(sketch.peak * room), marks, weight=0.95)


def posterior_panel(result: Fairness, words: Words) -> Panel:
    null, tone = float(result.null), Tone.BAYESIAN
    axis = bias_axis([result.after], words.chance, [null], [*result.clopper_pearson, *result.credible])
    after = belief_sketch(result.after, axis, tone)
    peak, marks = after.peak, [*after.marks, Guide(Tone.INK, x=null)]
    place = (after.peak_at - axis.low) / (axis.high - axis.low)
    anchor = after.slope(right=after.peak_at > null) if 0.22 < place < 0.78 else after.flank  # clear of the null's line
    labels = [Label("posterior", *anchor, tone)]
    if result.before.is_proper:
        before = belief_sketch(result.before, axis, Tone.NEUTRAL, faint=True)
        peak = max(peak, min(before.peak, 1.5 * peak if result.before.shape else 1)) or 1
        at, height = before.peak_at, before.peak
        if result.before.shape and height > peak:  # on its slope, since its top is cut off
            nearest = np.abs(before.heights - 0.8 * peak).argmin()
            at, height = before.points[nearest], before.heights[nearest]
        elif result.before.shape and height < 0.6 * after.peak:
            at = axis.low + (axis.high - axis.low) * (0.9 if after.peak_at < (axis.low + axis.high) / 2 else 0.1)
            height = float(result.before.density(np.clip(at, 0, 1)))
        marks = [*before.marks, *marks]
        labels.append(Label("prior", at, height, Tone.NEUTRAL))
    name, peak = _null_name(result, words), peak or 1
    if result.after.shape and result.has_mass_on_null and result.null_after:
        earlier, earlier_height = lump_beside(result.before, axis, Tone.NEUTRAL, like=result.after)
        lump, height = lump_beside(result.after, axis, tone)
        marks, peak = [*earlier, *marks, *lump], max(peak, height, earlier_height)
        labels.append(edge_label(f"exactly {name}: {percent(result.null_after)}", null, height, axis, tone))
    else:
        is_crowded = result.has_mass_on_null and result.null_before.value > 0.6  # the prior's label is up there
        labels.insert(0, edge_label(name, null, peak * (0.1 if is_crowded else 1.05), axis, Tone.INK))
    intervals = interval_bars(result.credible, result.clopper_pearson, result.level)
    return Panel("Bayesian: how plausible each value is", tone, axis, height_axis(peak), [*marks, *labels], intervals)
