"""Pixels: shapes and text on one reused matplotlib Agg renderer.

matplotlib's Figure and Axes spend about 100 ms a plot on layout and on artists. Its rasteriser needs about 2.
Positions are pixels from the bottom left.
"""

from functools import cache, lru_cache
from pathlib import Path as FilePath

import matplotlib
import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.ft2font import FT2Font, Kerning, LoadFlags
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform
from numpy.typing import NDArray

WIDTH, HEIGHT = 1200, 900
TEXT_PIXELS = 40
"""The smallest size that can be read when a phone shrinks the plot to 340 px."""
LINE_PIXELS = 50

Colour = tuple[float, float, float, float]
WHITE: Colour = (1, 1, 1, 1)

_BASELINE = 11
_IDENTITY = IdentityTransform()


@cache
def _font(bold: bool) -> FT2Font:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    font = FT2Font(str(FilePath(matplotlib.get_data_path(), "fonts", "ttf", name)))
    font.set_size(TEXT_PIXELS, 72)
    return font


@lru_cache(maxsize=2048)
def _glyph(char: str, bold: bool) -> tuple[NDArray[np.uint8], float]:
    """A character's coverage, in a cell one line high and with a margin at each side, and its advance."""
    font = _font(bold)
    known = font.get_char_index(ord(char))
    advance = font.load_char(ord(char if known else "?"), LoadFlags.NO_HINTING).linearHoriAdvance / 65536
    cell = RendererAgg(round(advance) + 8, LINE_PIXELS, 72)
    vertices, codes = font.get_path()
    if len(vertices):
        pen = cell.new_gc()
        pen.set_linewidth(0)
        pen.set_snap(False)
        cell.draw_path(pen, Path(vertices, codes), Affine2D().translate(4, _BASELINE), (0, 0, 0, 1))
    return np.asarray(cell.buffer_rgba())[..., 3].copy(), advance


@lru_cache(maxsize=8192)
def _step(char: str, following: str, bold: bool) -> float:
    font = _font(bold)
    left, right = (font.get_char_index(ord(each)) for each in (char, following))
    return _glyph(char, bold)[1] + font.get_kerning(left, right, Kerning.UNFITTED) / 64


@lru_cache(maxsize=1024)
def text_width(text: str, bold: bool = False) -> float:
    return sum(_step(char, following, bold) for char, following in zip(text, text[1:] + " ", strict=False))


@lru_cache(maxsize=64)
def _lettering(text: str, colour: Colour, bold: bool) -> NDArray[np.uint8]:
    """An RGBA picture of the text, bottom row first."""
    coverage, x = np.zeros((LINE_PIXELS, round(text_width(text, bold)) + 16), np.uint8), 0.0
    for char, following in zip(text, text[1:] + " ", strict=False):
        glyph = _glyph(char, bold)[0]
        coverage[:, round(x) : round(x) + glyph.shape[1]] |= glyph
        x += _step(char, following, bold)
    tinted = np.left_shift(coverage[::-1], 24, dtype="<u4") | _packed(colour)
    return tinted.view(np.uint8).reshape(*coverage.shape, 4)


@cache
def _packed(colour: Colour) -> int:
    """As it looks on white, in the bytes of a pixel."""
    *parts, strength = colour
    return int.from_bytes(bytes(round(255 * (1 - strength + part * strength)) for part in parts), "little")


class Canvas:
    def __init__(self) -> None:
        self._renderer = RendererAgg(WIDTH, HEIGHT, 72)
        self.pixels: NDArray[np.uint8] = np.asarray(self._renderer.buffer_rgba())
        self._plain_pen = self._renderer.new_gc()
        self.clip: Bbox | None = None

    def clear(self) -> None:
        self.pixels.fill(255)
        self.clip = None

    def _pen(self, colour: Colour, pixels: float) -> GraphicsContextBase:
        pen = self._renderer.new_gc()
        pen.set_foreground(colour, isRGBA=True)
        pen.set_linewidth(pixels)
        pen.set_clip_rectangle(self.clip)
        return pen

    def stroke(self, path: Path, colour: Colour, pixels: float, *, dashed: bool = False) -> None:
        pen = self._pen(colour, pixels)
        if dashed:
            pen.set_dashes(0, [14, 10])
        self._renderer.draw_path(pen, path, _IDENTITY)

    def line(
        self, x0: float, y0: float, x1: float, y1: float, colour: Colour, pixels: float, *, dashed: bool = False
    ) -> None:
        self.stroke(Path([(x0, y0), (x1, y1)]), colour, pixels, dashed=dashed)

    def fill(self, path: Path, colour: Colour) -> None:
        self._renderer.draw_path(self._pen(colour, 0), path, _IDENTITY, colour)

    def box(self, left: float, bottom: float, right: float, top: float, colour: Colour) -> None:
        """Solid, and never clipped. Agg takes 20 times as long over a large one."""
        rows, columns = (
            slice(HEIGHT - round(top), HEIGHT - round(bottom)),
            slice(max(0, round(left)), max(0, round(right))),
        )
        self.pixels.view("<u4")[rows, columns] = _packed(colour) | 0xFF000000

    def dots(self, centres: NDArray[np.float64], radius: float, colour: Colour, *, hollow: bool = False) -> None:
        pen = self._pen(colour, max(2, radius / 3) if hollow else 0)
        size, face = Affine2D().scale(radius), WHITE if hollow else colour
        self._renderer.draw_markers(pen, Path.unit_circle(), size, Path(centres), _IDENTITY, face)

    def text(self, text: str, left: float, bottom: float, colour: Colour, *, bold: bool = False) -> None:
        """One line, `LINE_PIXELS` high. It is never parsed, so `$` and `\\` stay as they are."""
        self._renderer.draw_image(self._plain_pen, round(left) - 4, round(bottom), _lettering(text, colour, bold))
