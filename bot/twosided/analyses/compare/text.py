"""What /coin compare says, at a glance and slowly."""

from twosided.analyses.compare.verdict import Finding
from twosided.analyses.rival_tests import SPLIT_HEADLINE
from twosided.analyses.verdict import Standoff
from twosided.core.coins import Flips
from twosided.prose import terms
from twosided.prose.glance import Paragraph
from twosided.prose.numbers import how_often, number, p_equals, percent, stated_percent
from twosided.prose.words import AGREE, DIFFER, Words, credit, evidence, factor, times_as_likely
from twosided.stats.comparison import Comparison, fisher
from twosided.stats.strength import strength
from twosided.stats.textbook import odds_ratio, relative_risk

_RIVALS = {"two-sided": "a difference", "greater": "the first being higher", "less": "the first being lower"}
_EXTREMES = {"two-sided": "big or bigger", "greater": "high or higher", "less": "low or lower"}
CLAIMS = {"two-sided": "the groups differ", "greater": "the first is higher", "less": "the first is lower"}


def reading(result: Comparison, words: Words) -> str:
    one, two = result.first, result.second
    asked = "" if result.tail == "two-sided" else f" Is the first {'higher' if result.tail == 'greater' else 'lower'}?"
    return (
        f"{words.seen(one)} ({words.value(one.estimate, two.estimate)}) against {two.heads:,} in {two.total:,} "
        f"({words.value(two.estimate, one.estimate)}).{asked}"
    )


def lines(finding: Finding, words: Words) -> list[Paragraph]:
    result = finding.result
    gloss = f"Luck makes a gap this {_EXTREMES[result.tail]} {how_often(finding.tests.p)}."
    verdict = f"**Bayesian: {evidence(result.log_bf_same, 'no difference', _RIVALS[result.tail], result.tail)}.**"
    side = f"{percent(result.on_side)} that {CLAIMS['less' if result.tail == 'less' else 'greater']}"
    is_by_side = result.tail != "two-sided" and strength(result.log_bf_same) == "weak"
    bayesian = [f"**Bayesian: {side}.**"] if is_by_side else [verdict, f"If they differ, {side}."]
    return [*finding.tests.lines(gloss, is_coin=words.is_coin), bayesian]


def gap(finding: Finding, words: Words) -> str:
    return (
        "First minus second: "
        f"{words.gaps(finding.interval)} (approximate {stated_percent(finding.result.level)} interval)."
    )


def diagnose(finding: Finding) -> tuple[str, Paragraph]:
    return (
        (SPLIT_HEADLINE, finding.tests.why_they_split())
        if finding.tests.is_the_story
        else _between_the_schools(finding)
    )


def _weighed(result: Comparison) -> str:
    kind = "Bayes factor" if result.tail == "two-sided" else "one-sided Bayes factor"
    return f"{times_as_likely(result.log_bf_same, 'no difference', _RIVALS[result.tail])} (the {kind})."


def _between_the_schools(finding: Finding) -> tuple[str, Paragraph]:
    result, weighed = finding.result, _weighed(finding.result)
    if finding.agrees_on_the_side:
        return f"Both say {CLAIMS[result.tail]}.", [
            f"{AGREE} Both ask which is higher. A Bayesian who finds an exact tie plausible stays unsure: their "
            f"one-sided Bayes factor is only {factor(result.log_bf_same)}."
        ]
    match finding.verdict:
        case Standoff.UNDECIDED:
            return "Neither approach can tell yet.", [
                f"{AGREE} {_holding_back(finding)} {weighed}",
                "That is too close to call.",
            ]
        case Standoff.NEITHER_DOUBTS:
            found = "a difference" if result.tail == "two-sided" else f"that {CLAIMS[result.tail]}"
            return f"Neither finds {found}.", [
                f"{AGREE} {_holding_back(finding)} {weighed}",
                "A small gap is still possible." if result.tail == "two-sided" else "",
            ]
        case Standoff.ONLY_FACTOR_DOUBTS:
            return "Only the Bayesian finds a difference.", [
                f"{DIFFER} {_holding_back(finding)} {weighed}",
                "A Bayes factor has no cut-off to meet.",
            ]
        case Standoff.ONLY_TEST_DOUBTS:
            return "Only the test finds a difference.", [
                f"{DIFFER} This gap is rare, but a real difference does not explain it much better. {weighed}",
                "The test never looks at a rival.",
            ]
        case Standoff.OPPOSED:
            return "The two approaches point opposite ways.", [
                f"{DIFFER} This gap is rare for luck. But the prior expects a real gap to be bigger. {weighed}"
            ]
        case Standoff.BOTH_DOUBT:
            return f"Both find that the {'first' if result.gap > 0 else 'second'} is higher.", [
                f"{AGREE} Luck rarely makes such a gap. {weighed}"
            ]


