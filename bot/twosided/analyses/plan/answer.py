"""Puts the reply to /coin plan together."""

from twosided.analyses.flip.request import FlipRequest
from twosided.analyses.plan import text
from twosided.analyses.plan.figure import figure
from twosided.analyses.plan.margin import for_a_margin
from twosided.analyses.plan.request import PlanRequest
from twosided.core import limits
from twosided.core.answer import Answer
from twosided.core.coins import HALF, LEVEL
from twosided.core.links import Link
from twosided.prose.glance import glance
from twosided.prose.numbers import stated_percent
from twosided.prose.words import Words
from twosided.stats.planning import CONVINCING
from twosided.stats.simulation import next_seed


def explain(request: PlanRequest) -> Answer:
    words = Words(request.about)
    if request.margin is not None:
        return for_a_margin(request, request.margin, words)
    assert request.bias is not None
    plans = text.Plans(request, request.bias)
    test, factor = plans.test, plans.factor
    can_try = (request.null, request.level) == (HALF, LEVEL) and test.steady <= limits.SEQUENCE
    trial = f"Try {words.count(test.steady, 'flips') if words.is_coin else f'{test.steady:,}'}"
    return glance(
        f"Plan on {test.steady:,} for the test, or {factor.steady:,} for strong Bayesian evidence.",
        f"To tell {words.stated(plans.bias)} from {words.null(request.null)}, "
        f"{stated_percent(request.power)} of the time.",
        text.lines(plans, words),
        [text.why(plans, words)],
        figure=figure(plans, words.plain),
        links=[Link(trial, FlipRequest(next_seed(test.steady), test.steady, plans.bias, request.about))]
        if can_try
        else [],
        explanation=lambda: text.explanation(plans, words),
        working=lambda: text.working(plans, words),
        facts=lambda: {
            "bias": float(plans.bias),
            "null": float(request.null),
            "level": float(request.level),
            "power": float(request.power),
            "bayes_factor": CONVINCING,
            "flips_by_formula": plans.textbook,
            **{
                f"{name}_{key}": getattr(each, key)
                for name, each in (("test", test), ("bayes", factor))
                for key in ("first", "steady", "chance", "false_alarms")
            },
        },
    )
