"""The verdict, and why the two schools agree or differ on these numbers."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from twosided.analyses.test.verdict import PriorsDoing, verdict_of
from twosided.analyses.verdict import Standoff
from twosided.core.coins import JEFFREYS, UNIFORM, FairPrior, Flips, Tail
from twosided.prose.numbers import bias, number, percent, stated, stated_percent
from twosided.prose.words import AGREE, DIFFER, Words, factor
from twosided.stats.fairness import Fairness
from twosided.stats.frequentist import p_value
from twosided.stats.strength import strength

_MOST_NOTES = 2


def diagnose(result: Fairness, words: Words, most_notes: int = _MOST_NOTES) -> tuple[str, str]:
    """The headline, and the paragraph that gives the reason."""
    headline, reason = _main_cause(result, words)
    notes = (
        _interval_clash(result),
        _lookalike(result),
        _credible_clash(result),
        _prior_pull(result, words) or _small_effect(result),
    )
    return headline, " ".join([reason, *[*filter(None, notes)][:most_notes]])


def _main_cause(result: Fairness, words: Words) -> tuple[str, str]:
    null, rival, claim = words.null(result.null), words.rival(result.null), words.claim(result.null)
    log_bf01, after = result.log_bf01 or 0.0, result.null_after.value if result.null_after else 0.0
    start, rivals = f"the prior gave that {percent(result.null_before)} to begin with", words.rivals(result.null)
    began_low = log_bf01 > 0 and after < 0.5 and result.null_before.value < 0.5
    low_start = f" The probability that {claim} is still under half because {start}." if began_low else ""
    match verdict_of(result):
        case PriorsDoing.NO_FACTOR:
            return _without_a_factor(result, words)
        case PriorsDoing.NO_RIVAL:
            return "The two approaches point opposite ways.", (
                f"{DIFFER} The data are unusual for {null}, which is all that the test asks. But no other coin in "
                "this prior could give them at all. A prior that leaves out the true coin can never find it."
            )
        case PriorsDoing.BAD_RIVAL:
            flat = replace(result, prior=UNIFORM).log_bf01 or 0
            return f"The test rejects {null}, and this prior offers nothing better.", (
                f"{DIFFER} The data are unusual for {null}, but {rivals} fit them worse still, so it wins only as "
                f"the least bad choice. With the flat prior the Bayes factor is {factor(flat)} for {rival}."
            )
        case Standoff.OPPOSED:
            is_vague = result.prior in (UNIFORM, JEFFREYS) or isinstance(result.prior, FairPrior)
            lindley = " (Lindley's paradox)" if is_vague else ""
            headline = f"The Bayes factor favours {null}, but both approaches end up doubting it."
            return headline if began_low else "The two approaches point opposite ways.", (
                f"{DIFFER} They ask different questions{lindley}. The test asks only whether the data are "
                f"unusual for {null}, and they are. The Bayes factor asks whether {rivals} predict "
                f"them any better, and on average those do worse.{low_start}{_one_sided(result)}"
            )
        case Standoff.ONLY_TEST_DOUBTS:
            return f"The test rejects {null}, but the Bayes factor is not convinced.", (
                f"{DIFFER} The test looks at {null} alone, and the data are unusual for it. The Bayes factor "
                f"compares it with {rivals}, and on average those predict the data "
                f"{'a little worse' if log_bf01 > 0 else 'hardly any better'}. For a Bayesian, a rare result "
                f"counts against a hypothesis only if a rival expected it more.{low_start}{_one_sided(result)}"
            )
        case PriorsDoing.KEPT_IN_PLAY:
            return f"Both find evidence against {null}, but the prior keeps it in play.", (
                f"{DIFFER} It is the base rate. The test takes no account of how plausible it was that {claim}, and "
                f"{start}. Even with this evidence, {percent(result.null_after or 0)} remains."
            )
        case Standoff.BOTH_DOUBT:
            better = "better" if strength(log_bf01) == "moderate" else "much better"
            return f"Both approaches find evidence against {null}.", (
                f"{AGREE} The data are unusual for {null}, which is what the test asks. Other values predict them "
                f"{better}, which is what the Bayes factor asks."
            )
        case PriorsDoing.OUTWEIGHED:
            return f"Neither approach gives up on {null}.", (
                f"{AGREE} For different reasons. {_why_the_test_holds_back(result, words)} The Bayesian counts the "
                f"data against it, but {start}, and that base rate outweighs them."
            )
        case Standoff.ONLY_FACTOR_DOUBTS:
            return f"The Bayes factor favours {rival}, but the test does not reject {null}.", (
                f"{DIFFER} {_why_the_test_holds_back(result, words)} The Bayes factor has no cut-off to meet: it "
                f"reports that {rivals} predicted the data better."
            )
        case Standoff.UNDECIDED:
            gap = "just as well" if abs(log_bf01) < 1e-9 else f"only a little {'worse' if log_bf01 > 0 else 'better'}"
            settled = f"These {words.flips} do little to move either approach."
            return f"Neither approach can tell whether {claim}." if 0.05 < after < 0.95 else settled, (
                f"{AGREE} {_unremarkable(result, words)}, and on average {rivals} predict the data "
                f"{gap}. Not significant does not show that {claim}: more {words.flips} would say more.{low_start}"
            )
        case Standoff.NEITHER_DOUBTS:
            return f"Neither approach finds evidence against {null}.", (
                f"{AGREE} {_unremarkable(result, words)}, and {rivals} predict the data worse. The Bayes factor "
                f"counts that as evidence *for* {null}. This test can't: it only fails to reject.{low_start}"
            )


@lru_cache(maxsize=1024)
def _can_reject(total: int, null: Fraction, tail: Tail, level: Fraction) -> bool:
    return any(p_value(extreme, null, tail).is_significant(level) for extreme in (Flips(total, 0), Flips(0, total)))


def _too_few(result: Fairness, words: Words) -> str:
    total = result.flips.total
    if _can_reject(total, result.null, result.tail, result.level):
        return ""
    threshold = stated_percent(1 - result.level)
    return f"With only {words.count(total, 'flips')}, no result at all could be significant at {threshold}"


def _unremarkable(result: Fairness, words: Words) -> str:
    if too_few := _too_few(result, words):
        return too_few
    if result.tail != "two-sided":
        return f"The test finds no clear {'excess' if result.tail == 'greater' else 'shortage'} of {words.heads}"
    return f"The result is not rare enough, for {words.null(result.null)}, to reject it"


def _one_sided(result: Fairness, rival: str = "Bayes factor") -> str:
    return "" if result.tail == "two-sided" else f" The test also looks in one direction, and the {rival} in both."


def _why_the_test_holds_back(result: Fairness, words: Words) -> str:
    lean = result.flips.estimate - result.null
    if (result.tail == "greater" and lean < 0) or (result.tail == "less" and lean > 0):
        return (
            f"The test looks only for too {'many' if lean < 0 else 'few'} {words.heads}, and the data lean the "
            "other way."
        )
    if too_few := _too_few(result, words):
        return f"{too_few}."
    threshold = stated_percent(1 - result.level)
    return f"The test keeps false alarms to at most {threshold}, and this result is not rare enough for that."


def _without_a_factor(result: Fairness, words: Words) -> tuple[str, str]:
    null, (low, high) = words.null(result.null), result.credible
    excludes = not low <= result.null <= high
    found = f"the credible interval {'leaves out' if excludes else 'includes'} {stated(result.null)}"
    test = f"the test {'rejects' if result.is_significant else 'does not reject'} it"
    if excludes == result.is_significant:
        headline = f"Both approaches doubt {null}." if excludes else f"Neither approach rules out {null}."
        return (
            headline,
            f"{AGREE} With no Bayes factor, the interval is what there is to compare: {found}, and {test}.",
        )
    return f"The two approaches split over {null}.", (
        f"{DIFFER} Here {found}, while {test}. The interval holds {stated_percent(result.level)} of the posterior, "
        f"which depends on the prior. The test limits false alarms over many repeats.{_one_sided(result, 'interval')}"
    )


def _interval_clash(result: Fairness) -> str:
    low, high = result.clopper_pearson
    holds = low <= result.null <= high
    if holds != result.is_significant:
        return ""
    clash = f"The confidence interval {'holds' if holds else 'leaves out'} {stated(result.null)} all the same,"
    if result.tail != "two-sided":
        return f"{clash} because it is two-sided and this test is not."
    return f"{clash} because it splits the error evenly between the tails and the test does not."


def _credible_clash(result: Fairness) -> str:
    low, high = result.credible
    if result.has_mass_on_null or (result.log_bf01 or 0) <= 0 or low <= result.null <= high:
        return ""
    return (
        f"The credible interval leaves out {stated(result.null)}, but it starts from a prior with no weight on "
        "exactly that."
    )


def _lookalike(result: Fairness) -> str:
    if not result.null_after:
        return ""
    tails = {"p-value": result.p}
    if result.has_mass_on_null and result.tail == "two-sided":
        tails["one-sided p-value"] = result.p_for("greater" if result.flips.estimate > result.null else "less")
    for name, p in tails.items():
        if abs(p.chance.log - result.null_after.log) < 0.02 and p.chance.value < 0.9:
            return (
                f"The {name} is close to {percent(result.null_after)} only by coincidence: they measure different "
                "things."
            )
    return ""


def _prior_pull(result: Fairness, words: Words) -> str:
    estimate, mean = float(result.flips.estimate), result.after.mean
    if abs(estimate - mean) < 0.05:
        return ""
    cause = f"With so few {words.flips} the prior matters" if result.prior == UNIFORM else "The prior matters here"
    return (
        f"{cause}: it pulls the estimate from {bias(estimate)} to a posterior mean of {bias(mean)}"
        f"{proviso(result, words)}."
    )


def proviso(result: Fairness, words: Words) -> str:
    """A prior with no weight on the null gives estimates that hold only if the null is false."""
    matters = not result.has_mass_on_null and result.null_after and result.null_after.value > 0.01
    return f", {words.otherwise(result.null)}" if matters else ""


def _small_effect(result: Fairness) -> str:
    gap = abs(float(result.flips.estimate - result.null))
    small = min(0.06 * math.sqrt(result.null * (1 - result.null)), 0.2 * min(result.null, 1 - result.null))
    if not result.is_significant or not 0 < gap < small:
        return ""
    return f"Significant does not mean large: the estimate is {number(gap)} from {stated(result.null)}."
