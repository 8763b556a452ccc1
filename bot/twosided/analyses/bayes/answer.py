"""Puts the reply to /coin bayes together."""

from dataclasses import replace

from twosided.analyses.bayes import text
from twosided.analyses.bayes.figure import figure
from twosided.analyses.bayes.request import BayesRequest
from twosided.core.answer import Answer
from twosided.core.links import Link
from twosided.prose.glance import glance


def explain(request: BayesRequest) -> Answer:
    problem = text.Problem(request)
    numbers = problem.numbers
    other = "negative" if request.result == "positive" else "positive"
    has_other = request.is_screening and numbers.total < 1
    return glance(
        text.headline(problem),
        text.reading(problem),
        text.lines(problem),
        [text.why(problem), [text.summary(problem)]],
        figure=figure(problem),
        links=[Link(f"What if it is {other}?", replace(request, result=other), in_place=True)] if has_other else [],
        explanation=lambda: text.explanation(problem),
        working=lambda: text.working(problem),
        facts=lambda: {
            "names": problem.names,
            "priors": [*map(float, numbers.priors)],
            "likelihoods": [*map(float, numbers.likelihoods)],
            "evidence": float(numbers.total),
            "posteriors": [*map(float, numbers.posteriors)],
        },
    )
