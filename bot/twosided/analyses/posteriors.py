"""From a prior to a posterior, in steps that a marker could follow."""

import math

import numpy as np

from twosided.core.coins import BetaPrior
from twosided.prose.numbers import from_log, percent, stated_percent
from twosided.prose.words import Words, beta_name, prior_name, table
from twosided.stats.fairness import Fairness
from twosided.stats.special import binomial_log_pmf

_MOST_ROWS = 11


def posterior_name(result: Fairness) -> str:
    """`Beta(13, 9)`, or nothing if it has no name."""
    prior, flips = result.prior, result.flips
    return beta_name(prior.a + flips.heads, prior.b + flips.tails) if isinstance(prior, BetaPrior) else ""


def held(result: Fairness) -> str:
    """What the credible interval holds. Lumps make that more than its level."""
    if not result.after.shape:
        return percent(result.after.lumps_within(result.credible))
    return f"{'at least ' if result.after.biases.size else ''}{stated_percent(result.level)}"


def updating(result: Fairness, words: Words) -> list[str]:
    prior, flips, mean = result.prior, result.flips, words.value(result.after.mean)
    start = f"**Prior.** Start from {prior_name(prior, words)}"
    if not isinstance(prior, BetaPrior):
        return [f"{start}.", f"**Posterior.** Multiply each prior by its likelihood, and rescale. The mean is {mean}."]
    a, b = prior.a + flips.heads, prior.b + flips.tails
    named = beta_name(prior.a, prior.b)
    return [
        f"{start}{'' if named in start else f', {named}'}.",
        f"**Posterior.** Add the {words.count(flips.heads, 'heads')} to its first number, and the "
        f"{words.count(flips.tails, 'tails')} to its second: **{posterior_name(result)}**. "
        f"Its mean is {float(a):,.12g} ÷ {float(a + b):,.12g} = {mean}.",
    ]


def intervals(result: Fairness, words: Words) -> str:
    def ends(interval: tuple[float, float]) -> str:
        holds = "" if result.after.shape else f" (holding {percent(result.after.lumps_within(interval))})"
        return f"{words.interval(interval, result.null)}{holds}"

    shortest = f" The highest-density interval (HDI) is {ends(result.hdi)}." if result.hdi else ""
    return (
        f"**{stated_percent(result.level)} credible interval.** Cut {stated_percent((1 - result.level) / 2)} from each "
        f"end of the posterior: **{ends(result.credible)}**.{shortest}"
    )


def term_by_term(result: Fairness, words: Words) -> list[str]:
    """Bayes' theorem for each coin. D is the exact sequence, so the terms are those of a textbook's table."""
    before, after, flips = result.before, result.after, result.flips
    if not before.biases.size:
        return []
    orders = math.lgamma(flips.total + 1) - math.lgamma(flips.heads + 1) - math.lgamma(flips.tails + 1)
    orders = orders if flips.total <= 1000 else 0.0  # past that, one sequence's chance has too long an exponent
    data = "one particular order of these" if flips.total <= 1000 else "this count of"
    likelihoods = binomial_log_pmf(flips.heads, flips.total, before.biases) - orders
    importance = np.where(before.biases == float(result.null), np.inf, after.log_weights)
    shown = np.sort(np.argsort(-importance, kind="stable")[:_MOST_ROWS])

    survivors = np.isfinite(np.append(after.log_weights, after.log_spread)).sum()

    def row(name: str, prior: float, likelihood: float, posterior: float) -> list[str]:
        exact = (False, likelihood == 0, survivors == 1)
        logs = zip((prior, likelihood, posterior), exact, strict=True)
        return [name, *(("1" if one else "≈1") if log > -5e-4 else from_log(log).replace(" ", "") for log, one in logs)]

    rows = [["H", "P(H)", "P(D|H)", "P(H|D)"]]
    rows += [
        row(
            np.format_float_positional(before.biases[i], 6, fractional=False, trim="-"),
            before.log_weights[i],
            likelihoods[i],
            after.log_weights[i],
        )
        for i in shown
    ]
    if before.shape:
        spread = before.without(result.null).log_marginal(flips) - orders
        rows.append(row("other", before.log_spread, spread, after.log_spread))
    left_out = before.biases.size - shown.size
    return [
        f"**Bayes' theorem:** P(H|D) = P(H) × P(D|H) ÷ P(D). H is a {words.chance}, and D is {data} "
        f"{words.flips if flips.total <= 1000 else words.heads}.\n{table(rows)}\n"
        + (f"The {left_out:,} least probable values are not listed. " if left_out else "")
        + f"P(D) is the sum of P(H) × P(D|H) over every H: **{from_log(before.log_marginal(flips) - orders)}**."
    ]
