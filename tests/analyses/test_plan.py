"""/coin plan, against exact fractions and a search of every number of flips."""

from dataclasses import replace
from fractions import Fraction
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from running import check_reply, cli, cli_json
from twosided.analyses.plan.request import PlanRequest
from twosided.core.answer import explain
from twosided.core.errors import Refusal
from twosided.stats import planning
from twosided.workers import jobs


def chance_of(counts, flips, bias):
    return float(sum(comb(flips, k) * bias**k * (1 - bias) ** (flips - k) for k in counts))


@pytest.mark.parametrize("bias", [Fraction(0), Fraction(1, 3), Fraction(1, 2), Fraction(3, 5), Fraction(1)])
@pytest.mark.parametrize("flips", [1, 2, 5, 6, 7, 20, 21, 199, 200])
def test_chances_are_sums_over_the_counts_that_decide(flips, bias):
    ways = [comb(flips, k) for k in range(flips + 1)]
    rejecting = [k for k, seen in enumerate(ways) if 20 * sum(w for w in ways if w <= seen) <= 2**flips]
    factors = [Fraction(2**flips, (flips + 1) * w) for w in ways]
    convincing = [k for k, factor in enumerate(factors) if factor >= 10]
    clearing = [k for k, factor in enumerate(factors) if 10 * factor < 1]
    assert planning.power(flips, bias) == pytest.approx(chance_of(rejecting, flips, bias))
    assert planning.size(flips) == pytest.approx(chance_of(rejecting, flips, Fraction(1, 2)))
    assert planning.chance_of_convincing(flips, bias) == pytest.approx(chance_of(convincing, flips, bias))
    assert planning.chance_of_clearing(flips, bias) == pytest.approx(chance_of(clearing, flips, bias))


def test_a_p_value_equal_to_the_threshold_rejects():
    assert planning.size(5, level=Fraction(15, 16)) == pytest.approx(1 / 16)


@given(st.integers(540, 1000), st.integers(100, 999))
def test_the_plan_is_what_trying_every_number_finds(thousandths, target):
    bias, target, steady = Fraction(thousandths, 1000), Fraction(target, 1000), []
    for rule in (planning.significance_rule(), planning.evidence_rule()):
        needed = planning.flips_needed(rule, bias, target)
        flips = np.arange(1, needed.steady * 3 // 2 + 100)
        reached = rule.chance(flips, bias) >= float(target)
        assert (needed.first, needed.steady) == (flips[reached][0], flips[~reached][-1] + 1)
        assert planning.flips_needed(rule, 1 - bias, target) == needed
        steady.append(needed.steady)
    assert steady[0] <= steady[1]


def test_the_smallest_gap():
    facts = cli_json("plan", "0.501")
    flips = np.arange(facts["test_first"] - 3000, facts["test_steady"] + 3000)
    low = stats.binom.ppf(0.025, flips, 0.5) - 1
    reached = stats.binom.cdf(low, flips, 0.501) + stats.binom.sf(flips - low - 1, flips, 0.501) >= 0.8
    assert (facts["test_first"], facts["test_steady"]) == (flips[reached][0], flips[~reached][-1] + 1)


@pytest.mark.parametrize("bias", ["0", "1", "0.999999999", "0.9", "1/3", "0.499"])
@pytest.mark.parametrize("power", ["10%", "50%", "99.9%"])
def test_awkward_plans(bias, power):
    request = PlanRequest.read(bias=bias, power=power)
    answer = explain(request)
    check_reply(jobs.ready(request, answer))
    check_reply(jobs.ready(request, replace(answer, figure=None), view="working"))
    facts = answer.facts()
    assert facts["bayes_false_alarms"] < facts["test_false_alarms"] <= 0.05


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bias": "fair"}, "nothing to detect.*bias:0.6"),
        ({"bias": "0.5009"}, "at least 0.001 from the null"),
        ({"bias": "0.6", "power": "5%"}, "10% and 99.9%"),
        ({"bias": "0.6", "power": "99.99%"}, "10% and 99.9%"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(Refusal, match=message):
        PlanRequest.read(**options)


def test_in_the_terminal():
    facts = cli_json("plan", "60%")
    assert (facts["test_first"], facts["test_steady"]) == (199, 210)
    assert cli("plan", "0.5").exit_code == 2


async def test_in_discord(discord):
    user = discord.user()
    reply = (await discord.slash(user, "coin plan", bias="0.6")).reply
    assert "Frequentist: 210 flips" in reply.text and reply.files
    assert "in 210 flips" in (await discord.click(user, reply, "Try 210 flips")).reply.text
    await discord.click(user, reply, "Explain")
    assert "first reaches 80% at 199" in reply.text and "From 210 it stays" in reply.text
