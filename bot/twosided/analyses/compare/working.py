"""A comparison as a marker wants it."""

from twosided.analyses.compare.text import CLAIMS
from twosided.analyses.compare.verdict import Finding
from twosided.analyses.rival_tests import SIGNS
from twosided.prose.numbers import from_log, interval, number, p_equals, percent, signed, stated_percent
from twosided.prose.words import Words, beta_name, steps
from twosided.stats.comparison import Comparison, Hypergeometric
from twosided.stats.frequentist import normal_cutoff
from twosided.stats.textbook import Ratio, odds_ratio, pooled, relative_risk, two_proportion_z


def working(finding: Finding, words: Words) -> list[str]:
    result = finding.result
    one, two = (f"{each.heads:,}/{each.total:,} = {number(each.estimate, 4)}" for each in (result.first, result.second))
    setting = steps(
        "Set up",
        f"Let θ₁ and θ₂ be each group's true {words.chance}. H₀: θ₁ = θ₂. Hₐ: θ₁ {SIGNS[result.tail]} θ₂.",
        f"All the {words.flips} are taken as independent. p̂₁ = {one}, and p̂₂ = {two}.",
    )
    solutions = [_fisher(finding, words), _z_test(finding)][:: 1 if finding.tests.is_exact else -1]
    return [setting, *solutions, _sizes(finding), _bayesian(result)]


def _fisher(finding: Finding, words: Words) -> str:
    result, p = finding.result, finding.result.p
    heads = result.first.heads + result.second.heads
    counts = Hypergeometric(result.first.total, result.second.total, heads).counts
    tails = ([f"P(X ≤ {p.low:,})"] if p.low in counts else []) + ([f"P(X ≥ {p.high:,})"] if p.high in counts else [])
    rule = f"Add up every count that is no likelier than {result.first.heads:,}. " if result.tail == "two-sided" else ""
    total = "That takes in every count, so" if p.chance.is_certain else f"{' + '.join(tails)} gives"
    return steps(
        "Fisher's exact test",
        f"If H₀ is true, the {words.count(heads, 'heads')} fall at random. "
        "The first group's count X is then hypergeometric.",
        f"**p-value.** {rule}{total} **{p_equals(p.chance, result.level)}**.",
        finding.tests.decision(p.chance, CLAIMS[result.tail]),
    )


def _z_test(finding: Finding) -> str:
    result, tests = finding.result, finding.tests
    one, two, test = result.first, result.second, tests.shortcut
    share, error = pooled(one, two), number(test.standard_error, 4)
    if share in (0, 1):
        return (
            "**Two-proportion z-test.** Every result is the same, so the gap and its standard error are both 0. "
            "There is nothing to test."
        )
    yates = two_proportion_z(one, two, "two-sided", corrected=True)
    cells = zip((one.heads, one.tails, two.heads, two.tails), map(float, test.expected), strict=True)
    parts = " + ".join(signed((seen - expected) ** 2 / expected) for seen, expected in cells)
    chi_square = (
        f"**Chi-square.** Add (seen − expected)² ÷ expected over the four counts: {parts}. "
        f"So χ² = **{signed(test.z**2)}** "
        f"= z², on 1 degree of freedom, with the same p. Yates's correction, which R uses, gives χ² = "
        f"{signed(yates.z**2)} and {p_equals(yates.p, result.level)}."
    )
    return steps(
        "Two-proportion z-test" + (", and chi-square" if result.tail == "two-sided" else ""),
        f"**Pooled estimate.** p̂ = {one.heads + two.heads:,}/{one.total + two.total:,} = {number(share, 4)}.",
        "**Conditions.** Each group expects its size times p̂, and its size times 1 − p̂. "
        f"{tests.conditions()} Some books ask for 10.",
        f"**Standard error.** √({number(share, 4)} × {number(1 - share, 4)} × (1/{one.total:,} + "
        f"1/{two.total:,})) = {error}.",
        f"**Statistic.** z = (p̂₁ − p̂₂) ÷ SE = {number(test.gap, 4)} ÷ {error} = **{signed(test.z)}**.",
        tests.normal_tail(),
        chi_square if result.tail == "two-sided" else "",
        tests.decision(test.p, CLAIMS[result.tail]),
    )


def _sizes(finding: Finding) -> str:
    result, wald = finding.result, finding.wald
    one, two, error = result.first, result.second, number(wald.standard_error, 4)

    def ratio(name: str, found: Ratio) -> str:
        if found.value is None:
            return f"**{name}** would divide by 0."
        return f"**{name}** = {number(found.value)}" + (f" ({interval(found.interval)})." if found.interval else ".")

    trouble = "" if wald.ends == wald.interval else " A gap can't pass 1 in size, so it is cut there."
    trouble += "" if wald.standard_error else " Neither group varies, so this formula fails."
    return steps(
        f"The gap, with {stated_percent(result.level)} intervals",
        f"**Standard error,** not pooled: √(p̂₁(1 − p̂₁)/{one.total:,} + p̂₂(1 − p̂₂)/{two.total:,}) = {error}.",
        f"**Wald.** {number(wald.centre, 4)} ± {signed(normal_cutoff(result.level), 3)} × {error} gives "
        f"**{interval(wald.ends)}**.{trouble}",
        f"**Newcombe's,** which is safer with small counts: {interval(result.newcombe)}.",
        ratio("Relative risk, p̂₁ ÷ p̂₂", relative_risk(one, two, result.level)),
        ratio(
            f"Odds ratio, ({one.heads:,} × {two.tails:,}) ÷ ({one.tails:,} × {two.heads:,})",
            odds_ratio(one, two, result.level),
        ),
    )


def _bayesian(result: Comparison) -> str:
    prior, higher = result.prior, result.difference.first_is_higher
    posteriors = " and ".join(
        beta_name(prior.a + each.heads, prior.b + each.tails) for each in (result.first, result.second)
    )
    return steps(
        "Bayesian",
        f"**Posteriors.** Start each group from {beta_name(prior.a, prior.b)}, and add its two counts: "
        f"**{posteriors}**.",
        f"**The gap** θ₁ − θ₂ then has mean {number(result.difference.mean)}. "
        f"Its {stated_percent(result.level)} credible "
        f"interval is **{interval(result.credible)}**.",
        f"**Sides.** First higher: {percent(higher)}. Second higher: {percent(higher.complement)}.",
        "**Bayes factor.** Average the data's chance over the prior, with one shared θ for H₀ and two for Hₐ. Divide: "
        f"BF₀₁ = **{from_log(result.log_bf_same)}** for H₀, or BF₁₀ = {from_log(-result.log_bf_same)} for Hₐ.",
    )
