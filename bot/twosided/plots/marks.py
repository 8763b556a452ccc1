"""Draws each kind of mark inside a panel's frame."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from numpy.typing import ArrayLike, NDArray

from twosided.core.figure import FAINT, PALE, Area, Axis, Band, Bars, Curve, Guide, Mark, Points, Segments, Tone
from twosided.plots.canvas import Canvas, Colour

_FAR = 100
"""Infinite and huge values are drawn to this many frames away, and clipped."""


@cache
def colour(tone: Tone, strength: float = 1.0) -> Colour:
    return to_rgba(tone.value, strength)


@dataclass(frozen=True)
class Frame:
    """A panel's plotting area, in pixels, and the axes that span it."""

    left: int
    bottom: int
    right: int
    top: int
    x: Axis
    y: Axis

    def across(self, x: ArrayLike) -> NDArray[np.float64]:
        return _scaled(x, self.x, self.left, self.right)

    def up(self, y: ArrayLike) -> NDArray[np.float64]:
        return _scaled(y, self.y, self.bottom, self.top)

    def place(self, x: ArrayLike, y: ArrayLike) -> NDArray[np.float64]:
        return _pairs(self.across(x), self.up(y))


def _scaled(values: ArrayLike, axis: Axis, start: int, end: int) -> NDArray[np.float64]:
    share = (np.asarray(values, dtype=float) - axis.low) / (axis.high - axis.low)
    return np.asarray(start + np.minimum(np.maximum(share, -_FAR), _FAR) * (end - start))


def _pairs(x: ArrayLike, y: ArrayLike) -> NDArray[np.float64]:
    pairs = np.empty((max(np.size(x), np.size(y)) if np.size(x) and np.size(y) else 0, 2))
    pairs[:, 0], pairs[:, 1] = x, y
    return pairs


def _shapes(*corners: NDArray[np.float64]) -> Path:
    """One path of many separate shapes, given the first point of each, the second, and so on."""
    vertices = np.stack(np.broadcast_arrays(*corners), axis=1).reshape(-1, 2)
    codes = np.full(len(vertices), Path.LINETO)
    codes[:: len(corners)] = Path.MOVETO
    return Path(vertices, codes)


def draw_mark(canvas: Canvas, frame: Frame, mark: Mark) -> None:
    paint = colour(mark.tone, PALE if getattr(mark, "pale", False) else 1.0)
    match mark:
        case Bars():
            canvas.fill(_bars(frame, mark), paint)
        case Curve():
            canvas.stroke(Path(frame.place(mark.x, mark.y)), paint, mark.pixels, dashed=mark.dashed)
        case Area():
            outline = np.concatenate([frame.place(mark.x, mark.y), frame.place(mark.x, mark.base)[::-1]])
            canvas.fill(Path(outline), paint)
        case Segments():
            canvas.stroke(_shapes(frame.place(mark.x0, mark.y0), frame.place(mark.x1, mark.y1)), paint, mark.pixels)
        case Points():
            canvas.dots(frame.place(mark.x, mark.y), mark.radius, paint, hollow=mark.hollow)
        case Guide(x=x) if x is not None:
            across = float(frame.across(x))
            canvas.line(across, 0, across, frame.top, paint, 5, dashed=mark.dashed)
        case Guide(y=y) if y is not None:
            up = float(frame.up(y))
            canvas.line(frame.left, up, frame.right, up, paint, 5, dashed=mark.dashed)


def draw_band(canvas: Canvas, frame: Frame, band: Band) -> None:
    left, right = sorted(np.clip(frame.across([band.low, band.high]), frame.left, frame.right))
    canvas.box(left, frame.bottom, right, frame.top, colour(band.tone, FAINT))


def _bars(frame: Frame, bars: Bars) -> Path:
    sideways, lengthways = (frame.up, frame.across) if bars.horizontal else (frame.across, frame.up)
    centre = sideways(bars.at)
    half = np.maximum(np.abs(sideways(np.add(bars.at, np.divide(bars.width, 2))) - centre), 1)  # never under 2 px
    base, tip = lengthways(bars.base), lengthways(bars.length)
    corners = ((centre - half, base), (centre - half, tip), (centre + half, tip), (centre + half, base))
    return _shapes(*(_pairs(*corner[::-1] if bars.horizontal else corner) for corner in corners))
