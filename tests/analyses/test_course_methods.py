"""A first course's methods, against other programs and against the answers that textbooks print."""

import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from running import DATA, cli, cli_json, reference


@pytest.mark.parametrize("case", reference("course.jsonl"), ids=lambda case: " ".join(case["command"]))
def test_it_agrees_with_another_program(case):
    facts = cli_json(*case["command"])
    for key, value in case["expected"].items():
        assert facts[key] == pytest.approx(value, rel=2e-6, abs=1e-300), (key, case["source"])


EXERCISES = [json.loads(line) for line in (DATA / "textbooks.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(
    "case", [each for each in EXERCISES if each["outcome"] != "unsolved"], ids=lambda case: case["source"]
)
def test_a_textbooks_printed_answer(case):
    """A match holds to the last printed digit. Where a book rounds on the way, or slips, it is still near.

    A small p-value moves a long way when its z is rounded.
    """
    facts = cli_json(*case["command"])
    for key, printed in case["printed"].items():
        for ours, theirs in zip(np.atleast_1d(facts[key]), np.atleast_1d(printed), strict=True):
            if theirs is not None:
                half_a_digit = 0.5000001 * 10.0 ** Decimal(str(theirs)).as_tuple().exponent
                slack = (
                    0
                    if case["outcome"] == "match"
                    else 2 * half_a_digit + (0.5 if key == "p_value" else 0.04) * abs(ours)
                )
                assert abs(ours - float(theirs)) <= half_a_digit + slack, key


@pytest.mark.parametrize(("bias", "null", "level"), [(0.45, 0.2, 0.95), (0.02, 1 / 6, 0.95), (0.7, 0.9, 0.99)])
def test_a_plan_against_any_null_is_what_trying_every_size_finds(bias, null, level):
    facts = cli_json("plan", bias, "--null", Fraction(null).limit_denominator(100), "--level", level)
    reached = {"test": [], "bayes": []}
    for flips in range(1, 2 * facts["bayes_steady"]):
        under_null, truly = (stats.binom.pmf(np.arange(flips + 1), flips, rate) for rate in (null, bias))
        p_values = (under_null <= under_null[:, None] * (1 + 1e-7)) @ under_null
        reached["test"].append(truly[p_values <= 1 - level].sum() >= 0.8)
        reached["bayes"].append(truly[10 * (flips + 1) * under_null <= 1].sum() >= 0.8)
    for school, each in reached.items():
        assert facts[f"{school}_first"] == each.index(True) + 1
        assert facts[f"{school}_steady"] == len(each) - each[::-1].index(False) + 1


@pytest.mark.parametrize(
    ("options", "posteriors"),
    [
        (["--base-rate", "1%", "--sensitivity", "90%", "--specificity", "91%"], [10 / 109, 99 / 109]),
        (
            ["--base-rate", "1%", "--sensitivity", "90%", "--specificity", "91%", "--result", "negative"],
            [10 / 9019, 9009 / 9019],
        ),
        (["--priors", "3%,97%", "--likelihoods", "99%,2%"], [297 / 491, 194 / 491]),
        (["--priors", "3%", "--likelihoods", "0.99 0.02"], [297 / 491, 194 / 491]),
        (["--priors", "0,03; 0,97", "--likelihoods", "99 %, 1 in 50"], [297 / 491, 194 / 491]),
        (["--likelihoods", "1,0,1"], [1 / 2, 0, 1 / 2]),
        (["--likelihoods", "1/6, 1/8, 1/12"], [4 / 9, 3 / 9, 2 / 9]),
        (["--priors", "1:3", "--likelihoods", "1,0.5"], [2 / 5, 3 / 5]),
    ],
)
def test_bayes_rule(options, posteriors):
    assert cli_json("bayes", *options)["posteriors"] == pytest.approx(posteriors)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bayes", "--priors", "30%,30%", "--likelihoods", "1,1"], "add up to 60%"),
        (["bayes", "--priors", "0,3,0,7", "--likelihoods", "1,1"], "Put ; between"),
        (["bayes", "--priors", "1;0", "--likelihoods", "0;1"], "can't happen"),
        (["bayes", "--base-rate", "1%"], "sensitivity"),
        (["bayes", "--likelihoods", "99,2"], "between 0 and 1"),
        (["estimate", "55% of 10"], "No whole number"),
        (["estimate", "5/9", "--between", "40 to 60"], "chances"),
        (["compare", "1/2", "1/3", "--method", "chi-square", "--tail", "less"], "both ways"),
        (["compare", "1/2", "1/3", "--prior", "grid:11"], "Beta prior"),
        (["chance", "HH", "--method", "z"], "for a count"),
        (["plan"], "margin"),
        (["test", "12 20", "--about", "recoveries of patients"], "12 recoveries in 20 patients"),
        (["plan", "--margin", "3%", "--power", "90%"], "no power"),
        (["test", "1/2", "--method", "wald"], "z-corrected"),
        (["test", "1/2", "--column", "x"], "there is none"),
        (["test", "25/20", "--about", "recoveries of patients"], "25 recoveries in 20 patients"),
    ],
)
def test_a_mistake_names_its_cause(arguments, cause):
    result = cli(*arguments)
    assert result.exit_code == 2 and cause in result.stderr, result.stderr


