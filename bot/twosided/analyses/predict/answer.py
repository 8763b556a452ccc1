"""Puts the reply to /coin predict together."""

from dataclasses import replace

from twosided.analyses.events import with_fraction
from twosided.analyses.predict.figure import figure
from twosided.analyses.predict.request import PredictRequest
from twosided.analyses.predict.text import BETS, headline, why, working
from twosided.analyses.test.request import TestRequest
from twosided.core.answer import Answer
from twosided.core.links import Link
from twosided.prose.words import Words, event_name, needing_a_posterior, portable, prior_name, read_as
from twosided.stats.prediction import Prediction

_WIDE_GAP = 0.15


def explain(request: PredictRequest) -> Answer:
    flips, words = request.data, Words.of(request.data)
    result = Prediction(flips, request.event, request.prior)
    with needing_a_posterior(request.prior, flips):
        plugin, predictive = result.plugin, result.predictive
    is_far_off = abs(plugin.value - predictive.value) > _WIDE_GAP
    caution = " A careful frequentist would also allow for that estimate's error." if is_far_off else ""
    paragraphs = [
        f"**Frequentist: {with_fraction(plugin)}, {BETS[result.bets[0]]}.** Plugs in the best estimate of "
        f"the {words.chance}, {flips.heads:,}/{flips.total:,}, as if it were the truth.{caution}",
        f"**Bayesian: {with_fraction(predictive)}, {BETS[result.bets[1]]}.** Starts with "
        f"{prior_name(request.prior).replace('the null', 'a half')}, and averages over every value that the "
        f"{words.flips} leave open.",
        why(result, words),
    ]
    return Answer(
        headline(result),
        f"{read_as(flips)} The bet, at even money: {event_name(request.event, words)}.",
        paragraphs,
        figure(result, words),
        links=[Link("Is it fair?", TestRequest(portable(flips), request.prior))],
        working=lambda: working(result, words),
        facts=lambda: {
            "heads": flips.heads,
            "flips": flips.total,
            "event": str(request.event),
            "prior": str(request.prior),
            "plugin": plugin.value,
            "predictive": predictive.value,
            "opposite_bets": result.opposite_bets,
        },
        request=replace(request, data=flips.counts),
        offers_priors=True,
    )
