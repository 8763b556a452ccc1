"""Puts the reply to /coin compare together."""

from twosided.analyses.compare.figure import figure
from twosided.analyses.compare.request import CompareRequest
from twosided.analyses.compare.text import MIXED, bayesian, diagnose, frequentist, working
from twosided.analyses.test.request import TestRequest
from twosided.core.answer import Answer
from twosided.core.coins import Flips
from twosided.core.links import Link
from twosided.prose.words import Words, read_as
from twosided.stats.chance import LN10
from twosided.stats.comparison import compare


def explain(request: CompareRequest) -> Answer:
    first, second = request.first.counts, request.second.counts
    result = compare(first, second)
    one, two = Words.of(first), Words.of(second)
    words = one if one == two else MIXED
    headline, why = diagnose(result, words)
    mixed = f" The first's {one.heads} and the second's {two.heads} count as successes." if one != two else ""
    return Answer(
        headline,
        f"First: {_read(request.first)} Second: {_read(request.second)}{mixed}",
        [frequentist(result, words), bayesian(result), why],
        figure(result, words),
        links=[Link("Test the first", TestRequest(first)), Link("Test the second", TestRequest(second))],
        working=lambda: working(result, words),
        facts=lambda: {
            "first_heads": first.heads,
            "first_flips": first.total,
            "second_heads": second.heads,
            "second_flips": second.total,
            "difference": float(result.gap),
            "p_two_sided": result.p.chance.value,
            "log10_p_two_sided": result.p.chance.log10,
            "newcombe": result.confidence,
            "posterior_mean": result.difference.mean,
            "credible": result.credible,
            "prob_first_higher": result.first_is_higher.value,
            "log10_bf01": result.log_bf_same / LN10,
        },
        request=CompareRequest(first, second),
    )


def _read(flips: Flips) -> str:
    return read_as(flips).removeprefix("Read as ")
