"""Any analysis of any input: a first reply is short, and one in its own nouns never speaks of coins."""

import json
import re
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from running import check_reply
from twosided.analyses.registry import analyses
from twosided.core.answer import explain
from twosided.core.errors import Refusal
from twosided.teaching.requests import from_token
from twosided.workers import jobs


def any_of(*values):
    return st.sampled_from(values)


sizes = any_of(1, 2, 20, 10**6, 10**9) | st.integers(1, 3000)
counts = sizes.flatmap(
    lambda n: (any_of(0, 1, n // 2, int(n / 2 + n**0.5 / 2), n) | st.integers(0, n)).map(lambda k: f"{k}/{n}")
)
orders = st.text("HT", min_size=1, max_size=60) | any_of("HT" * 200, "HHHHHHHHTTTTTTT" * 3)
data = counts | orders | any_of("55% of 1509", "laplace")
priors = any_of(None, "jeffreys", "haldane", "beta:80,20", "grid:11", "fair:0.9", "coins:0.5=999,1=1")
nulls, tails = any_of(None, "0.2", "1/6", "99.9%", "1e-9"), any_of(None, "greater", "less")
levels, rates = any_of(None, "90", "99.9999%"), any_of("0.3", "1/6", "1e-9", "0", "1")
events = any_of(
    "H",
    "TTTH",
    "HTHHT",
    "at least 7 in 10",
    "exactly 3 in 20",
    "at most 3 tails in 1000",
    "run of 5 alike in 20",
    "HTH within 10",
)
options = st.fixed_dictionaries
OPTIONS = {
    "test": options(
        {
            "data": data,
            "prior": priors,
            "null": nulls,
            "tail": tails,
            "level": levels,
            "method": any_of(None, "z", "z-corrected"),
        }
    ),
    "estimate": options(
        {
            "data": data,
            "prior": priors,
            "level": levels,
            "between": any_of(None, "0.4 to 0.6", "below 1e-6"),
            "method": any_of(None, "wald", "wilson", "plus-four"),
        }
    ),
    "compare": options(
        {
            "first": data,
            "second": counts,
            "prior": any_of(None, "jeffreys", "beta:2,5"),
            "tail": tails,
            "level": levels,
            "method": any_of(None, "z", "chi-square"),
        }
    ),
    "bayes": options(
        {"base_rate": rates, "sensitivity": rates, "specificity": rates, "result": any_of(None, "negative")}
    )
    | options({"likelihoods": st.lists(rates, min_size=2, max_size=6).map(";".join)}),
    "chance": options({"event": events, "bias": rates, "method": any_of(None, "z", "z-corrected")}),
    "predict": options({"data": data, "event": events, "prior": priors}),
    "plan": options(
        {"bias": any_of("0", "0.6", "0.9"), "null": any_of(None, "0.2", "1/6"), "level": any_of(None, "99")}
    )
    | options({"margin": any_of("3%", "0.0001", "0.5"), "bias": any_of(None, "0.3", "1e-9"), "level": levels}),
    "update": options({"data": data, "prior": priors}),
    "random": options({"data": orders}),
    "flip": options({"seed": st.integers(0, 999), "flips": any_of(1, 6, 100), "bias": rates}),
}
LONGEST = "big red shiny zorbles among very old tired quuxes"


@pytest.mark.parametrize("name", analyses())
@settings(max_examples=40)
@given(drawn=st.data(), about=any_of(None, "zorbles of quuxes", LONGEST))
def test_every_view_is_fit_to_send(name, drawn, about):
    try:
        request = analyses()[name].read(about=about, **drawn.draw(OPTIONS[name]))
        answer = explain(request)
    except Refusal:
        assume(False)
    assert from_token(request.token).token == request.token and json.dumps(answer.facts(), allow_nan=False)
    for view in ("answer", "explanation", "working"):
        reply = jobs.ready(request, replace(answer, figure=None), view)
        check_reply(reply)  # which counts the words
        assert reply.view == view
        said = [reply.headline, reply.reading, *reply.paragraphs, *reply.closing, *(link.label for link in reply.links)]
        assert not about or not re.findall(r"(?i)coins?\b|head|flip|fair", " ".join([*said, repr(answer.figure)]))


def test_nouns_stay_text():
    about = "@everyone **x** of <#1> [a](http://b)"
    for view in ("answer", "explanation", "working"):
        reply = jobs.reply(analyses()["test"].read(data="12/20", about=about), view)
        text = " ".join([reply.headline, reply.reading, *reply.paragraphs, *reply.closing])
        assert not re.search(r"@everyone|\*\*x|(?<!\\)<#|://", text) and "\\*\\*x\\*\\*" in text
    assert "@everyone **x**" in reply.plot.alt