@pytest.mark.parametrize(
    ("arguments", "says", "never"),
    [
        (["test", "12/20"], ["71.6% fair, 22.9% favours heads, 5.44% favours tails"], "z-test"),
        (["test", "62/100", "--tail", "greater"], ["4.39 times", "Why they agree", "for over 0.5"], "differ"),
        (["test", "5/20", "--tail", "greater"], ["11.7 times as likely with a fair coin", "Why they agree"], "differ"),
        (
            ["test", "14/100", "--prior", "beta:4,6", "--null", "0.2", "--tail", "less"],
            ["84.9%", "grew 60 times"],
            "evidence for",
        ),
        (["test", "2/10", "--prior", "beta:80,20"], ["flatters"], "verwhelming"),
        (["test", "2/1000", "--null", "0.001"], ["184", "1.47"], "verwhelming"),
        (["test", "10/10", "--prior", "coins:0.5=999,1=1"], ["Only the test", "Why they differ"], "Both"),
        (["test", "60/100"], ["z = 2.00, p = 0.0455", "p = 0.0569", "Both are frequentist"], "Why they"),
        (["test", "60/100", "--method", "z"], ["Frequentist: z = 2.00", "Exact test: p = 0.0569"], "Why they"),
        (["test", "4/4"], ["z-test (unsafe with so few)", "no result could be significant"], "split"),
        (["compare", "12/20", "5/20"], ["p = 0.0536", "p = 0.0252", "Both are frequentist"], "Why they"),
        (["estimate", "55% of 1509", "--about", "supporters of voters"], ["rounded to 830", "Wald"], "p ="),
        (["estimate", "74/148"], ["Beta(75, 75)", "mean 0.500, mode 0.500, SD 0.0407"], "fair"),
        (["estimate", "1/20", "--method", "wald"], ["0 to 0.146", "runs past 0"], "−"),
        (["estimate", "0/20", "--method", "wald"], ["no doubt at all"], "agree"),
        (["chance", "exactly 5 in 20", "--method", "z"], ["no area"], "close"),
        (["test", "1/1", "--about", "successes of people"], ["1 success in 1 person"], "successe "),
        (
            ["test", "1 recovery in 9 patients", "--about", "recoveries of patients"],
            ["1 recovery in 9 patients"],
            "fair",
        ),
        (
            ["chance", "at least 1 case of flu in 5 children", "--about", "cases of flu among children"],
            ["96.9%"],
            "head",
        ),
    ],
)
def test_a_first_reply_says_what_is_true(arguments, says, never):
    text = cli(*arguments).stdout
    assert [each for each in says if each not in text] == [] and never not in text, text
