"""Stopping rules, peeking and coverage, against the reference values and against brute force."""

import json
import math
from fractions import Fraction
from itertools import accumulate, product

import numpy as np
import pytest

from running import DATA
from twosided.core.coins import UNIFORM, Flips
from twosided.stats import coverage, peeking, stopping
from twosided.stats.bayes import log_bf01, posterior
from twosided.stats.frequentist import p_value

REFERENCE = json.loads((DATA / "reference/stopping.json").read_text())


@pytest.mark.parametrize("case", REFERENCE["stopping_rules"])
def test_stopping_rules_match_the_reference(case):
    flips, mirror = Flips(case["heads"], case["tails"]), Flips(case["tails"], case["heads"])
    plans = {"p_fixed_flips": "flips flips", "p_stop_at_tails": "tails heads", "p_stop_at_heads": "heads tails"}
    for key, names in plans.items():
        plan, mirrored = names.split()
        assert stopping.one_sided_p(flips, plan).value == pytest.approx(case[key], rel=1e-10)
        assert stopping.one_sided_p(mirror, mirrored, "less").value == pytest.approx(case[key], rel=1e-10)
    assert math.exp(log_bf01(UNIFORM, flips)) == pytest.approx(case["bf01_uniform"], rel=1e-10)


@pytest.mark.parametrize(("heads", "tails"), list(product(range(6), range(1, 5))))
def test_waiting_for_tails_follows_the_negative_binomial(heads, tails):
    each = [Fraction(math.comb(count + tails - 1, count), 2 ** (count + tails)) for count in range(heads + 1)]
    assert np.exp(stopping.log_chance_before(range(heads + 1), tails)) == pytest.approx(list(map(float, each)))
    assert stopping.one_sided_p(Flips(heads, tails), "tails").value == pytest.approx(float(1 - sum(each[:-1])))


def test_a_plan_cannot_stop_at_a_side_that_never_came():
    with pytest.raises(ValueError, match="no tails"):
        stopping.one_sided_p(Flips(5, 0), "tails")


@pytest.mark.parametrize("case", REFERENCE["peeking"])
def test_peeking_matches_the_reference(case):
    most = case["max_flips"]
    found = {
        "max_flips": most,
        "p_ever_significant": peeking.p_value_curve(most)[-1],
        "p_significant_single_look": peeking.single_look_curve(most)[-1],
        "bf10_ever_above_20": peeking.bayes_factor_curve(most, 20)[-1],
    }
    assert found == pytest.approx({key: case[key] for key in found}, rel=1e-10)


def _bf10(flips):
    return Fraction(2**flips.total, (flips.total + 1) * math.comb(flips.total, flips.heads))


def _leaves_out_a_half(flips):
    low, high = posterior(UNIFORM, flips).credible()
    return not low <= 0.5 <= high


@pytest.mark.parametrize(
    ("curve", "alarms"),
    [
        (peeking.p_value_curve, lambda flips: p_value(flips).is_significant()),
        (lambda most: peeking.p_value_curve(most, Fraction(3, 4)), lambda f: p_value(f).is_significant(Fraction(3, 4))),
        (lambda most: peeking.bayes_factor_curve(most, 3), lambda flips: _bf10(flips) > 3),
        (lambda most: peeking.bayes_factor_curve(most, 2), lambda flips: _bf10(flips) > 2),  # HHH gives exactly 2
        (peeking.credible_curve, _leaves_out_a_half),
    ],
)
def test_curves_match_every_sequence_of_twelve(curve, alarms):
    alarming = {(h, n) for n in range(1, 13) for h in range(n + 1) if alarms(Flips(h, n - h))}
    paths = [[(h, n) in alarming for n, h in enumerate(accumulate(bits), 1)] for bits in product((0, 1), repeat=12)]
    assert curve(12) == pytest.approx([0, *np.maximum.accumulate(paths, axis=1).mean(axis=0)])


@pytest.mark.parametrize("case", REFERENCE["coverage"])
@pytest.mark.parametrize("method", ["wald", "wilson", "clopper_pearson", "jeffreys"])
def test_coverage_matches_the_reference(case, method):
    flips, bias, expected = case["flips"], Fraction(case["p_exact"]), case[method]
    assert list(coverage.covering_heads(method, flips, bias)) == expected["covering_heads"]
    assert coverage.coverage(method, flips, bias) == pytest.approx(expected["value"], rel=1e-9)
    assert coverage.coverage_curve(method, flips, [case["p"]]) == pytest.approx([expected["value"]], rel=1e-9)


@pytest.mark.parametrize("method", coverage.METHODS)
@pytest.mark.parametrize("flips", [1, 2, 7, 30])
def test_coverage_is_the_sum_over_the_intervals_that_hold_the_bias(method, flips):
    biases = [0, 1, *np.random.default_rng(flips).random(25)]
    intervals = list(enumerate(coverage.every_interval(method, flips)))
    expected = [
        sum(math.comb(flips, h) * b**h * (1 - b) ** (flips - h) for h, (low, high) in intervals if low <= b <= high)
        for b in biases
    ]
    assert coverage.coverage_curve(method, flips, biases) == pytest.approx(expected, abs=1e-12)
    assert [coverage.coverage(method, flips, bias) for bias in biases] == pytest.approx(expected, abs=1e-12)
