"""Puts the reply to /coin plan together."""

from twosided.analyses.flip.request import FlipRequest
from twosided.analyses.plan.figure import figure
from twosided.analyses.plan.request import PlanRequest
from twosided.analyses.plan.text import chance_text, clearing, first_reached, working
from twosided.core import limits
from twosided.core.answer import Answer
from twosided.core.coins import LEVEL
from twosided.core.links import Link
from twosided.prose.numbers import percent, stated, stated_percent
from twosided.prose.words import THRESHOLD
from twosided.stats.chance import Chance
from twosided.stats.planning import CONVINCING, evidence_rule, plan, significance_rule
from twosided.stats.simulation import next_seed


def explain(request: PlanRequest) -> Answer:
    test, factor = (plan(rule, request.bias, request.power) for rule in (significance_rule(), evidence_rule()))
    paragraphs = [
        f"**Frequentist: {test.steady:,} flips.** The exact two-sided test at {THRESHOLD} then rejects a fair coin "
        f"with a chance of {chance_text(test.chance, request)} (its power). {first_reached(test, request)}",
        f"**Bayesian: {factor.steady:,} flips.** With the flat prior, they give strong evidence of bias (a "
        "Bayes factor "
        f"of at least {CONVINCING}) with a chance of {chance_text(factor.chance, request)}. "
        f"{first_reached(factor, request)}",
        f"**Why they differ.** A Bayes factor of {CONVINCING} is the higher bar. A fair coin would clear it "
        f"{percent(factor.false_alarms)} of the time, against {percent(test.false_alarms, Chance.of(1 - LEVEL))} "
        f"for the test. {clearing(factor)}",
    ]
    seed = next_seed(test.steady)
    return Answer(
        f"Plan on {test.steady:,} flips for the test, or {factor.steady:,} for a strong Bayes factor.",
        f"To tell a chance of heads of {stated(request.bias)} from a fair coin, {stated_percent(request.power)} of "
        "the time, with the number of flips fixed in advance.",
        paragraphs,
        figure(request, test, factor),
        links=[
            Link(f"Try {flips:,} flips", FlipRequest(seed, flips, request.bias))
            for flips in (test.steady, factor.steady)
            if flips <= limits.SEQUENCE
        ],
        working=lambda: working(request, test, factor),
        facts=lambda: {
            "bias": float(request.bias),
            "power": float(request.power),
            "bayes_factor": CONVINCING,
            **{
                f"{name}_{key}": getattr(each, key)
                for name, each in (("test", test), ("bayes", factor))
                for key in ("first", "steady", "chance", "false_alarms")
            },
        },
    )
