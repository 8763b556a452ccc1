"""/coin random, against every order of short sequences and whole-number counts for long ones."""

import math
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from running import check_reply, cli, cli_json, labels
from twosided.analyses.random.request import RandomRequest
from twosided.analyses.test.request import TestRequest
from twosided.core.answer import explain
from twosided.core.coins import Flips, RunEvent
from twosided.core.errors import Refusal
from twosided.stats.counting import sequences_fitting
from twosided.stats.randomness import Randomness, log_bf_memory, longest_run_test, runs_distribution, runs_test
from twosided.stats.simulation import simulate
from twosided.workers import jobs

orders = st.text("HT", min_size=1, max_size=60)


def features(order):
    lengths = [len(list(run)) for _, run in groupby(order)]
    return len(lengths), max(lengths)


@pytest.mark.parametrize("flips", [1, 2, 3, 7, 11])
def test_both_tests_against_every_order(flips):
    by_heads = defaultdict(dict)
    for order in map("".join, product("HT", repeat=flips)):
        by_heads[order.count("H")][order] = features(order)
    for group in by_heads.values():
        for seen, order in {seen: order for order, seen in group.items()}.items():
            for index, test in enumerate((runs_test, longest_run_test)):
                result, values = test(Flips.in_order(order)), [each[index] for each in group.values()]
                at_most = sum(value <= seen[index] for value in values) / len(values)
                at_least = sum(value >= seen[index] for value in values) / len(values)
                assert result.seen == seen[index]
                assert (result.at_most.value, result.at_least.value) == pytest.approx((at_most, at_least))
                assert result.p.value == pytest.approx(min(1, 2 * at_most, 2 * at_least))
        assert sum(Randomness(Flips.in_order(order)).is_significant for order in group) <= 0.05 * len(group)


@pytest.mark.parametrize(
    "order",
    [
        *(simulate(seed, 520, Fraction(bias)).order for seed, bias in enumerate(["1/2", "1/2", "4/5", "1/50"])),
        "H" * 60 + "HT" * 230,
        "H" * 260 + "T" * 260,
        "H" * 519 + "T",
        "HT" * 260,
    ],
    ids=range(8),
)
def test_the_longest_run_of_a_long_sequence(order):
    flips = Flips.in_order(order)
    result, total = longest_run_test(flips), math.comb(520, flips.heads)
    reaching, longer = (sequences_fitting(RunEvent(result.seen + i, 520, "alike"))[flips.heads] for i in (0, 1))
    assert result.is_exact
    assert result.at_least.log == pytest.approx(math.log(reaching) - math.log(total), abs=1e-4)
    assert result.at_most.log == pytest.approx(math.log(total - longer) - math.log(total), abs=1e-4)


def test_a_bound_is_an_upper_one_and_is_shown_as_one():
    flips = Flips.in_order("HHTT" * 130)
    result, total = longest_run_test(flips), math.comb(520, 260)
    exact = 1 - Fraction(sequences_fitting(RunEvent(3, 520, "alike"))[260], total)
    assert not result.is_exact and exact < result.at_most.value < 1e-20
    assert "Frequentist: p ≤ " in explain(RandomRequest(flips)).paragraphs[0]


@given(orders)
def test_the_bayes_factor_is_a_ratio_of_predictions(order):
    ratio, seen = Fraction(1), ""
    after = {"H": "", "T": ""}
    for last, flip in pairwise(order):
        ratio *= Fraction(after[last].count(flip) + 1, len(after[last]) + 2)
        ratio /= Fraction(seen.count(flip) + 1, len(seen) + 2)
        after[last], seen = after[last] + flip, seen + flip
    assert log_bf_memory(order) == pytest.approx(math.log(ratio), abs=1e-9)


@given(orders)
def test_any_order_gets_a_consistent_answer(order):
    flips = Flips.in_order(order)
    request = RandomRequest(flips)
    answer = explain(request)
    for working in (False, True):
        check_reply(jobs.ready(request, replace(answer, figure=None), view="working" if working else "answer"))
    facts = answer.facts()
    assert facts["p_combined"] == pytest.approx(min(1, 2 * facts["p_runs"], 2 * facts["p_longest_run"]))
    assert facts["expected_runs"] == pytest.approx(sum(n * p for n, p in enumerate(runs_distribution(flips))))
    if "looks odd" in explain(TestRequest(flips)).closing[-1]:
        assert facts["p_combined"] <= 0.05


def test_a_million_alternating_flips():
    request = RandomRequest(Flips.in_order("HT" * 500_000))
    answer = explain(request)
    check_reply(jobs.ready(request, answer))
    log_orders = math.lgamma(10**6 + 1) - 2 * math.lgamma(500_001)
    assert answer.facts()["log10_p_combined"] == pytest.approx((math.log(8) - log_orders) / math.log(10), abs=1e-5)


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("H", "no order to judge"),
        ("HTHT", "too few orders"),
        ("HT" * 8, "switch sides too often"),
        ("H" * 10 + "T" * 10, "Both doubt"),
        ("HHTT" * 15, "only one step back"),
    ],
)
def test_each_diagnosis(order, expected):
    reply = jobs.reply(RandomRequest.read(data=order))
    assert expected in " ".join([reply.headline, *reply.closing])


@pytest.mark.parametrize(
    ("data", "is_odd"),
    [("HT" * 8, True), ("H" * 9 + "TTT", True), ("THHTHHHTTTHHTHTHHTHH", False), ("H" * 20, False), ("8/16", False)],
)
def test_coin_test_notices_an_odd_order(data, is_odd):
    answer = explain(TestRequest.read(data=data))
    assert ("looks odd" in answer.closing[-1]) == is_odd
    assert any(isinstance(link.request, RandomRequest) for link in answer.links) == is_odd


@pytest.mark.parametrize("data", ["12/20", "laplace"])
def test_counts_are_refused(data):
    with pytest.raises(Refusal, match="order") as refusal:
        RandomRequest.read(data=data)
    assert refusal.value.links[0].request == TestRequest.read(data=data)


def test_in_the_terminal():
    facts = cli_json("random", "HT" * 8)
    assert (facts["runs"], facts["longest_run"], facts["p_runs"]) == (16, 1, pytest.approx(4 / math.comb(16, 8)))
    assert cli("random", "12/20").exit_code == 2


async def test_in_discord(discord):
    user = discord.user()
    test = (await discord.slash(user, "coin test", data="HT" * 400)).reply
    assert "Is the order random?" in labels(test)
    followed = (await discord.click(user, test, "Is the order random?")).reply
    direct = (await discord.slash(user, "coin random", data="HT" * 400)).reply
    assert "800 runs" in direct.text and direct.files and followed.text == direct.text
