"""Values computed without scipy, and the worked examples, through the command line."""

import math
from dataclasses import replace
from fractions import Fraction

import pytest

from running import check_reply, cli, cli_json, reference
from twosided.analyses.predict.request import PredictRequest
from twosided.analyses.test.request import TestRequest
from twosided.core.answer import explain
from twosided.parsing.events import read_event
from twosided.stats.prediction import Prediction, chance_at
from twosided.workers import jobs

S = "THHTHHHTTTHHTHTHHTHH"


@pytest.mark.parametrize(
    "case", reference("tests.jsonl"), ids=lambda c: f"{c['heads']}/{c['flips']} {c['null']} {c['prior']}"
)
def test_reference_tests(case):
    options = {"data": f"{case['heads']}/{case['flips']}", "null": case["null"], "prior": case["prior"]}
    expected = case["expected"]
    if expected["error"]:
        refused = cli("test", options["data"], "--prior", case["prior"])
        assert refused.exit_code == 2 and "improper" in refused.stderr and not refused.stdout
        return
    request = TestRequest.read(**options)
    answer = explain(request)
    facts = answer.facts()
    assert set(expected) - set(facts) == {"p_two_sided_strict", "plugin_hh", "predictive_hh", "hdi_mass", "error"}
    for key in set(expected) & set(facts):
        floor = 1e-5 if key.startswith("log10") else 1e-310
        assert facts[key] == (None if expected[key] is None else pytest.approx(expected[key], rel=1e-5, abs=floor)), key
    check_reply(jobs.ready(request, answer))
    check_reply(jobs.ready(request, replace(answer, figure=None), view="working"))
    if case["null"] == "1/2" or not case["prior"].startswith("fair"):
        bet = Prediction(request.data, read_event("HH"), request.prior)
        assert bet.plugin.value == pytest.approx(expected["plugin_hh"], rel=1e-5, abs=0)
        assert bet.predictive.value == pytest.approx(expected["predictive_hh"], rel=1e-5, abs=1e-310)


@pytest.mark.parametrize("case", reference("predictions.jsonl"), ids=lambda c: f"{c['event']} {c['prior']}")
def test_reference_predictions(case):
    data = f"{case['heads']}/{case['flips']}"
    facts = cli_json("predict", data, case["event"], "--prior", case["prior"])
    for key in ("heads", "flips", "plugin", "predictive", "opposite_bets"):
        assert facts[key] == pytest.approx(case[key], rel=1e-9, abs=0)
    request = PredictRequest.read(data=data, event=case["event"], prior=case["prior"])
    result = Prediction(request.data, request.event, request.prior)
    assert (result.plugin.exact, result.predictive.exact) == (
        Fraction(case["plugin_exact"]),
        Fraction(case["predictive_exact"]),
    )


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["test", "H" * 20, "--prior", "grid:11"], ["9.54 × 10⁻⁷", "1.91 × 10⁻⁶", "0.103", "8.41 × 10⁻⁷"]),
        (["test", S, "--prior", "grid:11"], ["p = 0.503", "3.44 × 10⁻⁷", "25.2%", "coincidence", "99.1%"]),
        (["test", S, "--prior", "grid:101"], ["2.52%"]),
        (["test", "5100/10000"], ["p = 0.0466", "10.8", "Lindley"]),
        (["test", "60/100", "--prior", "jeffreys"], ["credible interval leaves out 0.5"]),
        (["test", "4/4", "--prior", "fair:0.99"], ["Neither approach rejects", "96.9%", "outweighs"]),
        (["test", "12/20", "--prior", "grid:10"], ["From even odds: 73.7% fair"]),
        (["predict", "5e8/10^9", "HH"], ["Bayesian: 25.0%,"]),
        (["test", "3/3"], ["from 1 to a posterior mean of 0.800"]),
        (["test", "10/10", "--prior", "coins:0.5=999,1=1"], ["49.4% that the coin is fair", "began at 99.9%"]),
        (["test", "0/5"], ["p = 0.0625, not significant", "no result could be significant"]),
        (["test", "3/3", "--null", "0.3"], ["p = 0.0270", "0.292 to 1", "holds 0.3 all the same"]),
        (["test", "1100/1100"], ["1.47 × 10⁻³³¹", "10³²⁸"]),
        (["test", "500000000/1000000000"], ["25,200"]),
        (["test", "10/14", "--prior", "haldane"], ["no Bayes factor"]),
        (["test", "2/20", "--tail", "greater"], ["lean the other way"]),
        (["test", "HT", "--prior", "coins:0.5=1,1=1"], ["only a fair coin could give these data"]),
        (["predict", "10/14", "HH"], ["25/49", "33/68", "121/256", "Jeffreys' prior the Bayesian bet turns: 50.3%"]),
        (["predict", "10/14", "HH", "--prior", "haldane"], ["52.4% (11/21)"]),
        (["predict", "500000001/1000000000", "H"], ["50.0000001%", "Both approaches bet for"]),
        (["predict", "5/10", "at least 501 heads in 1001"], ["Both approaches call it a toss-up"]),
        (["chance", S], ["9.54 × 10⁻⁷", "1/1048576"]),
        (["chance", "at least 1 head in 100"], ["over 99.9%"]),
    ],
)
def test_worked_examples_as_they_are_shown(arguments, shown):
    text = cli(*arguments, "--working", "--explain").stdout
    assert [each for each in shown if each not in text] == [], text


