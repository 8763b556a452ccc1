"""/coin compare, against exact fractions and numerical integration."""

import math
from fractions import Fraction
from math import comb, factorial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, special, stats

from running import check_reply, cli_json
from twosided.analyses.compare.request import CompareRequest
from twosided.core.coins import Flips
from twosided.stats.comparison import Difference, fisher, log_bf_same, newcombe
from twosided.workers import jobs

coins = st.builds(Flips, st.integers(0, 30), st.integers(0, 30)).filter(lambda flips: flips.total)


def beta(a, b):
    return Fraction(factorial(a - 1) * factorial(b - 1), factorial(a + b - 1))


def exact_fisher(first, second):
    heads = first.heads + second.heads
    ways = [comb(first.total, k) * comb(second.total, heads - k) for k in range(heads + 1)]
    return Fraction(sum(w for w in ways if w <= ways[first.heads]), sum(ways))


@given(coins, coins)
def test_against_exact_fractions(first, second):
    a, b, c, d = first.heads + 1, first.tails + 1, second.heads + 1, second.tails + 1
    higher = sum(beta(c + i, b + d) / ((b + i) * beta(1 + i, b) * beta(c, d)) for i in range(a))
    assert fisher(first, second).chance.value == pytest.approx(float(exact_fisher(first, second)), rel=1e-9)
    assert Difference(first, second).first_is_higher.value == pytest.approx(float(higher), rel=1e-9)
    assert Difference(second, first).first_is_higher.value == pytest.approx(float(1 - higher), rel=1e-9)
    assert Difference(first, second).below(0) == pytest.approx(float(1 - higher), abs=1e-8)
    same = beta(a + c - 1, b + d - 1) / (beta(a, b) * beta(c, d))
    assert log_bf_same(first, second) == pytest.approx(math.log(same), abs=1e-9)


def test_a_p_value_too_small_for_a_float():
    first, second = Flips(1200, 10), Flips(30, 900)
    exact = exact_fisher(first, second)
    assert float(exact) == 0
    assert fisher(first, second).chance.log == pytest.approx(math.log(exact.numerator) - math.log(exact.denominator))


def test_a_p_value_of_exactly_five_percent_is_significant():
    assert fisher(Flips(1, 0), Flips(0, 19)).is_significant()


def test_a_billion_flips_each_follow_the_normal_curve():
    facts = cli_json("compare", "500050000/1000000000", "500000000/1000000000")
    deviation = math.sqrt(0.5e-9)
    assert facts["p_two_sided"] == pytest.approx(2 * special.ndtr(-5e-5 / deviation), rel=1e-3)
    assert facts["prob_first_higher"] == pytest.approx(special.ndtr(5e-5 / deviation), rel=1e-6)
    assert facts["credible"] == pytest.approx(stats.norm.interval(0.95, 5e-5, deviation), rel=1e-5)


@pytest.mark.parametrize("heads", [1, 123_456_789, 400_000_001])
def test_mirror_images_stay_tied_at_a_billion_flips(heads):
    p = fisher(Flips(heads, 10**9 - heads), Flips(10**9 - heads, heads))
    assert (p.low, p.high) == (heads, 10**9 - heads)


@pytest.mark.parametrize("counts", [(1, 0, 0, 1), (12, 8, 5, 15), (20, 0, 20, 0), (1, 1, 300, 700), (0, 500, 3, 1)])
def test_the_credible_interval_leaves_equal_tails(counts):
    a, b, c, d = (count + 1 for count in counts)
    ends = Difference(Flips(*counts[:2]), Flips(*counts[2:])).credible()

    def below(gap):
        return integrate.quad(
            lambda u: special.betainc(a, b, min(max(special.betaincinv(c, d, u) + gap, 0), 1)),
            0,
            1,
            points=[0.01, 0.025, 0.05, 0.95, 0.975, 0.99],
            limit=200,
        )[0]

    assert [below(end) for end in ends] == pytest.approx([0.025, 0.975], abs=1e-6)


def test_newcombes_published_example():
    assert newcombe(Flips(56, 14), Flips(48, 32)) == pytest.approx((0.0524, 0.3339), abs=5e-5)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("1/1", "0/1", "Neither approach can tell"),
        ("50/100", "50/100", "Neither finds a difference"),
        ("12/20", "5/20", "two frequentist tests split"),
        ("60/100", "45/100", "Only the test"),
        ("51000/100000", "50500/100000", "opposite ways"),
        ("0/1000000000", "1000000000/1000000000", "the second is higher"),
        ("0/1", "1/100", "reverses their order"),
        ("laplace", "laplace", "rate of boys"),
        ("laplace", "bartos", "251,527 successes"),
    ],
)
def test_each_diagnosis(first, second, expected):
    request = CompareRequest.read(first=first, second=second)
    reply = jobs.reply(request)
    check_reply(reply)
    check_reply(jobs.reply(request, view="working"))
    text = " ".join([reply.headline, reply.reading, *jobs.reply(request, "explanation").paragraphs, reply.plot.alt])
    assert expected in text and ("heads" in text) == (first != "laplace")


async def test_in_discord(discord):
    user = discord.user()
    reply = (await discord.slash(user, "coin compare", first="12/20", second="5/20")).reply
    assert "p = 0.0536" in reply.text and "98.6%" in reply.text and reply.files
    await discord.click(user, reply, "Show the working")
    assert "Beta(13, 9) and Beta(6, 16)" in reply.text
