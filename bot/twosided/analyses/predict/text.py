"""What /coin predict says."""

from dataclasses import replace

from twosided.analyses.events import formula, with_fraction
from twosided.core.coins import JEFFREYS, UNIFORM, BetaPrior, SequenceEvent
from twosided.prose.numbers import bias, percent, stated
from twosided.prose.words import Words, prior_name
from twosided.stats.chance import Chance
from twosided.stats.prediction import Prediction

BETS = {1: "bet for", -1: "bet against", 0: "a toss-up"}


def headline(result: Prediction) -> str:
    frequentist, bayesian = result.bets
    if result.opposite_bets:
        return "The two approaches bet opposite ways."
    if frequentist == bayesian:
        return f"Both approaches {BETS[bayesian]} it." if bayesian else "Both approaches call it a toss-up."
    undecided, other = ("frequentist", "Bayesian") if bayesian else ("Bayesian", "frequentist")
    return f"A toss-up for the {undecided}, while the {other} would {BETS[frequentist + bayesian]} it."


def _are_close(first: Chance, second: Chance) -> bool:
    return abs(first.log - second.log) < 0.01 and (abs(first.log_not - second.log_not) < 0.01 or first.value > 0.9995)


def why(result: Prediction, words: Words) -> str:
    plugin, middle, predictive = result.plugin, result.at_posterior_mean, result.predictive
    estimate, mean = result.flips.estimate, result.belief.mean
    if plugin.compare(predictive) == 0:
        return "**Why they agree.** Here the average over the posterior comes to the same as the value at the estimate."
    same_bet = result.bets[0] == result.bets[1]
    if same_bet and not plugin.is_certain and _are_close(plugin, predictive) and _are_close(plugin, middle):
        return (
            f"**Why they agree.** The posterior's mean, {bias(mean)}, is near the estimate, "
            f"{bias(estimate)}. The doubt that is left makes little difference to this event."
        )
    if same_bet and percent(plugin) == percent(predictive):
        return "**Why they agree.** The prior's pull and the doubt about the bias leave almost the same answer here."
    reasons = ["**Why the numbers differ.**" if same_bet else "**Why they differ.**"]
    if estimate in (0, 1) and (plugin.is_impossible or plugin.is_certain):
        unseen = words.tails if estimate else words.heads
        reasons.append(f"No {unseen} have been seen, so plugging in treats them as impossible. The posterior does not.")
    pull = percent(middle) != percent(plugin) and abs(mean - estimate) > 1e-12  # a step is named only if it shows
    doubt = percent(predictive) != percent(middle if pull else plugin)
    if pull:
        reasons.append(
            f"The prior pulls the estimate from {bias(estimate, mean)} to {bias(mean, estimate)}, which "
            f"{'would give' if doubt else 'gives'} {percent(middle)}."
        )
    if doubt:
        averaging = predictive.compare(middle if pull else plugin)
        reasons.append(
            f"The {words.chance} is not known exactly, and averaging over that doubt {'then ' if pull else ''}"
            f"{'raises' if averaging > 0 else 'lowers'} the answer to {percent(predictive)}."
        )
    other = replace(result, prior=JEFFREYS if result.prior == UNIFORM else UNIFORM)
    if other.bets[1] * result.bets[1] < 0:
        reasons.append(f"With {prior_name(other.prior)} the Bayesian bet turns: {percent(other.predictive)}.")
    return " ".join(reasons)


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
        opening = f"**Bayesian.** The posterior is Beta({stated(a)}, {stated(b)})."
        if isinstance(event, SequenceEvent) and event.flips <= 6:
            factors = []
            for flip in event.order:
                factors.append(f"{stated(a if flip == 'H' else b)}/{stated(a + b)}")
                a, b = (a + 1, b) if flip == "H" else (a, b + 1)
            method = (
                f"Averaging over it is the same as updating after each {words.flips[:-1]}: {' × '.join(factors)} gives"
            )
        else:
            method = (
                f"Averaged over it, each sequence with h {words.heads} and t {words.tails} has chance "
                f"B({stated(a)} + h, {stated(b)} + t) ÷ B({stated(a)}, {stated(b)}). Those that fit add up to"
            )
        steps.append(f"{opening} {method} {answer}.")
    if result.at_posterior_mean.compare(result.predictive):
        steps.append(
            f"**A common slip** is to plug in the posterior mean, {bias(result.belief.mean)}. That gives "
            f"{with_fraction(result.at_posterior_mean, result.predictive)}, because it drops the posterior's spread."
        )
    return steps
