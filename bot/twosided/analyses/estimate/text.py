"""What /coin estimate says."""

from twosided.analyses import posteriors
from twosided.analyses.estimate.verdict import Closeness, Estimate
from twosided.core.coins import UNIFORM, Span
from twosided.prose import terms
from twosided.prose.glance import Paragraph
from twosided.prose.numbers import bias, interval, number, percent, signed, stated_percent
from twosided.prose.words import AGREE, DIFFER, Words, credit, prior_name, steps
from twosided.stats.frequentist import normal_cutoff
from twosided.stats.textbook import ENOUGH

NAMES = {"exact": "exact", "wald": "Wald", "wilson": "Wilson", "plus-four": "plus-four"}


def headline(found: Estimate, span: Span | None, words: Words) -> str:
    if span:
        return f"Bayesian: {percent(found.result.after.within(span))} that it is {span.named(words.stated)}."
    is_alike = found.closeness is Closeness.ALIKE
    return "Both approaches give about the same range." if is_alike else "The two approaches give different ranges."


def lines(found: Estimate, words: Words) -> list[Paragraph]:
    result, level = found.result, stated_percent(found.result.level)
    margin = f"Margin of error: {words.gap(found.margin)}." if found.uses_formula else ""
    if found.method != "exact":
        other = f"-# Exact interval: {words.interval(result.clopper_pearson)}."
    elif words.is_coin:
        other = ""
    else:
        too_few = "" if found.meets_conditions else ", too few data"
        other = (
            f"-# Textbook (Wald{too_few}): {words.interval(found.formula.interval)}, "
            f"margin {words.gap(found.formula.margin)}."
        )
    return [
        [f"**Frequentist: {words.interval(found.interval)}** ({level} confidence, {NAMES[found.method]}).", margin],
        [other],
        [f"**Bayesian: {words.interval(result.credible)}** ({posteriors.held(result)} credible)."],
    ]


def why(found: Estimate, words: Words) -> Paragraph:
    is_formula_shown = found.uses_formula or (found.method == "exact" and not words.is_coin)
    if is_formula_shown and (trouble := _formula_trouble(found, words)):
        return [f"**A caution.** {trouble}"]
    match found.closeness:
        case Closeness.ALIKE:
            return [f"{AGREE} The Bayesian's starting belief (the prior) changes little here."]
        case Closeness.PRIOR_MATTERS:
            return [
                f"{DIFFER} The Bayesian also uses {prior_name(found.result.prior, words)}. "
                "There are too few data to outweigh it."
            ]
        case Closeness.METHOD_MATTERS:
            return [
                f"{DIFFER} With few of one outcome, every method draws the ends differently.",
                "Frequentist methods differ among themselves, too.",
            ]


def _formula_trouble(found: Estimate, words: Words) -> str:
    name, (low, high) = "plus-four" if found.method == "plus-four" else "Wald", found.formula.ends
    if low == high:
        return "With only one outcome seen, the Wald formula claims no doubt at all. Use the exact interval."
    if low < 0 or high > 1:
        edge = words.value(0 if low < 0 else 1)
        return (
            f"The {name} formula runs past {edge}, which is impossible, so it is cut there. "
            "The exact interval is safer."
        )
    if not found.meets_conditions:
        return f"The {name} formula needs {_condition(found)}. The exact interval is safer here."
    return ""


def _condition(found: Estimate) -> str:
    return f"at least {ENOUGH} {'in all' if found.method == 'plus-four' else 'of each outcome'}"


def posterior(found: Estimate, words: Words) -> str:
    result = found.result
    belief, name = result.after, posteriors.posterior_name(result)
    mode = "" if belief.mode is None else f", mode {words.value(belief.mode)}"
    start = "Flat prior. " if result.prior == UNIFORM else ""
    return (
        f"{start}Posterior{f' {name}' if name else ''}: mean {words.value(belief.mean)}{mode}, "
        f"SD {words.gap(belief.deviation)}."
    )


