"""Puts the reply to /coin chance together."""

from twosided.analyses.chance.figure import panel
from twosided.analyses.chance.request import ChanceRequest
from twosided.analyses.chance.text import WORDS, odds, working
from twosided.analyses.events import with_fraction
from twosided.analyses.test.request import TestRequest
from twosided.core.answer import Answer
from twosided.core.coins import HALF, CountEvent, Flips, SequenceEvent
from twosided.core.figure import Figure
from twosided.core.links import Link
from twosided.prose.numbers import percent, stated
from twosided.prose.words import event_name
from twosided.stats.prediction import chance_at


def explain(request: ChanceRequest) -> Answer:
    event, bias = request.event, request.bias
    chance = chance_at(event, bias)
    coin = "a fair coin" if bias == HALF else f"a coin whose chance of heads is {stated(bias)}"
    name = event_name(event, WORDS)
    paragraphs = [
        (
            "**Both schools agree.** The bias is given, so there is nothing to estimate and no prior to choose. "
            f"{odds(chance)}"
        ),
        "**This is not a p-value,** nor the chance that the coin is fair. It is the chance of an event named "
        "in advance. "
        + (
            "A p-value is a tail like this only when it starts from a count that you saw, in a direction chosen first."
            if isinstance(event, CountEvent)
            and (event.low == 0) != (event.high == event.flips)
            and event.low < event.high
            else "A p-value starts from flips that you saw, and adds up every result at least as extreme."
        ),
    ]
    return Answer(
        f"The chance is {with_fraction(chance)}.",
        f"Read as {name}, with {coin}.",
        paragraphs,
        Figure([panel(request, chance)], f"With {coin}, the chance of {name} is {percent(chance)}."),
        links=_links(request),
        working=lambda: working(request, chance),
        facts=lambda: {"event": str(event), "bias": float(bias), "probability": chance.value},
    )


def _links(request: ChanceRequest) -> list[Link]:
    event = request.event
    if isinstance(event, SequenceEvent):
        seen = Flips.in_order(event.order).counts
    elif isinstance(event, CountEvent):
        low, high = event.heads_range
        heads = low if low or low == high else high
        seen = Flips(heads, event.flips - heads)
    else:
        return []
    label = f"Saw {seen}? Test it"
    return [Link(label, TestRequest(seen, null=request.bias))] if 0 < request.bias < 1 else []
