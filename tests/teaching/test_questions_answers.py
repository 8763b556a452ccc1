"""Each template is solved again from what a student sees: the numbers in its text, and its plot."""

import re
from fractions import Fraction
from itertools import count, product
from math import comb, prod, sqrt

import numpy as np
import pytest
from scipy import stats

from running import shown_value
from twosided.core.figure import Bars, Curve, Label, Segments
from twosided.teaching.questions.building import build, figure
from twosided.teaching.questions.catalogue import entry, sources

SEEDS = range(25)
HALF = Fraction(1, 2)


def numbers_in(text):
    found = [Fraction(digits.replace(",", "")) for digits in re.findall(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?", text)]
    return [int(number) if number.denominator == 1 else number for number in found]


def pmf(h, n, bias=HALF):
    return comb(n, h) * bias**h * (1 - bias) ** (n - h)


def upper(h, n, bias=HALF):
    return sum(pmf(k, n, bias) for k in range(h, n + 1))


def share(part, *rest):
    return part / (part + sum(rest))


def marks(question, kind):
    return [mark for mark in figure(question.source, question.seed).panels[0].marks if isinstance(mark, kind)]


def peak(curve):
    return curve.x[np.argmax(curve.y)]


def by_phrase(question, answers):
    """The answer for the first of these phrases that the question has."""
    return next(answer for phrase, answer in answers.items() if phrase in question.text)


def binomial_test(q, n, h, *_):
    tail = by_phrase(q, {"either way": "two-sided", "towards heads": "greater", "towards tails": "less"})
    return stats.binomtest(h, n, alternative=tail).pvalue


def shaded_area(q, h, n):
    shaded = sum(np.sum(bars.length) for bars in marks(q, Bars) if not bars.pale)
    return {1: "The one-sided", 2: "The two-sided"}[round(shaded / upper(h, n), 6)]


def power_from_curve(q, n, bias, *_):
    rejected = [h for h in range(n + 1) if 2 * upper(max(h, n - h), n) <= Fraction(1, 20)]
    power = sum(pmf(h, n, bias) for h in rejected)
    (curve,) = marks(q, Curve)
    assert np.interp(float(bias), curve.x, curve.y) == pytest.approx(float(power))
    return power if "detects" in q.text else 1 - power


def count_the_misses(q, *_):
    bars, truth = marks(q, Segments)
    return sum(not low <= truth.x0 <= high for low, high in zip(bars.x0, bars.x1, strict=True))


def wald_coverage(q, _, n, bias):
    z = stats.norm.ppf(0.975)
    caught = sum(pmf(h, n, bias) for h in range(n + 1) if abs(h / n - bias) <= z * sqrt(h * (n - h) / n**3))
    return caught if "catch" in q.text else 1 - caught


def three_coins(q, h, n, bias):
    biases = map(Fraction, figure(q.source, q.seed).panels[0].x.ticks.values())
    likelihoods = [pmf(h, n, each) for each in biases]
    assert marks(q, Bars)[0].length == pytest.approx(list(map(float, likelihoods)))
    return pmf(h, n, bias) / sum(likelihoods)


def which_curve(q, h, n):
    """The posterior is the curve that the other two multiply up to."""
    heights = np.array([curve.y for curve in marks(q, Curve)])
    products = [np.delete(heights, place, axis=0).prod(axis=0) for place in range(3)]
    (place,) = [i for i in range(3) if np.allclose(products[i] / products[i].sum(), heights[i] / heights[i].sum())]
    assert any(abs(peak(curve) - h / n) < 0.003 for curve in marks(q, Curve))
    return f"Curve {marks(q, Label)[place].text}"


def which_flips(q):
    (curve,) = marks(q, Curve)
    for option in q.options:
        h, n = numbers_in(option.text)
        if np.allclose(stats.beta.pdf(curve.x, h + 1, n - h + 1), curve.y):
            return option.text
    return None


def credible_tails(q, level, low, high, bound=None):
    inside = Fraction(level, 100)
    if bound is None:
        return inside if "inside" in q.text else 1 - inside
    return {low: (1 + inside) / 2, high: (1 - inside) / 2}[bound]


def which_way(q, _0, _1, factor):
    return "times as likely if it is " + ("fair" if (factor > 1) == ("BF01" in q.text) else "biased")


def two_plans(q, *numbers):
    h = numbers[-1]
    return upper(h, h + 1) if "exactly" in q.text else stats.nbinom.sf(h - 1, 1, 0.5)


def peeking(q, alarm, n):
    """Counts the sequences that are still going, by their heads."""
    going, stopped = {0: 1}, Fraction(0)
    lowest_safe = stats.binom.ppf(alarm / 200 * (1 + 1e-9), np.arange(n + 1), 0.5)
    for flips in range(1, n + 1):
        going = {h: going.get(h, 0) + going.get(h - 1, 0) for h in range(flips + 1)}
        if flips == n or "after each" in q.text:
            alarmed = [h for h in going if min(h, flips - h) < lowest_safe[flips]]
            stopped += Fraction(sum(going.pop(h) for h in alarmed), 2**flips)
    return stopped


def lindley(q, h, n, p, factor):
    assert p == pytest.approx(2 * stats.binom.sf(h - 1, n, 0.5), rel=0.005) and p < 0.05
    assert factor == pytest.approx((n + 1) * stats.binom.pmf(h, n, 0.5), rel=0.005) and factor > 3
    return "vague rival"


def whose_number(q, h, n, *_):
    p, fair = 2 * upper(h, n), share(pmf(h, n), Fraction(1, n + 1))
    return by_phrase(q, {"at least this": p, "less lopsided": 1 - p, "being fair": fair, "being biased": 1 - fair})


def name_the_rate(q, _cutoff, _n, size, power):
    rates = {"false-alarm": size, "power": power, "miss": 100 - power, "clearing": 100 - size}
    return pytest.approx(float(by_phrase(q, rates)) / 100, abs=0.0011)


def tail_or_count(q, _n, _h, fair, bent, _, fair_tail, bent_tail, __):
    return pytest.approx(float(fair / bent if "there exactly" in q.text else fair_tail / bent_tail), rel=0.015)


def from_heights(q, _):
    before, after = (np.interp(0.5, curve.x, curve.y) for curve in marks(q, Curve))
    return after / before


def sequence(q, bias, *_):
    return prod(bias if flip == "H" else 1 - bias for flip in re.search(r"\b[HT]{3,}\b", q.text)[0])


SOLVERS = {
    "chance-of-a-count": lambda q, n, h: sum(sum(flips) == h for flips in product((0, 1), repeat=n)) / 2**n,
    "chance-at-least-one": lambda q, bias, n: 1 - (1 - bias) ** n,
    "chance-of-a-sequence": sequence,
    "chance-after-a-streak": lambda q, bias, _: 1 - bias,
    "chance-switches": lambda q, n: stats.binom.mean(n - 1, 0.5),
    "likelihood-ratio": lambda q, bias, h, t: bias**h * (1 - bias) ** t * 2 ** (h + t),
    "likelihood-peak": lambda q, n: n * peak(marks(q, Curve)[0]),
    "likelihood-best-rival": lambda q, h, n, _: max(pmf(h, n, Fraction(k, 40)) for k in range(41)) / pmf(h, n),
    "likelihood-tail-or-count": tail_or_count,
    "p-one-sided": binomial_test,
    "p-two-sided": binomial_test,
    "p-by-hand": binomial_test,
    "p-from-bars": binomial_test,
    "p-shaded-area": shaded_area,
    "p-tail-afterwards": lambda q, h, n, _: sum(pmf(k, n) for k in range(n + 1) if max(k, n - k) >= h),
    "power-expected-alarms": lambda q, fair, bent, alarm, power: (fair * alarm + bent * power) / 100,
    "power-share-of-false-alarms": lambda q, coins, bent, alarm, power: share((coins - bent) * alarm, bent * power),
    "power-name-the-rate": name_the_rate,
    "power-from-curve": power_from_curve,
    "power-many-tests": lambda q, k, alarm: 1 - (1 - alarm / 100) ** k,
    "ci-margin": lambda q, h, n, _, z, __: z * sqrt(h * (n - h) / n**3),
    "ci-flips-needed": lambda q, n: n * by_phrase(q, {"half": 2, "third": 3, "quarter": 4, "fifth": 5}) ** 2,
    "ci-and-the-test": lambda q, n, _, low, high, __: "does not reject" if low < HALF < high else "It rejects",
    "ci-count-the-misses": count_the_misses,
    "ci-all-catch": lambda q, level, k, _: (level / 100) ** k,
    "ci-wald-coverage": wald_coverage,
    "bayes-two-headed": lambda q, coins, k: share(1, (coins - 1) * HALF**k),
    "bayes-two-kinds": lambda q, fair, bent, b: share(bent * (1 - b if "tails" in q.text else b) ** 2, fair / 4),
    "bayes-total-chance": lambda q, fair, bent, bias, _: sum([HALF] * fair + [bias] * bent) / (fair + bent),
    "bayes-three-coins": three_coins,
    "bayes-grid-of-coins": lambda q, m, h, n, *_: pmf(h, n) / sum(pmf(h, n, Fraction(k, m - 1)) for k in range(m)),
    "prior-update": lambda q, a, b, h, t: f"Beta({a + h}, {b + t})",
    "prior-posterior-mean": lambda q, a, b, h, n: stats.beta.mean(a + h, b + n - h),
    "prior-moving-a-sceptic": lambda q, a, b, mean: next(k for k in count() if Fraction(a + k, a + b + k) >= mean),
    "prior-which-curve": which_curve,
    "prior-which-flips": which_flips,
    "prior-credible-tails": credible_tails,
    "bf-to-posterior": lambda q, _, total, factor: share(factor / total, 1 - 1 / total),
    "bf-two-batches": lambda q, first, second: first / second if "favours fair" in q.text else first * second,
    "bf-flat-rival": lambda q, h, n, *_: pmf(h, n) / stats.betabinom.pmf(h, n, 1, 1),
    "bf-from-heights": from_heights,
    "bf-which-way": which_way,
    "predict-next-flip": lambda q, h, n, _: stats.beta.mean(h + 1, n - h + 1),
    "predict-by-averaging": lambda q, h, n: stats.betabinom.pmf(2, 2, h + 1, n - h + 1),
    "predict-by-plugging-in": lambda q, h, n, k: Fraction(h, n) ** k,
    "predict-from-two-coins": lambda q, bent, bias: (bent * bias**2 + (100 - bent) * HALF**2) / 100,
    "stop-two-plans": two_plans,
    "stop-same-posterior": lambda q, t, h: np.average(GRID, weights=stats.nbinom.pmf(h, t, 1 - GRID)),
    "stop-peeking-curve": peeking,
    "stop-factor-bound": lambda q, bar, _: 1 / bar,
    "schools-lindley": lindley,
    "schools-whose-number": whose_number,
}
GRID = np.linspace(0.0005, 0.9995, 1000)


def test_every_template_has_a_solver():
    assert set(SOLVERS) == {source for source in sources() if entry(source).draw}


@pytest.mark.parametrize("source", SOLVERS)
def test_the_right_answer_and_no_other_agrees_with_an_independent_solution(source):
    for seed in SEEDS:
        question = build(source, seed)
        solved = SOLVERS[source](question, *numbers_in(question.text))
        if not question.options:
            assert question.value == pytest.approx(float(solved), abs=6e-5), question
            assert question.is_right(str(Fraction(float(solved)).limit_denominator())), question
            assert not question.is_right(str(question.value + 1.1 * (question.tolerance or 1))), question
            continue
        if isinstance(solved, str):
            agrees = [bool(re.search(rf"\b{re.escape(solved)}(?!\d)", option.text)) for option in question.options]
        else:
            close = pytest.approx(float(solved), rel=0.0051) if isinstance(solved, float | Fraction) else solved
            agrees = [shown_value(option.text) == close for option in question.options]
        assert agrees == [place == question.correct for place in range(len(agrees))], question


@pytest.mark.parametrize(
    ("source", "right", "figures"),
    [
        ("chance-long-runs", "True", ["80.7%"]),
        ("likelihood-needs-a-rival", "Some biased coin", ["1,048,576", "1.50"]),
        ("likelihood-tail-turns-round", "True", ["9.09%", "25.2%", "5.26%"]),
        ("bayes-ten-heads", "About as likely", ["50.6%"]),
        ("predict-opposite-bets", "One takes", ["51.0%", "48.5%", "47.3%"]),
        ("predict-haldane", "False", ["51.0%", "52.4%"]),
        ("predict-average-or-update", "True", ["11/16 × 12/17 = 33/68"]),
        ("stop-same-flips", "Their p-values", ["0.0730", "0.0327"]),
        ("stop-until-significant", "False", ["22.7%"]),
        ("stop-bayesian-peeking", "Far more", ["31.6%"]),
        ("stop-bound-survives", "True", ["2.76%", "25.6%"]),
        ("schools-coincidence", "It is a coincidence", ["0.252", "0.0252"]),
    ],
)
def test_concept_questions_quote_the_known_values(source, right, figures):
    question = build(source, 0)
    assert question.right_answer.startswith(right)
    assert all(shown in question.text + question.explanation for shown in figures)
