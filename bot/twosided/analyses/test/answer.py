"""Puts the reply to /coin test together."""

import math
from dataclasses import replace

from twosided.analyses.registry import request_for
from twosided.analyses.test.figure import figure
from twosided.analyses.test.request import TestRequest
from twosided.analyses.test.text import bayesian, frequentist
from twosided.analyses.test.why import diagnose
from twosided.analyses.test.working import working
from twosided.core.answer import Answer
from twosided.core.coins import Flips
from twosided.core.links import Link
from twosided.prose.words import Words, needing_a_posterior, portable, read_as
from twosided.stats.chance import LN10
from twosided.stats.fairness import Fairness
from twosided.stats.randomness import expected_runs, is_significant, runs_test


def explain(request: TestRequest) -> Answer:
    flips, words = request.data, Words.of(request.data)
    result = Fairness(flips, request.prior, request.null, request.tail, request.level)
    with needing_a_posterior(request.prior, flips):
        headline, why = diagnose(result, words)
    bet = request_for("predict", data=flips.counts, event="HH", prior=request.prior)
    warning = _odd_order(flips)
    return Answer(
        headline,
        f"{read_as(flips)} Testing whether {words.claim(request.null)}.",
        [frequentist(result, words), bayesian(result, words), why, *warning],
        figure(result, words),
        links=[
            *(Link("Is the order random?", request_for("random", data=flips)) for _ in warning),
            Link("Bet on the next two?", bet),
        ],
        working=lambda: working(result, words),
        facts=lambda: facts(result),
        request=replace(request, data=portable(flips)),
        offers_priors=True,
    )


def _odd_order(flips: Flips) -> list[str]:
    """A warning, if the runs alone are enough for /coin random to reject the order."""
    if not flips.order or not is_significant((runs := runs_test(flips)).p_of_two):
        return []
    return [
        f"**The order looks odd:** {runs.seen:,} runs, where shuffling gives about {expected_runs(flips):,.0f}. "
        "Both answers above assume independent flips, which `/coin random` checks."
    ]


def facts(result: Fairness) -> dict[str, object]:
    chances = {
        "p_two_sided": result.p_for("two-sided").chance,
        "p_greater": result.p_for("greater").chance,
        "p_less": result.p_for("less").chance,
        "prob_above_null": result.above_null,
        "prob_below_null": result.below_null,
        "posterior_null": result.null_after if result.has_mass_on_null else None,
    }
    logs = {f"log10_{key}": chance.log10 if chance else None for key, chance in chances.items()}
    logs["log10_bf01"] = None if result.log_bf01 is None else result.log_bf01 / LN10
    return {
        "heads": result.flips.heads,
        "flips": result.flips.total,
        "null": float(result.null),
        "prior": str(result.prior),
        "tail": result.tail,
        "level": float(result.level),
        **{key: chance and chance.value for key, chance in chances.items()},
        **{key: log if log is not None and math.isfinite(log) else None for key, log in logs.items()},
        "clopper_pearson": result.clopper_pearson,
        "wilson": result.wilson,
        "posterior_mean": result.after.mean,
        "credible": result.credible,
        "hdi": result.hdi,
    }