def explanation(found: Estimate, span: Span | None, words: Words) -> list[str]:
    result = found.result
    ranged = f" It gives {percent(result.after.within(span))} to the values {span.named(words.stated)}." if span else ""
    return [
        f"The sample gives {words.value(result.flips.estimate)}. Another sample would give something a little "
        f"different. So each approach gives a range for the true {words.chance}.",
        f"**Frequentist: {words.interval(found.interval)}.** {terms.confidence_interval(result.level)}",
        "Most courses use the *Wald* recipe: the estimate, give or take a *margin of error*. It is safe with "
        f"{ENOUGH} or more of each outcome. The *exact* recipe always keeps its promise, by being a little wider. "
        f"{_formula_trouble(found, words)}".strip(),
        f"{terms.prior_and_posterior(result.prior, words)}{ranged}",
        f"**Bayesian: {words.interval(result.credible)}.** {terms.credible_interval(result.level)}",
        f"{posterior(found, words)} The *mean* is its average, and the *mode* is its peak. The *SD* (standard "
        "deviation) is a typical distance from the mean.",
        terms.assumption(words),
        *credit(result.flips),
    ]


def working(found: Estimate, span: Span | None, words: Words) -> list[str]:
    result, formula = found.result, found.formula
    flips, level, cutoff = result.flips, stated_percent(result.level), signed(normal_cutoff(result.level), 3)
    extra = 2 if found.method == "plus-four" else 0
    heads, total, centre = flips.heads + extra, flips.total + 2 * extra, number(formula.centre, 4)
    met = "They are met." if found.meets_conditions else "**The counts are too small.**"
    by_formula = steps(
        "Plus-four interval" if extra else "Wald interval",
        f"**Conditions.** Independent {words.flips}, and {_condition(found)}: {words.count(flips.heads, 'heads')} "
        f"and {words.count(flips.tails, 'tails')}. {met}",
        f"**Estimate.** {'Add 2 of each outcome: p̃' if extra else 'p̂'} = {heads:,}/{total:,} = {centre}.",
        f"**Standard error.** √({centre} × {number(1 - formula.centre, 4)} ÷ {total:,}) = "
        f"{number(formula.standard_error, 4)}.",
        f"**Margin of error.** For {level}, z\\* = {cutoff}. So {cutoff} × {number(formula.standard_error, 4)} = "
        f"**{number(formula.margin, 4)}**.",
        f"**Interval.** {centre} ± {number(formula.margin, 4)} gives **{interval(formula.ends)}**. "
        f"{_formula_trouble(found, words)}".strip(),
    )
    each_side = stated_percent((1 - result.level) / 2)
    wilson = steps(
        "Wilson interval",
        f"Keep each value θ that a z-test would not reject: |p̂ − θ| ≤ {cutoff} × √(θ(1 − θ) ÷ {flips.total:,}), "
        f"with p̂ = {bias(flips.estimate)}.",
        f"Solve that quadratic in θ: **{interval(result.wilson)}**.",
    )
    exact = steps(
        "Exact (Clopper-Pearson) interval",
        f"Keep each value θ for which P(X ≥ {flips.heads:,}) and P(X ≤ {flips.heads:,}) are both over {each_side}, "
        f"where X is Binomial({flips.total:,}, θ): **{interval(result.clopper_pearson)}**.",
    )
    leading = {"exact": exact, "wilson": wilson}.get(found.method, by_formula)
    conclusion = (
        f"**Conclusion.** We are {level} confident that the true {words.chance} is {words.interval(found.interval)}."
    )
    ranged = (
        f"**Range.** The posterior's probability for {span.named(words.stated)} is "
        f"**{percent(result.after.within(span))}**."
        if span
        else ""
    )
    return [
        leading,
        conclusion,
        *(each for each in (by_formula, wilson, exact) if each is not leading),
        steps(
            "Bayesian",
            *posteriors.updating(result, words),
            posterior(found, words).removeprefix("Flat prior. "),
            posteriors.intervals(result, words),
            ranged,
        ),
        *posteriors.term_by_term(result, words),
    ]
