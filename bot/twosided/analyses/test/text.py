"""Each school's own answer, in a line."""

from twosided.analyses.posteriors import held
from twosided.analyses.test.verdict import Finding
from twosided.core.coins import LEVEL, UNIFORM
from twosided.prose.glance import Paragraph
from twosided.prose.numbers import how_often, percent, stated_percent
from twosided.prose.words import Words, evidence, prior_name, read_as
from twosided.stats.chance import Chance
from twosided.stats.fairness import Fairness
from twosided.stats.strength import strength


def reading(result: Fairness, words: Words) -> str:
    relation = {"two-sided": "against", "greater": "for over", "less": "for under"}[result.tail]
    is_plain = result.tail == "two-sided" and words.is_fair(result.null)
    question = "Testing for fairness." if is_plain else f"Testing {relation} {words.stated(result.null)}."
    return f"{read_as(result.flips, words)} {question}"


def settings(result: Fairness, words: Words) -> str:
    if (result.level, result.prior) == (LEVEL, UNIFORM):
        return ""
    return f"At the {stated_percent(1 - result.level)} level, with {prior_name(result.prior, words)}."


def frequentist(finding: Finding, words: Words) -> list[Paragraph]:
    result, p = finding.result, finding.tests.p
    if words.is_fair(result.null):
        extreme = {
            "two-sided": "is at least this lopsided",
            "greater": "goes at least this high",
            "less": "goes at least this low",
        }[result.tail]
        gloss = f"A fair coin {extreme} {how_often(p)}."
    else:
        extreme = {"two-sided": "far off", "greater": "high", "less": "low"}[result.tail]
        gloss = f"At {words.stated(result.null)}, {how_often(p, 'sample')} would be at least this {extreme}."
    return finding.tests.lines(gloss, is_coin=words.is_coin)


def bayesian(finding: Finding, words: Words) -> Paragraph:
    result, null, after = finding.result, finding.result.null, finding.result.null_after
    side = f"{percent(finding.on_side, Chance.of(result.level))} that {words.side(null, result.tail)}"
    if result.has_mass_on_null and after and finding.has_a_fit_factor:
        before, now = percent(result.null_before), percent(after, result.null_before)
        return [f"**Bayesian: {now} that {words.claim(null)}.**", f"Before the data it was {before}."]
    is_decisive = finding.has_a_fit_factor and strength(result.log_bf01 or 0) != "weak"
    if result.tail != "two-sided" and not is_decisive:
        return [f"**Bayesian: {side}.**"]
    if result.log_bf01 is None or after is None or not finding.has_a_fit_factor:
        ends = words.interval(result.credible, null)
        return [f"**Bayesian: {held(result)} that the {words.rate} is {ends}.**"]
    verdict = (
        f"**Bayesian: {evidence(result.log_bf01, words.null(null), words.rival(null, result.tail), result.tail)}.**"
    )
    if result.tail != "two-sided":
        return [verdict, f"{'If it is biased' if words.is_fair(null) else 'If not exactly there'}, {side}."]
    if words.is_fair(null) and 0.001 < after.value < 0.999:
        heads, tails = (percent(after.complement.value * part.value) for part in (result.above_null, result.below_null))
        return [verdict, f"From even odds: {percent(after)} fair, {heads} favours heads, {tails} favours tails."]
    return [
        verdict,
        "From even odds, "
        f"{percent(after)} that it is {'fair' if words.is_fair(null) else 'exactly ' + words.stated(null)}.",
    ]
