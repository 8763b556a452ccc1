"""A test as a marker wants it: hypotheses, conditions, the formula with its numbers, and a conclusion."""

import math

from twosided.analyses import posteriors
from twosided.analyses.rival_tests import SIGNS
from twosided.analyses.test.verdict import Finding
from twosided.analyses.test.why import side_against_side
from twosided.prose.numbers import (
    bias,
    from_log,
    number,
    p_equals,
    percent,
    probability,
    signed,
    stated,
    stated_percent,
)
from twosided.prose.words import Words, steps
from twosided.stats.fairness import Fairness
from twosided.stats.special import binomial_log_pmf


def working(finding: Finding, words: Words) -> list[str]:
    result, tests = finding.result, finding.tests
    flips, null = result.flips, stated(result.null)
    setting = steps(
        "Set up",
        f"Let θ be the true {words.chance}. H₀: θ = {null}. Hₐ: θ {SIGNS[result.tail]} {null}.",
        f"There are n = {words.count(flips.total, 'flips')}, taken as independent. The estimate is "
        f"p̂ = {flips.heads:,}/{flips.total:,} = {bias(flips.estimate, result.null)}.",
    )
    solutions = [_exact(finding, words), _z_test(finding, words)][:: 1 if tests.is_exact else -1]
    return [setting, *solutions, _bayesian(finding, words), *posteriors.term_by_term(result, words)]


def _exact(finding: Finding, words: Words) -> str:
    result, p = finding.result, finding.result.p
    flips = result.flips
    parts = ([f"P(X ≤ {p.low:,})"] if p.low >= 0 else []) + ([f"P(X ≥ {p.high:,})"] if p.high <= flips.total else [])
    rule = f"Add up every count that is no likelier than {flips.heads:,}. " if result.tail == "two-sided" else ""
    total = "That is all of them, so" if p.chance.is_certain and rule else f"{' + '.join(parts)} gives"
    return steps(
        "Exact test",
        f"If H₀ is true, the number of {words.heads} X is Binomial({flips.total:,}, {stated(result.null)}).",
        f"**p-value.** {rule}{total} **{p_equals(p.chance, result.level)}**.",
        finding.tests.decision(p.chance, words.side(result.null, result.tail)),
        f"**{stated_percent(result.level)} intervals.** Clopper-Pearson: "
        f"{words.interval(result.clopper_pearson, result.null)}. "
        f"Wilson: {words.interval(result.wilson, result.null)}.",
    )


def _z_test(finding: Finding, words: Words) -> str:
    result, tests = finding.result, finding.tests
    null, test, total = result.null, tests.shortcut, result.flips.total
    gap, error = result.flips.estimate - null, number(test.standard_error, 4)
    correction = (
        f"**Continuity correction.** Move it half a count, 0.5/{total:,}, towards 0 but not past it: "
        f"{number(test.gap, 4)}."
    )
    return steps(
        f"One-proportion {tests.shortcut_name}",
        f"**Conditions.** {tests.conditions()}",
        f"**Standard error,** from H₀: √({stated(null)} × {stated(1 - null)} ÷ {total:,}) = {error}.",
        f"**Gap.** p̂ − {stated(null)} = {number(gap, 4)}.",
        correction if finding.method == "z-corrected" else "",
        f"**Statistic.** z = {number(test.gap, 4)} ÷ {error} = **{signed(test.z)}**.",
        tests.normal_tail(),
        tests.decision(test.p, words.side(null, result.tail)),
    )


def _bayesian(finding: Finding, words: Words) -> str:
    result = finding.result
    sides = (
        f"**Sides.** Above {words.stated(result.null)}: {percent(result.above_null)}. Below: "
        f"{percent(result.below_null)}."
    )
    return steps(
        "Bayesian",
        *posteriors.updating(result, words),
        posteriors.intervals(result, words),
        f"{sides} {side_against_side(finding, words)}".strip(),
        *_bayes_factor(result, words),
    )


def _bayes_factor(result: Fairness, words: Words) -> list[str]:
    if (log_bf01 := result.log_bf01) is None:
        return []
    flips = result.flips
    under_null = float(binomial_log_pmf(flips.heads, flips.total, float(result.null)))
    opening = (
        f"**Bayes factor.** The chance of exactly {words.count(flips.heads, 'heads')} is {from_log(under_null)} "
        "under H₀"
    )
    if log_bf01 == math.inf:
        return [f"{opening}, and 0 under the prior's values in Hₐ."]
    odds = result.null_before.log - result.null_before.log_not
    found = [
        f"{opening}. Averaged over the prior's values in Hₐ, it is {from_log(under_null - log_bf01)}. Divide: "
        f"BF₀₁ = **{from_log(log_bf01)}** for H₀, or BF₁₀ = {from_log(-log_bf01)} for Hₐ."
    ]
    if result.tail == "two-sided" and result.null_after:
        found.append(
            f"**Odds on H₀.** Prior odds × BF₀₁ = {from_log(odds)} × {from_log(log_bf01)} = "
            f"{from_log(odds + log_bf01)}. "
            f"As a probability, odds ÷ (1 + odds) is {probability(result.null_after)}."
        )
    return found
