"""Text into coverage, shaped by matplotlib's HarfBuzz and FreeType: accents, p̂, joined and right-to-left scripts."""

import re
import unicodedata
import warnings
from functools import cache, lru_cache
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.font_manager import fontManager, get_font
from matplotlib.ft2font import FT2Font, LoadFlags
from numpy.typing import NDArray

SCALE = 0.8
"""Pixels to each unit of layout. 960 px is still more than a phone's screen gives a plot."""
LINE_HEIGHT = 50
_SIZE, _BASELINE, _SPACE = 32, 31, 13
_ROWS = round(LINE_HEIGHT * SCALE)
_OTHER_SCRIPTS = re.compile("Noto Sans (CJK|Devanagari|Bengali|Thai)|Arial Unicode|Microsoft YaHei|Malgun|Nirmala")


@cache
def _font(bold: bool, is_plain: bool) -> FT2Font:
    """DejaVu Sans, then, for text that it does not cover, what the system has."""
    ours = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    others = {font.fname for font in fontManager.ttflist if not is_plain and _OTHER_SCRIPTS.match(font.name)}
    return get_font([ours, *sorted(others)])


@lru_cache(maxsize=1024)
def _word(text: str, bold: bool) -> NDArray[np.uint8]:
    is_plain = all(map(_font(bold, True).get_char_index, map(ord, text)))
    font = _font(bold, is_plain)
    font.set_size(_SIZE, 72)
    with warnings.catch_warnings(action="ignore"):  # a script that no font has is drawn as boxes, with a warning
        font.set_text(text, flags=LoadFlags.NO_HINTING)
    font.draw_glyphs_to_bitmap()
    ink = np.asarray(font.get_image())
    top = _BASELINE - (font.get_width_height()[1] - font.get_descent()) // 64 - 1
    ink = ink[max(0, -top) : _ROWS - top]
    cell = np.zeros((_ROWS, ink.shape[1]), np.uint8)
    cell[max(0, top) : max(0, top) + len(ink)] = ink
    return cell


@lru_cache(maxsize=256)
def coverage(text: str, bold: bool) -> NDArray[np.uint8]:
    """One line. Words are shaped apart, since most of them recur, unless their order depends on their script."""
    is_ordered = text.isascii() or not {"R", "AL"} & set(map(unicodedata.bidirectional, text))
    space = np.zeros((_ROWS, _SPACE), np.uint8)
    cells = [cell for word in (text.split() if is_ordered else [text]) for cell in (space, _word(word, bold))]
    return np.hstack(cells[1:] or [space])


def text_width(text: str, bold: bool = False) -> float:
    return float(coverage(text, bold).shape[1] / SCALE)


def shortened(text: str, width: float, bold: bool = False) -> str:
    """The text, or as much of its start as fits with an ellipsis."""
    shown = text
    while text and (taken := text_width(shown, bold)) > width:
        text = text[: min(len(text) - 1, int(len(text) * width / taken))].rstrip()
        shown = f"{text}…"
    return shown
