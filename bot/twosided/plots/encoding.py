"""Pixels into a small PNG. A plot has few colours, so a fixed palette holds it in a third of the bytes."""

import io
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from twosided.core.figure import FAINT, PALE, Tone

_STRENGTHS = (FAINT, PALE, 0.55, 0.8, 1.0)
"""Of each tone on white: its two fills, then the smoothed edges of its lines and letters."""
_BACKGROUNDS = ((Tone.FREQUENTIST, PALE), (Tone.BAYESIAN, PALE), (Tone.NEUTRAL, PALE), (Tone.FREQUENTIST, FAINT))
_ZLIB_LEVEL = 3


@cache
def _palette() -> Image.Image:
    def blend(tone: Tone, strength: float, under: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(strength * np.array(ImageColor.getrgb(tone.value)) + (1 - strength) * under)

    white = np.full(3, 255.0)
    colours = [white, *(blend(tone, strength, white) for tone in Tone for strength in _STRENGTHS)]
    for ground, strength in _BACKGROUNDS:
        colours += [blend(tone, PALE, blend(ground, strength, white)) for tone in Tone]
    image = Image.new("P", (1, 1))
    image.putpalette(np.round(colours).astype(np.uint8).tobytes())
    return image


def png(pixels: NDArray[np.uint8]) -> bytes:
    """`pixels` are rows of opaque RGBA."""
    height, width, _ = pixels.shape
    picture, file = Image.frombytes("RGB", (width, height), pixels.data, "raw", "RGBX"), io.BytesIO()
    picture.quantize(palette=_palette(), dither=Image.Dither.NONE).save(file, "PNG", compress_level=_ZLIB_LEVEL)
    return file.getvalue()
