"""/coin plan: how many flips would it take to catch this bias?"""

import numpy as np

from twosided import limits
from twosided.answer import Answer, Link
from twosided.coins import LEVEL
from twosided.explain.numbers import percent, stated, stated_percent
from twosided.explain.words import THRESHOLD
from twosided.plots.figure import Axis, Curve, Figure, Label, Mark, Panel, Points, Rule, Tone
from twosided.requests.coin import FlipRequest, PlanRequest
from twosided.stats.chance import Chance
from twosided.stats.planning import CONVINCING, Plan, chance_of_clearing, evidence_rule, plan, significance_rule
from twosided.stats.simulation import next_seed

_MOST_POINTS = 240
_CLOSE_UP = 60


def explain(request: PlanRequest) -> Answer:
    test, factor = (plan(rule, request.bias, request.power) for rule in (significance_rule(), evidence_rule()))
    paragraphs = [
        f"**Frequentist: {test.steady:,} flips.** The exact two-sided test at {THRESHOLD} then rejects a fair coin "
        f"with a chance of {_chance(test.chance, request)} (its power). {_first_reached(test, request)}",
        f"**Bayesian: {factor.steady:,} flips.** With the flat prior, they give strong evidence of bias (a "
        "Bayes factor "
        f"of at least {CONVINCING}) with a chance of {_chance(factor.chance, request)}. "
        f"{_first_reached(factor, request)}",
        f"**Why they differ.** A Bayes factor of {CONVINCING} is the higher bar. A fair coin would clear it "
        f"{percent(factor.false_alarms)} of the time, against {percent(test.false_alarms, Chance.of(1 - LEVEL))} "
        f"for the test. {_clearing(factor)}",
    ]
    seed = next_seed(test.steady)
    return Answer(
        f"Plan on {test.steady:,} flips for the test, or {factor.steady:,} for a strong Bayes factor.",
        f"To tell a chance of heads of {stated(request.bias)} from a fair coin, {stated_percent(request.power)} of "
        "the time, with the number of flips fixed in advance.",
        paragraphs,
        _figure(request, test, factor),
        links=[
            Link(f"Try {flips:,} flips", FlipRequest(seed, flips, request.bias))
            for flips in (test.steady, factor.steady)
            if flips <= limits.SEQUENCE
        ],
        working=lambda: _working(request, test, factor),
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


def _chance(value: float, request: PlanRequest) -> str:
    return percent(value, Chance.of(request.power))


def _first_reached(needed: Plan, request: PlanRequest) -> str:
    target = stated_percent(request.power)
    if needed.steady == needed.first:
        return f"Fewer flips never reach {target}, and more always do."
    last = _chance(float(needed.rule.chance(needed.steady - 1, request.bias)), request)
    return (
        f"It first reaches {target} at {needed.first:,} flips, but dips again ({last} at {needed.steady - 1:,}). "
        f"From {needed.steady:,} it stays there."
    )


def _clearing(factor: Plan) -> str:
    if chance := float(chance_of_clearing(factor.steady, 0.5)):
        return (
            f"A Bayes factor can also find *for* a fair coin: with {factor.steady:,} flips of one, it does so strongly "
            f"{percent(chance)} of the time. This test can only fail to reject."
        )
    return f"A Bayes factor can also find *for* a fair coin, though never strongly with only {factor.steady:,} flips."


def _working(request: PlanRequest, test: Plan, factor: Plan) -> list[str]:
    def sums(needed: Plan) -> str:
        flips, cutoff = needed.steady, int(needed.rule.cutoff(needed.steady))
        return (
            f"With {flips:,} flips that means X ≤ {flips - cutoff:,} or X ≥ {cutoff:,}.\n"
            f"- If X is Binomial({flips:,}, {stated(request.bias)}): **{_chance(needed.chance, request)}**\n"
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


def _figure(request: PlanRequest, test: Plan, factor: Plan) -> Figure:
    target, most = float(request.power), round(factor.steady * 1.3) + 2
    flips = np.unique(np.round(np.linspace(1, most, _MOST_POINTS)))
    marks: list[Mark] = [Rule(Tone.INK, y=target)]
    labels = []
    for name, needed, tone in (("test", test, Tone.FREQUENTIST), ("Bayesian", factor, Tone.BAYESIAN)):
        height = needed.chance
        marks += [
            Curve(flips, needed.rule.chance(flips, request.bias), tone, pixels=5),
            Points(needed.steady, height, tone, 14),
        ]
        labels.append(Label(f"{name}: {needed.steady:,} flips", needed.steady, height, tone))
    x, y = Axis(0, most, "flips", "count"), Axis(0, 1.06, style="percent")
    panels = [Panel("The chance of catching the bias", Tone.INK, x, y, [*marks, *labels], weight=1.7)]
    if most > _CLOSE_UP:
        panels.append(_close_up(request, test))
    alt = (
        f"The chance of detecting a bias of {stated(request.bias)} climbs in a saw-tooth as the flips grow. It "
        "stays at "
        f"{stated_percent(request.power)} or above from {test.steady:,} flips for the test, and from "
        f"{factor.steady:,} for a Bayes factor of {CONVINCING}."
    )
    return Figure(panels, alt)


def _close_up(request: PlanRequest, test: Plan) -> Panel:
    """Every number of flips around the last dip."""
    target, tone = float(request.power), Tone.FREQUENTIST
    flips = np.arange(max(1, max(test.first, test.steady - _CLOSE_UP // 2) - 8), test.steady + 13)
    chances = test.rule.chance(flips, request.bias)
    short, margin = chances < target, float(np.ptp(chances)) * 0.12
    marks: list[Mark] = [
        Rule(Tone.INK, y=target),
        Curve(flips, chances, tone, pixels=4, pale=True),
        Points(flips[short], chances[short], tone, radius=8, hollow=True),
        Points(flips[~short], chances[~short], tone, radius=8),
    ]
    x = Axis(float(flips[0]) - 1, float(flips[-1]) + 1, "", "count")
    y = Axis(
        float(chances.min()) - margin, float(chances.max()) + margin, ticks={target: stated_percent(request.power)}
    )
    return Panel("The test, close up: one more flip can hurt", tone, x, y, marks)
