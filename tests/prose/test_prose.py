"""The sentences beside the numbers stay true where the data or the prior are odd."""

import shlex

import pytest

from running import cli


@pytest.mark.parametrize(
    ("command", "says", "never"),
    [
        ("test 5100/10000", "point opposite ways", "least bad"),
        ("test 5100/10000 --prior fair:0.01", "stays unlikely", "opposite ways"),
        ("test 30/100 --prior coins:0.5=1,0.9=1", "least bad", "different questions"),
        ("update HHHHHHHHHH --prior beta:1,100", "it is 93.1 against", "opposite"),  # 1024/11
        ("test 10/20 --prior beta:50,2", "posterior mean of 0.833, if it is biased", "opposite"),  # 60/72
        ("test 14/20 --prior fair:0.999", "99.87% that the coin is fair", "can tell"),
        ("test 20/1000000 --null 0.000001", ", significant", "does not mean large"),
        ("test 3/3", "no result could be significant", "not rare enough"),
        ("compare 3/3 0/3", "no gap could be significant", "not rare enough"),
        ("compare 0/10 0/1000", "pull the estimates to 0.0833 and 0.000998", "quite sure"),  # 1/12 and 1/1002
        ("predict 0/3 'at least 1 heads in 1000'", "careful frequentist", "agree"),
        ("predict H H", "which gives 66.7%", "would give"),
        ("flip --seed 7", "twosided flip --seed 7", "/coin flip"),
    ],
)
def test_a_reply_says_what_is_true_of_its_numbers(command, says, never):
    printed = cli(*shlex.split(command), "--explain").stdout
    assert says in printed and never not in printed


def test_a_lesson_does_not_round_an_interval_onto_a_half():
    printed = cli("lesson", "intervals", "--data", "501000/1000000", stdin="q\n").stdout
    assert "0.50002 to" in printed
