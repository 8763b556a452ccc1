"""A test again, slowly, with the cautions that a first reply has no room for."""

import math

from twosided.analyses.posteriors import held
from twosided.analyses.test.verdict import Finding, Special
from twosided.analyses.test.why import between_the_schools, side_against_side
from twosided.analyses.verdict import Standoff
from twosided.core.coins import UNIFORM, Tail
from twosided.prose import terms
from twosided.prose.numbers import how_often, p_equals, percent
from twosided.prose.words import Words, credit, times_as_likely
from twosided.stats.fairness import Fairness


def explanation(finding: Finding, words: Words) -> list[str]:
    result, tests = finding.result, finding.tests
    is_textbook_shown = tests.do_split or not (tests.is_exact and words.is_coin)
    why = " ".join(between_the_schools(finding, words)[1]).strip()
    cautions = (_interval_clash, _lookalike, _credible_clash, _prior_pull, _small_effect, _lindley)
    return [
        _frequentist(finding, words),
        *([f"{terms.Z_TEST} Here {tests.shortcut_result}. {tests.conditions()}"] if is_textbook_shown else []),
        *_bayesian(finding, words, why),
        why,
        *filter(None, (caution(finding, words) for caution in cautions)),
        terms.assumption(words),
        *credit(result.flips),
    ]


def _frequentist(finding: Finding, words: Words) -> str:
    result, tests = finding.result, finding.tests
    extreme = {"two-sided": "this far off, in either direction", "greater": "this high", "less": "this low"}[
        result.tail
    ]
    return (
        f"**The frequentist** supposes that {words.claim(result.null)}, and imagines doing it all again, many times. "
        f"How often would the count be at least {extreme}? The answer is the *p-value*: {how_often(tests.p)}, or "
        f"{p_equals(tests.p, result.level)}. {terms.significance(tests.is_significant, result.level)}"
    )


def _bayesian(finding: Finding, words: Words, why: str) -> list[str]:
    result, null = finding.result, finding.result.null
    tail: Tail = "less" if result.tail == "less" else "greater"
    given = f" Both hold only {words.otherwise(null)}." if proviso(result, words) else ""
    estimate = (
        f"{terms.prior_and_posterior(result.prior, words)} It gives {held(result)} to the range "
        f"{words.interval(result.credible, null)} (the *credible interval*), and "
        f"{percent(result.after.on_side(null, tail))} to the idea that {words.side(null, tail)}.{given} "
        f"{side_against_side(finding, words)}"
    ).strip()
    if result.log_bf01 is None or not finding.has_a_fit_factor:
        return [estimate, terms.BAYES_FACTOR]
    weighed = times_as_likely(result.log_bf01, words.null(null), words.rival(null, result.tail))
    return [estimate, terms.BAYES_FACTOR if weighed in why else f"{terms.BAYES_FACTOR} {weighed}."]


def proviso(result: Fairness, words: Words) -> str:
    """A prior with no weight on the null gives estimates that hold only if the null is false."""
    matters = not result.has_mass_on_null and result.null_after and result.null_after.value > 0.01
    return f", {words.otherwise(result.null)}" if matters else ""


def _interval_clash(finding: Finding, words: Words) -> str:
    result = finding.result
    low, high = result.clopper_pearson
    holds = low <= result.null <= high
    if holds != result.is_significant:
        return ""
    clash = (
        f"The exact confidence interval {'holds' if holds else 'leaves out'} {words.stated(result.null)} all the same."
    )
    if result.tail != "two-sided":
        return f"{clash} It looks both ways, and this test looks only one way."
    return f"{clash} It shares its errors evenly between too high and too low, and the test does not."


def _credible_clash(finding: Finding, words: Words) -> str:
    result = finding.result
    low, high = result.credible
    if result.has_mass_on_null or (result.log_bf01 or 0) <= 0 or low <= result.null <= high:
        return ""
    null = words.stated(result.null)
    return (
        f"The credible interval leaves out {null}. But it assumes that the truth is not exactly {null}, "
        "so it can't say whether it is."
    )


def _lookalike(finding: Finding, words: Words) -> str:
    result = finding.result
    if not result.null_after:
        return ""
    tails = {"p-value": result.p}
    if result.has_mass_on_null and result.tail == "two-sided":
        tails["one-sided p-value"] = result.p_for("greater" if result.flips.estimate > result.null else "less")
    for name, p in tails.items():
        if abs(p.chance.log - result.null_after.log) < 0.02 and p.chance.value < 0.9:
            return (
                f"The {name} is close to {percent(result.null_after)}, "
                f"the probability that {words.claim(result.null)}. "
                "That is only a coincidence: they measure different things."
            )
    return ""


def _prior_pull(finding: Finding, words: Words) -> str:
    result = finding.result
    estimate, mean = float(result.flips.estimate), result.after.mean
    if abs(estimate - mean) < 0.05:
        return ""
    cause = f"With so few {words.flips} the prior matters" if result.prior == UNIFORM else "The prior matters here"
    moved = f"from {words.value(estimate)} to a posterior mean of {words.value(mean)}"
    return f"{cause}: it pulls the estimate {moved}{proviso(result, words)}."


def _small_effect(finding: Finding, words: Words) -> str:
    null = finding.result.null
    gap = abs(float(finding.result.flips.estimate - null))
    small = min(0.06 * math.sqrt(null * (1 - null)), 0.2 * min(null, 1 - null))
    if not finding.tests.is_significant or not 0 < gap < small:
        return ""
    return f"Significant does not mean large: the estimate is only {words.gap(gap)} from {words.stated(null)}."


def _lindley(finding: Finding, words: Words) -> str:
    if finding.verdict is Special.BAD_RIVAL and finding.tests.is_significant:
        return "The claim wins only as the least bad choice."
    if finding.verdict is not Standoff.OPPOSED:
        return ""
    return (
        "This clash is called *Lindley's paradox*. The rival spreads its bets over many values, and nearly all of "
        "them are further from the data than the claim is."
    )
