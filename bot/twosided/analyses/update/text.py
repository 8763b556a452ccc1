"""What /coin update says."""

import math

import numpy as np

from twosided.analyses.test.explanation import proviso
from twosided.core.coins import HALF, LEVEL
from twosided.prose.glance import Paragraph
from twosided.prose.numbers import bias, from_log, p_equals, percent, probability
from twosided.prose.words import Words, factor, for_a_phone, table
from twosided.stats.fairness import Fairness
from twosided.stats.frequentist import p_value
from twosided.stats.peeking import bayes_factor_curve, p_value_curve
from twosided.stats.updating import MOST_CHECKPOINTS, Trail

_MOST_ROWS = 12

_MODERATE = 3


def significant_flips(trail: Trail) -> list[int]:
    return [int(flip) for flip in trail.flips[trail.log_p <= math.log(1 - LEVEL)]]


def p_story(trail: Trail, result: Fairness, words: Words) -> Paragraph:
    looks, significant = f"{words.trial}s" if trail.is_complete else "checkpoints", significant_flips(trail)
    if result.flips.total == 1:
        return [f"**Along the way.** One {words.trial} can never be significant."]
    if not significant:
        lowest = int(np.argmin(trail.log_p.round(9)))
        p = p_equals(p_value(trail.at(lowest)).chance)
        return [
            f"**Along the way** the test was never significant. The lowest was {p}, "
            f"at {words.trial} {trail.flips[lowest]:,}."
        ]
    story = (
        f"**Along the way** the test was significant at {len(significant)} of the {trail.flips.size} {looks}, first at "
        f"{words.trial} {significant[0]:,}. Only a look that was planned in advance counts."
    )
    peeks = min(result.flips.total, MOST_CHECKPOINTS)
    return [
        story,
        f"Testing after each of {peeks} raises a false alarm {percent(float(p_value_curve(peeks)[-1]))} of the time.",
    ]


def moved(result: Fairness, words: Words) -> str:
    mean = result.after.mean
    start = f"goes from {words.value(result.before.mean, mean)} to" if result.before.is_proper else "ends at"
    if result.before.is_proper and math.isclose(result.before.mean, mean, rel_tol=1e-9):
        start = "stays at"
    return f"The estimate {start} {words.value(mean, HALF)}{proviso(result, words)}."


def belief_story(trail: Trail, words: Words) -> str:
    if trail.log_bf10 is None:
        first = trail.flips[~np.isnan(trail.mean)][0]
        return f"This prior needs both outcomes, so the band starts at {words.trial} {first:,}." if first > 1 else ""
    # The furthest that the evidence went against where it ended.
    end = -1 if trail.log_bf10[-1] > 0 else 1
    furthest = int(np.argmax(end * trail.log_bf10))
    swing = float(end * trail.log_bf10[furthest])
    if swing < math.log(_MODERATE):
        return ""
    side = words.rival(HALF) if end > 0 else words.null(HALF)
    return f"At {words.trial} {trail.flips[furthest]:,} the Bayes factor stood at {factor(swing)} for {side}."


def working(trail: Trail, result: Fairness, words: Words) -> list[str]:
    rows = [[words.trial.title(), "p", "BF₁₀", "Mean", "Heads" if words.is_coin else "Count"]]
    for index in np.unique(np.linspace(0, trail.flips.size - 1, _MOST_ROWS).round().astype(int)):
        seen, mean = trail.at(index), float(trail.mean[index])
        p = probability(p_value(seen).chance).replace("over ", ">")
        odds = "–" if trail.log_bf10 is None else from_log(float(trail.log_bf10[index]))
        cells = [str(seen.total), p, odds, "–" if math.isnan(mean) else bias(mean), str(seen.heads)]
        rows.append([cell.replace(" ", "") for cell in cells])
    shown = for_a_phone(rows)
    key = f"BF₁₀ is the Bayes factor against {words.null(HALF)}." + (
        " Mean is the posterior mean." if "Mean" in shown[0] else ""
    )
    peeks = min(result.flips.total, MOST_CHECKPOINTS)
    alarms = (p_value_curve(peeks), bayes_factor_curve(peeks, _MODERATE))
    by_p, by_factor = (percent(float(curve[-1])) for curve in alarms)
    return [
        f"**Bayesian.** Let θ be the {words.chance}. For {words.heads}, multiply the weight of each θ by θ. For "
        f"{words.tails}, multiply by 1 − θ. Then rescale. Each posterior is the next prior, "
        "and the end result is the same in any order.",
        "**Frequentist.** Each p-value is the exact two-sided test of the data so far, as if that had been the plan.",
        f"{table(shown)}\n{key}",
        f"**Peeking.** Suppose that {words.claim(HALF)}, and check after every {words.trial} up to {peeks}. "
        "The chance that p is ever significant is "
        f"{by_p}. The chance that the flat prior's BF₁₀ ever passes {_MODERATE} is {by_factor}.",
    ]
