"""Options are shuffled, unless that would change what the question means."""

import pytest

from twosided.questions.question import Option, Question
from twosided.teaching.questions.papers import with_options_shuffled


def places(last_option, explanation="", stem="A coin lands H. Why?"):
    question = Question(stem, tuple(map(Option, ("A fair coin", "luck", last_option))), explanation=explanation)
    return {with_options_shuffled(question, seed).correct for seed in range(30)}


@pytest.mark.parametrize(
    "option",
    [
        *("A, B", "Same as A", "a and b", "1 and 2 only", "Options 1 and 2", "Both (a) and (b)", "Only A"),
        *("All of the above", "None of the previous", "None of these", "Both", "Neither is right", "Both of them"),
        *("The former and the latter", "The first two", "All the other answers", "Any of the below"),
    ],
)
def test_an_option_about_the_others_keeps_their_order(option):
    assert places(option) == {0}


@pytest.mark.parametrize("explanation", ["The answer is A.", "C is a trap", "The first one.", "See option 2."])
def test_an_explanation_that_names_a_place_keeps_the_order(explanation):
    assert places("skill", explanation) == {0}


@pytest.mark.parametrize(
    "option",
    ["Both heads", "p is below 0.05", "Above a half", "P(A|B)", "Coin B", "The previous flip", "Neither coin is fair"],
)
def test_ordinary_wording_is_shuffled(option):
    assert places(option) == {0, 1, 2}


def test_a_letter_that_the_stem_names_is_no_option():
    assert places("B is likelier than A", stem="Events A and B are independent. So?") == {0, 1, 2}
