"""Puts the reply to /coin chance together."""

from twosided.analyses.chance import text
from twosided.analyses.chance.figure import panel
from twosided.analyses.chance.request import ChanceRequest
from twosided.analyses.test.request import TestRequest
from twosided.core.answer import Answer
from twosided.core.coins import CountEvent, Flips, SequenceEvent
from twosided.core.figure import Figure
from twosided.core.links import Link
from twosided.prose.glance import glance
from twosided.prose.numbers import percent
from twosided.prose.words import Words, event_name


def explain(request: ChanceRequest) -> Answer:
    words, odds = Words(request.about), text.Odds(request)
    plain = words.plain
    alt = (
        f"With {text.setting(request, plain)}, "
        f"the chance of {event_name(request.event, plain)} is {percent(odds.exact)}."
    )
    mean, deviation = odds.moments or (None, None)
    return glance(
        text.headline(odds),
        f"Read as {event_name(request.event, words)}, with {text.setting(request, words)}.",
        text.lines(odds, words),
        [text.why(odds)],
        figure=Figure([panel(request, odds.exact, plain)], alt),
        links=_links(request),
        explanation=lambda: text.explanation(odds, words),
        working=lambda: text.working(odds, words),
        facts=lambda: {
            "event": str(request.event),
            "bias": float(request.bias),
            "method": odds.method,
            "probability": odds.leading.value,
            "exact_probability": odds.exact.value,
            "mean": mean,
            "sd": deviation,
        },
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
    return [Link(label, TestRequest(seen, null=request.bias, about=request.about))] if 0 < request.bias < 1 else []
