"""The reply to /coin plan for a margin of error."""

import math
from fractions import Fraction

import numpy as np

from twosided.analyses.plan.request import PlanRequest
from twosided.core.answer import Answer
from twosided.core.coins import HALF
from twosided.core.figure import Axis, Curve, Figure, Guide, Label, Mark, Panel, Points, Tone
from twosided.prose import terms
from twosided.prose.glance import glance
from twosided.prose.numbers import amount, signed, stated, stated_percent
from twosided.prose.words import AGREE, DIFFER, Words, steps
from twosided.stats.frequentist import normal_cutoff
from twosided.stats.planning import flips_for_credible_margin
from twosided.stats.textbook import ENOUGH, flips_for_margin


def for_a_margin(request: PlanRequest, margin: Fraction, words: Words) -> Answer:
    share, level = request.bias or HALF, stated_percent(request.level)
    unrounded = flips_for_margin(margin, share, request.level)
    needed = math.ceil(unrounded)
    bayesian = flips_for_credible_margin(margin, share, request.level, needed)
    guess = f"guessing {words.stated(share)}" if request.bias else "whatever the true value"
    is_enough = needed * min(share, 1 - share) >= ENOUGH
    cause = (
        "The flat prior is worth only a few extra results."
        if is_enough
        else f"The formula needs {ENOUGH} of each outcome to be expected, which fails here. Take more."
    )
    why = f"{AGREE if abs(needed - bayesian) <= 0.05 * needed else DIFFER} {cause}"
    cutoff = signed(normal_cutoff(request.level), 3)
    return glance(
        f"Plan on {words.count(needed, 'flips')}.",
        f"For a margin of error of {stated_percent(margin)}, {guess}.",
        [
            [f"**Frequentist: {needed:,},** for a {level} confidence interval."],
            [f"**Bayesian: {bayesian:,},** for a {level} credible interval that narrow."],
        ],
        [[why, "Halving the margin takes about four times as many."]],
        figure=_figure(margin, unrounded, words.plain),
        explanation=lambda: [
            f"A sample never gives the true {words.chance} exactly. So you report your estimate, give or take a "
            f"*margin of error*. {terms.confidence_interval(request.level)}",
            "The margin depends on the true value, and is widest at a half. "
            + (
                f"This plan uses your guess of {words.stated(share)}. If the truth is nearer a half, "
                "the margin will be wider."
                if request.bias
                else "This plan assumes a half, so it is safe for any value."
            ),
            "The Bayesian starts with every value equally plausible (the *flat prior*), and updates that into a "
            f"*posterior*. {terms.credible_interval(request.level)} If the data show {words.stated(share)}, it is "
            f"narrow enough from {words.count(bayesian, 'flips')}.",
            terms.assumption(words),
        ],
        working=lambda: [
            steps(
                "Sample size for a margin of error",
                "The margin is E = z\\* × √(p(1 − p) ÷ n). So n = (z\\* ÷ E)² × p(1 − p).",
                f"For {level}, z\\* = {cutoff}. Take p = {stated(share)}, "
                f"{'the guess' if request.bias else 'which is the worst case'}.",
                f"n = ({cutoff} ÷ {stated(margin)})² × {stated(share)} × {stated(1 - share)} = {amount(unrounded)}, "
                "with z\\* unrounded. A rounded z\\* can shift this a little.",
                f"Always round up: **{words.count(needed, 'flips')}**.",
            ),
            steps(
                "Bayesian",
                f"With the flat prior, and a share p of {words.heads}, the posterior is Beta(1 + np, 1 + n(1 − p)).",
                f"Its middle {level} is no wider than 2E = {stated(2 * margin)} from n = **{bayesian:,}**.",
            ),
        ],
        facts=lambda: {
            "margin": float(margin),
            "level": float(request.level),
            "bias": float(share),
            "flips_for_margin": needed,
            "bayes_flips_for_margin": bayesian,
        },
    )


def _figure(margin: Fraction, unrounded: float, words: Words) -> Figure:
    needed, target, tone = math.ceil(unrounded), float(margin), Tone.FREQUENTIST
    flips, reached = np.geomspace(unrounded / 10, needed * 4.2, 120), target * math.sqrt(unrounded / needed)
    marks: list[Mark] = [
        Guide(Tone.INK, y=target),
        Curve(flips, target * np.sqrt(unrounded / flips), tone),
        Points(needed, reached, tone, 14),
        Label(words.count(needed, "flips"), needed, reached, tone),
    ]
    x, y = Axis(0, needed * 4.2, words.flips, "count"), Axis(0, min(3 * target, 1), style="percent")
    alt = (
        "The margin of error shrinks ever more slowly as the sample grows. "
        f"It is {stated_percent(margin)} at {needed:,}."
    )
    return Figure([Panel("The margin of error, as the sample grows", Tone.INK, x, y, marks)], alt)
