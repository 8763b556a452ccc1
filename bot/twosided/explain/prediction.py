"""/coin predict: should I bet on this?"""

from dataclasses import replace

import numpy as np

from twosided.answer import Answer, Link
from twosided.coins import JEFFREYS, UNIFORM, BetaPrior, SequenceEvent
from twosided.explain.events import ChanceCurve, formula, with_fraction
from twosided.explain.numbers import bias, percent, stated
from twosided.explain.sketches import belief_sketch, bias_axis, bias_points, height_axis, lump_beside
from twosided.explain.words import Words, event_name, needing_a_posterior, portable, prior_name, read_as
from twosided.plots.figure import Figure, Label, Mark, Panel, Points, Rule, Segments, Tone
from twosided.requests.coin import FairnessRequest, PredictRequest
from twosided.stats.chance import Chance
from twosided.stats.prediction import Prediction

_BETS = {1: "bet for", -1: "bet against", 0: "a toss-up"}
_WIDE_GAP = 0.15


def explain(request: PredictRequest) -> Answer:
    flips, words = request.data, Words.of(request.data)
    result = Prediction(flips, request.event, request.prior)
    with needing_a_posterior(request.prior, flips):
        plugin, predictive = result.plugin, result.predictive
    is_far_off = abs(plugin.value - predictive.value) > _WIDE_GAP
    caution = " A careful frequentist would also allow for that estimate's error." * is_far_off
    paragraphs = [
        f"**Frequentist: {with_fraction(plugin)}, {_BETS[result.bets[0]]}.** Plugs in the best estimate of "
        f"the {words.chance}, {flips.heads:,}/{flips.total:,}, as if it were the truth.{caution}",
        f"**Bayesian: {with_fraction(predictive)}, {_BETS[result.bets[1]]}.** Starts with "
        f"{prior_name(request.prior).replace('the null', 'a half')}, and averages over every value that the "
        f"{words.flips} leave open.",
        _why(result, words),
    ]
    return Answer(
        _headline(result),
        f"{read_as(flips)} The bet, at even money: {event_name(request.event, words)}.",
        paragraphs,
        figure(result, words),
        links=[Link("Is it fair?", FairnessRequest(portable(flips), request.prior))],
        working=lambda: _working(result, words),
        facts=lambda: {
            "heads": flips.heads,
            "flips": flips.total,
            "event": str(request.event),
            "prior": str(request.prior),
            "plugin": plugin.value,
            "predictive": predictive.value,
            "opposite_bets": result.opposite_bets,
        },
        request=replace(request, data=flips.counts),
        offers_priors=True,
    )


def _headline(result: Prediction) -> str:
    frequentist, bayesian = result.bets
    if result.opposite_bets:
        return "The two approaches bet opposite ways."
    if frequentist == bayesian:
        return f"Both approaches {_BETS[bayesian]} it." if bayesian else "Both approaches call it a toss-up."
    undecided, other = ("frequentist", "Bayesian") if bayesian else ("Bayesian", "frequentist")
    return f"A toss-up for the {undecided}, while the {other} would {_BETS[frequentist + bayesian]} it."


def _are_close(first: Chance, second: Chance) -> bool:
    return abs(first.log - second.log) < 0.01 and (abs(first.log_not - second.log_not) < 0.01 or first.value > 0.9995)


def _why(result: Prediction, words: Words) -> str:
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
            f"The {words.chance} is not known exactly, and averaging over that doubt {'then ' * bool(pull)}"
            f"{'raises' if averaging > 0 else 'lowers'} the answer to {percent(predictive)}."
        )
    other = replace(result, prior=JEFFREYS if result.prior == UNIFORM else UNIFORM)
    if other.bets[1] * result.bets[1] < 0:
        reasons.append(f"With {prior_name(other.prior)} the Bayesian bet turns: {percent(other.predictive)}.")
    return " ".join(reasons)


def _working(result: Prediction, words: Words) -> list[str]:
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


def figure(result: Prediction, words: Words) -> Figure:
    plugin, predictive, estimate = result.plugin, result.predictive, float(result.flips.estimate)
    axis = bias_axis([result.belief], words.chance, hold=[estimate])
    biases = np.union1d(bias_points(axis)[::2], np.clip([axis.low, estimate, axis.high], 0, 1))
    chances = ChanceCurve(result.event, biases, [plugin, predictive])
    plugged, averaged = chances.height(plugin), chances.height(predictive)
    far_side = axis.low + (axis.high - axis.low) * (0.15 if estimate > (axis.low + axis.high) / 2 else 0.85)
    top: list[Mark] = [
        chances.curve,
        Rule(Tone.BAYESIAN, y=averaged),
        Segments(estimate, chances.axis.low, estimate, plugged, Tone.FREQUENTIST, pixels=4),
        Points(estimate, plugged, Tone.FREQUENTIST, radius=14),
        Label(f"plug-in: {percent(plugin)}", estimate, plugged, Tone.FREQUENTIST),
        Label(f"average: {percent(predictive)}", far_side, averaged, Tone.BAYESIAN),
    ]
    weights = belief_sketch(result.belief, axis, Tone.BAYESIAN)
    peak = weights.peak or 1
    lump: list[Mark] = []
    if result.belief.shape and result.belief.biases.size:
        lump, height = lump_beside(result.belief, axis, Tone.BAYESIAN)
        peak = max(weights.peak, height)
    bottom = [
        *weights.marks,
        *lump,
        Rule(Tone.FREQUENTIST, x=estimate, dashed=False),
        Label("one estimate", estimate, peak, Tone.FREQUENTIST),
        Label("posterior", *weights.flank, Tone.BAYESIAN),
    ]
    panels = [
        Panel(
            "The event's chance, if the bias were known",
            Tone.INK,
            replace(axis, label="", ticks={}),
            chances.axis,
            top,
            weight=1.6,
        ),
        Panel("The weight that each side gives each bias", Tone.INK, axis, height_axis(peak), bottom),
    ]
    alt = (
        f"The event's chance at each possible {words.chance}. Read at the estimate, {bias(estimate)}, it is "
        f"{percent(plugin)}. Averaged over the posterior, drawn below, it is {percent(predictive)}."
    )
    return Figure(panels, alt)
