"""Where an axis has ticks, and what they say."""

import math
from itertools import pairwise

from matplotlib.ticker import MaxNLocator

from twosided.core.figure import Axis
from twosided.core.markup import superscript
from twosided.plots.lettering import LINE_HEIGHT, shortened, text_width

_WIDEST_NAME = 560


def ticks_for(axis: Axis, pixels: float, *, upright: bool) -> dict[float, str]:
    """As many round values as fit without crowding."""
    if axis.ticks is not None:
        return {value: shortened(text, _WIDEST_NAME) for value, text in axis.ticks.items()}
    ticks: dict[float, str] = {}
    for most in (6, 5, 4, 3, 2, 1):
        locator = MaxNLocator(most, steps=[1, 2, 5, 10], integer=axis.style in ("count", "power"), min_n_ticks=1)
        candidates = [float(value) for value in locator.tick_values(axis.low, axis.high)]
        step, slack = candidates[1] - candidates[0], (axis.high - axis.low) * 1e-6
        shown = [value + 0.0 for value in candidates if axis.low - slack <= value <= axis.high + slack]
        ticks = {value: _text(value, step, axis) for value in shown}
        room = pixels * step / (axis.high - axis.low)
        needed = [
            LINE_HEIGHT if upright else (text_width(a) + text_width(b)) / 2 + 60 for a, b in pairwise(ticks.values())
        ]
        if room >= max(needed, default=0):
            break
    return ticks


def _text(value: float, step: float, axis: Axis) -> str:
    if axis.style == "power":
        exponent = round(value)
        return f"{10.0**exponent:,.{max(0, -exponent)}f}" if abs(exponent) <= 3 else f"10{superscript(exponent)}"
    if axis.style == "percent":
        value, step = value * 100, step * 100
    unit = "%" if axis.style == "percent" else ""
    power = math.floor(math.log10(step) + 1e-6)
    if abs(value) < step / 2:
        text = "0"
    elif power < -5 and max(abs(axis.low), abs(axis.high)) < 1e-3:
        exponent = math.floor(math.log10(abs(value)) + 1e-9)
        text = f"{value / 10.0**exponent:.{max(0, exponent - power)}f}×10{superscript(exponent)}"
    else:
        text = f"{value:,.{max(0, -power)}f}"
    return text.replace("-", "−") + unit
