"""The posterior, with the part that was asked about shaded, above both intervals."""

from twosided.analyses.estimate.verdict import Estimate
from twosided.analyses.sketches import belief_sketch, height_axis, interval_bars, lump_beside, rate_axis, shaded_between
from twosided.core.coins import Span
from twosided.core.figure import Area, Figure, Label, Mark, Panel, Tone
from twosided.prose.numbers import percent, stated_percent
from twosided.prose.words import Words


def figure(found: Estimate, span: Span | None, words: Words) -> Figure:
    result, tone = found.result, Tone.BAYESIAN
    belief, level = result.after, stated_percent(result.level)
    asked = [float(end) for end in (span.low, span.high) if end is not None] if span else []
    axis = rate_axis([belief], words, asked, [*found.interval, *result.credible])
    sketch = belief_sketch(belief, axis, tone)
    ends = (float(span.low or 0), 1 if span.high is None else float(span.high)) if span else result.credible
    marks: list[Mark] = [
        *shaded_between(belief, axis, ends, tone),
        *(each for each in sketch.marks if not isinstance(each, Area)),
    ]
    peak = sketch.peak or 1
    if belief.shape and belief.biases.size:
        lump, height = lump_beside(belief, axis, tone)
        marks, peak = [*marks, *lump], max(peak, height)
    marks.append(Label("posterior", *sketch.flank, tone))
    title = "How plausible each value is"
    if span:
        title = (
            f"{'Shaded, ' if belief.shape else 'Probability of '}{span.named(words.stated)}: "
            f"{percent(belief.within(span))}"
        )
    elif not belief.biases.size:
        title = f"Shaded: {level} of the posterior"
    alt = (
        f"The posterior for the {words.chance}, with the {level} credible interval ({words.interval(result.credible)}) "
        f"and confidence interval ({words.interval(found.interval)})."
    )
    bars = interval_bars(result.credible, found.interval, result.level)
    return Figure([Panel(title, tone, axis, height_axis(peak), marks, bars)], alt)
