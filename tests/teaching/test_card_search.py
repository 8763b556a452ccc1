"""Finding the card for a question. The questions here are model-written and model-labelled."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from running import DATA
from twosided.teaching.cards.catalogue import cards, titles
from twosided.teaching.cards.search.matches import find_concepts


def labelled(name, kind):
    rows = map(json.loads, (DATA / name).read_text("utf-8").splitlines())
    return [row for row in rows if kind in (row["expect"]["kind"], row["expect"].get("reason"))]


def first(text):
    matches = find_concepts(text)
    return matches[0].topic if matches else None


@pytest.mark.parametrize("name", ["reference/questions.jsonl", "ask/tuning.jsonl"])
def test_labelled_questions(name):
    rows = labelled(name, "concept")
    missed = [row["text"] for row in rows if first(row["text"]) != row["expect"]["topic"]]
    assert len(missed) <= 0.03 * len(rows), missed
    assert [row["text"] for row in labelled(name, "off-topic") if find_concepts(row["text"])] == []


@pytest.mark.parametrize("topic", [topic for topic, card in cards().items() if card.names])
def test_a_card_is_found_by_its_title_its_topic_and_its_first_name(topic):
    name = cards()[topic].names.split(", ")[0]
    for text in (titles()[topic], topic, f"{name}?"):
        assert first(text) == topic, text
    assert find_concepts(name)[0].confident


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("WHAT IS A P-VALUE", "p-value"),
        ("ｐ ｖａｌｕｅ？", "p-value"),
        ("pvals??", "p-value"),
        ("what’s H₀", "null-hypothesis"),
        ("what's α", "significance-level"),
        ("BF₁₀ meaning", "bayes-factor"),
        ("type Ⅱ error", "error-types"),
        ("whats a **postreior**", "posterior"),
        ("marjinal liklihood", "marginal-likelihood"),
        ("gambelrs falacy", "gamblers-fallacy"),
        ("Sorry to bother you all. " * 200 + "What is a credible interval?", "credible-interval"),
    ],
    ids=lambda value: value[:30],
)
def test_notation_typos_and_padding(text, topic):
    assert first(text) == topic


@pytest.mark.parametrize(
    "text",
    [
        "",
        "???",
        "hello",
        "how much is my 1943 penny worth",
        "best way to clean old coins",
        "what's the power rule",
        "how do I calculate power in a circuit",
        "what is the posterior cruciate ligament",
        "how many significant figures should I use",
        "null pointer exception help",
        "who won the coin toss at the super bowl",
        "how do I flip an image in photoshop",
        "what is marginal cost",
        "what is the twin paradox",
        "is my essay due today",
        "the power is out in my building",
        "how do I conjugate this verb",
    ],
)
def test_other_subjects_match_nothing(text):
    assert find_concepts(text) == []


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("how is the HDI worked out", "credible-interval"),
        ("does the standard error matter for power", "power"),
        ("what is the standard error", "standard-error"),
    ],
)
def test_a_background_card_gives_way_to_a_main_one(text, topic):
    assert first(text) == topic


def test_a_vague_question_is_not_answered_with_confidence():
    matches = find_concepts("what about the interval")
    assert {"confidence-interval", "credible-interval"} <= {match.topic for match in matches}
    assert not any(match.confident for match in matches)


MISTAKEN = {
    "chance-of-null": "p = 0.02 so there's a 2% chance that the coin is fair, isn't it?",
    "chance-of-fluke": "the p value is the probability that my result was just luck",
    "chance-of-result": "is p the probability of this exact result",
    "equal-evidence": "the same p value means the same evidence",
    "proves-null": "it wasn't significant so the coin is fair",
    "significant-means-large": "significant means a large effect",
    "cliff": "p = 0.049 and p = 0.051 contradict each other",
    "tail-afterwards": "can I choose the tail after looking",
    "probability-inside": "my confidence interval has a 95% chance of holding the true bias",
    "holds-the-data": "so 95% of the data lie in the confidence interval",
    "same-thing": "a confidence interval and a credible interval are the same thing",
    "flat-assumes-nothing": "a uniform prior assumes nothing, no?",
    "never-washes-out": "the prior never washes out",
    "swapped": "P(data | fair) equals P(fair | data)",
    "posterior-odds": "the Bayes factor is the posterior odds",
    "direction": "a large BF01 means the coin is biased",
    "is-a-distribution": "the likelihood is a probability distribution over the bias",
    "mixed-is-likelier": "HTTHTH is more likely than HHHHHH",
    "due": "lots of heads so far, so tails is due",
    "catches-up": "in the long run tails has to catch up",
    "counts-equalise": "in the long run heads and tails end up equal",
    "streak-means-rigged": "a long streak means that the coin is rigged",
    "no-long-runs": "real flips don't have long runs",
    "five-percent-wrong": "so 5% of significant results are false",
    "ignorable": "can we ignore the base rate",
    "keep-going": "can I carry on flipping until it is significant",
    "bayesians-immune": "bayesians can peek freely",
    "what-you-prove": "the null hypothesis is the thing I want to prove",
    "chance-correct": "90% power means a 90% chance that my conclusion is true",
}


def test_every_mistaken_belief_has_an_example():
    assert set(MISTAKEN) == {key for card in cards().values() for key in card.misconceptions}


@pytest.mark.parametrize(("key", "text"), MISTAKEN.items())
def test_a_mistaken_belief_is_spotted(key, text):
    assert find_concepts(text)[0].misconception == key


@pytest.mark.parametrize("text", MISTAKEN.values())
@pytest.mark.parametrize("frame", ["it's not true that {}", "why is it wrong to say {}", "{} is a myth", "I doubt {}"])
def test_denying_a_mistaken_belief_is_not_holding_it(frame, text):
    assert not any(match.misconception for match in find_concepts(frame.format(text)))


@pytest.mark.parametrize(
    "text",
    [
        "p is the probability of data like mine if the coin is fair",
        "p is the chance of a fair coin giving a result this lopsided",
        "p is the probability, assuming the null is true, of a result at least this far out",
        "the p value is the chance under the null of getting this or more by luck",
        "p = 0.03 doesn't mean a 3% chance that the coin is fair",
        "p = 0.04 but the posterior probability that the coin is fair is 24%",
        "not significant, so the data are consistent with a fair coin",
        "not significant so the coin may be fair",
        "we can't reject that the coin is fair",
        "significant means strong evidence against the null",
        "a significant result can come from a small effect",
        "was my run of heads due to luck",
        "tails is never due",
        "after five heads, tails is no more likely",
        "before sampling, a confidence interval has a 95% chance of covering the true value",
        "a credible interval has a 95% chance of holding the true bias",
        "the Bayes factor times the prior odds is the posterior odds",
        "with even prior odds the Bayes factor equals the posterior odds",
        "if the prior odds are 1 the Bayes factor is the posterior odds",
        "a Bayes factor of 5 means the data are 5 times more likely under the alternative",
        "a large BF10 means the coin is biased",
        "the likelihood is the probability of the data given the bias",
        "HTTHTH is just as likely as HHHHHH",
        "at 5% significance, 5% of fair coins give a false alarm",
        "can flipping until it is significant mislead you",
        "can I flip until it is significant if I use a sequential test",
        "can I choose the tail in advance",
        "real flips have long runs",
        "the shares of heads and tails eventually become equal",
        "a flat prior is still an assumption",
    ],
)
def test_a_student_who_is_right_is_not_told_no(text):
    assert not any(match.misconception for match in find_concepts(text))


WORDS = sorted({word for card in cards().values() for word in card.questions.split()})


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(max_size=6000) | st.lists(st.sampled_from(WORDS), max_size=60).map(" ".join))
def test_any_text_gives_ordered_matches_that_name_real_cards(text):
    matches = find_concepts(text)
    assert [match.score for match in matches] == sorted((match.score for match in matches), reverse=True)
    assert not any(match.confident for match in matches[1:])
    for match in matches:
        assert match.misconception in ("", *cards()[match.topic].misconceptions)


def test_titles_need_nothing_heavy():
    code = "import sys, twosided.teaching.cards.catalogue as c; c.titles(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
