"""The side that a sentence favours is the side that the number favours. The numbers here are worked out with scipy."""

import math
import re

from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import special, stats

from running import cli

counts = st.integers(1, 400).flatmap(lambda flips: st.tuples(st.integers(0, flips), st.just(flips)))
near_even = st.integers(10, 3000).flatmap(
    lambda flips: st.tuples(
        st.integers(flips // 2 - int(flips**0.5 * 1.5), flips // 2 + int(flips**0.5 * 1.5)), st.just(flips)
    )
)


def said(*arguments):
    return cli(*arguments, "--explain").stdout


def log_marginal(heads, flips):
    """Of one sequence, under the flat prior."""
    return special.betaln(heads + 1, flips - heads + 1)


@given(counts | near_even)
def test_the_test_says_what_its_numbers_say(data):
    heads, flips = data
    text, p = said("test", f"{heads}/{flips}"), stats.binomtest(heads, flips).pvalue
    for_fair = -flips * math.log(2) - log_marginal(heads, flips)
    assume(abs(for_fair) > 1e-6)
    favoured = "fair" if for_fair > 0 else "biased"
    assert re.search(r"Frequentist: .*?, (not )?significant", text)[1] == (None if p <= 0.05 else "not ")
    assert re.search(r"Bayesian: [a-z ]+ evidence for a (\w+) coin", text)[1] == favoured
    assert re.search(r"times as likely with a (\w+) coin as", text)[1] == favoured
    assert ("Why they agree" in text) == ((p <= 0.05) == (for_fair <= -math.log(3)))


@given(counts, counts)
def test_a_comparison_says_what_its_numbers_say(first, second):
    text = said("compare", *(f"{heads}/{flips}" for heads, flips in (first, second)))
    for_same = log_marginal(*map(sum, zip(first, second, strict=True))) - log_marginal(*first) - log_marginal(*second)
    assume(abs(for_same) > 1e-6)
    assert re.search(r"evidence for (no|a) difference", text)[1] == ("no" if for_same > 0 else "a")
    assert re.search(r"times as likely with (no|a) difference as", text)[1] == ("no" if for_same > 0 else "a")
    if higher := re.search(r"find that the (first|second)", text):
        assert (higher[1] == "first") == (first[0] / first[1] > second[0] / second[1])


@given(counts)
def test_a_bet_is_on_the_side_that_is_likelier(data):
    heads, flips = data
    text = said("predict", f"{heads}/{flips}", "HH")
    for school, chance in (
        ("Frequentist", (heads / flips) ** 2),
        ("Bayesian", stats.beta(heads + 1, flips - heads + 1).moment(2)),
    ):
        assume(abs(chance - 0.5) > 1e-9)
        assert re.search(rf"{school}: .*?, bet (for|against)", text)[1] == ("for" if chance > 0.5 else "against")


@given(st.text("HT", min_size=12, max_size=80))
def test_memory_is_found_only_where_the_numbers_find_it(order):
    after = {side: [order[at + 1] for at in range(len(order) - 1) if order[at] == side] for side in "HT"}
    for_memory = sum(log_marginal(each.count("H"), len(each)) for each in after.values())
    for_memory -= log_marginal(order[1:].count("H"), len(order) - 1)
    assume(abs(for_memory) > 1e-6)
    assert re.search(r"as likely with (no )?memory as", said("random", order))[1] == (None if for_memory > 0 else "no ")
