"""What /coin predict and /coin chance share: an event's chance as a formula, and as a curve over the bias."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from twosided.core.coins import CountEvent, Event, SequenceEvent
from twosided.core.figure import Axis, Curve, Tone
from twosided.core.markup import superscript
from twosided.prose.numbers import percent, short_fraction
from twosided.prose.words import Words
from twosided.stats.chance import LN10, Chance
from twosided.stats.prediction import log_chances_at
from twosided.stats.special import Floats

_TOO_SMALL_FOR_PERCENT = 1e-4


def with_fraction(chance: Chance, *apart_from: Chance) -> str:
    """`48.5% (33/68)`."""
    fraction, shown = short_fraction(chance), percent(chance, *apart_from)
    return f"{shown} ({fraction})" if fraction else shown


def formula(event: Event, bias: Fraction | None, words: Words) -> str:
    """How the event's chance follows from a known bias, or from `θ`."""
    heads, tails = ("θ", "(1 − θ)") if bias is None else (f"({bias})", f"({1 - bias})")
    if isinstance(event, SequenceEvent):
        powers = [(heads, event.order.count("H")), (tails, event.order.count("T"))][:: -1 if event.is_a_wait else 1]
        return " × ".join(base + (superscript(power) if power > 1 else "") for base, power in powers if power)
    if isinstance(event, CountEvent):
        low, high = event.heads_range
        if low == high:
            return f"C({event.flips}, {low}) × {heads}{superscript(low)} × {tails}{superscript(event.flips - low)}"
        term = f"C({event.flips}, k) × {heads}ᵏ × {tails}{superscript(event.flips)}⁻ᵏ"
        return f"the sum of {term}, for k from {low:,} to {high:,} {words.heads}"
    return (
        f"the sum of {heads}ᵏ × {tails}{superscript(event.flips)}⁻ᵏ over every sequence that has it, where k "
        f"counts the {words.heads}"
    )


class ChanceCurve:
    """The event's chance at each bias, on a scale that shows the `marked` chances: logarithmic if they are tiny."""

    def __init__(self, event: Event, biases: Floats, marked: Sequence[Chance]) -> None:
        if isinstance(event, CountEvent):  # over many flips the curve turns too sharply for evenly spaced points
            ends = np.array(event.heads_range)[:, None] / event.flips
            near = (ends + np.linspace(-2, 2, 21) / np.sqrt(event.flips)).ravel()
            biases = np.union1d(biases, near[(near > biases[0]) & (near < biases[-1])])
        logs = log_chances_at(event, biases)[0]
        possible = [chance for chance in marked if not chance.is_impossible]
        highest = max((chance.value for chance in possible), default=1.0)
        self._is_logarithmic = highest < _TOO_SMALL_FOR_PERCENT
        if self._is_logarithmic:
            low, high = min(chance.log10 for chance in possible), max(chance.log10 for chance in possible)
            room = max(2.0, min(high - low, -high), -high / 4)  # a far smaller chance then sits on the floor
            self.axis = Axis(max(low, high - 2 * room) - room, min(0, high + room), style="power")
        else:
            top = min(max(float(np.exp(logs.max())), highest) * 1.1, highest * 5, 1)
            self.axis = Axis(0, top, style="percent")
        self.curve = Curve(biases, logs / LN10 if self._is_logarithmic else np.exp(logs), Tone.NEUTRAL)

    def height(self, chance: Chance) -> float:
        return max(chance.log10, self.axis.low) if self._is_logarithmic else chance.value
