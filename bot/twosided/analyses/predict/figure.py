"""The plot of /coin predict."""

from dataclasses import replace

import numpy as np

from twosided.analyses.events import ChanceCurve
from twosided.analyses.sketches import belief_sketch, bias_points, height_axis, lump_beside, rate_axis
from twosided.core.figure import Figure, Guide, Label, Mark, Panel, Points, Segments, Tone
from twosided.prose.numbers import percent
from twosided.prose.words import Words
from twosided.stats.prediction import Prediction


def figure(result: Prediction, words: Words) -> Figure:
    plugin, predictive, estimate = result.plugin, result.predictive, float(result.flips.estimate)
    axis = rate_axis([result.belief], words, hold=[estimate])
    biases = np.union1d(bias_points(axis)[::2], np.clip([axis.low, estimate, axis.high], 0, 1))
    chances = ChanceCurve(result.event, biases, [plugin, predictive])
    plugged, averaged = chances.height(plugin), chances.height(predictive)
    far_side = axis.low + (axis.high - axis.low) * (0.15 if estimate > (axis.low + axis.high) / 2 else 0.85)
    top: list[Mark] = [
        chances.curve,
        Guide(Tone.BAYESIAN, y=averaged),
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
        Guide(Tone.FREQUENTIST, x=estimate, dashed=False),
        Label("one estimate", estimate, peak, Tone.FREQUENTIST),
        Label("posterior", *weights.flank, Tone.BAYESIAN),
    ]
    panels = [
        Panel(
            "The event's chance, at each value",
            Tone.INK,
            replace(axis, label="", ticks={}),
            chances.axis,
            top,
            weight=1.6,
        ),
        Panel("The weight that each side gives each value", Tone.INK, axis, height_axis(peak), bottom),
    ]
    alt = (
        f"The event's chance at each possible {words.chance}. Read at the estimate, {words.value(estimate)}, it is "
        f"{percent(plugin)}. Averaged over the posterior, drawn below, it is {percent(predictive)}."
    )
    return Figure(panels, alt)
