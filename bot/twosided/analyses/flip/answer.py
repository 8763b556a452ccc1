"""Puts the reply to /coin flip together."""

from dataclasses import replace

from twosided.analyses.flip.request import FlipRequest
from twosided.analyses.flip.text import how_often_it_rejects, marking
from twosided.analyses.random.request import RandomRequest
from twosided.analyses.test import answer as fairness
from twosided.analyses.test import text
from twosided.analyses.test.explanation import explanation
from twosided.analyses.test.figure import figure
from twosided.analyses.test.request import TestRequest
from twosided.analyses.test.verdict import Finding
from twosided.analyses.test.why import between_the_schools
from twosided.analyses.test.working import working
from twosided.analyses.update.request import UpdateRequest
from twosided.core.answer import Answer
from twosided.core.links import Link
from twosided.core.markup import quote
from twosided.prose.glance import glance, small_print
from twosided.prose.words import Words
from twosided.stats.fairness import Fairness
from twosided.stats.simulation import next_seed, simulate

_MOST_SHOWN = 30
_MOST_CARRIED = 10_000
"""A button that needs the order has to store it."""


def explain(request: FlipRequest) -> Answer:
    flips, about = simulate(request.seed, request.flips, request.bias), request.about
    words, finding = Words(about), Finding(Fairness(flips.counts))
    result = finding.result
    headline, _ = between_the_schools(finding, words)
    further = [Link("Try other priors", TestRequest(flips.counts, about=about))]
    if 1 < flips.total <= _MOST_CARRIED:
        further += [
            Link(f"{words.trial.title()} by {words.trial}", UpdateRequest(flips, about=about)),
            Link("Does it look random?", RandomRequest(flips, about)),
        ]
    repeat = f"To repeat it: `{request.command}`" if words.is_coin else f"To repeat it, use `seed:{request.seed}`."
    return glance(
        headline,
        f"{words.seen(flips)}, simulated from {words.null(request.bias)}: {quote(flips.order, _MOST_SHOWN)}",
        [text.frequentist(finding, words)[0], text.bayesian(finding, words)],
        [[marking(request, result)], small_print(repeat)],
        figure=figure(finding, words.plain),
        links=[
            Link(
                "Flip again" if words.is_coin else "Again", replace(request, seed=next_seed(request.seed)), primary=True
            )
        ],
        further_links=further,
        explanation=lambda: [how_often_it_rejects(request, words), *explanation(finding, words)],
        working=lambda: working(finding, words),
        facts=lambda: {
            **fairness.facts(result),
            "seed": request.seed,
            "bias": float(request.bias),
            "sequence": flips.order,
        },
    )
