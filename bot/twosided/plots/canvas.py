"""Pixels: shapes and text on one reused matplotlib Agg renderer.

matplotlib's Figure and Axes spend about 100 ms a plot on layout and on artists. Its rasteriser needs about 2.
Positions are units of layout, from the bottom left.
"""

from functools import cache, lru_cache

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import NDArray

from twosided.plots.lettering import SCALE, coverage

WIDTH, HEIGHT = 1200, 900

Colour = tuple[float, float, float, float]
WHITE: Colour = (1, 1, 1, 1)

_TO_PIXELS = Affine2D().scale(SCALE)


def _pixel(units: float) -> int:
    return max(0, round(units * SCALE))


@lru_cache(maxsize=64)
def _tinted(text: str, colour: Colour, bold: bool) -> NDArray[np.uint8]:
    """An RGBA picture of the text, bottom row first."""
    ink = coverage(text, bold)
    return (np.left_shift(ink[::-1], 24, dtype="<u4") | _packed(colour)).view(np.uint8).reshape(*ink.shape, 4)


@cache
def _packed(colour: Colour) -> int:
    """As it looks on white, in the bytes of a pixel."""
    *parts, strength = colour
    return int.from_bytes(bytes(round(255 * (1 - strength + part * strength)) for part in parts), "little")


class Canvas:
    def __init__(self) -> None:
        self._renderer = RendererAgg(_pixel(WIDTH), _pixel(HEIGHT), 72)
        self.pixels: NDArray[np.uint8] = np.asarray(self._renderer.buffer_rgba())
        self._plain_pen = self._renderer.new_gc()
        self._clip: Bbox | None = None

    def clear(self) -> None:
        self.pixels.fill(255)
        self.clip(None)

    def clip(self, corners: list[list[float]] | None) -> None:
        self._clip = None if corners is None else Bbox(np.multiply(corners, SCALE))

    def greens(self, left: int, bottom: int, right: int, top: int, step: int) -> NDArray[np.uint8]:
        """The green of every `step`th unit, bottom row first: near 255 where nothing is drawn."""
        rows = slice(_pixel(HEIGHT - bottom) - 1, _pixel(HEIGHT - top), -_pixel(step))
        return self.pixels[rows, _pixel(left) : _pixel(right) : _pixel(step), 1]

    def _pen(self, colour: Colour, pixels: float) -> GraphicsContextBase:
        pen = self._renderer.new_gc()
        pen.set_foreground(colour, isRGBA=True)
        pen.set_linewidth(pixels * SCALE)
        pen.set_clip_rectangle(self._clip)
        return pen

    def stroke(self, path: Path, colour: Colour, pixels: float, *, dashed: bool = False) -> None:
        pen = self._pen(colour, pixels)
        if dashed:
            pen.set_dashes(0, [11, 8])
        self._renderer.draw_path(pen, path, _TO_PIXELS)

    def line(
        self, x0: float, y0: float, x1: float, y1: float, colour: Colour, pixels: float, *, dashed: bool = False
    ) -> None:
        self.stroke(Path([(x0, y0), (x1, y1)]), colour, pixels, dashed=dashed)

    def fill(self, path: Path, colour: Colour) -> None:
        self._renderer.draw_path(self._pen(colour, 0), path, _TO_PIXELS, colour)

    def box(self, left: float, bottom: float, right: float, top: float, colour: Colour) -> None:
        """Solid, and never clipped. Agg takes 20 times as long over a large one."""
        rows, columns = slice(_pixel(HEIGHT - top), _pixel(HEIGHT - bottom)), slice(_pixel(left), _pixel(right))
        self.pixels.view("<u4")[rows, columns] = _packed(colour) | 0xFF000000

    def dots(self, centres: NDArray[np.float64], radius: float, colour: Colour, *, hollow: bool = False) -> None:
        pen = self._pen(colour, max(2, radius / 3) if hollow else 0)
        size, face = Affine2D().scale(radius * SCALE), WHITE if hollow else colour
        self._renderer.draw_markers(pen, Path.unit_circle(), size, Path(centres), _TO_PIXELS, face)

    def text(self, text: str, left: float, bottom: float, colour: Colour, *, bold: bool = False) -> None:
        """One line, `LINE_HEIGHT` high. It is never parsed, so `$` and `\\` stay as they are."""
        self._renderer.draw_image(self._plain_pen, _pixel(left), _pixel(bottom), _tinted(text, colour, bold))
