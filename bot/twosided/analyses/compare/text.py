"""What /coin compare says."""

import numpy as np

from twosided.analyses.verdict import Standoff, standoff
from twosided.core.coins import LEVEL, Flips
from twosided.prose.numbers import bias, from_log, interval, number, p_equals, percent, stated_percent
from twosided.prose.words import THRESHOLD, Words, evidence, factor
from twosided.stats.chance import Chance
from twosided.stats.comparison import Comparison, Hypergeometric, fisher

_LEVEL = stated_percent(LEVEL)

MIXED = Words("successes", "failures", "trials")


def chance_name(words: Words) -> str:
    return "chance of success" if words == MIXED else words.chance


def frequentist(result: Comparison, words: Words) -> str:
    one, two, p = result.first.estimate, result.second.estimate, result.p
    return (
        f"**Frequentist: {p_equals(p.chance)}, {'' if p.is_significant() else 'not '}significant at {THRESHOLD}.** "
        f"If both have the same {chance_name(words)}, a split of these {words.heads} at least this extreme has a "
        f"chance of {percent(p.chance, Chance.of(1 - LEVEL))} (Fisher's exact test, two-sided). The estimates are "
        f"{bias(one, two)} and {bias(two, one)}. First minus second has an approximate {_LEVEL} confidence interval "
        f"of {interval(result.confidence)}."
    )


def bayesian(result: Comparison) -> str:
    log_same = result.log_bf_same
    better, worse = ("one shared chance", "two") if log_same > 0 else ("two separate chances", "one")
    times = "just" if abs(log_same) < 1e-9 else f"{factor(log_same)} times"
    return (
        f"**Bayesian: {evidence(log_same, 'no difference', 'a difference')}.** With flat priors, the data are {times} "
        f"as likely with {better} as with {worse} (the Bayes factor). If they do differ, the probability that the "
        f"first is higher is **{percent(result.first_is_higher)}**, and first minus second has a {_LEVEL} credible "
        f"interval of {interval(result.credible)}."
    )


def diagnose(result: Comparison, words: Words) -> tuple[str, str]:
    verdict = standoff(result.p.is_significant(), result.log_bf_same)
    headline, reason = _main_cause(result, words, verdict)
    is_convinced = verdict in (Standoff.BOTH_DOUBT, Standoff.ONLY_FACTOR_DOUBTS)
    return headline, " ".join([reason, *_notes(result, not is_convinced)])


def _main_cause(result: Comparison, words: Words, verdict: Standoff) -> tuple[str, str]:
    def holding_back(usually: str = "The split is not rare enough to reject one shared chance") -> str:
        if fisher(Flips(result.first.total, 0), Flips(0, result.second.total)).is_significant():
            return usually
        return f"With so few {words.flips}, no split at all could be significant at {THRESHOLD}"

    match verdict:
        case Standoff.UNDECIDED:
            return "Neither approach can tell whether they differ.", (
                f"**Why they agree.** {holding_back()}, and the Bayes factor hardly tells one chance from two. "
                f"That does not show that they match: more {words.flips} would say more."
            )
        case Standoff.NEITHER_DOUBTS:
            return "Neither approach finds a difference.", (
                f"**Why they agree.** {holding_back()}, and two unrelated chances predict the data worse. The Bayes "
                "factor counts that as evidence *for* no difference. This test can only fail to reject. The intervals "
                "show how large a gap is still possible."
            )
        case Standoff.ONLY_FACTOR_DOUBTS:
            strict = f"The test keeps false alarms to at most {THRESHOLD}, and this split is not rare enough for that"
            return "The Bayes factor favours a difference, but the test is not significant.", (
                f"**Why they differ.** {holding_back(strict)}. The Bayes factor has no cut-off to meet."
            )
        case Standoff.ONLY_TEST_DOUBTS:
            return "The test finds a difference, but the Bayes factor is not convinced.", (
                "**Why they differ.** The test asks only whether this split is rare for one shared chance. The "
                "Bayes factor asks whether two unrelated chances predict it better, and they do "
                f"{'a little worse' if result.log_bf_same > 0 else 'not do much better'}."
            )
        case Standoff.OPPOSED:
            return "The two approaches point opposite ways.", (
                "**Why they differ.** The split is rare for one shared chance, but rarer still for two unrelated ones, "
                "which flat priors spread over every pair of values (Lindley's paradox). The gap seen is "
                f"{number(abs(result.gap))}."
            )
        case Standoff.BOTH_DOUBT:
            higher = "first" if result.gap > 0 else "second"
            return f"Both approaches find that the {higher} has the higher {chance_name(words)}.", (
                "**Why they agree.** The split is rare for one shared chance, and two separate chances predict it "
                "better."
            )


def _notes(result: Comparison, is_unconvinced: bool) -> list[str]:
    notes = []
    higher = result.first_is_higher
    if result.gap * (higher.log - higher.log_not) < 0:
        notes.append("The priors pull each estimate towards a half, and here that reverses their order.")
    elif abs(result.difference.mean) > 2 * abs(result.gap) and not 0.25 < higher.value < 0.75:
        means = " and ".join(bias(a / (a + b)) for a, b in result.difference.shapes)
        notes.append(f"The Bayesian's gap comes mostly from the priors, which pull the estimates to {means}.")
    elif is_unconvinced and not 0.1 < higher.value < 0.9:
        notes.append("Being fairly sure which *would* be higher is not being sure that they differ.")
    if (result.confidence[0] <= 0 <= result.confidence[1]) == result.p.is_significant():
        notes.append("The confidence interval uses another method, and disagrees with the test about 0.")
    return notes


def working(result: Comparison, words: Words) -> list[str]:
    first, second, p = result.first, result.second, result.p
    heads, total = first.heads + second.heads, first.total + second.total
    counts = Hypergeometric(first.total, second.total, heads).counts
    tails = ([f"X ≤ {p.low:,}"] if p.low in counts else []) + ([f"X ≥ {p.high:,}"] if p.high in counts else [])
    (a, b), (c, d) = result.difference.shapes
    separate = -np.log1p([first.total, second.total]).sum()
    return [
        f"**Frequentist.** With one shared chance, the {words.heads} ({heads:,} in {total:,}) are dealt at random "
        f"between the two. The first's share X is hypergeometric. The p-value adds up every share that is no likelier "
        f"than {first.heads:,} ({'every share' if p.chance.is_certain else ' or '.join(tails)}): "
        f"**{p_equals(p.chance)}**.\n"
        f"- Estimated difference: {number(result.gap)}\n"
        f"- {_LEVEL} Newcombe interval, from two Wilson intervals: {interval(result.confidence)}",
        f"**Bayesian.** Separate flat priors give the posteriors Beta({a}, {b}) and Beta({c}, {d}).\n"
        f"- Posterior mean of the difference: {number(result.difference.mean)}\n"
        f"- {_LEVEL} credible interval, equal tails: {interval(result.credible)}\n"
        f"- First higher: {percent(result.first_is_higher)}. Second higher: "
        f"{percent(result.first_is_higher.complement)}",
        f"**Bayes factor.** The chance of these two counts is {from_log(separate + result.log_bf_same)} with one "
        f"shared flat prior, and 1/{first.total + 1:,} × 1/{second.total + 1:,} = {from_log(separate)} with two.\n"
        f"- BF₀₁, for no difference: {from_log(result.log_bf_same)}. BF₁₀, against: {from_log(-result.log_bf_same)}",
        f"Both sides assume that all the {words.flips} are independent. Two flat priors expect a large gap, so the "
        "Bayes factor is slow to credit a small one.",
    ]
