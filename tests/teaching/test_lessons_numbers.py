"""What the lessons say, against published values and against exact fractions."""

import math
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from twosided.core.answer import explain
from twosided.core.coins import HALDANE, JEFFREYS, Flips, GridPrior
from twosided.stats import betting, evidence
from twosided.stats.evidence import Update
from twosided.stats.prediction import Prediction
from twosided.teaching.requests import LessonRequest

S, ELEVEN = Flips(12, 8), GridPrior(11)
SMALL = [Flips(heads, total - heads) for total in range(1, 15) for heads in range(total + 1)]


def shown(topic, data, step, guess):
    answer = explain(LessonRequest.read(topic=topic, data=data, step=step, guess=guess))
    return "\n".join([answer.headline, *answer.paragraphs])


def right_guesses(topic, data, step):
    links = explain(LessonRequest.read(topic=topic, data=data, step=step)).links
    return [link.label for link in links if "which is right" in explain(link.request).paragraphs[0]]


@pytest.mark.parametrize(
    ("topic", "data", "step", "right", "expected"),
    [
        ("surprise", None, 0, "Equally likely", ["9.54 × 10⁻⁷", "1 in 2²⁰"]),
        ("surprise", None, 1, "Every result", ["die with 2²⁰ sides"]),
        ("surprise", "HTTH", 1, "No result", ["6.25%", "From 5 flips on"]),
        ("surprise", None, 2, "Under 3 times", ["1.496 times", "0.600", "1.049 × 10⁶ times"]),
        ("surprise", "20/20", 2, "Over 100 times", ["1.049 × 10⁶ times", "no rival does better"]),
        ("surprise", None, 3, "1 in 20, or fewer", ["4.14%", "p = 0.503", "p = 0.252", "p-value is 1"]),
        ("surprise", "20/20", 3, "1 in 20, or fewer", ["p = 1.91 × 10⁻⁶", "p = 9.54 × 10⁻⁷"]),
        ("eleven-coins", None, 0, "It rises, to under a half", ["9.09% to 25.2%", "is 0.252", "coincidence"]),
        ("eleven-coins", "20/20", 0, "It falls", ["8.41 × 10⁻⁷"]),
        ("eleven-coins", "H", 0, "It stays the same", ["stays at 9.09%"]),
        ("eleven-coins", "bartos", 0, "It rises, to a half or more", ["A test would reject"]),
        ("eleven-coins", None, 1, None, ["3.44 × 10⁻⁷", "25.2%"]),
        ("eleven-coins", None, 2, "Lower", ["8.41 × 10⁻⁷", "now 0.103"]),
        ("eleven-coins", None, 3, "Clearly lower", ["2.52%", "coincidence"]),
        ("information", None, 0, "They agree", ["25.2%"]),
        ("information", None, 1, "It falls", ["turns the evidence round", "2.775", "0.5786", "5.26%", "43.5%"]),
        ("information", None, 1, "It falls", ["only by coincidence"]),
        ("information", "10/20", 1, "It rises", ["does not turn", "11 heads in 20"]),
        ("information", "11/21", 1, "It stays the same", ["12 heads in 21"]),
        ("bet", None, 0, "Against", ["11/16", "12/17", "48.5%", "33/68", "47.3%"]),
        ("bet", "H", 0, "It's a toss-up", ["50%"]),
        ("bet", "9/10", 0, "For", ["55/78"]),
        ("bet", None, 1, "No, they differ", ["51.0%  for     25/49", "49.5%  against 45/91", "161/320", "11/21"]),
        ("bet", None, 1, "No, they differ", ["Each school disagrees"]),
        ("bet", "H", 1, "No, they differ", ["The Bayesians disagree"]),
        ("bet", "5/5", 1, "Yes, all the same", ["gives no posterior"]),
        ("bet", None, 2, None, ["(3, 1), (5, 2), (8, 3), (10, 4), (15, 6).", "With 5 tails there is none"]),
        ("bet", "9/13", 2, None, ["not a split", "10 heads in 14"]),
        ("bet", None, 3, "The Bayesian", ["51.5%", "49.7%", "75.0%", "36.0%", "0.707"]),
        ("priors", None, 0, "The flat prior's", ["0.518", "0.767", "0.667"]),
        ("priors", "50/100", 0, "The believer's", ["0.550"]),
        ("priors", "5/10", 1, "Under 1,000", ["580 flips"]),  # 6 / (20 + n) falls to 0.01
        ("priors", "3/3", 2, "Nearer to a half", ["from 1 to 0.800"]),
        ("priors", "5/10", 2, "Exactly on it", ["does not move", "mean of 0.8"]),
        ("stopping", None, 0, "Smaller", ["A gives 0.0730", "B gives 0.0327"]),
        ("stopping", "3/12", 0, "Smaller", ["A gives 0.0730", "B gives 0.0327", "9 or more tails"]),
        ("stopping", None, 1, "Neither", ["1.43 against"]),
        ("stopping", None, 2, None, ["plan B's result is significant and plan A's is not"]),
        ("stopping", "6/10", 2, None, ["neither result", "10 heads in 14", "0.0898 for A", "0.0461 for B"]),
        ("peeking", None, 0, "15% to 50%", ["22.7%", "3.52%", "40.8%"]),
        ("peeking", "7/10", 0, "5% to 15%", ["5.47%", "2.15%"]),
        ("peeking", "HHHHHHTTTT", 1, None, ["stopped at flip 6", "p = 0.0313", "p = 0.754"]),
        ("peeking", "20/20", 1, None, ["stopped at flip 6"]),
        ("peeking", None, 1, None, ["picked because"]),
        ("peeking", "HHHH", 1, None, ["not have stopped", "run of 2 more heads"]),
        ("peeking", None, 2, "At least as often", ["31.6%"]),
        ("peeking", None, 3, "5% or less", ["2.76%", "25.6%"]),
        ("lindley", None, 0, "The fair coin", ["10.8 for the fair coin", "That is *Lindley's paradox*"]),
        ("lindley", "20/20", 0, "The rival", ["49,900 against", "don't show it"]),
        ("lindley", "H", 0, "Neither", ["exactly 1", "no better"]),
        ("lindley", "euro", 0, "Neither", ["2.10 for"]),
        ("lindley", None, 1, "For the rival, by under 10", ["p = 0.0466"]),
        ("intervals", None, 0, "B: the method", ["97.5%"]),
        ("intervals", None, 1, "Narrower, by over 1%", ["0.0545 to 0.363", "92.5% if it is 0.05"]),
        ("intervals", None, 2, "Under 70%", ["63.9%", "92.5%", "98.4%"]),
        ("base-rate", None, 0, "10% to 90%", ["50.6%"]),
        ("base-rate", "12/20", 0, "10% to 90%", ["50.6%"]),
        ("base-rate", "HHH", 0, "Under 10%", ["0.794%"]),
        ("base-rate", "20/20", 0, "Over 90%", ["99.9%"]),
        ("base-rate", None, 1, "Over 20%", ["44.2%", "2.15%", "24.4%"]),
    ],
)
def test_a_step_gives_the_known_values(topic, data, step, right, expected):
    text = shown(topic, data, step, 0 if right else None)
    assert [value for value in expected if value not in text] == [], text
    if right:
        assert right_guesses(topic, data, step) == [right]


