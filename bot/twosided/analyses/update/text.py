"""What /coin update says."""

import math

import numpy as np

from twosided.analyses.in_brief import factor_verdict, p_verdict
from twosided.analyses.test.why import proviso
from twosided.core.coins import HALF, LEVEL
from twosided.prose.numbers import bias, from_log, interval, p_equals, percent, probability, stated_percent
from twosided.prose.words import Words, factor, for_a_phone, prior_name, table
from twosided.stats.fairness import Fairness
from twosided.stats.frequentist import p_value
from twosided.stats.peeking import bayes_factor_curve, p_value_curve
from twosided.stats.updating import MOST_CHECKPOINTS, Trail

_MOST_ROWS = 12

_MODERATE = 3


def significant_flips(trail: Trail) -> list[int]:
    return [int(flip) for flip in trail.flips[trail.log_p <= math.log(1 - LEVEL)]]


def p_story(trail: Trail, result: Fairness) -> str:
    opening = p_verdict(result, " at the end")
    looks, significant = "flips" if trail.is_complete else "checkpoints", significant_flips(trail)
    if result.flips.total == 1:
        return f"{opening} One flip can never be significant."
    if not significant:
        lowest = int(np.argmin(trail.log_p.round(9)))
        p = p_equals(p_value(trail.at(lowest)).chance)
        story = f"None of the {looks} had a significant p-value. The lowest was {p}, at flip {trail.flips[lowest]:,}."
        return f"{opening} {story}"
    story = (
        f"It was significant at {len(significant)} of the {trail.flips.size} {looks}, first at flip {significant[0]:,}."
    )
    if significant[0] == result.flips.total:
        return f"{opening} {story} The test is valid only if the number of flips was fixed in advance."
    peeks = min(result.flips.total, MOST_CHECKPOINTS)
    return (
        f"{opening} {story} Only a planned look counts: testing after each of {peeks} flips rejects a "
        f"fair coin {percent(float(p_value_curve(peeks)[-1]))} of the time."
    )


def belief(result: Fairness, words: Words) -> str:
    log_bf01, mean = result.log_bf01, result.after.mean
    start = f"goes from {bias(result.before.mean, mean)} to" if result.before.is_proper else "ends at"
    if result.before.is_proper and math.isclose(result.before.mean, mean, rel_tol=1e-9):
        start = "stays at"
    moved = (
        f"With {prior_name(result.prior)}, the estimated {words.chance} {start} {bias(mean, HALF)} "
        f"({stated_percent(LEVEL)} credible interval: {interval(result.credible, HALF)}){proviso(result, words)}."
    )
    if log_bf01 is None:
        return f"**Bayesian: an estimate, but no test.** {moved} That prior is improper, so it has no Bayes factor."
    return f"{factor_verdict(log_bf01, words)} {moved}"


def belief_story(trail: Trail) -> str:
    if trail.log_bf10 is None:
        first, side = trail.flips[~np.isnan(trail.mean)][0], "heads" if trail.heads[0] else "tails"
        return (
            f" There is no posterior while only {side} have come up: the band starts at flip {first:,}."
            if first > 1
            else ""
        )
    # The furthest that the evidence went against where it ended.
    end = -1 if trail.log_bf10[-1] > 0 else 1
    furthest = int(np.argmax(end * trail.log_bf10))
    swing = float(end * trail.log_bf10[furthest])
    if swing < math.log(_MODERATE):
        return ""
    side = "a biased" if end > 0 else "a fair"
    return f" At flip {trail.flips[furthest]:,} the Bayes factor stood at {factor(swing)} for {side} coin."


def working(trail: Trail, result: Fairness) -> list[str]:
    rows = [["Flip", "p", "BF₁₀", "Mean", "Heads"]]
    for index in np.unique(np.linspace(0, trail.flips.size - 1, _MOST_ROWS).round().astype(int)):
        seen, mean = trail.at(index), float(trail.mean[index])
        p = probability(p_value(seen).chance).replace("over ", ">")
        odds = "–" if trail.log_bf10 is None else from_log(float(trail.log_bf10[index]))
        cells = [str(seen.total), p, odds, "–" if math.isnan(mean) else bias(mean), str(seen.heads)]
        rows.append([cell.replace(" ", "") for cell in cells])
    shown = for_a_phone(rows)
    key = "BF₁₀ is the Bayes factor against fair." + (" Mean is the posterior mean." if "Mean" in shown[0] else "")
    peeks = min(result.flips.total, MOST_CHECKPOINTS)
    alarms = (p_value_curve(peeks), bayes_factor_curve(peeks, _MODERATE))
    by_p, by_factor = (percent(float(curve[-1])) for curve in alarms)
    return [
        "**Bayesian.** After a head, multiply the weight of each bias θ by θ; after a tail, by 1 − θ. Then rescale. "
        "Each posterior is the next flip's prior, and the end result is the same in any order.",
        "**Frequentist.** Each p-value is the exact two-sided test of the flips so far, as if that had been the plan.",
        f"{table(shown)}\n{key}",
        f"**Peeking.** Check a fair coin after every flip up to flip {peeks}. The chance that p is ever significant is "
        f"{by_p}. The chance that the flat prior's BF₁₀ ever passes {_MODERATE} is {by_factor}.",
    ]
