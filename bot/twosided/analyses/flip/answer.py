"""Puts the reply to /coin flip together."""

from dataclasses import replace

from twosided.analyses.flip.request import FlipRequest
from twosided.analyses.flip.text import bayesian, marking
from twosided.analyses.in_brief import frequentist
from twosided.analyses.random.request import RandomRequest
from twosided.analyses.test import answer as fairness
from twosided.analyses.test.request import TestRequest
from twosided.analyses.test.why import diagnose
from twosided.analyses.update.request import UpdateRequest
from twosided.core.answer import Answer
from twosided.core.coins import HALF
from twosided.core.links import Link
from twosided.core.markup import counted, quote
from twosided.prose.numbers import stated
from twosided.prose.words import Words
from twosided.stats.fairness import Fairness
from twosided.stats.simulation import next_seed, simulate

_MOST_SHOWN = 30
_MOST_CARRIED = 10_000
"""A button that needs the order has to store it."""


def explain(request: FlipRequest) -> Answer:
    flips = simulate(request.seed, request.flips, request.bias)
    test = TestRequest(flips.counts)
    answer, result = fairness.explain(test), Fairness(flips.counts)
    _, why = diagnose(result, Words(), most_notes=0)
    links = [Link("Flip again", replace(request, seed=next_seed(request.seed)), primary=True)]
    if 1 < flips.total <= _MOST_CARRIED:
        links += [Link("Flip by flip", UpdateRequest(flips)), Link("Does it look random?", RandomRequest(flips))]
    coin = "a fair coin" if request.bias == HALF else f"a coin whose chance of heads is {stated(request.bias)}"
    return replace(
        answer,
        headline=f"{counted(flips.heads, 'head')} in {counted(flips.total, 'flip')}. {answer.headline}",
        reading=f"Simulated {coin}: {quote(flips.order, _MOST_SHOWN)}. To repeat it: `{request.command}`",
        paragraphs=[frequentist(result), bayesian(result), why, marking(request, result)],
        links=[*links, Link("Try other priors", test)],
        facts=lambda: {**answer.facts(), "seed": request.seed, "bias": float(request.bias), "sequence": flips.order},
        request=request,
        offers_priors=False,  # a simulation has no prior to change, but the test that it links to does
    )
