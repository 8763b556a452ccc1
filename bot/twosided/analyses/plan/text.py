"""What /coin plan says about detecting a departure from the null."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from twosided.analyses.plan.request import PlanRequest
from twosided.prose import terms
from twosided.prose.glance import Paragraph
from twosided.prose.numbers import amount, percent, signed, stated, stated_percent
from twosided.prose.words import DIFFER, Words, steps
from twosided.stats.chance import Chance
from twosided.stats.frequentist import normal_cutoff
from twosided.stats.planning import CONVINCING, Plan, chance_of_clearing, evidence_rule, plan, significance_rule
from twosided.stats.textbook import flips_for_power


@dataclass(frozen=True)
class Plans:
    request: PlanRequest
    bias: Fraction

    @cached_property
    def test(self) -> Plan:
        return plan(significance_rule(self.request.level, self.request.null), self.bias, self.request.power)

    @cached_property
    def factor(self) -> Plan:
        return plan(evidence_rule(null=self.request.null), self.bias, self.request.power)

    @property
    def by_formula(self) -> float:
        return flips_for_power(self.bias, self.request.null, self.request.power, self.request.level)

    @property
    def textbook(self) -> int:
        return max(1, math.ceil(self.by_formula))

    def shown(self, chance: float) -> str:
        return percent(chance, Chance.of(self.request.power))

    def alarms(self, needed: Plan) -> str:
        return percent(needed.false_alarms, Chance.of(1 - self.request.level))


def lines(plans: Plans, words: Words) -> list[Paragraph]:
    threshold = stated_percent(1 - plans.request.level)
    return [
        [f"**Frequentist: {words.count(plans.test.steady, 'flips')},** for a test at {threshold}."],
        ["" if words.is_coin else f"-# Textbook z formula: {plans.textbook:,}."],
        [
            f"**Bayesian: {plans.factor.steady:,},** for data {CONVINCING} times as likely with "
            f"{words.rival(plans.request.null)}."
        ],
    ]


def why(plans: Plans, words: Words) -> Paragraph:
    return [
        f"{DIFFER} Each sets its own bar. If {words.claim(plans.request.null)}, the test raises a false alarm "
        f"{plans.alarms(plans.test)} of the time. The Bayesian does so {plans.alarms(plans.factor)} of the time.",
        "Fix the size before you start.",
    ]


def _first_reached(plans: Plans, needed: Plan) -> str:
    target = stated_percent(plans.request.power)
    if needed.steady == needed.first:
        return f"Fewer never reach {target}, and more always do."
    return f"It first reaches {target} at {needed.first:,}, but dips again. From {needed.steady:,} it stays there."


def explanation(plans: Plans, words: Words) -> list[str]:
    request, test, factor = plans.request, plans.test, plans.factor
    null = words.null(request.null)
    clears = float(chance_of_clearing(factor.steady, request.null, request.null))
    return [
        f"Suppose that the {words.chance} is really {words.stated(plans.bias)}. A small sample could still look like "
        f"{null}, just by luck. The chance that you do spot the difference is called *power*.",
        f"**Frequentist.** The test rejects {null} if a result this far off would come at most "
        f"{stated_percent(1 - request.level)} of the time. With {words.count(test.steady, 'flips')}, its power is "
        f"{plans.shown(test.chance)}. {_first_reached(plans, test)}",
        "Why would power ever dip? A cut-off is a whole count. Each time that it has to step up, it gets a little "
        f"harder to reach. The textbook formula smooths that away, and gives {plans.textbook:,}.",
        f"**Bayesian.** {terms.BAYES_FACTOR} The rival here treats every value as equally plausible. With "
        f"{words.count(factor.steady, 'flips')}, the chance of strong evidence for it is {plans.shown(factor.chance)}. "
        f"{_first_reached(plans, factor)}",
        f"A Bayes factor can also support {null}, which a test can't. If that is true, a sample of this size gives "
        f"strong evidence for it {percent(clears)} of the time.",
        "Both plans rest on the value that you gave. A smaller difference needs a much larger sample.",
    ]


def working(plans: Plans, words: Words) -> list[str]:
    request, bias, null = plans.request, plans.bias, plans.request.null

    def sums(needed: Plan) -> list[str]:
        flips = needed.steady
        low, high = flips - int(needed.rule.cutoff(flips, of_tails=True)), int(needed.rule.cutoff(flips))
        region = " or ".join([*([f"X ≤ {low:,}"] if low >= 0 else []), *([f"X ≥ {high:,}"] if high <= flips else [])])
        return [
            f"With n = {flips:,}, that means {region}.",
            f"If X is Binomial({flips:,}, {stated(bias)}), the chance of that is **{plans.shown(needed.chance)}**.",
            f"If X is Binomial({flips:,}, {stated(null)}), it is a false alarm: {plans.alarms(needed)}.",
        ]

    for_power = math.copysign(normal_cutoff(abs(2 * request.power - 1)), request.power - Fraction(1, 2))
    return [
        f"X is the number of {words.heads} in n {words.flips}. H₀ says that their chance is {stated(null)}.",
        steps(
            "Textbook formula",
            f"The z for {stated_percent(request.level)}, two-sided, "
            f"is {signed(normal_cutoff(request.level), 3)}. The z "
            f"for {stated_percent(request.power)} power is {signed(for_power, 3)}.",
            f"n = (({signed(normal_cutoff(request.level), 3)} × √({stated(null)} × {stated(1 - null)}) + "
            f"{signed(for_power, 3)} × "
            f"√({stated(bias)} × {stated(1 - bias)})) ÷ {stated(abs(bias - null))})² = {amount(plans.by_formula)}.",
            f"Round up: **{plans.textbook:,}**.",
        ),
        steps(
            "Exact test",
            f"Reject when the two-sided p-value is at most {stated_percent(1 - request.level)}.",
            *sums(plans.test),
        ),
        steps(
            "Bayesian",
            "The flat prior gives each count a chance of 1/(n + 1). Divide that by the count's chance under H₀, to get "
            f"the Bayes factor. It has to reach {CONVINCING}.",
            *sums(plans.factor),
        ),
    ]