def test_flips_that_rule_out_the_trick_coin_are_told_so_before_the_guess():
    assert "rules out the trick coin at once" in shown("base-rate", "12/20", 0, None)
    assert "rules out" not in shown("base-rate", "5/5", 0, None)


def test_the_published_values_to_their_full_precision():
    twenty, exactly, at_least = Update.on(ELEVEN, Flips(20, 0)), Update.on(ELEVEN, S), Update.on(ELEVEN, S, "tail")
    marginals = [math.exp(update.log_marginal) for update in (twenty, exactly, at_least)]
    assert marginals == pytest.approx([0.103086, 3.43658e-7, 0.435065], rel=5e-6, abs=0)
    assert [twenty.fair.value, exactly.fair.value] == pytest.approx([8.4103e-7, 0.25228], rel=2e-5, abs=0)
    bet, event = Flips(10, 4), betting.TWO_HEADS
    assert Prediction(bet, event).at_posterior_mean.exact == Fraction(121, 256)
    assert Prediction(bet, event, JEFFREYS).predictive.exact == Fraction(161, 320)
    assert Prediction(bet, event, HALDANE).predictive.exact == Fraction(11, 21)


@cache
def exact_factor(flips, report):
    most, total = max(flips.heads, flips.tails), flips.total
    counts = range(most, total + 1 if report == "tail" else most + 1)
    biases = [Fraction(tenths, 10) for tenths in range(11)]
    chances = [sum(math.comb(total, k) * b**k * (1 - b) ** (total - k) for k in counts) for b in biases]
    return 11 * chances[5] / sum(chances)


