"""Each school's own answer, in a paragraph."""

import math

from twosided.prose.numbers import bias, interval, p_equals, percent, stated, stated_percent
from twosided.prose.words import Words, evidence, factor, prior_name
from twosided.stats.chance import Chance
from twosided.stats.fairness import Fairness


def frequentist(result: Fairness, words: Words) -> str:
    flips, threshold = result.flips, stated_percent(1 - result.level)
    seen = {
        "two-sided": "a result at least this extreme, in either direction (two-sided),",
        "greater": f"{flips.heads:,} or more {words.heads} (one-sided)",
        "less": f"{flips.heads:,} or fewer {words.heads} (one-sided)",
    }[result.tail]
    verdict = "significant" if result.is_significant else "not significant"
    return (
        f"**Frequentist: {p_equals(result.p.chance, result.level)}, {verdict} at {threshold}.** "
        f"If {words.claim(result.null)}, {seen} has a chance of "
        f"{percent(result.p.chance, Chance.of(1 - result.level))}. "
        f"The estimated {words.chance} is {bias(flips.estimate, result.null)} "
        f"({stated_percent(result.level)} confidence interval: {interval(result.clopper_pearson, result.null)})."
    )


def bayesian(result: Fairness, words: Words) -> str:
    null, rival, prior = words.null(result.null), words.rival(result.null), prior_name(result.prior)
    above = "the coin favours heads" if words.is_fair(result.null) else f"it is above {stated(result.null)}"
    estimate = (
        f"the {stated_percent(result.level)} credible interval for the {words.chance} is "
        f"{interval(result.credible, result.null)}, and the probability that {above} is {percent(result.above_null)}."
    )
    if result.log_bf01 is None or result.null_after is None:
        return (
            f"**Bayesian: an estimate, but no test.** With {prior}, {estimate} That prior is improper, "
            f"so it gives no Bayes factor and no probability that {words.claim(result.null)}."
        )
    log_bf01 = result.log_bf01
    if log_bf01 == math.inf:
        comparison = f"With {prior}, no other coin could give these {words.flips}."
    elif abs(log_bf01) < 1e-9:
        comparison = f"With {prior}, the data are as likely with {null} as with {rival}: the Bayes factor is 1."
    else:
        better, worse = (null, rival) if log_bf01 > 0 else (rival, null)
        comparison = (
            f"With {prior}, the data are {factor(log_bf01)} times as likely with {better} as with {worse} "
            "(the Bayes factor)."
        )
    is_fair, after = words.is_fair(result.null), percent(result.null_after)
    subject = "the probability that it is fair" if is_fair else f"the probability of exactly {stated(result.null)}"
    if result.has_mass_on_null:
        before, after = percent(result.null_before), percent(result.null_after, result.null_before)
        belief = f"So {subject} {'stays at' if before == after else f'goes from {before} to'} **{after}**. Overall,"
    elif result.before.shape:
        belief = (
            f"Starting from even odds, {subject} becomes **{after}**. {'If it is biased' if is_fair else 'If not'},"
        )
    else:
        belief = f"This prior leaves out {null}; add it at even odds, and {subject} becomes **{after}**. Without it,"
    return f"**Bayesian: {evidence(log_bf01, null, rival)}.** {comparison} {belief} {estimate}"