def _holding_back(finding: Finding) -> str:
    result = finding.result
    if (result.tail == "greater" and result.gap < 0) or (result.tail == "less" and result.gap > 0):
        return "The data lean the other way."
    widest = fisher(
        Flips(result.first.total, 0),
        Flips(0, result.second.total),
        "two-sided" if result.tail == "two-sided" else "greater",
    )
    if finding.tests.is_exact and not widest.is_significant(result.level):
        return "With so few data, no gap could be significant."
    return (
        "The gap is not rare enough to reject luck." if finding.tests.p.value < 0.2 else "Luck often makes such a gap."
    )


def explanation(finding: Finding, words: Words) -> list[str]:
    result, tests = finding.result, finding.tests
    risk, odds = (ratio(result.first, result.second).value for ratio in (relative_risk, odds_ratio))
    ratios = "" if risk is None else f" The first's rate is {number(risk)} times the second's (the *relative risk*)."
    ratios += "" if odds is None else f" Its odds are {number(odds)} times the second's (the *odds ratio*)."
    return [
        f"**The frequentist** supposes that both groups have the same {words.chance}. Then it is just luck which "
        "group got which results. "
        f"How often would luck make a gap this {_EXTREMES[result.tail]}? The answer is the *p-value*: "
        f"{how_often(tests.p)}, or {p_equals(tests.p, result.level)}. "
        f"{terms.significance(tests.is_significant, result.level)}",
        f"*Fisher's exact test* counts every way to deal out the results: {p_equals(tests.exact, result.level)}. "
        f"{terms.Z_TEST} The *chi-square test* is the same shortcut, squared. Here {tests.shortcut_result}.",
        f"**How big is the gap?** {gap(finding, words)} {terms.confidence_interval(result.level)}{ratios}",
        f"{terms.prior_and_posterior(result.prior, words)} If the groups differ at all, the probability that the first "
        f"is higher is {percent(result.difference.first_is_higher)}.",
        f"{terms.BAYES_FACTOR} {_weighed(result)}",
        *_cautions(finding, words),
        f"**Both assume** that all the {words.flips} are independent. A gap shows a cause only if the groups were "
        "assigned at random.",
        *credit(result.first, result.second),
    ]


def reversal(result: Comparison) -> str:
    higher = result.difference.first_is_higher
    is_reversed = result.gap * (higher.log - higher.log_not) < 0
    return "The prior pulls on each estimate, which reverses their order." if is_reversed else ""


def _cautions(finding: Finding, words: Words) -> list[str]:
    result, notes = finding.result, []
    higher = result.difference.first_is_higher
    if reversal(result):
        notes.append(reversal(result))
    elif abs(result.difference.mean) > 2 * abs(result.gap) and not 0.25 < higher.value < 0.75:
        means = " and ".join(words.value(a / (a + b)) for a, b in result.difference.shapes)
        notes.append(f"The Bayesian's gap comes mostly from the priors, which pull the estimates to {means}.")
    elif result.log_bf_same > -1 and not 0.1 < higher.value < 0.9:
        notes.append("Being quite sure which *would* be higher is not being sure that they differ.")
    if (finding.interval[0] <= 0 <= finding.interval[1]) == finding.tests.is_significant:
        notes.append("The confidence interval uses another method, and disagrees with the test about 0.")
    return notes
