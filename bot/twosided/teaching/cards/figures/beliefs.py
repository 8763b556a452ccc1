"""Pictures of likelihoods, priors and posteriors."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from twosided.analyses.sketches import belief_sketch, bias_axis, height_axis
from twosided.analyses.test.figure import posterior_panel
from twosided.core.figure import Axis, Bars, Curve, Figure, IntervalBar, Label, Mark, Panel, Points, Segments, Tone
from twosided.parsing.flips import read_flips
from twosided.parsing.priors import read_prior
from twosided.prose.numbers import bias, interval, percent
from twosided.prose.words import Words
from twosided.stats.bayes import Belief, beta_log_marginal
from twosided.stats.fairness import Fairness
from twosided.stats.special import binomial_log_pmf

_BIAS = Axis(0, 1, "chance of heads")
_PRIOR_STYLES = ((Tone.BAYESIAN, 0.72), (Tone.ACCENT, 0.55), (Tone.GOOD, 0.96))
"""Each prior's colour, and where along its curve it is named."""


def likelihood(data: str, marked: Sequence[float]) -> Figure:
    flips, biases = read_flips(data), np.linspace(0, 1, 201)
    curve, heights = (np.exp(binomial_log_pmf(flips.heads, flips.total, at)) for at in (biases, marked))
    labels = [
        Label(f"bias {at}: {percent(height)}", at, height, Tone.INK) for at, height in zip(marked, heights, strict=True)
    ]
    marks: list[Mark] = [Curve(biases, curve, Tone.GOOD), Points(marked, heights, Tone.INK, radius=14), *labels]
    title = f"Each coin's chance of {flips.heads} heads in {flips.total}"
    panel = Panel(title, Tone.INK, _BIAS, Axis(0, curve.max() * 1.2, style="percent"), marks)
    return Figure([panel], f"{title}. The curve peaks at a bias of {bias(flips.estimate)}.")


def predictions(flips: int, seen: int) -> Figure:
    """What a fair coin and the flat prior each expect, on one scale."""
    heads, panels = np.arange(flips + 1), []
    fair, vague = np.exp(binomial_log_pmf(heads, flips, 0.5)), np.exp(beta_log_marginal(heads, flips))
    for title, chances, label in (
        ("A fair coin bets on the middle", fair, ""),
        ("A flat prior spreads its bets", vague, f"heads in {flips} flips"),
    ):
        marks: list[Mark] = [
            Bars(heads, chances, Tone.NEUTRAL, pale=True),
            Bars(seen, chances[seen], Tone.BAYESIAN),
            Label(f"{seen} heads: {percent(chances[seen])}", seen, chances[seen], Tone.BAYESIAN),
        ]
        panels.append(Panel(title, Tone.INK, Axis(-0.6, flips + 0.6, label, "count"), height_axis(fair.max()), marks))
    alt = f"A fair coin gives {seen} heads {percent(fair[seen])} of the time, and a flat prior {percent(vague[seen])}."
    return Figure(panels, alt)


def priors(data: str, named: Mapping[str, str]) -> Figure:
    """Some priors, above the posteriors that they lead to."""
    flips, panels = read_flips(data), []
    before = {name: Belief.from_prior(read_prior(prior)) for name, prior in named.items()}
    after = {name: belief.after(flips) for name, belief in before.items()}
    biases = np.linspace(0.002, 0.998, 250)
    for title, beliefs, axis in (
        ("Before any flips", before, replace(_BIAS, label="")),
        (f"After {flips.heads} heads in {flips.total}", after, _BIAS),
    ):
        curves: list[Mark] = []
        labels: list[Mark] = []
        for (name, belief), (tone, at) in zip(beliefs.items(), _PRIOR_STYLES, strict=False):
            curves.append(Curve(biases, belief.density(biases), tone))
            labels.append(Label(name, at, float(belief.density(at)), tone))
        peak = max(float(belief.density(biases).max()) for belief in beliefs.values())
        panels.append(Panel(title, Tone.INK, axis, height_axis(peak), [*curves, *labels]))
    means = ", ".join(f"{name} {bias(belief.mean)}" for name, belief in after.items())
    return Figure(panels, f"The priors, above their posteriors. The posterior means are: {means}.")


def posterior(result: Fairness) -> Figure:
    panel = posterior_panel(result, Words())
    credible = [bar for bar in panel.intervals if bar.tone is Tone.BAYESIAN]
    title = f"Before and after {result.flips.heads} heads in {result.flips.total}"
    alt = f"The prior and the posterior for the chance of heads. The credible interval is {interval(result.credible)}."
    return Figure([replace(panel, title=title, intervals=credible)], alt)


def two_intervals(result: Fairness) -> Figure:
    assert result.hdi
    axis = bias_axis([result.after], "chance of heads")
    sketch = belief_sketch(result.after, axis, Tone.BAYESIAN)
    height = float(result.after.density(result.hdi[0]))
    marks = [*sketch.marks, Segments(result.hdi[0], height, result.hdi[1], height, Tone.GOOD)]
    bars = [IntervalBar("HDI", *result.hdi, Tone.GOOD), IntervalBar("equal-tailed", *result.credible, Tone.BAYESIAN)]
    panel = Panel("The HDI's ends are equally high", Tone.INK, axis, height_axis(sketch.peak), marks, bars)
    alt = f"A lopsided posterior. Its HDI, {interval(result.hdi)}, is shorter than its equal-tailed interval."
    return Figure([panel], alt)
