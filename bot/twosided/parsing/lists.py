"""Several values in one option: a range, or one item for each hypothesis."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from twosided.core import limits
from twosided.core.coins import Span, fraction_text
from twosided.core.errors import Refusal
from twosided.core.markup import one_line, quote
from twosided.parsing.numbers import phrase, read_chance, read_number, tidy

Item = TypeVar("Item", str, Fraction)

_LONGEST = 400


@dataclass(frozen=True)
class Listed(Generic[Item]):
    items: tuple[Item, ...]

    def __str__(self) -> str:
        texts = [item if isinstance(item, str) else fraction_text(item) for item in self.items]
        return ("; " if any("," in text for text in texts) else ", ").join(texts)


def _items(text: str, between: str) -> list[str]:
    items = re.split(";" if ";" in text else between, tidy(text[:_LONGEST]).strip("[]() ,;"))
    if len(text) > _LONGEST or len(items) > limits.HYPOTHESES:
        raise Refusal(f"The limit is {limits.HYPOTHESES} hypotheses, and {quote(text)} lists more.")
    if not all(map(str.strip, items)):
        raise Refusal(f"{quote(text)} has an empty item. Write a list like `3%, 97%`.")
    return items


def _numbers(text: str) -> list[str]:
    if ";" not in text and re.search(r"\d,\d{3}(?![\d.%/])|(?<![\d.])0,(?!1(?!\d))\d+(?<!0)(?![\d.%/])", text):
        raise Refusal(f"A comma in {quote(text)} may be part of a number. Put `;` between the items, like `0,3; 0,7`.")
    return _items(
        re.sub(r" +(?=%)| *(/) *| +(?:in|out of)( )+", lambda at: "/" if any(at.groups()) else "", text), r" *[,:] *| +"
    )


def read_weights(text: str) -> Listed[Fraction]:
    """Probabilities, or counts in proportion to them."""
    weights = tuple(map(read_number, _numbers(text)))
    if not all(weight == 0 or Fraction(1, 10**12) <= weight <= 10**12 for weight in weights):
        raise Refusal(f"Each prior is 0, or from 1e-12 to the limit of 1e12, so I can't use {quote(text)}.")
    return Listed(weights)


def read_likelihoods(text: str) -> Listed[Fraction]:
    chances = tuple(map(read_number, _numbers(text)))
    if not all(chance == 0 or Fraction(1, 10**30) <= chance <= 1 for chance in chances):
        raise Refusal(f"Each likelihood is a chance between 0 and 1, so I can't use {quote(text)}. Try `99%, 2%`.")
    return Listed(chances)


def read_names(text: str) -> Listed[str]:
    names = tuple(one_line(name, 200) for name in _items(text, ","))
    if any(len(name.split()) > limits.NOUN_WORDS or len(name) > limits.NOUN_LETTERS for name in names):
        raise Refusal(f"The limit on a name is {limits.NOUN_WORDS} words and {limits.NOUN_LETTERS} letters.")
    return Listed(names)


def read_span(text: str) -> Span:
    typed = phrase(text[:_LONGEST]).strip("[]()")
    if lone := re.fullmatch(r"(?:(above|over|more than|greater than|>)|below|under|less than|<) ?(.+)", typed):
        end = read_chance(lone[2])
        return Span(end, None) if lone[1] else Span(None, end)
    ends = re.split(r" (?:to|and) |(?<!e) ?- ?| ?; ?|\.\.|, ", typed.removeprefix("between ").removeprefix("from "))
    ends = ends if len(ends) > 1 else re.split(",| (?!%)", typed)
    if len(ends) != 2 or not all(ends):
        raise Refusal(f"I can't read {quote(text)} as a range. Try `0.4 to 0.6`, `above 50%` or `below 0.2`.")
    if ends[1].endswith("%") and re.fullmatch(r"[\d.]+", ends[0]):  # 40-60%
        if 0 < read_number(ends[0]) < 1:
            raise Refusal(f"Is {quote(ends[0])} a percentage too? Write both ends alike, such as `40% to 60%`.")
        ends[0] += "%"
    if any(read_number(end) > 1 for end in ends):
        raise Refusal(f"Both ends of {quote(text)} have to be chances. Try `0.4 to 0.6` or `40% to 60%`.")
    return Span(*sorted(map(read_chance, ends)))
