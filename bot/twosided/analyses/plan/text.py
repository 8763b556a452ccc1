"""What /coin plan says."""

from twosided.analyses.plan.request import PlanRequest
from twosided.core.coins import LEVEL
from twosided.prose.numbers import percent, stated, stated_percent
from twosided.prose.words import THRESHOLD
from twosided.stats.chance import Chance
from twosided.stats.planning import CONVINCING, Plan, chance_of_clearing


def chance_text(value: float, request: PlanRequest) -> str:
    return percent(value, Chance.of(request.power))


def first_reached(needed: Plan, request: PlanRequest) -> str:
    target = stated_percent(request.power)
    if needed.steady == needed.first:
        return f"Fewer flips never reach {target}, and more always do."
    last = chance_text(float(needed.rule.chance(needed.steady - 1, request.bias)), request)
    return (
        f"It first reaches {target} at {needed.first:,} flips, but dips again ({last} at {needed.steady - 1:,}). "
        f"From {needed.steady:,} it stays there."
    )


def clearing(factor: Plan) -> str:
    if chance := float(chance_of_clearing(factor.steady, 0.5)):
        return (
            f"A Bayes factor can also find *for* a fair coin: with {factor.steady:,} flips of one, it does so strongly "
            f"{percent(chance)} of the time. This test can only fail to reject."
        )
    return f"A Bayes factor can also find *for* a fair coin, though never strongly with only {factor.steady:,} flips."


def working(request: PlanRequest, test: Plan, factor: Plan) -> list[str]:
    def sums(needed: Plan) -> str:
        flips, cutoff = needed.steady, int(needed.rule.cutoff(needed.steady))
        return (
            f"With {flips:,} flips that means X ≤ {flips - cutoff:,} or X ≥ {cutoff:,}.\n"
            f"- If X is Binomial({flips:,}, {stated(request.bias)}): **{chance_text(needed.chance, request)}**\n"
            f"- If X is Binomial({flips:,}, 0.5), a false alarm: {percent(needed.false_alarms, Chance.of(1 - LEVEL))}"
        )

    return [
        "X is the number of heads. Each chance is an exact binomial sum.",
        f"**Frequentist.** Reject when the two-sided p-value is at most {THRESHOLD}. {sums(test)}",
        f"**Bayesian.** In n flips the flat prior gives each count a chance of 1/(n + 1), so the Bayes factor against "
        f"fair is 2ⁿ ÷ ((n + 1) × C(n, X)). It has to reach {CONVINCING}. {sums(factor)}",
        "**Why one more flip can hurt.** A cut-off is a whole number of heads. Each time it has to step up, the "
        "chance of reaching it drops, so the curves are saw-toothed.",
        f"Both plans suppose that the chance of heads is exactly {stated(request.bias)}. A coin nearer to fair needs "
        "more flips, and a prior that expects about this bias can need fewer than the flat one.",
    ]
