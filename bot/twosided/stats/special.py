"""The Beta and binomial distributions in logs, accurate to a billion flips and far past where floats underflow."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]
Flags = NDArray[np.bool_]

_LOG_ROOT_TAU = math.log(math.tau) / 2
_NEAR_UNDERFLOW = 1e-200


def _floats(*values: ArrayLike) -> list[Floats]:
    return [np.asarray(value, dtype=np.float64) for value in values]


def log_sum(logs: ArrayLike, axis: int | None = None) -> Floats:
    """The log of a sum, from logs. scipy's logsumexp costs 20 times as much on short arrays."""
    (values,) = _floats(logs)
    top = np.max(values, axis=axis, keepdims=True, initial=-1e300)
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(np.exp(values - top).sum(axis=axis)) + top.squeeze(axis))


def _stirling_error(n: Floats) -> Floats:
    square = n * n
    series = (1 / 12 - (1 / 360 - (1 / 1260 - 1 / (1680 * square)) / square) / square) / n
    if (n > 15).all():
        return series
    return np.where(n > 15, series, special.gammaln(n) - (n - 0.5) * np.log(n) + n - _LOG_ROOT_TAU)


def _deviance(count: Floats, expected: Floats) -> Floats:
    gap = count - expected
    return count * np.where(np.abs(gap) < expected / 2, np.log1p(gap / expected), np.log(count / expected)) - gap


def beta_log_pdf(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Floats:
    """By Loader's saddle-point form, in which the huge terms of `betaln` never have to cancel."""
    a, b, x = _floats(a, b, x)
    n = a + b
    with np.errstate(all="ignore"):
        scale = np.log(a * b / n) / 2 - _LOG_ROOT_TAU + _stirling_error(n) - _stirling_error(a) - _stirling_error(b)
        inside = scale - _deviance(a, n * x) - _deviance(b, n * (1 - x)) - np.log(x * (1 - x))
        if (is_inside := (x > 0) & (x < 1)).all():
            return np.asarray(inside)
        at_ends = special.xlogy(a - 1, x) + special.xlog1py(b - 1, -x) + np.log(n - 1 + ((a != 1) & (b != 1)))
    return np.where(is_inside, inside, at_ends)


def binomial_log_pmf(heads: ArrayLike, flips: ArrayLike, bias: ArrayLike) -> Floats:
    heads, flips = _floats(heads, flips)
    return beta_log_pdf(heads + 1, flips - heads + 1, bias) - np.log1p(flips)


def beta_log_cdf(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Floats:
    a, b, x = np.broadcast_arrays(*_floats(a, b, x))
    plain = special.betainc(a, b, x)
    with np.errstate(divide="ignore"):
        logs = np.array(np.log(plain))
    far = (plain < _NEAR_UNDERFLOW) & (x > 0) & (b > 0)
    if far.any():
        logs[far] = _far_tail(a[far], b[far], x[far])
    return logs


def _far_tail(a: Floats, b: Floats, x: Floats) -> Floats:
    """The incomplete beta's continued fraction (DLMF 8.17.22), from the inside out. This far out, few terms matter."""
    fraction = np.ones_like(x)
    for m in range(20, 0, -1):
        fraction = 1 + m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m)) / fraction
        fraction = 1 - (a + m - 1) * (a + b + m - 1) * x / ((a + 2 * m - 2) * (a + 2 * m - 1)) / fraction
    return np.asarray(beta_log_pdf(a, b, x) + np.log(x * (1 - x) / a / fraction))


def binomial_log_at_least(heads: ArrayLike, flips: ArrayLike, bias: ArrayLike) -> Floats:
    heads, flips = _floats(heads, flips)
    inside = beta_log_cdf(np.maximum(heads, 1), np.maximum(flips - heads + 1, 1), bias)
    return np.where(heads <= 0, 0.0, np.where(heads > flips, -np.inf, inside))


def binomial_log_at_most(heads: ArrayLike, flips: ArrayLike, bias: ArrayLike) -> Floats:
    heads, flips, bias = _floats(heads, flips, bias)
    return binomial_log_at_least(flips - heads, flips, 1 - bias)


def binomial_log_between(low: int, high: int, flips: int, bias: ArrayLike) -> tuple[Floats, Floats]:
    """The log chances that the count of heads is in `low..high`, and that it is not."""
    (bias,) = _floats(bias)
    below, above = binomial_log_at_most(low - 1, flips, bias), binomial_log_at_least(high + 1, flips, bias)
    outside = np.logaddexp(below, above)
    if low == high:
        return binomial_log_pmf(low, flips, bias), outside
    # A difference of two tails, taken on the side where both are small.
    right = below > above
    outer = np.where(right, binomial_log_at_least(low, flips, bias), binomial_log_at_most(high, flips, bias))
    with np.errstate(all="ignore"):
        inside = outer + np.log(-np.expm1(np.where(right, above, below) - outer))
    return np.where(outer == -np.inf, -np.inf, inside), outside


def find_root(function: Callable[[float], float], low: float, high: float) -> float:
    from scipy.optimize import brentq  # slow to import, and many answers never need it

    return float(brentq(function, low, high, xtol=1e-40, rtol=1e-12, maxiter=1000))


def beta_quantile(a: float, b: float, mass: float, *, upper: bool = False) -> float:
    """The point with `mass` below it, or above it if `upper`."""
    tail, inverse = (special.betaincc, special.betainccinv) if upper else (special.betainc, special.betaincinv)
    x = float(inverse(a, b, mass))
    if math.isclose(tail(a, b, x), mass, rel_tol=1e-6):  # scipy's inverse is wrong for some shapes, such as 1000
        return x
    return find_root(lambda point: float(tail(a, b, point)) - mass, 0, 1)