def test_the_values_of_the_eleven_coins():
    assert cli_json("test", "20/20", "--prior", "grid:11")["posterior_null"] == pytest.approx(8.4103e-7, rel=1e-4)
    assert cli_json("test", S, "--prior", "grid:11")["posterior_null"] == pytest.approx(0.25228, rel=1e-4)


def test_numerical_traps_that_the_reference_files_do_not_hold():
    assert cli_json("test", "999/1000000000")["credible"] == pytest.approx([9.390e-7, 1.063e-6], rel=1e-3)
    assert cli_json("test", "5e8/10^9")["p_greater"] == pytest.approx(0.500013, rel=1e-5)
    assert 10 ** cli_json("test", "5e8/10^9")["log10_bf01"] == pytest.approx(25231.325, rel=1e-7)
    assert cli_json("test", "500000007/10^9")["p_two_sided"] == pytest.approx(0.999849, rel=1e-6)
    assert cli_json("test", "0/10", "--null", "1/6")["p_two_sided"] == pytest.approx(0.3863, rel=1e-3)
    assert cli_json("test", "0/10", "--null", "0.3", "--prior", "grid:11")["prob_above_null"] == pytest.approx(
        0.00478, rel=1e-2
    )
    assert cli_json("test", "30/2000")["log10_p_less"] == pytest.approx(-535.5410, abs=1e-4)
    assert cli_json("test", "38/1000000")["log10_p_less"] == pytest.approx(-300846.714, abs=1e-3)
    assert cli_json("test", "600/1100", "--prior", "grid:11")["posterior_mean"] == pytest.approx(0.51017, rel=1e-4)
    assert cli_json("predict", "300000/1000000", "HH")["predictive"] == pytest.approx(0.0900004, rel=1e-6)
    assert cli_json("predict", "buffon", "HH", "--prior", "jeffreys")["predictive"] == pytest.approx(0.25704, rel=1e-4)


def test_events_at_their_limits():
    # Under a flat prior every count is equally likely, and one head makes the chance of k proportional to k + 1.
    flips = 10**6
    facts = cli_json("predict", "H", f"at most 499,999 heads in {flips}")
    assert facts["predictive"] == pytest.approx(500_000 * 500_001 / ((flips + 1) * (flips + 2)), rel=1e-8)
    no_pairs = [1, 2]  # Fibonacci numbers count the sequences without HH
    while len(no_pairs) <= 1000:
        no_pairs.append(no_pairs[-1] + no_pairs[-2])
    missing = chance_at(read_event("HH within 1000")).log_not
    assert missing == pytest.approx(math.log(no_pairs[1000]) - 1000 * math.log(2), rel=1e-10)
    assert cli_json("chance", "run of 1000 alike in 1000")["probability"] == pytest.approx(2.0**-999, rel=1e-9, abs=0)
