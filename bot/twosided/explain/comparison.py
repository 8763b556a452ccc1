"""/coin compare: do two coins have the same bias?"""

import numpy as np

from twosided.answer import Answer, Link
from twosided.coins import LEVEL, Flips
from twosided.explain.numbers import bias, from_log, interval, number, p_equals, percent, stated_percent
from twosided.explain.sketches import (
    distribution_sketch,
    edge_label,
    height_axis,
    in_view,
    interval_bars,
    seen_marks,
    widened,
)
from twosided.explain.words import THRESHOLD, Words, evidence, factor, read_as, strength
from twosided.plots.figure import Area, Axis, Curve, Figure, Label, Mark, Panel, Rule, Tone
from twosided.requests.coin import CompareRequest, FairnessRequest
from twosided.stats.chance import LN10, Chance
from twosided.stats.comparison import Comparison, Hypergeometric, compare, fisher

_LEVEL = stated_percent(LEVEL)
_MIXED = Words("successes", "failures", "trials")


def explain(request: CompareRequest) -> Answer:
    first, second = request.first.counts, request.second.counts
    result = compare(first, second)
    one, two = Words.of(first), Words.of(second)
    words = one if one == two else _MIXED
    headline, why = _diagnose(result, words)
    mixed = f" The first's {one.heads} and the second's {two.heads} count as successes." * (one != two)
    return Answer(
        headline,
        f"First: {_read(request.first)} Second: {_read(request.second)}{mixed}",
        [_frequentist(result, words), _bayesian(result), why],
        _figure(result, words),
        links=[Link("Test the first", FairnessRequest(first)), Link("Test the second", FairnessRequest(second))],
        working=lambda: _working(result, words),
        facts=lambda: {
            "first_heads": first.heads,
            "first_flips": first.total,
            "second_heads": second.heads,
            "second_flips": second.total,
            "difference": float(result.gap),
            "p_two_sided": result.p.chance.value,
            "log10_p_two_sided": result.p.chance.log10,
            "newcombe": result.confidence,
            "posterior_mean": result.difference.mean,
            "credible": result.credible,
            "prob_first_higher": result.first_is_higher.value,
            "log10_bf01": result.log_bf_same / LN10,
        },
        request=CompareRequest(first, second),
    )


def _read(flips: Flips) -> str:
    return read_as(flips).removeprefix("Read as ")


def _chance(words: Words) -> str:
    return "chance of success" if words == _MIXED else words.chance


def _frequentist(result: Comparison, words: Words) -> str:
    one, two, p = result.first.estimate, result.second.estimate, result.p
    return (
        f"**Frequentist: {p_equals(p.chance)}, {'' if p.is_significant() else 'not '}significant at {THRESHOLD}.** "
        f"If both have the same {_chance(words)}, a split of these {words.heads} at least this extreme has a "
        f"chance of {percent(p.chance, Chance.of(1 - LEVEL))} (Fisher's exact test, two-sided). The estimates are "
        f"{bias(one, two)} and {bias(two, one)}. First minus second has an approximate {_LEVEL} confidence interval "
        f"of {interval(result.confidence)}."
    )


def _bayesian(result: Comparison) -> str:
    log_same = result.log_bf_same
    better, worse = ("one shared chance", "two") if log_same > 0 else ("two separate chances", "one")
    times = "just" if abs(log_same) < 1e-9 else f"{factor(log_same)} times"
    return (
        f"**Bayesian: {evidence(log_same, 'no difference', 'a difference')}.** With flat priors, the data are {times} "
        f"as likely with {better} as with {worse} (the Bayes factor). If they do differ, the probability that the "
        f"first is higher is **{percent(result.first_is_higher)}**, and first minus second has a {_LEVEL} credible "
        f"interval of {interval(result.credible)}."
    )


def _diagnose(result: Comparison, words: Words) -> tuple[str, str]:
    is_weak, for_same = strength(result.log_bf_same) == "weak", result.log_bf_same > 0
    if not result.p.is_significant():
        is_too_few = not fisher(Flips(result.first.total, 0), Flips(0, result.second.total)).is_significant()
        too_few = f"With so few {words.flips}, no split at all could be significant at {THRESHOLD}"
        common = too_few if is_too_few else "The split is not rare enough to reject one shared chance"
        if is_weak:
            headline = "Neither approach can tell whether they differ."
            reason = (
                f"**Why they agree.** {common}, and the Bayes factor hardly tells one chance from two. "
                f"That does not show that they match: more {words.flips} would say more."
            )
        elif for_same:
            headline = "Neither approach finds a difference."
            reason = (
                f"**Why they agree.** {common}, and two unrelated chances predict the data worse. The Bayes factor "
                "counts that as evidence *for* no difference. This test can only fail to reject. The intervals show "
                "how large a gap is still possible."
            )
        else:
            headline = "The Bayes factor favours a difference, but the test is not significant."
            strict = f"The test keeps false alarms to at most {THRESHOLD}, and this split is not rare enough for that"
            reason = (
                f"**Why they differ.** {too_few if is_too_few else strict}. The Bayes factor has no cut-off to meet."
            )
    elif is_weak:
        headline = "The test finds a difference, but the Bayes factor is not convinced."
        reason = (
            "**Why they differ.** The test asks only whether this split is rare for one shared chance. The "
            "Bayes factor "
            "asks whether two unrelated chances predict it better, and they do "
            f"{'a little worse' if for_same else 'not do much better'}."
        )
    elif for_same:
        headline = "The two approaches point opposite ways."
        reason = (
            "**Why they differ.** The split is rare for one shared chance, but rarer still for two unrelated ones, "
            "which flat priors spread over every pair of values (Lindley's paradox). The gap seen is "
            f"{number(abs(result.gap))}."
        )
    else:
        headline = (
            f"Both approaches find that the {'first' if result.gap > 0 else 'second'} has the higher {_chance(words)}."
        )
        reason = (
            "**Why they agree.** The split is rare for one shared chance, and two separate chances predict it better."
        )
    return headline, " ".join([reason, *_notes(result, is_weak or for_same)])


