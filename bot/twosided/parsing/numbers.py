"""Counts and probabilities as people type them."""

import re
from fractions import Fraction

from twosided.core.errors import Ambiguous, Refusal
from twosided.core.markup import quote

_SCALES = {"k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6, "bn": 10**9, "billion": 10**9}
_GROUPED = r"[1-9]\d{0,2}(?:[,'_ ]\d{3})+(?!\d)"
COUNT = rf"(?:10\^\d{{1,2}}(?!\d)|(?:{_GROUPED}|\d+)(?:\.\d+)*(?:e\+?\d{{1,2}}(?!\d))?(?: ?(?:{'|'.join(_SCALES)})\b)?)"
"""A regular expression for lower-case text that `read_count` takes."""

_DECIMAL = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d{1,3})?"
_NUMBER = re.compile(rf"([-+]?{_DECIMAL}) ?(?:(%|percent|per cent)|(?:/|in|out of) ?({_DECIMAL}|{_GROUPED}))?")
_LONGEST_NUMBER = 40
_TIDY = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "’": "'", "‘": "'", "“": '"', "”": '"', "⁄": "/", "、": ","}
    | {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
    | dict.fromkeys("\u00a0\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)
_VULGAR = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅕": "1/5", "⅙": "1/6", "⅛": "1/8"}


def tidy(text: str) -> str:
    """Plain stand-ins for what phones and word processors insert. Unicode's own folding would turn 10² into 102."""
    return text.translate(_TIDY).strip()


def phrase(text: str) -> str:
    """Tidy, lower-case, singly spaced and unquoted."""
    return " ".join(tidy(text).lower().strip("`\"'").split())


def read_count(text: str) -> int:
    """A whole number: `5067`, `5,067`, `10 000`, `1k`, `2.5 million`, `1e6`, `10^9`."""
    typed = phrase(text)
    if not re.fullmatch(COUNT, typed, re.ASCII):
        raise Refusal(f"{quote(text)} is not a whole number, such as `20`.")
    if len(typed) > _LONGEST_NUMBER:
        raise Refusal(f"{quote(text)} is far past the limit on any count.")
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", typed) or typed.count(".") > 1:
        raise Refusal(f"Is the dot in {quote(text)} a decimal point? If not, write {quote(typed.replace('.', ''))}.")
    digits = typed.rstrip("abcdefghijklmnopqrstuvwxyz")
    value = Fraction(re.sub(r"[,'_ ]", "", digits).replace("10^", "1e")) * _SCALES.get(typed[len(digits) :], 1)
    if value.denominator != 1:
        raise Refusal(f"{quote(text)} is not a whole number, and a count has to be.")
    return int(value)


def read_number(text: str) -> Fraction:
    """Any number, exactly: `0.25`, `0,25`, `25%`, `1/4`, `1 in 4`, `2.5e-1`."""
    typed = phrase(text)
    found = _NUMBER.fullmatch(_VULGAR.get(typed, typed)) if len(typed) <= _LONGEST_NUMBER else None
    if not found:
        raise Refusal(f"I can't read {quote(text)} as a number. Write it like `0.25`, `25%` or `1/4`.")
    top, percent, bottom = found.groups()
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", top):
        readings = {
            reading: typed.replace(top, reading, 1) for reading in (top.replace(",", ""), top.replace(",", "."))
        }
        raise Ambiguous(f"Is {quote(top)} {' or '.join(readings)}? Write it without the comma.", readings)
    if bottom and re.fullmatch(_GROUPED, bottom):
        bottom = re.sub(r"\D", "", bottom)
    divisor = Fraction(100) if percent else Fraction((bottom or "1").replace(",", "."))
    if not divisor:
        raise Refusal(f"{quote(text)} divides by zero.")
    return Fraction(top.replace(",", ".")) / divisor


def read_chance(text: str) -> Fraction:
    """A probability, from 0 to 1."""
    if phrase(text) in ("fair", "half"):
        return Fraction(1, 2)
    value = read_number(text)
    if 1 < value <= 100 and re.fullmatch(r"[\d.]+", percent := phrase(text)):
        question = f"A chance is between 0 and 1, so it can't be {quote(text)}. Did you mean `{percent}%`?"
        raise Ambiguous(question, {f"{percent}%": f"{percent}%"})
    if not 0 <= value <= 1:
        raise Refusal(f"A chance is between 0 and 1, so it can't be {quote(text)}. Try `0.3`, `1/6` or `70%`.")
    if 0 < min(value, 1 - value) < Fraction(1, 10**9):
        raise Refusal(f"{quote(text)} is nearer to {round(value)} than the limit of one in a billion.")
    return value


def read_level(text: str) -> Fraction:
    """The level of an interval, or a power. A bare `95` can only mean 95%."""
    value = read_number(text)
    if value > 1 and re.fullmatch(r"[\d.,]+", phrase(text)):
        value /= 100
    if not Fraction(1, 10**9) <= value <= 1 - Fraction(1, 10**9):
        raise Refusal(f"That has to be above 0% and below 100%, so it can't be {quote(text)}. Try `95%`.")
    return value
