"""Puts the reply to /coin estimate together."""

from dataclasses import replace

from twosided.analyses.estimate import text
from twosided.analyses.estimate.figure import figure
from twosided.analyses.estimate.request import EstimateRequest
from twosided.analyses.estimate.verdict import Estimate
from twosided.core.answer import Answer
from twosided.prose.glance import glance, small_print
from twosided.prose.words import Words, needing_a_posterior, origin, read_as
from twosided.stats.fairness import Fairness


def explain(request: EstimateRequest) -> Answer:
    flips, span, words = request.data, request.between, Words.of(request.data, about=request.about)
    result = Fairness(flips, request.prior, level=request.level)
    found = Estimate(result, request.method or "exact")
    with needing_a_posterior(request.prior, flips, words):
        belief = result.after
    return glance(
        text.headline(found, span, words),
        f"{read_as(flips, words)} Estimating the {words.rate}.",
        text.lines(found, words),
        [text.why(found, words), small_print(text.posterior(found, words), origin(flips, words))],
        figure=figure(found, span, words.plain),
        explanation=lambda: text.explanation(found, span, words),
        working=lambda: text.working(found, span, words),
        facts=lambda: {
            "heads": flips.heads,
            "flips": flips.total,
            "level": float(request.level),
            "prior": str(request.prior),
            "method": found.method,
            "estimate": float(flips.estimate),
            "interval": found.interval,
            "margin": found.margin,
            "standard_error": found.formula.standard_error,
            "meets_conditions": found.meets_conditions,
            "credible": result.credible,
            "hdi": result.hdi,
            "posterior_mean": belief.mean,
            "posterior_mode": belief.mode,
            "posterior_sd": belief.deviation,
            "prob_between": belief.within(span).value if span else None,
        },
        request=replace(request, data=flips.counts),
        offers_priors=True,
    )
