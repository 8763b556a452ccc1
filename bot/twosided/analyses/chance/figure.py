"""The plot of /coin chance."""

import numpy as np

from twosided.analyses.chance.request import ChanceRequest
from twosided.analyses.events import ChanceCurve
from twosided.analyses.sketches import count_sketch, edge_label, height_axis
from twosided.core.coins import CountEvent
from twosided.core.figure import Axis, Label, Mark, Panel, Points, Tone
from twosided.prose.numbers import percent
from twosided.prose.words import Words
from twosided.stats.chance import Chance


def panel(request: ChanceRequest, chance: Chance, words: Words) -> Panel:
    event, bias, tone = request.event, float(request.bias), Tone.GOOD
    if isinstance(event, CountEvent):
        on_side = bias if event.side == "heads" else 1 - bias
        label = f"{getattr(words, event.side)} in {words.count(event.flips, 'flips')}"
        ends = [end for end in (event.low, event.high) if 0 < end < event.flips or event.low == event.high]
        sketch = count_sketch(event.flips, on_side, [(event.low, event.high)], tone, label, ends)
        likeliest = min(max(sketch.peak_at, event.low), event.high)
        height = float(np.interp(likeliest, sketch.points, sketch.heights))
        marks: list[Mark] = [
            *sketch.marks,
            edge_label(f"exact chance: {percent(chance)}", likeliest, height, sketch.x, tone),
        ]
        return Panel("How likely each count is", Tone.INK, sketch.x, height_axis(sketch.peak), marks)
    curve = ChanceCurve(event, np.union1d(np.linspace(0, 1, 151), [bias]), [chance])
    height = curve.height(chance)
    marks = [
        curve.curve,
        Points(bias, height, tone, radius=14),
        Label(f"here: {percent(chance)}", bias, height, tone),
    ]
    return Panel(
        f"The event's chance at each {words.rate}",
        Tone.INK,
        Axis(0, 1, words.chance, words.axis_style),
        curve.axis,
        marks,
    )
