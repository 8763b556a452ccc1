"""TeX, as it is pasted from lecture notes, becomes the plain notation that the grammar reads."""

import re

from twosided.ask.vocabulary import TEX

# Pandoc's rule, which leaves `$5 and $10` alone.
_FORMULA = re.compile(r"\$\$?(?=\S)([^$]{1,200})(?<=\S)\$\$?(?!\d)|\\\((.{1,200}?)\\\)")
_FRACTION = re.compile(r"\\[dt]?frac ?(?:\{(\d+)\}|(\d)) ?(?:\{(\d+)\}|(\d))")
_ESTIMATE = re.compile(r"\\(?:wide)?hat ?\{?(?:p|\\theta|\\pi)\b\}?|[pθ]\u0302")
_SUBSCRIPT = re.compile(r"(?<=\b[hpxnk])_\{?([012ab])\b\}?")
_COMMAND = re.compile(r"\\([a-z]+|[,;:!])")


def plain(text: str) -> str:
    """Of lower-case text. A command that is not in the table becomes a word."""
    text = _FORMULA.sub(r" \1\2 ", text).replace("{,}", ",")
    text = _ESTIMATE.sub(" phat ", _FRACTION.sub(r" \1\2/\3\4 ", text))
    text = _COMMAND.sub(lambda found: f" {TEX.get(found[1], found[1])}", text)
    return _SUBSCRIPT.sub(r"\1", re.sub(r"(?:\btheta|θ)(?=_?\{?0)", "p", text))
