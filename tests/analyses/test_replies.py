"""What a student reads, word for word. After a change that is meant, read the diff and use --snapshot-update."""

import pytest

from running import DATA
from twosided.teaching.requests import from_token
from twosided.workers import jobs
from twosided_cogs.answers import text_of

VERDICTS = (DATA / "verdicts.txt").read_text().splitlines()
"""As buttons carry them. Between them they reach each branch of each verdict."""


@pytest.mark.parametrize("token", VERDICTS)
def test_reply(token, snapshot):
    reply = jobs.reply(from_token(token))
    assert (
        "\n".join(
            [text_of(reply), f"[Plot: {reply.plot.alt}]", *reply.closing, *(f"[{link.label}]" for link in reply.links)]
        )
        == snapshot
    )


@pytest.mark.parametrize(
    "token",
    [
        "test|12/20",
        "test|12/20|grid:11",
        "test|5/20|haldane|0.3|less|0.99",
        "predict|10/14|HH",
        "predict|10/14|at least 7 heads in 10|fair:0.5",
        "chance|at least 7 heads in 10|0.6",
        "update|THHTHHHTTTHH",
        "random|HTHTHTHTHTHTHTHTHTHT",
        "compare|12/20|5/20",
        "plan|0.6",
        "plan|||0.03",
        "test|141/190||0.8|less||z-corrected|arrivals on time of flights",
        "estimate|830/1509|||0.5 to 0.55|wald|supporters of voters",
        "compare|14/40|11/50||||chi-square|recoveries of patients",
        "bayes||||0.01|0.9|0.91",
    ],
)
@pytest.mark.parametrize("view", ["explanation", "working"])
def test_depth(token, view, snapshot):
    assert text_of(jobs.reply(from_token(token), view)) == snapshot
