"""What /coin predict says."""

from dataclasses import replace

from twosided.analyses.events import formula, with_fraction
from twosided.core.coins import JEFFREYS, UNIFORM, BetaPrior, SequenceEvent
from twosided.prose import terms
from twosided.prose.glance import Paragraph
from twosided.prose.numbers import bias, percent, stated
from twosided.prose.words import AGREE, DIFFER, Words, beta_name, credit, event_name, prior_name
from twosided.stats.chance import Chance
from twosided.stats.prediction import Prediction

_WIDE_GAP = 0.15
BETS = {1: "bet for", -1: "bet against", 0: "a toss-up"}


def headline(result: Prediction) -> str:
    frequentist, bayesian = result.bets
    if result.opposite_bets:
        return "The two approaches bet opposite ways."
    if frequentist == bayesian:
        return f"Both approaches {BETS[bayesian]} it." if bayesian else "Both approaches call it a toss-up."
    other = "Bayesian" if bayesian else "frequentist"
    return f"Only the {other} would {BETS[frequentist + bayesian]} it."


def _are_close(first: Chance, second: Chance) -> bool:
    return abs(first.log - second.log) < 0.01 and (abs(first.log_not - second.log_not) < 0.01 or first.value > 0.9995)


def why(result: Prediction, words: Words) -> Paragraph:
    plugin, middle, predictive = result.plugin, result.at_posterior_mean, result.predictive
    estimate, mean = result.flips.estimate, result.belief.mean
    if plugin.compare(predictive) == 0:
        return [f"{AGREE} Here the average comes to the same as the value at the estimate."]
    same_bet = result.bets[0] == result.bets[1]
    is_close = not plugin.is_certain and _are_close(plugin, predictive) and _are_close(plugin, middle)
    if same_bet and (is_close or percent(plugin) == percent(predictive)):
        return [f"{AGREE} The doubt that is left about the {words.rate} makes little difference to this event."]
    reasons = ["**Why the numbers differ.**" if same_bet else DIFFER]
    if estimate in (0, 1) and (plugin.is_impossible or plugin.is_certain):
        reasons.append("One outcome has not been seen, so the frequentist treats that outcome as impossible.")
    pull = percent(middle) != percent(plugin) and abs(mean - estimate) > 1e-12  # a step is named only if it shows
    doubt = percent(predictive) != percent(middle if pull else plugin)
    if pull:
        reasons.append(
            f"The Bayesian's prior pulls the estimate from {words.value(estimate, mean)} to "
            f"{words.value(mean, estimate)}, "
            f"which {'would give' if doubt else 'gives'} {percent(middle)}."
        )
    if doubt:
        averaging = predictive.compare(middle if pull else plugin)
        reasons.append(
            f"Allowing for doubt about that estimate {'then ' if pull else ''}"
            f"{'raises' if averaging > 0 else 'lowers'} the answer to {percent(predictive)}."
        )
    return [" ".join(reasons[:2]), *reasons[2:]]


def _with_another_prior(result: Prediction, words: Words) -> str:
    other = replace(result, prior=JEFFREYS if result.prior == UNIFORM else UNIFORM)
    turns = other.bets[1] * result.bets[1] < 0
    return (
        f" With {prior_name(other.prior, words)} the Bayesian bet turns: {percent(other.predictive)}." if turns else ""
    )


def explanation(result: Prediction, words: Words) -> list[str]:
    flips, is_far_off = result.flips, abs(result.plugin.value - result.predictive.value) > _WIDE_GAP
    return [
        f"You saw {words.seen(flips)}. Now you can bet on {event_name(result.event, words)}. The stakes are equal, so "
        "bet for it if its chance is over 50%.",
        f"**This frequentist** takes the best single estimate of the {words.chance}, "
        f"{words.value(flips.estimate)}, and "
        f"acts as if it were the truth. That is called *plugging in*. It gives {percent(result.plugin)}."
        + (" A careful frequentist would also allow for that estimate's error." if is_far_off else ""),
        terms.prior_and_posterior(result.prior, words),
        "**The Bayesian** works out the event's chance at every value. Then they take the average, counting the more "
        f"plausible values more. It gives {percent(result.predictive)}.",
        " ".join(why(result, words)) + _with_another_prior(result, words),
        terms.assumption(words),
        *credit(flips),
    ]


def working(result: Prediction, words: Words) -> list[str]:
    flips, event, prior = result.flips, result.event, result.prior
    steps = [
        f"If the {words.chance} is θ, the event's chance is {formula(event, None, words)}.",
        f"**Frequentist.** Put θ = {flips.heads:,}/{flips.total:,}, the maximum-likelihood estimate: "
        f"**{with_fraction(result.plugin)}**. Other frequentist estimates exist; this is the usual one.",
    ]
    answer = f"**{with_fraction(result.predictive)}**"
    if not isinstance(prior, BetaPrior):
        steps.append(f"**Bayesian.** Weight the chance at each θ by that θ's posterior probability, and add: {answer}.")
    else:
        a, b = prior.a + flips.heads, prior.b + flips.tails
        opening = (
            f"**Bayesian.** Add the two counts to the prior, {beta_name(prior.a, prior.b)}. "
            f"The posterior is {beta_name(a, b)}."
        )
        if isinstance(event, SequenceEvent) and event.flips <= 6:
            factors = []
            for flip in event.order:
                factors.append(f"{stated(a if flip == 'H' else b)}/{stated(a + b)}")
                a, b = (a + 1, b) if flip == "H" else (a, b + 1)
            method = f"Averaging over it is the same as updating after each {words.trial}: {' × '.join(factors)} gives"
        else:
            method = (
                f"Averaged over it, each sequence with h {words.heads} and t {words.tails} has chance "
                f"B({stated(a)} + h, {stated(b)} + t) ÷ B({stated(a)}, {stated(b)}). Here B(a, "
                "b) is the area under θᵃ⁻¹(1 − θ)ᵇ⁻¹ from 0 to 1. "
                "The sequences that fit add up to"
            )
        steps.append(f"{opening} {method} {answer}.")
    if result.at_posterior_mean.compare(result.predictive):
        steps.append(
            f"**A common slip** is to plug in the posterior mean, {bias(result.belief.mean)}. That gives "
            f"{with_fraction(result.at_posterior_mean, result.predictive)}, because it drops the posterior's spread."
        )
    return steps
