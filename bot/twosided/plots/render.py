"""Lays a figure's panels out and draws them. Every plot goes through `render`."""

import re
from collections import deque
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twosided.core.figure import Band, Bars, Figure, Guide, IntervalBar, Label, Mark, Panel, Points, Tone
from twosided.plots.canvas import HEIGHT, WHITE, WIDTH, Canvas
from twosided.plots.encoding import png
from twosided.plots.labels import draw_labels
from twosided.plots.lettering import LINE_HEIGHT, shortened, text_width
from twosided.plots.marks import Frame, colour, draw_band, draw_mark
from twosided.plots.ticks import ticks_for

_MARGIN, _EDGE, _GAP, _TICK = 36, 14, 16, 8
_INTERVAL_ROW = 46
_OVERHANG = 14
"""How far a mark on the edge of its frame may spill, so that a dot there is whole."""

_canvas = cache(Canvas)


class _Backdrop(NamedTuple):
    panels: Sequence[Panel]
    frames: list[Frame]
    pixels: NDArray[np.uint8]


_backdrops = deque[_Backdrop](maxlen=2)


def render(figure: Figure) -> bytes:
    """An opaque PNG. One canvas is reused, so a process draws one figure at a time."""
    canvas = _canvas()
    if backdrop := next((each for each in _backdrops if each.panels is figure.panels), None):
        canvas.pixels[:], frames = backdrop.pixels, backdrop.frames
    else:
        frames = _draw_panels(canvas, figure.panels)
        if figure.highlights:
            _backdrops.append(_Backdrop(figure.panels, frames, canvas.pixels.copy()))
    for frame, marks in zip(frames, figure.highlights, strict=False):
        _draw_marks(canvas, frame, marks, frame.bottom)
    return png(canvas.pixels)


def _draw_panels(canvas: Canvas, panels: Sequence[Panel]) -> list[Frame]:
    canvas.clear()
    titles = [_wrapped(panel.title) for panel in panels]
    above = [
        LINE_HEIGHT * len(lines) + (_OVERHANG if panel.y.ticks == {} else 26)
        for lines, panel in zip(titles, panels, strict=True)
    ]
    below = [_room_below(panel) for panel in panels]
    spare = HEIGHT - 2 * _EDGE - _GAP * (len(panels) - 1) - sum(above) - sum(below)
    heights = [int(spare * panel.weight / sum(each.weight for each in panels)) for panel in panels]
    y_ticks = [ticks_for(panel.y, height, upright=True) for panel, height in zip(panels, heights, strict=True)]
    widest = max((text_width(text) for ticks in y_ticks for text in ticks.values()), default=0)
    left, top = max(_MARGIN, int(widest) + _EDGE + 20), HEIGHT - _EDGE
    frames = []
    for index, panel in enumerate(panels):
        for place, line in enumerate(titles[index], 1):
            canvas.text(line, _MARGIN - 12, top - place * LINE_HEIGHT, colour(panel.tone), bold=True)
        top -= above[index]
        frame = Frame(left, top - heights[index], WIDTH - _MARGIN, top, panel.x, panel.y)
        _draw_panel(canvas, frame, panel, y_ticks[index])
        top = frame.bottom - below[index] - _GAP
        frames.append(frame)
    return frames


def _wrapped(title: str) -> list[str]:
    lines: list[str] = []
    for word in (
        re.split(r"(?<![×=]) (?![×=])", title) if text_width(title, True) > WIDTH - _MARGIN else filter(None, [title])
    ):
        if lines and text_width(f"{lines[-1]} {word}", True) <= WIDTH - _MARGIN:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [shortened(line, WIDTH - _MARGIN, True) for line in (*lines[:1], " ".join(lines[1:])) if line]


def _room_below(panel: Panel) -> int:
    text_lines = (panel.x.ticks != {}) + bool(panel.x.label)
    return _INTERVAL_ROW * len(panel.intervals) + _TICK * (1 + bool(panel.intervals)) + LINE_HEIGHT * text_lines


def _draw_panel(canvas: Canvas, frame: Frame, panel: Panel, y_ticks: dict[float, str]) -> None:
    floor = frame.bottom - _INTERVAL_ROW * len(panel.intervals) - _TICK * bool(panel.intervals)
    for band in (mark for mark in panel.marks if isinstance(mark, Band)):
        draw_band(canvas, frame, band)
    names_rows = panel.y.ticks is not None and any(isinstance(mark, Bars) and mark.horizontal for mark in panel.marks)
    for value, text in y_ticks.items():
        up = float(frame.up(value))
        if not names_rows:
            canvas.line(frame.left, up, frame.right, up, colour(Tone.NEUTRAL, 0.15), 2)
        canvas.text(text, frame.left - 16 - text_width(text), up - LINE_HEIGHT / 2, colour(Tone.INK))
    _draw_marks(canvas, frame, panel.marks, floor)
    for place, bar in enumerate(panel.intervals):
        _draw_interval(canvas, frame, bar, frame.bottom - _TICK / 2 - _INTERVAL_ROW * (place + 0.5))
    _draw_x_axis(canvas, frame, floor)


def _draw_marks(canvas: Canvas, frame: Frame, marks: Sequence[Mark], floor: int) -> None:
    for mark in (mark for mark in marks if not isinstance(mark, Band | Label)):
        spill = _OVERHANG if isinstance(mark, Points) else 3
        lowest = floor if isinstance(mark, Guide) else frame.bottom - spill
        canvas.clip([[frame.left - spill, lowest], [frame.right + spill, frame.top + spill]])
        draw_mark(canvas, frame, mark)
    canvas.clip(None)
    draw_labels(canvas, frame, [mark for mark in marks if isinstance(mark, Label)])


def _draw_interval(canvas: Canvas, frame: Frame, bar: IntervalBar, middle: float) -> None:
    low, high = (min(max(float(end), frame.left), frame.right) for end in frame.across([bar.low, bar.high]))
    width, paint, bottom = text_width(bar.label), colour(bar.tone), middle - LINE_HEIGHT / 2
    canvas.box(low - 2, middle - 20, high + 2, middle + 20, paint)
    if high - low > width + 20:
        canvas.text(bar.label, (low + high - width) / 2, bottom, WHITE)
    else:
        left = high + 16 if frame.right - high > low - frame.left else low - 16 - width
        canvas.box(left - 4, middle - 20, left + width + 4, middle + 20, WHITE)
        canvas.text(bar.label, left, bottom, paint)


def _draw_x_axis(canvas: Canvas, frame: Frame, floor: int) -> None:
    ink, rule = colour(Tone.INK), colour(Tone.NEUTRAL)
    canvas.line(frame.left, floor, frame.right, floor, rule, 2)
    ticks = ticks_for(frame.x, frame.right - frame.left, upright=False)
    clear_from = 0.0
    for value, text in sorted(ticks.items()):
        across, width = float(frame.across(value)), text_width(text)
        left = min(max(across - width / 2, 6), WIDTH - width - 6)
        canvas.line(across, floor, across, floor - _TICK, rule, 2)
        if left >= clear_from:
            canvas.text(text, left, floor - _TICK - LINE_HEIGHT, ink)
            clear_from = left + width + 12
    if frame.x.label:
        label = shortened(frame.x.label, WIDTH - _MARGIN)
        left = min((frame.left + frame.right - text_width(label)) / 2, WIDTH - text_width(label) - 6)
        canvas.text(label, left, floor - _TICK - LINE_HEIGHT * (1 + bool(ticks)), rule)
