"""Each school's answer in a line, for replies that have more to tell than the test."""

import math

from twosided.core.coins import HALF, LEVEL
from twosided.prose.numbers import bias, interval, p_equals, stated_percent
from twosided.prose.words import Words, evidence, factor
from twosided.stats.fairness import Fairness


def p_verdict(result: Fairness, when: str = "") -> str:
    verdict = "significant" if result.is_significant else "not significant"
    return f"**Frequentist: {p_equals(result.p.chance)}{when}, {verdict} at {stated_percent(1 - LEVEL)}** (two-sided)."


def frequentist(result: Fairness) -> str:
    return (
        f"{p_verdict(result)} The estimate is {bias(result.flips.estimate, HALF)} "
        f"({stated_percent(LEVEL)} confidence interval: {interval(result.clopper_pearson, HALF)})."
    )


def factor_verdict(log_bf01: float, words: Words) -> str:
    size = f" (Bayes factor {factor(log_bf01)})" if math.isfinite(log_bf01) else ""
    return f"**Bayesian: {evidence(log_bf01, words.null(HALF), words.rival(HALF))}**{size}."
