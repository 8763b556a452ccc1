"""/coin update: each point on the path is what a test of the flips so far would say."""

import math
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from running import check_reply, cli_json
from twosided.analyses.update.request import UpdateRequest
from twosided.core.answer import explain
from twosided.core.coins import HALDANE, UNIFORM, Flips
from twosided.core.errors import Refusal
from twosided.parsing.priors import read_prior
from twosided.stats.fairness import Fairness
from twosided.stats.simulation import simulate
from twosided.stats.updating import follow
from twosided.workers import jobs

S = "THHTHHHTTTHHTHTHHTHH"
PRIORS = ["uniform", "jeffreys", "beta:20,3", "grid:11", "grid:4", "fair:0.5", "coins:0.5=999,1=1"]


def text_of(answer):
    return " ".join([answer.headline, answer.reading, *answer.paragraphs, *answer.closing])


def test_the_path_against_exact_fractions():
    trail = follow(S, UNIFORM)
    for flips in range(1, 21):
        heads = S[:flips].count("H")
        ways = [math.comb(flips, k) for k in range(flips + 1)]
        assert math.exp(trail.log_p[flips - 1]) == pytest.approx(sum(w for w in ways if w <= ways[heads]) / 2**flips)
        assert math.exp(trail.log_bf10[flips - 1]) == pytest.approx(2**flips / ((flips + 1) * ways[heads]))
        assert trail.mean[flips - 1] == pytest.approx((heads + 1) / (flips + 2))


@given(st.text("HT", min_size=1, max_size=25), st.sampled_from(PRIORS).map(read_prior), st.data())
def test_any_point_matches_a_test_of_the_flips_so_far(order, prior, data):
    index = data.draw(st.integers(0, len(order) - 1))
    trail, test = follow(order, prior), Fairness(Flips.in_order(order[: index + 1]), prior)
    assert (trail.log_p[index], -trail.log_bf10[index]) == pytest.approx((test.p.chance.log, test.log_bf01), abs=1e-9)
    assert (trail.low[index], trail.high[index]) == pytest.approx(test.credible)
    request = UpdateRequest(Flips.in_order(order), prior)
    check_reply(
        jobs.ready(
            request, replace(explain(request), figure=None), view=("answer", "working", "explanation")[index % 3]
        )
    )


@pytest.mark.parametrize("prior", PRIORS)
def test_every_prior_is_drawn(prior):
    for data in ("H", S, "HT" * 1500):
        check_reply(jobs.reply(UpdateRequest.read(data=data, prior=prior)))


def test_haldane_waits_for_both_sides():
    reply = jobs.reply(UpdateRequest(Flips.in_order("HHHTH"), HALDANE))
    assert "needs both outcomes, so the band starts at flip 4" in text_of(reply)
    assert cli_json("update", "HHHTH", "--prior", "haldane")["posterior_means"] == [None, None, None, 0.75, 0.8]
    with pytest.raises(Refusal, match="until a tail is seen"):
        jobs.reply(UpdateRequest(Flips.in_order("HHH"), HALDANE))


def test_a_million_flips_speak_only_of_checkpoints():
    flips = simulate(1, 10**6, Fraction(501, 1000))
    answer = explain(UpdateRequest(flips))
    facts = answer.facts()
    assert "Examined only at" in answer.closing[-1] and "checkpoints" in answer.closing[0]
    assert 200 < len(facts["checkpoints"]) <= 300 and facts["checkpoints"][-1] == 10**6
    for at, mean in list(zip(facts["checkpoints"], facts["posterior_means"], strict=True))[::20]:
        assert mean == pytest.approx((flips.order[:at].count("H") + 1) / (at + 2))


def test_counts_update_in_one_step():
    answer = explain(UpdateRequest.read(data="12/20"))
    assert "one update" in answer.closing[-1] and "0.591" in text_of(answer)
    shuffled = answer.links[0].request.data
    assert len(shuffled.order) == 20 and shuffled.counts == Flips(12, 8)


def test_counts_of_one_side_have_only_one_order():
    assert cli_json("update", "8/8")["significant_at"] == [6, 7, 8]


@pytest.mark.parametrize(("name", "noun"), [("laplace", "251,527 boys"), ("bartos", "same-side landing")])
def test_famous_experiments_keep_their_nouns(name, noun):
    reply = jobs.reply(UpdateRequest.read(data=name))
    assert noun in text_of(reply) and "heads" not in text_of(reply) + reply.plot.alt


@pytest.mark.parametrize(("data", "last_column"), [(S, "Heads"), ("3000/3000", "Mean"), ("1000000/1000000", "BF₁₀")])
def test_the_table_drops_columns_to_fit_a_phone(data, last_column):
    lines = "".join(explain(UpdateRequest.read(data=data)).working()).split("```")[1].strip().splitlines()
    assert max(map(len, lines)) <= 36 and lines[0].endswith(last_column)


def test_an_estimate_that_does_not_move_stays():
    assert "stays at 0.500" in text_of(explain(UpdateRequest.read(data="HTTH")))


async def test_in_discord(discord):
    user = discord.user()
    reply = (await discord.slash(user, "coin update", data="HHHHHHHTTHTTHTTTHTHT")).reply
    assert "significant at 2 of the 20 flips, first at flip 6" in reply.text and reply.files
    await discord.click(user, reply, "Explain")
    assert "At flip 7 the Bayes factor stood at 16.0 for a biased coin" in reply.text
    await discord.select(user, reply, "haldane")
    await discord.click(user, reply, "Explain")
    assert "starts at flip 8" in reply.text
