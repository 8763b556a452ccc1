"""Puts the reply to /coin predict together."""

from dataclasses import replace

from twosided.analyses.events import with_fraction
from twosided.analyses.predict.figure import figure
from twosided.analyses.predict.request import PredictRequest
from twosided.analyses.predict.text import BETS, explanation, headline, why, working
from twosided.analyses.test.request import TestRequest
from twosided.core.answer import Answer
from twosided.core.coins import UNIFORM
from twosided.core.links import Link
from twosided.prose.glance import glance, small_print
from twosided.prose.words import Words, event_name, needing_a_posterior, origin, portable, prior_name
from twosided.stats.prediction import Prediction


def explain(request: PredictRequest) -> Answer:
    flips, words = request.data, Words.of(request.data, about=request.about)
    result = Prediction(flips, request.event, request.prior)
    with needing_a_posterior(request.prior, flips, words):
        plugin, predictive = result.plugin, result.predictive
    test = TestRequest(portable(flips), request.prior, about=request.about)
    start = "" if request.prior == UNIFORM else f"With {prior_name(request.prior, words)}."
    return glance(
        headline(result),
        f"Seen: {flips.heads:,} of {flips.total:,}. Even bet: {event_name(request.event, words)}.",
        [
            [f"**Frequentist: {with_fraction(plugin)}, {BETS[result.bets[0]]}.**", "Treats the estimate as the truth."],
            [
                f"**Bayesian: {with_fraction(predictive)}, {BETS[result.bets[1]]}.**",
                "Averages over every value still possible.",
            ],
        ],
        [
            why(result, words),
            small_print(origin(flips, words), if_room=start),
        ],
        figure=figure(result, words.plain),
        links=[Link("Is it fair?", test)] if words.is_coin else [],
        explanation=lambda: explanation(result, words),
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
