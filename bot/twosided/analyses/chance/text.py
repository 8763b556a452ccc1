"""What /coin chance says."""

from twosided.analyses.chance.request import ChanceRequest
from twosided.analyses.events import formula, with_fraction
from twosided.core.coins import HALF
from twosided.prose.numbers import from_log, trimmed
from twosided.prose.words import Words
from twosided.stats.chance import Chance
from twosided.stats.counting import sequences_fitting

WORDS = Words()


def odds(chance: Chance) -> str:
    if chance.is_certain or chance.is_impossible:
        return f"With this coin it {'always' if chance.is_certain else 'never'} happens."
    rarer, verb = (chance.log, "happens") if chance.value <= 0.5 else (chance.log_not, "fails to happen")
    return f"In the long run it {verb} about 1 time in {trimmed(from_log(-rarer))}."


def working(request: ChanceRequest, chance: Chance) -> list[str]:
    event = request.event
    steps = [
        f"The flips are independent, so the chance is {formula(event, request.bias, WORDS)}: "
        f"**{with_fraction(chance)}**."
    ]
    if event.flips <= 40:
        fitting = f"The event takes in {sum(sequences_fitting(event)):,} of the {2**event.flips:,} possible sequences."
        steps.append(fitting + (" With a fair coin each is equally likely." if request.bias == HALF else ""))
    return steps
