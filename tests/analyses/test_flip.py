"""/coin flip: repeatable simulations, marked against the truth."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from running import check_reply, cli, cli_json
from twosided.analyses.flip.request import FlipRequest
from twosided.analyses.test.request import TestRequest
from twosided.core.answer import explain
from twosided.core.errors import Refusal
from twosided.stats.simulation import simulate
from twosided.workers import jobs


def test_a_seed_means_the_same_flips_for_ever():
    # The Mersenne Twister's first draws from 42 are 0.639, 0.025, 0.275, 0.223, 0.736, 0.677, 0.892 and 0.087.
    assert simulate(42, 8, Fraction(1, 2)).order == "THHHTTTH"
    assert simulate(42, 8, Fraction(7, 10)).order == "HHHHTHTH"


@pytest.mark.parametrize("bias", ["0", "1/6", "0.5", "1"])
def test_a_million_flips_have_the_bias(bias):
    request = FlipRequest.read(seed=3, flips="1m", bias=bias)
    answer = explain(request)
    check_reply(jobs.ready(request, answer))
    chance = float(request.bias)
    assert abs(answer.facts()["heads"] - chance * 1e6) <= 4 * (1e6 * chance * (1 - chance)) ** 0.5


@given(st.integers(0, 10**9), st.integers(1, 200), st.sampled_from(["0", "0.3", "0.5", "0.6", "1"]))
def test_it_is_the_test_of_its_flips_marked_against_the_truth(seed, flips, bias):
    request = FlipRequest.read(seed=seed, flips=flips, bias=bias)
    answer = explain(request)
    check_reply(jobs.ready(request, replace(answer, figure=None)))
    facts, marking = answer.facts(), answer.closing[0]
    test = explain(TestRequest.read(data=f"{facts['heads']}/{flips}"))
    assert [line.split("**")[1] for line in answer.paragraphs] == [line.split("**")[1] for line in test.paragraphs]
    is_fair, rejects = bias == "0.5", facts["p_two_sided"] <= 0.05
    assert ("false alarm" in marking) == (is_fair and rejects)
    assert ("missed the difference" in marking) == (not is_fair and not rejects)
    if abs(facts["log10_bf01"]) > 1e-6:
        assert ("the right way" in marking) == ((facts["log10_bf01"] > 0) == is_fair)
    holds = [low <= request.bias <= high for low, high in (facts["clopper_pearson"], facts["credible"])]
    assert ("Both 95% intervals hold" in marking) == all(holds)
    again = answer.links[0].request
    assert again.seed != seed and (again.flips, again.bias) == (flips, request.bias)


def test_only_certainty_reads_as_100_percent():
    assert "100%" in explain(FlipRequest(1, 10, Fraction(1))).explanation()[0]
    assert "over 99.9%" in explain(FlipRequest(1, 1000, Fraction(9, 10))).explanation()[0]


@pytest.mark.parametrize("options", [{"flips": "0"}, {"flips": "1000001"}, {"seed": "1e30"}])
def test_limits_are_named(options):
    with pytest.raises(Refusal, match=r"limit of [\d,]+\. Try"):
        FlipRequest.read(**{"seed": 1} | options)


def test_in_the_terminal():
    first = cli_json("flip", "--flips", 50)
    assert cli_json("flip", "--flips", 50, "--seed", first["seed"]) == first
    assert cli_json("flip", "--seed", 0)["seed"] == 0
    assert cli("flip", "--flips", 0).exit_code == 2


async def test_in_discord(discord):
    user = discord.user()
    reply = (await discord.slash(user, "coin flip", flips=30, bias="1/3")).reply
    seed = re.search(r"`/coin flip seed:(\d+) flips:30 bias:1/3`", reply.text)[1]
    assert (await discord.slash(user, "coin flip", flips=30, bias="1/3", seed=int(seed))).reply.text == reply.text
    again = (await discord.click(user, reply, "Flip again")).reply
    assert "flips:30 bias:1/3" in again.text and f"seed:{seed} " not in again.text and again.files


def test_a_rejection_on_the_wrong_side_is_not_a_catch():
    bias = Fraction(51, 100)
    seed = next(seed for seed in range(1000) if simulate(seed, 6, bias).order == "TTTTTT")
    assert "wrong side" in explain(FlipRequest(seed, 6, bias)).closing[0]
