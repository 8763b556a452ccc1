"""What must hold for every input."""

import itertools
import math
from dataclasses import replace
from fractions import Fraction

import mpmath
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from running import check_reply
from twosided.analyses.chance.request import ChanceRequest
from twosided.analyses.predict.request import PredictRequest
from twosided.analyses.test.request import TestRequest
from twosided.core.answer import explain
from twosided.core.coins import CountEvent, Flips, PatternEvent, RunEvent, SequenceEvent
from twosided.core.errors import Refusal
from twosided.stats.bayes import posterior
from twosided.stats.prediction import Prediction, chance_at, chance_over
from twosided.stats.special import beta_log_cdf
from twosided.teaching.requests import from_token
from twosided.workers import jobs

counts = st.one_of(st.integers(0, 30), st.integers(0, 3000), st.integers(0, 5 * 10**8))
flips = st.builds(Flips, counts, counts).filter(lambda each: each.total)
nulls = st.sampled_from(["1/2", "0.3", "1/6", "99.9%", "1e-9"])
SYMMETRIC = ["uniform", "jeffreys", "beta:50,50", "grid:11", "grid:201", "fair:0.9", "coins:0.2=1,0.5=8,0.8=1"]
priors = st.sampled_from(
    [*SYMMETRIC, "haldane", "beta:0.1,0.3", "beta:1e9,1", "grid:2", "coins:0.5=999,1=1", "beta:0,3"]
)
orders = st.text("HT", min_size=1, max_size=6)


@st.composite
def events(draw, most=9):
    span = draw(st.integers(1, most))
    low, high = sorted(draw(st.tuples(st.integers(0, span), st.integers(0, span))))
    side = draw(st.sampled_from(["heads", "tails"]))
    return draw(
        st.sampled_from(
            [
                SequenceEvent(draw(orders)),
                CountEvent(low, high, span, side),
                RunEvent(max(low, 1), span, side),
                RunEvent(max(low, 1), span, "alike"),
                PatternEvent(draw(orders)[:span], span),
            ]
        )
    )


def happens(event, order):
    match event:
        case SequenceEvent():
            return order == event.order
        case CountEvent():
            return event.low <= order.count(event.side[0].upper()) <= event.high
        case RunEvent():
            return any(
                letter * event.length in order for letter in {"heads": "H", "tails": "T", "alike": "HT"}[event.side]
            )
    return event.pattern in order


@given(flips, nulls, st.sampled_from(SYMMETRIC))
def test_swapping_heads_and_tails_mirrors_every_result(seen, null, prior):
    request = TestRequest.read(data=seen, null=null, prior=prior)
    one = explain(request).facts()
    other = explain(TestRequest(Flips(seen.tails, seen.heads), request.prior, 1 - request.null)).facts()
    twins = {"p_two_sided": "p_two_sided", "p_greater": "p_less", "prob_above_null": "prob_below_null", "bf01": "bf01"}
    for mine, theirs in twins.items():
        mirrored = other[f"log10_{theirs}"]
        assert one[f"log10_{mine}"] == (mirrored if mirrored is None else pytest.approx(mirrored, rel=1e-5, abs=1e-5))
    for key in ("clopper_pearson", "wilson", "credible", "hdi"):
        assert one[key] == (other[key] and pytest.approx([1 - end for end in other[key][::-1]], abs=1e-7)), key


@given(st.text("HT", min_size=1, max_size=200), st.sampled_from(SYMMETRIC))
def test_a_sequence_and_its_counts_agree(order, prior):
    by_order, by_count = (
        explain(TestRequest.read(data=data, prior=prior)).facts()
        for data in (order, f"{order.count('H')}/{len(order)}")
    )
    assert by_order == by_count


@given(flips, st.sampled_from(SYMMETRIC), st.lists(st.integers(0, 3000), min_size=3, max_size=3, unique=True))
def test_the_events_of_a_partition_sum_to_one(seen, prior, cuts):
    first, second, span = sorted(cuts)
    parts = [CountEvent(0, first, span), CountEvent(first + 1, second, span), CountEvent(second + 1, span, span)]
    results = [Prediction(seen, part, TestRequest.read(data=seen, prior=prior).prior) for part in parts]
    assert sum(result.plugin.value for result in results) == pytest.approx(1, abs=1e-9)
    assert sum(result.predictive.value for result in results) == pytest.approx(1, abs=1e-9)


@settings(max_examples=200)
@given(events(), st.fractions(0, 1, max_denominator=7))
def test_events_match_enumeration(event, bias):
    every = ("".join(order) for order in itertools.product("HT", repeat=event.flips))
    fitting = [order for order in every if happens(event, order)]
    assert chance_at(event, bias).exact == sum(bias ** o.count("H") * (1 - bias) ** o.count("T") for o in fitting)


@given(
    events(30), st.builds(Flips, st.integers(1, 20), st.integers(1, 20)), st.sampled_from(SYMMETRIC[:4] + SYMMETRIC[5:])
)
def test_logs_and_exact_fractions_give_one_predictive(event, seen, prior):
    prior = TestRequest.read(data=seen, prior=prior).prior
    exact = Prediction(seen, event, prior).predictive.exact
    assert chance_over(event, posterior(prior, seen)).value == pytest.approx(float(exact), rel=1e-9, abs=0)


@given(st.integers(1, 3000), st.integers(1, 3000), st.sampled_from([0.001, 0.3, 0.5, 0.99]))
def test_far_tails_match_a_sum_in_high_precision(a, b, x):
    term = mpmath.binomial(a + b - 1, a) * mpmath.mpf(x) ** a * (1 - mpmath.mpf(x)) ** (b - 1)
    total = 0
    for step in range(b):
        total, term = total + term, term * (b - 1 - step) / (a + step + 1) * x / (1 - x)
    assert float(beta_log_cdf(a, b, x)) == pytest.approx(float(mpmath.log(total)), rel=1e-9, abs=1e-9)


def check_both_views(request):
    assert from_token(request.token) == request
    try:
        answer = explain(request)
    except Refusal as refusal:
        assert "posterior" in str(refusal)
        assume(False)
    check_reply(jobs.ready(request, answer))
    check_reply(jobs.ready(request, replace(answer, figure=None), view="working"))
    assert all(not isinstance(value, float) or math.isfinite(value) for value in answer.facts().values())


@settings(max_examples=100)
@given(
    flips, priors, nulls, st.sampled_from(["two-sided", "greater", "less"]), st.sampled_from(["95", "0.5", "99.9999%"])
)
def test_every_test_reply_is_fit_to_send(seen, prior, null, tail, level):
    check_both_views(TestRequest.read(data=seen, prior=prior, null=null, tail=tail, level=level))


@settings(max_examples=80)
@given(flips, priors, events(120))
def test_every_prediction_is_fit_to_send(seen, prior, event):
    check_both_views(PredictRequest.read(data=seen, prior=prior, event=event))


@settings(max_examples=100)
@given(events(120), st.sampled_from([Fraction(0), Fraction(1), Fraction(1, 2), Fraction(1, 6), Fraction(1, 10**9)]))
def test_every_chance_is_fit_to_send(event, bias):
    check_both_views(ChanceRequest(event, bias))
