"""/coin chance: an event's probability for a coin whose bias is known."""

import numpy as np

from twosided.answer import Answer, Link
from twosided.coins import HALF, CountEvent, Flips, SequenceEvent
from twosided.explain.events import ChanceCurve, formula, with_fraction
from twosided.explain.numbers import from_log, percent, stated, trimmed
from twosided.explain.sketches import count_sketch, edge_label, height_axis
from twosided.explain.words import Words, event_name
from twosided.plots.figure import Axis, Figure, Label, Mark, Panel, Points, Tone
from twosided.requests.coin import ChanceRequest, FairnessRequest
from twosided.stats.chance import Chance
from twosided.stats.counting import sequences_fitting
from twosided.stats.prediction import chance_at

_WORDS = Words()


def explain(request: ChanceRequest) -> Answer:
    event, bias = request.event, request.bias
    chance = chance_at(event, bias)
    coin = "a fair coin" if bias == HALF else f"a coin whose chance of heads is {stated(bias)}"
    name = event_name(event, _WORDS)
    paragraphs = [
        (
            "**Both schools agree.** The bias is given, so there is nothing to estimate and no prior to choose. "
            f"{_odds(chance)}"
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
        Figure([_panel(request, chance)], f"With {coin}, the chance of {name} is {percent(chance)}."),
        links=_links(request),
        working=lambda: _working(request, chance),
        facts=lambda: {"event": str(event), "bias": float(bias), "probability": chance.value},
    )


def _odds(chance: Chance) -> str:
    if chance.is_certain or chance.is_impossible:
        return f"With this coin it {'always' if chance.is_certain else 'never'} happens."
    rarer, verb = (chance.log, "happens") if chance.value <= 0.5 else (chance.log_not, "fails to happen")
    return f"In the long run it {verb} about 1 time in {trimmed(from_log(-rarer))}."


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
    return [Link(label, FairnessRequest(seen, null=request.bias))] if 0 < request.bias < 1 else []


def _working(request: ChanceRequest, chance: Chance) -> list[str]:
    event = request.event
    steps = [
        f"The flips are independent, so the chance is {formula(event, request.bias, _WORDS)}: "
        f"**{with_fraction(chance)}**."
    ]
    if event.flips <= 40:
        fitting = f"The event takes in {sum(sequences_fitting(event)):,} of the {2**event.flips:,} possible sequences."
        steps.append(fitting + " With a fair coin each is equally likely." * (request.bias == HALF))
    return steps


def _panel(request: ChanceRequest, chance: Chance) -> Panel:
    event, bias, tone = request.event, float(request.bias), Tone.GOOD
    if isinstance(event, CountEvent):
        on_side = bias if event.side == "heads" else 1 - bias
        label = f"{event.side} in {_WORDS.count(event.flips, 'flips')}"
        ends = [end for end in (event.low, event.high) if 0 < end < event.flips or event.low == event.high]
        sketch = count_sketch(event.flips, on_side, [(event.low, event.high)], tone, label, ends)
        likeliest = min(max(sketch.peak_at, event.low), event.high)
        height = float(np.interp(likeliest, sketch.points, sketch.heights))
        marks: list[Mark] = [
            *sketch.marks,
            edge_label(f"the event: {percent(chance)}", likeliest, height, sketch.x, tone),
        ]
        return Panel("How likely each count is", Tone.INK, sketch.x, height_axis(sketch.peak), marks)
    curve = ChanceCurve(event, np.union1d(np.linspace(0, 1, 151), [bias]), [chance])
    height = curve.height(chance)
    marks = [
        curve.curve,
        Points(bias, height, tone, radius=14),
        Label(f"this coin: {percent(chance)}", bias, height, tone),
    ]
    return Panel("The event's chance for every coin", Tone.INK, Axis(0, 1, "chance of heads"), curve.axis, marks)
