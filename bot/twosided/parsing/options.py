"""The smaller options of a test."""

import re
from collections.abc import Iterable
from fractions import Fraction

from twosided.core.coins import Tail
from twosided.core.errors import Ambiguous, Refusal
from twosided.core.markup import quote
from twosided.parsing.numbers import phrase, read_chance, read_level

_TAILS: dict[Tail, tuple[str, ...]] = {
    "two-sided": ("two-sided", "two-tailed", "two", "2", "both", "either"),
    "greater": ("greater", "more", "upper", "right", "heads", ">", "above", "higher"),
    "less": ("less", "fewer", "lower", "left", "tails", "<", "below"),
}


def read_tail(text: str) -> Tail:
    typed = phrase(text).translate(str.maketrans(" ._", "---"))
    for tail, names in _TAILS.items():
        if typed in names:
            return tail
    raise Refusal(f"The tail is `two-sided`, `greater` (above the null) or `less` (below it), not {quote(text)}.")


def read_choice(text: str, choices: Iterable[str], what: str) -> str:
    typed = re.sub(r"[\W_]|test$", "", phrase(text)).replace("4", "four").replace("squared", "square")
    if found := next((choice for choice in choices if choice.replace("-", "") == typed), None):
        return found
    raise Refusal(f"The {what} here is one of {', '.join(f'`{each}`' for each in choices)}, not {quote(text)}.")


def read_null(text: str) -> Fraction:
    if (null := read_chance(text)) in (0, 1):
        settled_by = "tail" if null else "head"
        raise Refusal(f"A null of {null} needs no test: a single {settled_by} disproves it. Try `0.3`, `1/6` or `70%`.")
    return null


def read_confidence(text: str) -> Fraction:
    """The level of the intervals. `0.05` is nearly always a significance level, meant as 95%."""
    level = read_level(text)
    if level <= Fraction(1, 5):
        meant = f"{float(100 - 100 * level):.10g}%"
        question = (
            f"`level` is the intervals' level, above 20%. For a significance level of {quote(text)}, use `{meant}`."
        )
        raise Ambiguous(question, {meant: meant})
    return level
