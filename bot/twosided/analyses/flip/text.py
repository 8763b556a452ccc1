"""What /coin flip says."""

from twosided.analyses.flip.request import FlipRequest
from twosided.core.coins import HALF, LEVEL
from twosided.prose.numbers import percent, stated_percent
from twosided.prose.words import Words
from twosided.stats.fairness import Fairness
from twosided.stats.planning import power
from twosided.stats.strength import strength


def how_often_it_rejects(request: FlipRequest, words: Words) -> str:
    rejects = float(power(request.flips, request.bias))
    # A float can round to 1 when the chance is short of it.
    shown = percent(rejects if request.bias in (0, 1) else min(rejects, 1 - 1e-12))
    return (
        f"The computer made up these {words.flips} from {words.null(request.bias)}, so for once the truth is known. "
        f"Neither approach was told it. The test rejects {words.null(HALF)} in {shown} of such experiments."
    )


def marking(request: FlipRequest, result: Fairness) -> str:
    is_fair = request.bias == HALF
    test = {
        (True, True): "The test raised a false alarm",
        (True, False): "The test was right not to reject",
        (False, True): "The test caught the difference",
        (False, False): "The test missed the difference",
    }[is_fair, result.is_significant]
    if result.is_significant and (result.flips.estimate - HALF) * (request.bias - HALF) < 0:
        test = "The test rejected, but on data that lean to the wrong side"
    log_bf01 = result.log_bf01 or 0.0
    if abs(log_bf01) < 1e-9:
        factor = "points neither way"
    else:
        verb = "leans" if strength(log_bf01) == "weak" else "points"
        factor = f"{verb} the {'right' if (log_bf01 > 0) == is_fair else 'wrong'} way"
    return f"**Who got it right?** {test}. The Bayesian {factor}. {_intervals(request, result)}"


def _intervals(request: FlipRequest, result: Fairness) -> str:
    confidence, credible = (low <= request.bias <= high for low, high in (result.clopper_pearson, result.credible))
    if confidence == credible:
        return f"Both {stated_percent(LEVEL)} intervals {'hold' if credible else 'miss'} the truth."
    edge = ", as equal tails always leave out 0 and 1" if request.bias in (0, 1) else ""
    holds, misses = ("confidence", "credible") if confidence else ("credible", "confidence")
    return f"The {holds} interval holds the truth and the {misses} interval misses it{edge}."
