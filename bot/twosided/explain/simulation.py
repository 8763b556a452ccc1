"""/coin flip: flip a coin whose bias is known, and see who finds it."""

from dataclasses import replace

from twosided.answer import Answer, Link
from twosided.coins import HALF, LEVEL
from twosided.explain import fairness
from twosided.explain.fairness.why import diagnose
from twosided.explain.in_brief import factor_verdict, frequentist
from twosided.explain.numbers import interval, percent, stated, stated_percent
from twosided.explain.words import Words, strength
from twosided.markup import counted, quote
from twosided.requests.coin import FairnessRequest, FlipRequest, RandomRequest, UpdateRequest
from twosided.stats.fairness import Fairness
from twosided.stats.planning import power
from twosided.stats.simulation import next_seed, simulate

_MOST_SHOWN = 30
_MOST_CARRIED = 10_000
"""A button that needs the order has to store it."""


def explain(request: FlipRequest) -> Answer:
    flips = simulate(request.seed, request.flips, request.bias)
    test = FairnessRequest(flips.counts)
    answer, result = fairness.explain(test), Fairness(flips.counts)
    _, why = diagnose(result, Words(), most_notes=0)
    links = [Link("Flip again", replace(request, seed=next_seed(request.seed)), primary=True)]
    if 1 < flips.total <= _MOST_CARRIED:
        links += [Link("Flip by flip", UpdateRequest(flips)), Link("Does it look random?", RandomRequest(flips))]
    coin = "a fair coin" if request.bias == HALF else f"a coin whose chance of heads is {stated(request.bias)}"
    return replace(
        answer,
        headline=f"{counted(flips.heads, 'head')} in {counted(flips.total, 'flip')}. {answer.headline}",
        reading=f"Simulated {coin}: {quote(flips.order, _MOST_SHOWN)}. To repeat it: `{request.command}`",
        paragraphs=[frequentist(result), _bayesian(result), why, _marking(request, result)],
        links=[*links, Link("Try other priors", test)],
        facts=lambda: {**answer.facts(), "seed": request.seed, "bias": float(request.bias), "sequence": flips.order},
        request=request,
        offers_priors=False,  # a simulation has no prior to change, but the test that it links to does
    )


def _bayesian(result: Fairness) -> str:
    return (
        f"{factor_verdict(result.log_bf01 or 0.0, Words())} From even odds, the probability of fair becomes "
        f"{percent(result.null_after or 0)}. If it is biased, the flat prior's {stated_percent(LEVEL)} credible "
        f"interval is {interval(result.credible, HALF)}."
    )


def _marking(request: FlipRequest, result: Fairness) -> str:
    is_fair = request.bias == HALF
    test = {
        (True, True): "The test raised a false alarm",
        (True, False): "The test was right not to reject",
        (False, True): "The test caught the bias",
        (False, False): "The test missed the bias",
    }[is_fair, result.is_significant]
    if result.is_significant and (result.flips.estimate - HALF) * (request.bias - HALF) < 0:
        test = "The test rejected a fair coin, but on flips that lean to the wrong side"
    rejects = float(power(request.flips, request.bias))
    if rejects:
        # A float can round to 1 when the chance is short of it.
        rejects = rejects if request.bias in (0, 1) else min(rejects, 1 - 1e-12)
        rate = f"it rejects in {percent(rejects)} of such experiments"
    else:
        rate = "with so few flips it never rejects"
    log_bf01 = result.log_bf01 or 0.0
    if abs(log_bf01) < 1e-9:
        factor = "points neither way"
    else:
        verb = "leans" if strength(log_bf01) == "weak" else "points"
        factor = f"{verb} the {'right' if (log_bf01 > 0) == is_fair else 'wrong'} way"
    return f"**Who got it right?** {test} ({rate}). The Bayes factor {factor}. {_intervals(request, result)}"


def _intervals(request: FlipRequest, result: Fairness) -> str:
    confidence, credible = (low <= request.bias <= high for low, high in (result.clopper_pearson, result.credible))
    if confidence == credible:
        return f"Both {stated_percent(LEVEL)} intervals {'hold' if credible else 'miss'} the truth."
    edge = ", as equal tails always leave out 0 and 1" if request.bias in (0, 1) else ""
    holds, misses = ("confidence", "credible") if confidence else ("credible", "confidence")
    return f"The {holds} interval holds the truth and the {misses} interval misses it{edge}."
