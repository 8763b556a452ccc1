"""Phrases that several explanations share."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from twosided.core.coins import (
    COINS,
    EXPERIMENTS,
    HALDANE,
    HALF,
    JEFFREYS,
    LEVEL,
    UNIFORM,
    About,
    BagPrior,
    BetaPrior,
    CountEvent,
    Event,
    FairPrior,
    Flips,
    GridPrior,
    PatternEvent,
    Prior,
    RunEvent,
    SequenceEvent,
    Tail,
    fraction_text,
)
from twosided.core.errors import Refusal
from twosided.core.markup import escape, quote, shorten
from twosided.parsing.about import in_own_words
from twosided.prose.numbers import bias, digits_apart, from_log, in_percent, interval, number, stated, stated_percent
from twosided.stats.bayes import NoPosterior
from twosided.stats.frequentist import Interval
from twosided.stats.strength import LOG_STEPS, strength

AGREE, DIFFER = "**Why they agree.**", "**Why they differ.**"
THRESHOLD = stated_percent(1 - LEVEL)
_LONGEST_IN_A_BUTTON = 200
_PHONE_WIDTH = 36


@lru_cache(maxsize=256)
def _singular(plural: str) -> str:
    if plural in ("heads", "tails", "flips", "others", "trials", "successes"):
        return plural.removesuffix("es" if plural == "successes" else "s")
    import inflect  # it takes over a second to load, and only a count of 1 needs it

    return (plural.lower() != "yes" and inflect.engine().singular_noun(plural)) or plural


@dataclass(frozen=True)
class Words:
    """A problem's nouns, and its way with numbers: a coin's chance is a decimal, and any other rate a percentage."""

    about: About = COINS
    is_markdown: bool = True

    @classmethod
    def of(cls, *all_flips: Flips, about: About = COINS) -> "Words":
        own = {EXPERIMENTS[flips.experiment].about if flips.experiment else COINS for flips in all_flips}
        if about != COINS or not own:
            return cls(about)
        return cls(own.pop() if len(own) == 1 else About("successes", "trials", "failures"))

    @property
    def plain(self) -> "Words":
        """For a plot or a button."""
        return Words(self.about, is_markdown=False)

    def _shown(self, noun: str) -> str:
        return escape(noun) if self.is_markdown else noun

    @property
    def heads(self) -> str:
        return self._shown(self.about.heads)

    @property
    def tails(self) -> str:
        return self._shown(self.about.tails)

    @property
    def flips(self) -> str:
        return self._shown(self.about.flips)

    @property
    def is_coin(self) -> bool:
        return self.about == COINS

    @property
    def chance(self) -> str:
        return "chance of heads" if self.is_coin else f"rate of {self.heads}"

    @property
    def rate(self) -> str:
        """The same without the noun, which may be long."""
        return "chance of heads" if self.is_coin else "true rate"

    @property
    def trial(self) -> str:
        return "flip" if self.is_coin else "trial"

    @property
    def axis_style(self) -> Literal["plain", "percent"]:
        return "plain" if self.is_coin else "percent"

    def count(self, amount: int, noun: str) -> str:
        """`noun` is `heads`, `tails` or `flips`."""
        plural = getattr(self.about, noun)
        return f"{amount:,} {self._shown(_singular(plural) if amount == 1 else plural)}"

    def seen(self, flips: Flips) -> str:
        return f"{self.count(flips.heads, 'heads')} in {self.count(flips.total, 'flips')}"

    def value(self, rate: float | Fraction, *apart_from: float | Fraction) -> str:
        return bias(rate, *apart_from) if self.is_coin else in_percent(bias(rate, *apart_from))

    def stated(self, rate: Fraction) -> str:
        """A rate that was given, rather than measured."""
        return stated(rate) if self.is_coin else in_percent(stated(rate))

    def interval(self, ends: Interval, *apart_from: float | Fraction) -> str:
        return interval(ends, *apart_from) if self.is_coin else in_percent(interval(ends, *apart_from))

    def gap(self, size: float | Fraction) -> str:
        """A distance between rates."""
        return number(size) if self.is_coin else f"{number(100 * size)} points"

    def gaps(self, ends: Interval) -> str:
        return interval(ends) if self.is_coin else f"{in_percent(interval(ends)).replace('%', '')} points"

    def is_fair(self, null: Fraction) -> bool:
        """Whether the null can be called a fair coin."""
        return self.is_coin and null == HALF

    def claim(self, null: Fraction) -> str:
        """The null as a statement: `the coin is fair`."""
        return "the coin is fair" if self.is_fair(null) else f"the {self.rate} is {self.stated(null)}"

    def null(self, null: Fraction) -> str:
        """The null as a thing: `a fair coin`."""
        return "a fair coin" if self.is_fair(null) else f"a {self._kind} of {self.stated(null)}"

    def rival(self, null: Fraction, tail: Tail = "two-sided") -> str:
        if self.is_fair(null):
            return {"two-sided": "a biased coin", "greater": "a bias to heads", "less": "a bias to tails"}[tail]
        return f"{ {'two-sided': 'some other', 'greater': 'a higher', 'less': 'a lower'}[tail] } {self._kind}"

    def side(self, null: Fraction, tail: Tail) -> str:
        """A rival as a statement: `the true rate is under 80%`."""
        if self.is_fair(null):
            return f"the coin { {'two-sided': 'is biased', 'greater': 'favours heads', 'less': 'favours tails'}[tail] }"
        return (
            f"the {self.rate} is { {'two-sided': 'not', 'greater': 'over', 'less': 'under'}[tail] } {self.stated(null)}"
        )

    def otherwise(self, null: Fraction) -> str:
        return "if it is biased" if self.is_fair(null) else f"if it is not exactly {self.stated(null)}"

    @property
    def _kind(self) -> str:
        return "chance" if self.is_coin else "rate"


def read_as(flips: Flips, words: Words) -> str:
    """`12 heads, 8 tails in 20 flips.`"""
    if not words.is_coin:
        return f"{words.seen(flips)} ({words.value(flips.estimate)})."
    return (
        f"{words.count(flips.heads, 'heads')}, "
        f"{words.count(flips.tails, 'tails')} in {words.count(flips.total, 'flips')}."
    )


def origin(flips: Flips, words: Words) -> str:
    """Where the data came from, in a few words, if there is anything to tell."""
    note = EXPERIMENTS[flips.experiment].title if flips.experiment else in_own_words(flips.note, words.about)
    return f"Data: {note}." if note else ""


def credit(*all_flips: Flips) -> list[str]:
    keys = dict.fromkeys(flips.experiment for flips in all_flips if flips.experiment)
    return [f"Source: {EXPERIMENTS[key].credit}." for key in keys]


def portable(flips: Flips) -> Flips:
    """For a button that needs only the counts: the order is kept while it is short enough to carry."""
    return flips if len(flips.order) <= _LONGEST_IN_A_BUTTON else flips.counts


def prior_name(prior: Prior, words: Words) -> str:
    """Reads after `with`: `the flat prior`."""
    match prior:
        case BetaPrior(a, b):
            names = {UNIFORM: "the flat prior", JEFFREYS: "Jeffreys' prior", HALDANE: "Haldane's prior"}
            return names.get(prior, f"a {beta_name(a, b)} prior")
        case GridPrior(points):
            return f"{points:,} evenly spaced {'coins' if words.is_coin else 'rates'}"
        case FairPrior(weight):
            return f"a {stated_percent(weight)} spike on a flat prior"
        case BagPrior(coins):
            return f"a bag of {len(coins)} kinds of coin" if words.is_coin else f"{len(coins)} possible rates"


def beta_name(a: Fraction, b: Fraction) -> str:
    return f"Beta({fraction_text(a)}, {fraction_text(b)})"


def event_name(event: Event, words: Words) -> str:
    """A noun phrase: `at least 7 heads in the next 10 flips`."""
    span = f"the next {words.count(event.flips, 'flips').removeprefix('1 ')}"
    key = "" if words.is_coin else f" (H: {words.heads})"
    match event:
        case SequenceEvent() if event.is_a_wait:
            return f"the first {words.count(1, 'heads').removeprefix('1 ')} on {words.trial} {event.flips:,}"
        case SequenceEvent(order) if len(set(order)) == 1:
            count = words.count(len(order), "heads" if "H" in order else "tails")
            return f"{count} in {span}"
        case SequenceEvent(order):
            return f"exactly {shorten(order, 30)}{key} in {span}"
        case CountEvent(low, high, flips, side):
            if low == high:
                return f"exactly {words.count(low, side)} in {span}"
            if high == flips:
                return f"at least {words.count(low, side)} in {span}"
            return f"{f'{low:,} to' if low else 'at most'} {words.count(high, side)} in {span}"
        case RunEvent(length, _, side):
            return f"{length:,} or more {getattr(words, side, side)} running, in {span}"
        case PatternEvent(pattern):
            return f"{pattern}{key} somewhere in {span}"


def factor(log_factor: float) -> str:
    """A Bayes factor's size, whichever way it points."""
    return from_log(abs(log_factor), digits_apart(abs(log_factor), [0, *LOG_STEPS]))