def _notes(result: Comparison, is_unconvinced: bool) -> list[str]:
    notes = []
    higher = result.first_is_higher
    if result.gap * (higher.log - higher.log_not) < 0:
        notes.append("The priors pull each estimate towards a half, and here that reverses their order.")
    elif abs(result.difference.mean) > 2 * abs(result.gap) and not 0.25 < higher.value < 0.75:
        means = " and ".join(bias(a / (a + b)) for a, b in result.difference.shapes)
        notes.append(f"The Bayesian's gap comes mostly from the priors, which pull the estimates to {means}.")
    elif is_unconvinced and not 0.1 < higher.value < 0.9:
        notes.append("Being fairly sure which *would* be higher is not being sure that they differ.")
    if (result.confidence[0] <= 0 <= result.confidence[1]) == result.p.is_significant():
        notes.append("The confidence interval uses another method, and disagrees with the test about 0.")
    return notes


def _working(result: Comparison, words: Words) -> list[str]:
    first, second, p = result.first, result.second, result.p
    heads, total = first.heads + second.heads, first.total + second.total
    counts = Hypergeometric(first.total, second.total, heads).counts
    tails = [f"X ≤ {p.low:,}"] * (p.low in counts) + [f"X ≥ {p.high:,}"] * (p.high in counts)
    (a, b), (c, d) = result.difference.shapes
    separate = -np.log1p([first.total, second.total]).sum()
    return [
        f"**Frequentist.** With one shared chance, the {words.heads} ({heads:,} in {total:,}) are dealt at random "
        f"between the two. The first's share X is hypergeometric. The p-value adds up every share that is no likelier "
        f"than {first.heads:,} ({'every share' if p.chance.is_certain else ' or '.join(tails)}): "
        f"**{p_equals(p.chance)}**.\n"
        f"- Estimated difference: {number(result.gap)}\n"
        f"- {_LEVEL} Newcombe interval, from two Wilson intervals: {interval(result.confidence)}",
        f"**Bayesian.** Separate flat priors give the posteriors Beta({a}, {b}) and Beta({c}, {d}).\n"
        f"- Posterior mean of the difference: {number(result.difference.mean)}\n"
        f"- {_LEVEL} credible interval, equal tails: {interval(result.credible)}\n"
        f"- First higher: {percent(result.first_is_higher)}. Second higher: "
        f"{percent(result.first_is_higher.complement)}",
        f"**Bayes factor.** The chance of these two counts is {from_log(separate + result.log_bf_same)} with one "
        f"shared flat prior, and 1/{first.total + 1:,} × 1/{second.total + 1:,} = {from_log(separate)} with two.\n"
        f"- BF₀₁, for no difference: {from_log(result.log_bf_same)}. BF₁₀, against: {from_log(-result.log_bf_same)}",
        f"Both sides assume that all the {words.flips} are independent. Two flat priors expect a large gap, so the "
        "Bayes factor is slow to credit a small one.",
    ]


def _figure(result: Comparison, words: Words) -> Figure:
    alt = (
        f"Top: how many of the {words.heads} the first would get with no difference, with the observed "
        f"{result.first.heads:,} marked: {p_equals(result.p.chance)}. Bottom: the posterior of first minus second, "
        f"of which {percent(result.first_is_higher)} lies above zero."
    )
    return Figure([_split_panel(result, words), _difference_panel(result, words)], alt)


def _split_panel(result: Comparison, words: Words) -> Panel:
    seen, p, tone = result.first.heads, result.p, Tone.FREQUENTIST
    null = Hypergeometric(result.first.total, result.second.total, seen + result.second.heads)
    tails = [(0, null.first)] if p.chance.is_certain else [(0, p.low), (p.high, null.first)]
    view = in_view(null.counts, null.mode, null.deviation, [seen])
    sketch = distribution_sketch(view, lambda at: np.exp(null.log_pmf(at)), tails, tone, f"{words.heads} for the first")
    marks = [
        *sketch.marks,
        *seen_marks(sketch, seen, 1.25),
        Label("if no difference", *sketch.flank, Tone.NEUTRAL),
    ]
    return Panel(
        f"Frequentist: {p_equals(p.chance)}", tone, sketch.x, height_axis(sketch.peak * 1.3), marks, weight=0.9
    )


def _difference_panel(result: Comparison, words: Words) -> Panel:
    difference, tone = result.difference, Tone.BAYESIAN
    mass = difference.mean + np.array([-4, 4]) * difference.deviation
    low, high = widened((min(mass[0], result.confidence[0]), max(mass[1], result.confidence[1])), [0])
    axis = Axis(max(low, -1), min(high, 1), f"{_chance(words)}: first − second")
    gaps = np.union1d(np.linspace(axis.low, axis.high, 110), np.clip([0], axis.low, axis.high))
    heights = difference.density(gaps)
    peak, above = float(heights.max()), gaps >= 0
    marks: list[Mark] = [Area(gaps[above], heights[above], tone)] if above.sum() > 1 else []
    marks += [Curve(gaps, heights, tone), Rule(Tone.INK, x=0), edge_label("same", 0, peak * 1.05, axis, Tone.INK)]
    intervals = interval_bars(result.credible, result.confidence)
    title = f"Bayesian, if they differ: first higher, {percent(result.first_is_higher)}"
    return Panel(title, tone, axis, height_axis(peak), marks, intervals)
