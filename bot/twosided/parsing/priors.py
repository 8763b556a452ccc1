"""Priors as people type them."""

import re
from collections import defaultdict
from fractions import Fraction

from twosided.core import limits
from twosided.core.coins import HALF, NAMED_PRIORS, SCEPTIC, UNIFORM, BagPrior, BetaPrior, FairPrior, GridPrior, Prior
from twosided.core.errors import Refusal
from twosided.core.markup import quote
from twosided.parsing.numbers import phrase, read_chance, read_count, read_number

SUGGESTIONS = {
    "uniform": "Flat: every chance of heads is equally plausible",
    "jeffreys": "Jeffreys: lets the flips speak, leaning to the extremes",
    "beta:2,2": "Mild: probably not extreme",
    "beta:50,50": "Sceptic: coins are nearly fair",
    "fair:0.5": "Even odds that the null is exactly right",
    "fair:0.99": "Almost sure that the null is exactly right",
    "grid:11": "Eleven coins: 0, 0.1, … 1",
    "coins:0.5=999,1=1": "A bag: one coin in 1,000 has two heads",
    "haldane": "Haldane: no imaginary flips (improper)",
}
FOR_ANY_RATE = {
    "uniform": "Flat: every rate is equally plausible",
    "jeffreys": "Jeffreys: lets the data speak, leaning to the extremes",
    "beta:2,2": "Mild: probably not extreme",
    "grid:11": "Eleven rates: 0%, 10%, … 100%",
}
_EXAMPLES = "Try `uniform`, `jeffreys`, `haldane`, `beta:2,2`, `grid:11`, `fair:0.5` or `coins:0.5=999,1=1`."
_NAMES: dict[str, Prior] = {
    **NAMED_PRIORS,
    "flat": UNIFORM,
    **dict.fromkeys(("sceptic", "skeptic"), SCEPTIC),
    "laplace": UNIFORM,
    "jeffrey": NAMED_PRIORS["jeffreys"],
    "fair": FairPrior(HALF),
}
_SMALLEST = Fraction(1, 10**6)


def read_prior(text: str) -> Prior:
    typed = re.sub(
        r"'s?| prior$|(?<=uniform) ?\(0, ?1\)|\b(a|α|alpha) ?= ?(?=.*\b(b|β|beta) ?=)|(?<=[ ,])(b|β|beta) ?= ?",
        "",
        phrase(text),
    )
    if named := _NAMES.get(typed):
        return named
    found = re.fullmatch(r"(beta|grid|fair|coins|bag) ?[:=]? ?[(\[]? ?(.*?) ?[)\]]?", typed)
    if not found or not found[2]:
        raise Refusal(f"I don't know the prior {quote(text)}. {_EXAMPLES}")
    kind, rest = found.groups()
    if kind == "beta":
        return _beta(rest)
    if kind == "grid":
        if not 2 <= (points := read_count(rest)) <= limits.GRID:
            raise Refusal(f"A grid has from 2 points up to the limit of {limits.GRID:,}, like `grid:11`.")
        return GridPrior(points)
    if kind == "fair":
        if not 0 < (weight := read_chance(rest)) < 1:
            raise Refusal("No flips can move a prior of 0 or 1. Give a weight between them, like `fair:0.5`.")
        return FairPrior(weight)
    return _bag(rest)


def _beta(text: str) -> BetaPrior:
    parts = text.split(";") if ";" in text else re.split(r" ?, ?| ", text)
    if len(parts) != 2 or re.fullmatch(r"0\d+", parts[1]):
        raise Refusal("A Beta prior takes two numbers, like `beta:2,5`. Write decimals with a dot, and 1000 plainly.")
    a, b = map(read_number, parts)
    if not all(shape == 0 or _SMALLEST <= shape <= limits.PRIOR_FLIPS for shape in (a, b)):
        raise Refusal(f"Each number of a Beta prior is 0, or from 0.000001 to the limit of {limits.PRIOR_FLIPS:,}.")
    return BetaPrior(a, b)


def _bag(text: str) -> BagPrior:
    coins: dict[Fraction, Fraction] = defaultdict(Fraction)
    for entry in re.split(r" ?[,;] ?| ", re.sub(r" ?= ?", "=", text)):
        bias, equals, count = entry.partition("=")
        if not equals or not 0 <= (weight := read_number(count)) <= 10**18:
            advice = "Give each bias and how many coins have it, like `coins:0.5=999,1=1`."
            raise Refusal(f"I can't read {quote(entry)} as part of a bag. {advice}")
        coins[read_chance(bias)] += weight
    kinds = tuple(sorted((bias, count) for bias, count in coins.items() if count))
    if not 2 <= len(kinds) <= limits.BAG:
        raise Refusal(f"A bag holds from 2 kinds of coin up to the limit of {limits.BAG}, like `coins:0.5=999,1=1`.")
    if min(count for _, count in kinds) < _SMALLEST**3:
        raise Refusal("One kind of coin in that bag is too rare to compute with. Give whole numbers of coins.")
    return BagPrior(kinds)
