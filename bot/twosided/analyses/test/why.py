"""The verdict, and why the two schools agree or differ on these numbers."""

import math
from fractions import Fraction
from functools import lru_cache

from twosided.analyses.rival_tests import SPLIT_HEADLINE
from twosided.analyses.test.verdict import Finding, Special
from twosided.analyses.verdict import Standoff
from twosided.core.coins import UNIFORM, Flips, Tail
from twosided.prose.glance import Paragraph
from twosided.prose.numbers import from_log, percent, trimmed
from twosided.prose.words import AGREE, DIFFER, Words, factor, times_as_likely
from twosided.stats.frequentist import p_value


def diagnose(finding: Finding, words: Words) -> tuple[str, Paragraph]:
    """The headline, and the reason."""
    headline, why = between_the_schools(finding, words)
    if finding.tests.is_the_story:
        return SPLIT_HEADLINE, finding.tests.why_they_split()
    return headline, why


def between_the_schools(finding: Finding, words: Words) -> tuple[str, Paragraph]:
    result = finding.result
    null, rival, log_bf01 = words.null(result.null), words.rival(result.null, result.tail), result.log_bf01 or 0.0
    kind = "Bayes factor" if result.tail == "two-sided" else "one-sided Bayes factor"
    weighed = times_as_likely(log_bf01, null, rival) + (f" (the {kind})." if math.isfinite(log_bf01) else ".")
    start = f"The claim began at {percent(result.null_before)} in the prior"
    sides = side_against_side(finding, words) if result.prior != UNIFORM else ""
    ends_low = result.has_mass_on_null and result.null_after and result.null_after.value < 0.5
    match finding.verdict:
        case Special.NO_FACTOR | Special.BAD_RIVAL:
            return _by_the_posterior(finding, words)
        case Special.NO_RIVAL:
            return "The two approaches point opposite ways.", [
                f"{DIFFER} The data are rare for {null}. But nothing else in this prior could give them at all.",
                "A prior that leaves out the truth can never find it.",
            ]
        case Standoff.OPPOSED if ends_low:
            return f"Both approaches doubt {null}.", [f"{AGREE} {start}, so it stays unlikely. {weighed}"]
        case Standoff.OPPOSED:
            return "The two approaches point opposite ways.", [
                f"{DIFFER} This result is rare for {null}, but rarer still for the rival. {weighed}",
                "The test never looks at a rival.",
            ]
        case Standoff.ONLY_TEST_DOUBTS:
            return f"Only the test doubts {null}.", [
                f"{DIFFER} The result is rare, but the rival does not explain it much better. {weighed}",
                "The test never looks at a rival.",
            ]
        case Special.SAME_SIDE:
            return f"Both say {words.side(result.null, result.tail)}.", [
                f"{AGREE} Both ask which side the truth is on. "
                f"A Bayesian who finds {_exactly(finding, words)} plausible "
                f"stays unsure: their {kind} is only {factor(log_bf01)}.",
                sides,
            ]
        case Special.KEPT_IN_PLAY:
            return f"Only the test rejects {null}.", [
                f"{DIFFER} {start}, which the test ignores. The data count against it, but not enough to rule it out.",
                weighed,
            ]
        case Standoff.BOTH_DOUBT:
            return f"Both approaches doubt {null}.", [f"{AGREE} This result is rare for {null}. {weighed}", sides]
        case Special.OUTWEIGHED:
            return f"Neither approach rejects {null}.", [
                f"{AGREE} {_holding_back(finding, words)} The Bayesian counts it against the claim. "
                f"But {start[0].lower()}{start[1:]}, which outweighs that."
            ]
        case Standoff.ONLY_FACTOR_DOUBTS:
            return f"Only the Bayesian doubts {null}.", [
                f"{DIFFER} {_holding_back(finding, words)} {weighed}",
                "A Bayes factor has no cut-off to meet.",
            ]
        case Standoff.UNDECIDED:
            is_settled = result.has_mass_on_null and result.null_after and not 0.05 < result.null_after.value < 0.95
            return "These data barely move either approach." if is_settled else "Neither approach can tell yet.", [
                f"{AGREE} {_holding_back(finding, words)} {weighed}",
                sides or "That is too close to call.",
            ]
        case Standoff.NEITHER_DOUBTS:
            return _neither(finding, words, f"Neither finds evidence against {null}."), [
                f"{AGREE} {_holding_back(finding, words)} {weighed}",
                sides or "The test itself can never support a claim.",
            ]


def side_against_side(finding: Finding, words: Words) -> str:
    """What Bayesian courses ask of a one-sided question."""
    result = finding.result
    if result.tail == "two-sided" or (log := result.log_side_factor) is None or abs(log) < 0.01:
        return ""
    side, before = (
        f"{'Over' if result.tail == 'greater' else 'Under'} {words.stated(result.null)}",
        result.before.on_side(result.null, result.tail),
    )
    return (
        f"“{side}” began at {percent(before)}, "
        f"so its odds {'grew' if log > 0 else 'shrank'} {trimmed(from_log(abs(log)))} times."
    )


def _neither(finding: Finding, words: Words, two_sided: str) -> str:
    """Looking one way, neither has examined the other side."""
    result = finding.result
    return two_sided if result.tail == "two-sided" else f"Neither finds {words.rival(result.null, result.tail)}."


def _exactly(finding: Finding, words: Words) -> str:
    null = finding.result.null
    return "an exactly fair coin" if words.is_fair(null) else f"exactly {words.stated(null)}"


def _factor_for(log_bf01: float) -> str:
    return f"{factor(log_bf01)} {'in favour' if log_bf01 > 0 else 'against'}"


@lru_cache(maxsize=1024)
def _can_reject(total: int, null: Fraction, tail: Tail, level: Fraction) -> bool:
    return any(p_value(extreme, null, tail).is_significant(level) for extreme in (Flips(total, 0), Flips(0, total)))


def _holding_back(finding: Finding, words: Words) -> str:
    result = finding.result
    lean = result.flips.estimate - result.null
    if (result.tail == "greater" and lean < 0) or (result.tail == "less" and lean > 0):
        return "The data lean the other way."
    if finding.tests.is_exact and not _can_reject(result.flips.total, result.null, result.tail, result.level):
        return f"With so few {words.trial}s, no result could be significant."
    if finding.tests.p.value < 0.2:
        return "The result is not rare enough to reject."
    return "A fair coin often does this." if words.is_fair(result.null) else "Luck often gives a result like this."


def _by_the_posterior(finding: Finding, words: Words) -> tuple[str, Paragraph]:
    result, is_significant = finding.result, finding.tests.is_significant
    null = words.null(result.null)
    if finding.verdict is Special.BAD_RIVAL:
        cause = (
            f"The Bayes factor of {factor(result.log_bf01 or 0)} flatters {null}, "
            "because this prior's other values are "
            f"mostly far off. With nearer rivals it is {_factor_for(finding.log_bf01_centred)}."
        )
    elif result.before.is_proper:
        cause = "This prior has nothing on that side, so it gives no Bayes factor."
    else:
        cause = "This prior does not add up to 1, so it gives no Bayes factor. The verdict comes from its estimate."
    if finding.posterior_doubts == is_significant:
        return f"Both approaches doubt {null}." if is_significant else _neither(
            finding, words, f"Neither approach rejects {null}."
        ), [f"**A caution.** {cause}"]
    doubter = "test" if is_significant else "Bayesian"
    return f"Only the {doubter} doubts {null}.", [f"{DIFFER} Only the Bayesian uses a prior. {cause}"]
