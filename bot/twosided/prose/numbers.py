"""Numbers as a reader sees them: three significant figures, and never a rounding that misleads.

Probabilities are written as percentages and a coin's chance of heads as a decimal, so that the two are not confused.
"""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from twosided.core.coins import LEVEL, fraction_text
from twosided.core.markup import superscript
from twosided.stats.chance import EVENS, LN10, Chance
from twosided.stats.frequentist import Interval

_MOST_DIGITS = 12
_LONGEST_FRACTION = 13


def from_log(log: float, digits: int = 3) -> str:
    """The number with this natural log, however far past what a float can hold: `1.5 × 10⁻³³¹`."""
    if log == -math.inf:
        return "0"
    exponent = math.floor(log / LN10)
    # The nudge rounds exact halves up, as people do: 0.03125 is 0.0313.
    mantissa = round(math.exp(log - exponent * LN10) * (1 + 1e-13), digits - 1)
    if mantissa >= 10:
        mantissa, exponent = mantissa / 10, exponent + 1
    if -4 <= exponent < 6:
        return f"{mantissa * 10.0**exponent:,.{max(0, digits - 1 - exponent)}f}"
    return f"{mantissa:.{digits - 1}f} × 10{superscript(exponent)}"


def number(value: float | Fraction, digits: int = 3) -> str:
    return ("−" if value < 0 else "") + from_log(math.log(abs(float(value))) if value else -math.inf, digits)


def trimmed(text: str) -> str:
    """A whole number without its padding: `4.00` is `4`."""
    return text.removesuffix(".00").removesuffix(".0")


def digits_apart(log: float, from_logs: Iterable[float]) -> int:
    """Enough digits that the number does not print the same as a threshold that it misses."""
    others = [other for other in from_logs if 1e-12 < abs(log - other) < 0.02]
    enough = (d for d in range(3, _MOST_DIGITS) if all(from_log(log, d) != from_log(other, d) for other in others))
    return next(enough, _MOST_DIGITS)


def percent(chance: Chance | Fraction | float, *apart_from: Chance) -> str:
    """`48.5%`, `over 99.9%`, `9.54 × 10⁻⁷`. It reads 0%, 50% or 100% only when it is exactly that."""
    chance = chance if isinstance(chance, Chance) else Chance.of(chance)
    if chance.is_impossible or chance.is_certain:
        return "0%" if chance.is_impossible else "100%"
    if chance.compare(EVENS) == 0:
        return "50%"
    if chance.value >= 0.9995:
        return "over 99.9%"
    digits = digits_apart(chance.log, [other.log for other in (EVENS, *apart_from)])
    if chance.value < 1e-6:
        return from_log(chance.log, digits)
    return from_log(chance.log + 2 * LN10, digits) + "%"


def probability(chance: Chance, *apart_from: Chance) -> str:
    """As a decimal."""
    if chance.is_certain:
        return "1"
    if chance.value >= 0.9995:
        return "over 0.999"
    return from_log(chance.log, digits_apart(chance.log, [other.log for other in apart_from]))


def p_equals(chance: Chance, level: Fraction = LEVEL) -> str:
    """`p = 0.503`, with more digits if three would hide which side of the threshold it is on."""
    return f"p = {probability(chance, Chance.of(1 - level))}".replace("= over", ">")


def stated_percent(value: Fraction) -> str:
    """A setting such as a level, without padding: `95%`, `99.9%`."""
    return f"{float(value * 100):.10f}".rstrip("0").rstrip(".") + "%"


def stated(value: Fraction) -> str:
    """A setting such as a null: exact if that is short."""
    text = fraction_text(value)
    return text if len(text) <= _LONGEST_FRACTION else bias(float(value))


def in_percent(text: str) -> str:
    """The decimals in this text as percentages, with the same digits. A fraction, or a power of ten, stays."""
    decimal = r"(?<![\d./])\d+(?:\.\d+)?(?![\d./⁻]| ×)"
    return re.sub(decimal, lambda found: f"{Decimal(found[0]).scaleb(2):f}%", text)


def signed(value: float, places: int = 2) -> str:
    """As a z or a chi-square is written."""
    return f"{round(value, places) + 0.0:,.{places}f}".replace("-", "−")


def amount(value: float | Fraction) -> str:
    """An expected count."""
    return number(value) if 0 < value < 1 else f"{float(value):,.2f}".rstrip("0").rstrip(".")


def how_often(chance: Chance, unit: str = "time") -> str:
    """`about 3 times in 100`."""
    if chance.value >= 0.995:
        return f"{'every' if chance.is_certain else 'almost every'} {unit}"
    if chance.value >= 0.015:
        return f"about {round(100 * chance.value)} {unit}s in 100"
    return f"about 1 {unit} in {from_log(-chance.log, 2)}" if chance.value > 1e-6 else f"under 1 {unit} in a million"


def short_fraction(chance: Chance) -> str:
    """`33/68`, or nothing if the chance has no short exact form."""
    exact = chance.exact
    return str(exact) if exact is not None and 1 < exact.denominator < 10**7 else ""


def bias(value: float | Fraction, *apart_from: float | Fraction) -> str:
    """A chance of heads, with as many digits as it takes to tell it from 1 and from the given values."""
    if value in (0, 1):
        return str(int(value))
    return number(value, digits_apart(math.log(value), [math.log(other) for other in (1, *apart_from) if other > 0]))


def interval(ends: Interval, *apart_from: float | Fraction) -> str:
    """`0.361 to 0.809`. A narrow one gets more digits, and so does one that ends near a given value."""
    low, high = ends
    if low == high:
        return f"just {'−' if low < 0 else ''}{bias(abs(low))}"
    shown = [end for end in ends if end not in (-1, 0, 1)]
    for_width = math.ceil(math.log10(max(map(abs, ends)) / (high - low))) + 1
    others = [math.log(other) for other in (1, *apart_from) if other > 0]
    digits = min(max(3, for_width, *(digits_apart(math.log(abs(end)), others) for end in shown)), _MOST_DIGITS)
    return " to ".join(number(end, digits) if end in shown else signed(end, 0) for end in ends)
