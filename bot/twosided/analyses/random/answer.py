"""Puts the reply to /coin random together."""

from twosided.analyses.random.figure import figure
from twosided.analyses.random.request import RandomRequest
from twosided.analyses.random.text import bayesian, diagnose, explanation, frequentist, working
from twosided.analyses.test.request import TestRequest
from twosided.core.answer import Answer
from twosided.core.links import Link
from twosided.prose.glance import glance, small_print
from twosided.prose.words import Words, origin, portable, read_as
from twosided.stats.chance import LN10
from twosided.stats.randomness import Randomness, expected_runs


def explain(request: RandomRequest) -> Answer:
    flips, result, words = request.data, Randomness(request.data), Words(request.about)
    headline, why = diagnose(result)
    return glance(
        headline,
        f"{read_as(flips, words)} Judging only their order.",
        [frequentist(result), bayesian(result)],
        [why, small_print(origin(flips, words))],
        figure=figure(result, words.plain),
        links=[
            Link(
                "Is it fair?" if words.is_coin else "Test the counts", TestRequest(portable(flips), about=request.about)
            )
        ],
        explanation=lambda: explanation(result, words),
        working=lambda: working(result, words),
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
