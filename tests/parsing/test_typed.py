"""Flips, priors and events as people type and save them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from running import cli
from twosided.core.errors import Ambiguous, Refusal
from twosided.parsing.events import read_event
from twosided.parsing.flip_files import read_flip_file
from twosided.parsing.flips import read_flips
from twosided.parsing.priors import read_prior
from twosided.parsing.uploads import Upload


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "HHTH",
            "h h t h",
            "H,H,T,H",
            "H\nH\r\nT\nH\n",
            "heads, Heads, tails and head",
            "H-H-T-H",
            "H/H/T/H",
            "HH TH.",
        ),
        *(
            "1101",
            "1 1 0 1",
            "1,1,0,1",
            "[1, 1, 0, 1]",
            "`HHTH`",
            "```\nHHTH\n```",
            "```text\nHHTH\n```",
            "```HH\nTH```",
        ),
        *(
            "['H', 'H', 'T', 'H']",
            "“HHTH”",
            "ＨＨＴＨ",
            "H\u200bH\u00a0T H",
            "1. H 2. H 3. T 4. H",
            "**HHTH**",
            "[1] 1 1 [3] 0 1",
            '[1] "H" "H" "T" "H"',
        ),
    ],
)
def test_sequences(typed):
    assert read_flips(typed).order == "HHTH"


@pytest.mark.parametrize(
    "typed",
    [
        *("12/20", "12 / 20", "12 of 20", "12 out of 20", "12 in 20", "12 heads 8 tails", "8T 12H", "8t12h", "`12/20`"),
        *("12 heads in 20 flips", "8 tails out of 20", "8/20 tails", "heads: 12, tails: 8", "H=12 T=8", "n=20, h=12"),
        *("20 flips, 12 heads", "12 Heads and 8 Tails.", "60% of 20", "40% tails in 20 tosses", "12H-8T", "(12/20)"),
        *(
            "12 heads, 8 tails in 20 flips",
            "H12 T8",
            "I got 12 heads out of 20",
            "12/20 (60%)",
            "x=12, n=20",
            "１２／２０",
            "12 heads / 8 tails",
            "out of 20 flips, 12 heads",
        ),
    ],
)
def test_counts(typed):
    assert (read_flips(typed).heads, read_flips(typed).tails) == (12, 8)


@pytest.mark.parametrize(
    "typed", ["5,067 out of 10,000", "5 067 / 10 000", "5067/10k", "5067 of 1e4", "Kerrich", "Kerrich's coin"]
)
def test_large_counts(typed):
    assert (read_flips(typed).heads, read_flips(typed).total) == (5067, 10000)


@pytest.mark.parametrize(
    "typed", ["12 20", "12,20", "12:8", "12-8", "60 100", "10 11", "1,000", "12", "10", "60/40", "1,000,000"]
)
def test_what_could_mean_two_things_gets_a_question(typed):
    with pytest.raises(Ambiguous):
        read_flips(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("HHTXHT", "HHTXHT\n   ^"),
        ("HHT?T", "`?`"),
        ("HHT1H", "`1`"),
        ("1 0 1 1 2 0", "`2`"),
        ("1011201", "one number"),
        ("heads, tials", "`tials`"),
        ("H*H", "`*`"),
        ("HTHT...", "`.`"),
        ("-3/20", "negative"),
        ("12 heads -8 tails", "negative"),
        ("12.5/20", "whole number"),
        ("5.067/10.000", "decimal point"),
        ("10²/200", "`²`"),
        ("12 heads", "two of"),
        ("12 heads 8", "can't tell"),
        ("1H 2T 3H", "can't tell"),
        ("12 heads 11 tails 20 flips", "make 23 flips"),
        ("0/0", "no flips"),
        ("33% of 20", "whole number"),
        ("1/" + "9" * 100, "limit"),
        ("``", "no flips"),
    ],
)
def test_faults_are_named(typed, cause):
    with pytest.raises(Refusal) as refusal:
        read_flips(typed)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("read", "typed", "meaning"),
    [
        (read_prior, "Beta(2, 2)", "beta:2,2"),
        (read_prior, "beta 1/2 0.5", "jeffreys"),
        (read_prior, "Jeffreys' prior", "jeffreys"),
        (read_prior, "fair: 90%", "fair:0.9"),
        (read_prior, "coins: 1=1, 1/2 = 999", "coins:0.5=999,1=1"),
        (read_prior, "Beta(a=2, b=5)", "beta:2,5"),
        (read_event, "h, h, t", "HHT"),
        (read_event, "two heads", "exactly 2 heads in 2"),
        (read_event, "no heads in five coin flips", "exactly 0 heads in 5"),
        (read_event, "7+ heads in 10", "at least 7 heads in 10"),
        (read_event, "at least 7 out of 10 heads", "at least 7 heads in 10"),
        (read_event, "More than 60 heads in the next 100 flips", "at least 61 heads in 100"),
        (read_event, "fewer than 4 tails in 15", "at most 3 tails in 15"),
        (read_event, "7 or more heads in 10", "at least 7 heads in 10"),
        (read_event, "between 450 and 550 heads in 1,000", "between 450 and 550 heads in 1000"),
        (read_event, "5 tails in a row in 30", "run of 5 tails in 30"),
        (read_event, "hth within 10", "HTH within 10"),
    ],
)
def test_priors_and_events(read, typed, meaning):
    assert str(read(typed)) == meaning


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chance", "HT, TH"], "one event at a time"),
        (["test", "HT", "--prior", "beta:1,000"], "two numbers"),
        (["chance", "HH/TT"], "one event at a time"),
        (["chance", "run of 5 in 20"], "run of 5 alike in 20"),
        (["chance", "7 heads in 10"], "exactly 7 heads in 10"),
        (["chance", "at least 11 heads in 10"], "can't be 11 heads"),
        (["chance", "run of 3 heads in 1001"], "1,000 future flips"),
        (["chance", "exactly 3 heads in 1000001"], "1,000,000 future flips"),
        (["test", "HT", "--null", "70"], "70%"),
        (["test", "HT", "--null", "1"], "single tail"),
        (["test", "HT", "--level", "0.05"], "95%"),
        (["test", "HT", "--prior", "beta:-1,2"], "Beta prior"),
        (["test", "HT", "--prior", "grid:1000000"], "10,001"),
        (["test", "HT", "--tail", "up"], "two-sided"),
        (["test", "--file", "missing.csv"], "can't open"),
    ],
)
def test_the_terminal_refuses_with_status_2(arguments, cause):
    result = cli(*arguments)
    assert result.exit_code == 2 and cause in result.stderr and not result.stdout


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from([*"HT01279/,.:=%-e^() \n`٣İ", "heads", "of", "in", "beta", "coins", "run of", "k"])).map(
        "".join
    )
)
def test_no_text_crashes_a_reader(text):
    for read in (read_flips, read_prior, read_event, lambda typed: read_flip_file(Upload("a.csv", typed.encode()))):
        with suppress(Refusal):
            assert str(read(text))
