"""Puts the reply to /coin random together."""

from twosided.analyses.random.figure import figure
from twosided.analyses.random.request import RandomRequest
from twosided.analyses.random.text import bayesian, diagnose, frequentist, working
from twosided.analyses.test.request import TestRequest
from twosided.core.answer import Answer
from twosided.core.links import Link
from twosided.prose.words import portable, read_as
from twosided.stats.chance import LN10
from twosided.stats.randomness import Randomness, expected_runs


def explain(request: RandomRequest) -> Answer:
    flips, result = request.data, Randomness(request.data)
    headline, why = diagnose(result)
    return Answer(
        headline,
        f"{read_as(flips)} Judging their order, not the coin's fairness. A run is a stretch of one side.",
        [frequentist(result), bayesian(result), why],
        figure(result),
        links=[Link("Is it fair?", TestRequest(portable(flips)))],
        working=lambda: working(result),
        facts=lambda: {
            "heads": flips.heads,
            "flips": flips.total,
            "runs": result.runs.seen,
            "expected_runs": expected_runs(flips),
            "longest_run": result.longest.seen,
            "p_runs": result.runs.p.value,
            "p_longest_run": result.longest.p.value,
            "p_longest_run_is_exact": result.longest.is_exact,
            "p_combined": result.p.value,
            "log10_p_combined": result.p.log10,
            "log10_bf_memory": result.log_bf_memory / LN10,
        },
    )
