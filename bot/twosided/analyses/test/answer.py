"""Puts the reply to /coin test together."""

import math
from dataclasses import replace

from twosided.analyses.registry import request_for
from twosided.analyses.test import text
from twosided.analyses.test.explanation import explanation
from twosided.analyses.test.figure import figure
from twosided.analyses.test.request import TestRequest
from twosided.analyses.test.verdict import Finding
from twosided.analyses.test.why import diagnose
from twosided.analyses.test.working import working
from twosided.core.answer import Answer
from twosided.core.coins import Flips
from twosided.core.links import Link
from twosided.prose.glance import glance, small_print
from twosided.prose.words import Words, needing_a_posterior, origin, portable
from twosided.stats.chance import LN10
from twosided.stats.fairness import Fairness
from twosided.stats.randomness import is_significant, runs_test


def explain(request: TestRequest) -> Answer:
    flips, words = request.data, Words.of(request.data, about=request.about)
    result = Fairness(flips, request.prior, request.null, request.tail, request.level)
    finding = Finding(result, request.method or "exact")
    with needing_a_posterior(request.prior, flips, words):
        _ = result.after
    headline, why = diagnose(finding, words)
    is_odd, same = _has_odd_order(flips), {"data": flips.counts, "prior": request.prior, "about": request.about}
    onward = Link("Estimate it", request_for("estimate", level=request.level, **same))
    if is_odd:
        onward = Link("Is the order random?", request_for("random", data=flips, about=request.about))
    oddity = "The order looks odd, yet both assume independence." if is_odd else ""
    return glance(
        headline,
        text.reading(result, words),
        [*text.frequentist(finding, words), text.bayesian(finding, words)],
        [why, small_print(oddity, origin(flips, words), if_room=text.settings(result, words))],
        figure=figure(finding, words.plain),
        links=[
            onward,
            *([Link("Bet on the next two?", request_for("predict", event="HH", **same))] if words.is_coin else []),
        ],
        explanation=lambda: explanation(finding, words),
        working=lambda: working(finding, words),
        facts=lambda: facts(result) | finding.tests.facts(),
        request=replace(request, data=portable(flips)),
        offers_priors=True,
    )


def _has_odd_order(flips: Flips) -> bool:
    """Whether the runs alone are enough for /coin random to reject the order."""
    return bool(flips.order) and is_significant(runs_test(flips).p_of_two)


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