@pytest.mark.parametrize("report", ["sequence", "count", "tail"])
def test_update_factors_match_exact_fractions(report):
    for flips in SMALL:
        found, exact = Update.on(ELEVEN, flips, report).log_factor, exact_factor(flips, report)
        assert math.exp(found) == pytest.approx(float(exact), rel=1e-9) and (found == 0) == (exact == 1)


def test_the_nearest_reversal_is_one_and_none_is_nearer():
    reversals = [flips for flips in SMALL if exact_factor(flips, "count") > 1 > exact_factor(flips, "tail")]
    for flips in SMALL:
        found = evidence.nearest_reversal(ELEVEN, flips)
        assert found in reversals
        if gaps := [abs(other.heads - flips.heads) for other in reversals if other.total == flips.total]:
            assert found.total == flips.total and abs(found.heads - flips.heads) == min(gaps)


def test_the_splits_are_all_there_are():
    def splits(heads, tails):
        total = heads + tails
        return (2 * heads**2 - total**2) * (2 * (heads + 1) * (heads + 2) - (total + 2) * (total + 3)) < 0

    every = [Flips(heads, tails) for tails in range(80) for heads in range(250) if splits(heads, tails)]
    assert list(filter(None, map(betting.split_with, range(80)))) == every
    for total in range(1, 200):
        gap = abs(betting.nearest_split(Flips(total, 0)).total - total)
        assert gap == min(abs(split.total - total) for split in every)


@pytest.mark.parametrize(("total", "bias"), list(product([2, 5, 14], [Fraction(1, 3), Fraction(9, 10)])))
def test_the_unbiased_estimate_averages_to_the_bias_squared(total, bias):
    chances = [math.comb(total, k) * bias**k * (1 - bias) ** (total - k) for k in range(total + 1)]
    assert sum(each * betting.unbiased(Flips(k, total - k)).exact for k, each in enumerate(chances)) == bias**2


@pytest.mark.parametrize("total", [1, 20, 758, 760, 900, 1199, 1200, 1201, 1500])
@pytest.mark.parametrize("share", [0, 0.5, 0.53, 1])
def test_the_nearest_paradox_is_one(total, share):
    found = evidence.nearest_paradox(Flips(round(total * share), total - round(total * share)))
    n, least = found.total, min(found.heads, found.tails)
    assert n >= total and (found.heads > found.tails) == (round(total * share) * 2 >= total)
    assert Fraction(2 * sum(math.comb(n, k) for k in range(least + 1)), 2**n) <= Fraction(1, 20)
    assert (n + 1) * math.comb(n, least) >= 3 * 2**n


def test_every_larger_sample_has_a_paradox():
    assert evidence.borderline_log_bf01(range(1200, 6000)).min() > math.log(3)


def test_the_width_curve_matches_exact_fractions():
    def rising(start, length):
        return math.prod(range(start, start + length))

    shapes = [1, 2, 50, 1250]
    widths, logs = evidence.width_curve(S, shapes)
    exact = [Fraction(rising(2 * a, 20), rising(a, 12) * rising(a, 8) * 2**20) for a in shapes]
    assert logs == pytest.approx([math.log(factor) for factor in exact], abs=1e-9)
    assert [evidence.prior_of_width(width).a for width in widths] == shapes
    assert widths[0] == pytest.approx(math.sqrt(1 / 12))
