"""The vocabulary that every layer shares: flips, priors and events. `str()` of each is text that reads back as it."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from typing import Literal, Self

HALF = Fraction(1, 2)
LEVEL = Fraction(95, 100)

FROM_DIGITS = str.maketrans("10", "HT")

Tail = Literal["two-sided", "greater", "less"]


def fraction_text(value: Fraction) -> str:
    """Exact, and as people write it: `0.3` but `1/6`."""
    if 10**30 % value.denominator:
        return str(value)
    return f"{Context(prec=80).divide(value.numerator, value.denominator):f}"


@dataclass(frozen=True)
class About:
    """What a problem counts, and what it counts them among: recoveries, of patients."""

    heads: str
    flips: str
    tails: str = "others"

    def __str__(self) -> str:
        return f"{self.heads} {'among' if ' of ' in self.heads + self.flips else 'of'} {self.flips}"


COINS = About("heads", "flips", "tails")


@dataclass(frozen=True)
class Span:
    """A range of chances. Two ends are included, and a lone one is not."""

    low: Fraction | None
    high: Fraction | None

    def __str__(self) -> str:
        return self.named(fraction_text)

    def named(self, written: Callable[[Fraction], str]) -> str:
        ends = [written(end) for end in (self.low, self.high) if end is not None]
        return " to ".join(ends) if len(ends) == 2 else f"{'below' if self.low is None else 'above'} {ends[0]}"


@dataclass(frozen=True)
class Experiment:
    """Published data. Not all of it is about heads, so each brings its own nouns."""

    title: str
    heads: int
    flips: int
    credit: str
    about: About = COINS


EXPERIMENTS = {
    "buffon": Experiment("Buffon's coin", 2048, 4040, "Buffon, Essai d'arithmétique morale (1777)"),
    "pearson": Experiment("Pearson's coin", 12012, 24000, "attributed to Karl Pearson, about 1900"),
    "kerrich": Experiment(
        "Kerrich's coin", 5067, 10000, "John Kerrich, An Experimental Introduction to the Theory of Probability (1946)"
    ),
    "euro": Experiment("The Belgian euro", 140, 250, "a spun Belgian euro, reported in The Guardian, 4 January 2002"),
    "laplace": Experiment(
        "Laplace's Paris births",
        251527,
        493472,
        "births in Paris from 1745 to 1770, as studied by Laplace",
        About("boys", "births", "girls"),
    ),
    "bartos": Experiment(
        "Bartoš et al.'s same-side landings",
        178079,
        350757,
        "Bartoš et al. (2023), arXiv:2310.04153, on coins landing the same side up as they started",
        About("same-side landings", "flips", "other-side landings"),
    ),
}


@dataclass(frozen=True)
class Flips:
    heads: int
    tails: int
    order: str = ""
    """The flips as H and T, when they were given one by one."""
    experiment: str = ""
    note: str = ""
    """How they were read, if the reader should be told: `1 is heads`."""

    @classmethod
    def in_order(cls, order: str, note: str = "") -> Self:
        return cls(order.count("H"), order.count("T"), order, note=note)

    @property
    def total(self) -> int:
        return self.heads + self.tails

    @property
    def estimate(self) -> Fraction:
        return Fraction(self.heads, self.total)

    @property
    def counts(self) -> "Flips":
        """The same flips without their order."""
        return Flips(self.heads, self.tails, experiment=self.experiment)

    def __str__(self) -> str:
        return self.experiment or self.order or f"{self.heads}/{self.total}"


@dataclass(frozen=True)
class BetaPrior:
    a: Fraction
    b: Fraction

    def __str__(self) -> str:
        names = (name for name, prior in NAMED_PRIORS.items() if prior == self)
        return next(names, f"beta:{fraction_text(self.a)},{fraction_text(self.b)}")


@dataclass(frozen=True)
class GridPrior:
    """Equally likely biases, evenly spaced from 0 to 1."""

    points: int

    def __str__(self) -> str:
        return f"grid:{self.points}"


@dataclass(frozen=True)
class FairPrior:
    """`weight` on the null, and the rest spread evenly."""

    weight: Fraction

    def __str__(self) -> str:
        return f"fair:{fraction_text(self.weight)}"


@dataclass(frozen=True)
class BagPrior:
    coins: tuple[tuple[Fraction, Fraction], ...]
    """Each bias, in rising order, with how many coins have it."""

    def __str__(self) -> str:
        return "coins:" + ",".join(f"{fraction_text(bias)}={fraction_text(count)}" for bias, count in self.coins)


Prior = BetaPrior | GridPrior | FairPrior | BagPrior

UNIFORM = BetaPrior(Fraction(1), Fraction(1))
JEFFREYS = BetaPrior(HALF, HALF)
HALDANE = BetaPrior(Fraction(0), Fraction(0))
SCEPTIC = BetaPrior(Fraction(50), Fraction(50))
NAMED_PRIORS = {"uniform": UNIFORM, "jeffreys": JEFFREYS, "haldane": HALDANE}


@dataclass(frozen=True)
class SequenceEvent:
    """The next flips are exactly these."""

    order: str

    @property
    def flips(self) -> int:
        return len(self.order)

    @property
    def is_a_wait(self) -> bool:
        """Whether it says when the first head comes."""
        return self.flips > 1 and self.order == "T" * (self.flips - 1) + "H"

    def __str__(self) -> str:
        return self.order


@dataclass(frozen=True)
class CountEvent:
    """From `low` to `high` of the next `flips` land on `side`."""

    low: int
    high: int
    flips: int
    side: Literal["heads", "tails"] = "heads"

    @property
    def heads_range(self) -> tuple[int, int]:
        return (self.low, self.high) if self.side == "heads" else (self.flips - self.high, self.flips - self.low)

    def __str__(self) -> str:
        if self.low == self.high:
            amount = f"exactly {self.low}"
        elif self.high == self.flips:
            amount = f"at least {self.low}"
        else:
            amount = f"between {self.low} and {self.high}" if self.low else f"at most {self.high}"
        return f"{amount} {self.side} in {self.flips}"


@dataclass(frozen=True)
class RunEvent:
    """At least `length` in a row, somewhere in the next `flips`."""

    length: int
    flips: int
    side: Literal["heads", "tails", "alike"] = "heads"

    def __str__(self) -> str:
        return f"run of {self.length} {self.side} in {self.flips}"


@dataclass(frozen=True)
class PatternEvent:
    """The pattern turns up somewhere in the next `flips`."""

    pattern: str
    flips: int

    def __str__(self) -> str:
        return f"{self.pattern} within {self.flips}"


Event = SequenceEvent | CountEvent | RunEvent | PatternEvent
