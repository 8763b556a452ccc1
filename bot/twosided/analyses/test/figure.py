"""The null's distribution with its tails shaded, above the prior and the posterior with both intervals."""

from dataclasses import replace

import numpy as np

from twosided.analyses.rival_tests import normal_panel
from twosided.analyses.sketches import (
    belief_sketch,
    count_sketch,
    edge_label,
    height_axis,
    interval_bars,
    lump_beside,
    rate_axis,
    seen_marks,
    shaded_between,
)
from twosided.analyses.test.verdict import Finding
from twosided.core.figure import Area, Axis, Figure, Guide, Label, Panel, Tone
from twosided.prose.numbers import p_equals, percent, stated_percent
from twosided.prose.words import Words
from twosided.stats.fairness import Fairness


def figure(finding: Finding, words: Words) -> Figure:
    result, tests, level = finding.result, finding.tests, stated_percent(finding.result.level)
    alt = (
        f"Top: the counts of {words.heads} expected if {words.claim(result.null)}, with the observed "
        f"{result.flips.heads:,} marked and the tails shaded: {p_equals(tests.p, result.level)}. "
        f"Bottom: the posterior for the {words.chance}, with the {level} exact confidence interval "
        f"({words.interval(result.clopper_pearson)}) and credible interval ({words.interval(result.credible)})."
    )
    top = null_panel(result, words) if tests.is_exact else normal_panel(tests)
    return Figure([top, _bayesian_panel(finding, words)], alt)


def _bayesian_panel(finding: Finding, words: Words) -> Panel:
    result, tone, chance = finding.result, Tone.BAYESIAN, finding.result.null_after
    if result.before.biases.size:
        return posterior_panel(result, words)
    null, name = float(result.null), _null_name(result, words)
    if result.tail != "two-sided":
        panel = posterior_panel(result, words)
        ends, side = ((null, 1), "over") if result.tail == "greater" else ((0, null), "under")
        marks = [
            *shaded_between(result.after, panel.x, ends, tone),
            *(each for each in panel.marks if not isinstance(each, Area)),
        ]
        return replace(
            panel, title=f"Bayesian: area {side} {words.stated(result.null)} is {percent(finding.on_side)}", marks=marks
        )
    if not chance or not finding.has_a_fit_factor or chance.value < 0.01:
        return posterior_panel(result, words)
    # The null has a lump of its own, as tall beside the curve as it is probable.
    belief, axis = result.after.with_lump(result.null, chance), _axis(result, words)
    curve, (lump, height) = belief_sketch(belief, axis, tone), lump_beside(belief, axis, tone)
    labels = [
        edge_label(f"exactly {name}: {percent(chance)}", null, height, axis, tone),
        Label(f"the rest: {percent(chance.complement)}", *curve.slope(right=curve.peak_at > null), tone),
    ]
    credible, confidence = interval_bars(result.credible, result.clopper_pearson, result.level)
    bars = [replace(credible, label=f"{stated_percent(result.level)} of the rest"), confidence]
    return Panel(
        "Bayesian: from even odds",
        tone,
        axis,
        height_axis(max(curve.peak, height)),
        [*curve.marks, *lump, *labels],
        bars,
    )


def _axis(result: Fairness, words: Words) -> Axis:
    return rate_axis([result.after], words, [float(result.null)], [*result.clopper_pearson, *result.credible])


def _null_name(result: Fairness, words: Words) -> str:
    return "fair" if words.is_fair(result.null) else words.stated(result.null)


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
    axis = _axis(result, words)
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