def evidence(log_bf01: float, null: str, rival: str, tail: Tail = "two-sided") -> str:
    """`moderate evidence for a fair coin`. Beating one side is no support for the null: the other may be true."""
    if abs(log_bf01) < 1e-9:
        return "no evidence either way"
    if log_bf01 > 0 and tail != "two-sided":
        return f"{strength(log_bf01)} evidence against {rival}"
    if log_bf01 == math.inf:
        return f"only {null} is left"
    return f"{strength(log_bf01)} evidence for {null if log_bf01 > 0 else rival}"


def times_as_likely(log_bf01: float, null: str, rival: str) -> str:
    """What a Bayes factor says, with no full stop."""
    if log_bf01 == math.inf:
        return f"With this prior, only {null} could give these data"
    if abs(log_bf01) < 1e-9:
        return f"The data are as likely with {null} as with {rival}"
    better, worse = (null, rival) if log_bf01 > 0 else (rival, null)
    return f"The data are {factor(log_bf01)} times as likely with {better} as with {worse}"


def steps(title: str, *lines: str) -> str:
    """A numbered solution."""
    return "\n".join([f"**{title}**", *(f"{place}. {line}" for place, line in enumerate(filter(None, lines), 1))])


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def table(rows: Sequence[Sequence[str]]) -> str:
    """A code block, since Discord has no tables. About 36 characters fit across a phone."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (" ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows)
    return "\n".join(["```", *lines, "```"])


def for_a_phone(rows: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    """A table's rows, without any last columns that would make it wrap."""
    width = sum(max(map(len, column)) + 1 for column in zip(*rows, strict=True)) - 1
    return rows if width <= _PHONE_WIDTH else for_a_phone([row[:-1] for row in rows])


@contextmanager
def needing_a_posterior(prior: Prior, flips: Flips, words: Words) -> Iterator[None]:
    """Turns the lack of a posterior into a refusal that says why."""
    try:
        yield
    except NoPosterior as error:
        if isinstance(prior, BetaPrior):
            missing = "head" if prior.a + flips.heads == 0 else "tail"
            cause = f"is improper, and so is the posterior until a {missing} is seen: it can't be scaled to add up to 1"
        else:
            cause = "has no coin that could give these flips, so there is no posterior"
        advice = "Try `prior:uniform` or `prior:jeffreys`."
        raise Refusal(f"The prior {quote(str(prior))} {in_own_words(cause, words.about)}. {advice}") from error
