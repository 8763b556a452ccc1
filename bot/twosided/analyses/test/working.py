"""The formulas behind a test, with the user's numbers in them."""

import math

import numpy as np

from twosided.core.coins import BetaPrior, Tail
from twosided.prose.numbers import bias, from_log, interval, p_equals, percent, probability, stated, stated_percent
from twosided.prose.words import Words, prior_name, table
from twosided.stats.chance import Chance
from twosided.stats.fairness import Fairness
from twosided.stats.special import binomial_log_pmf

_MOST_ROWS = 11


def working(result: Fairness, words: Words) -> list[str]:
    steps = [_frequentist(result, words), _posterior(result, words)]
    if result.before.biases.size:
        steps.append(_term_by_term(result, words))
    if result.log_bf01 is not None and result.null_after is not None:
        steps.append(_bayes_factor(result, words, result.log_bf01, result.null_after))
    return steps


def _frequentist(result: Fairness, words: Words) -> str:
    flips, null, level = result.flips, result.null, stated_percent(result.level)

    def tail_line(name: str, tail: Tail) -> str:
        p = result.p_for(tail)
        parts = ([f"X ≤ {p.low:,}"] if p.low >= 0 else []) + ([f"X ≥ {p.high:,}"] if p.high <= flips.total else [])
        counts = "every count" if p.chance.is_certain and tail == "two-sided" else " or ".join(parts)
        return f"- {name} ({counts}): {p_equals(p.chance, result.level)}"

    return "\n".join(
        [
            f"**Frequentist.** If {words.claim(null)}, the number of {words.heads} X is "
            f"Binomial({flips.total:,}, {stated(null)}). The two-sided p-value adds up every count that is no "
            f"likelier than {flips.heads:,}. Choose the tail before seeing the data.",
            tail_line("Two-sided", "two-sided"),
            tail_line("Greater", "greater"),
            tail_line("Less", "less"),
            f"- Estimate: {flips.heads:,}/{flips.total:,} = {bias(flips.estimate, null)}",
            f"- {level} Clopper-Pearson interval: {interval(result.clopper_pearson, null)}",
            f"- {level} Wilson interval: {interval(result.wilson, null)}",
        ]
    )


def _posterior(result: Fairness, words: Words) -> str:
    prior, flips, null, level = result.prior, result.flips, result.null, stated_percent(result.level)
    opening = f"**Bayesian,** with {prior_name(prior)}. Posterior ∝ prior × likelihood."
    if isinstance(prior, BetaPrior):
        opening += (
            f" Add the {words.heads} and the {words.tails} to Beta({stated(prior.a)}, {stated(prior.b)}) to get "
            f"**Beta({stated(prior.a + flips.heads)}, {stated(prior.b + flips.tails)})**."
        )

    def interval_line(name: str, ends: tuple[float, float]) -> str:
        holds = "" if result.after.shape else f" (these coins hold {percent(result.after.lumps_within(ends))})"
        return f"- {level} {name}: {interval(ends, null)}{holds}"

    no_hdi = "- No highest-density interval: a lump can't be ranked against a curve"
    return "\n".join(
        [
            opening,
            f"- Posterior mean: {bias(result.after.mean, null)}",
            interval_line("credible interval, equal tails", result.credible),
            interval_line("highest-density interval (HDI)", result.hdi) if result.hdi else no_hdi,
            f"- Above {stated(null)}: {percent(result.above_null)}. Below: {percent(result.below_null)}",
        ]
    )


def _term_by_term(result: Fairness, words: Words) -> str:
    """Bayes' theorem for each coin. D is the exact sequence, so the terms are those of a textbook's table."""
    before, after, flips = result.before, result.after, result.flips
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
    rows += [row(f"{before.biases[i]:.6g}", before.log_weights[i], likelihoods[i], after.log_weights[i]) for i in shown]
    if before.shape:
        spread = before.without(result.null).log_marginal(flips) - orders
        rows.append(row("other", before.log_spread, spread, after.log_spread))
    left_out = before.biases.size - shown.size
    return (
        f"**Bayes' theorem:** P(H|D) = P(H) × P(D|H) ÷ P(D). H is a {words.chance}, and D is {data} "
        f"{words.flips if flips.total <= 1000 else words.heads}.\n{table(rows)}\n"
        + (f"The {left_out:,} least probable coins are not listed. " if left_out else "")
        + f"P(D) is the sum of P(H) × P(D|H) over every H: **{from_log(before.log_marginal(flips) - orders)}**."
    )


def _bayes_factor(result: Fairness, words: Words, log_bf01: float, null_after: Chance) -> str:
    flips, null = result.flips, words.null(result.null)
    under_null = float(binomial_log_pmf(flips.heads, flips.total, float(result.null)))
    opening = (
        f"**Bayes factor.** The chance of exactly {words.count(flips.heads, 'heads')} is {from_log(under_null)} "
        f"with {null}"
    )
    if log_bf01 == math.inf:
        return f"{opening}, and 0 with every other coin in the prior."
    odds = result.null_before.log - result.null_before.log_not
    return "\n".join(
        [
            f"{opening}, and {from_log(under_null - log_bf01)} averaged over the prior's other values.",
            f"- BF₀₁, for {null}: {from_log(log_bf01)}. BF₁₀, against: {from_log(-log_bf01)}",
            (
                f"- Posterior odds = prior odds × BF₀₁ = {from_log(odds)} × {from_log(log_bf01)} = "
                f"{from_log(odds + log_bf01)}"
            ),
            f"- Probability that {words.claim(result.null)} = odds ÷ (1 + odds): {probability(null_after)}",
        ]
    )
