"""The concept cards, as a student receives them."""

import re

import pytest

from running import DATA, check_reply
from twosided.core.answer import explain
from twosided.core.errors import Refusal
from twosided.teaching.cards.catalogue import cards, titles
from twosided.teaching.lessons import catalogue as lessons
from twosided.teaching.requests import ConceptRequest, LessonRequest, from_token
from twosided.workers import jobs

REQUESTS = [ConceptRequest(topic, key) for topic, card in cards().items() for key in ("", *card.misconceptions)]


def text_of(answer):
    return "\n".join([answer.headline, *answer.explanation()])


def test_every_reference_topic_has_a_card():
    readme = (DATA / "reference/README.md").read_text("utf-8")
    topics = re.findall(r"[a-z-]+", readme.partition("Topics:")[2].split(".")[0])
    assert len(topics) == 34
    assert set(topics) <= set(titles())


@pytest.mark.parametrize("request_", REQUESTS, ids=lambda request: request.token)
def test_a_card_fits_a_phone_and_its_buttons_lead_somewhere(request_):
    reply, answer = jobs.reply(request_), explain(request_)
    check_reply(reply)
    text = text_of(answer)
    assert len(text) <= 1200 and any(school in "".join(reply.closing) for school in ("**Bayesian.**", "**Both"))
    assert not re.search(r"[{}_]|  |\d{7}", text)
    assert "**Both schools.**" in text or ("**Frequentist.**" in text and "**Bayesian.**" in text)
    assert reply.headline.startswith("No: ") == bool(request_.misconception)
    assert request_.misconception or "**The usual mistake.**" in text
    assert answer.facts()["topic"] == request_.topic
    assert isinstance(reply.links[0].request, LessonRequest)
    assert reply.links[0].request.topic in lessons.titles()
    for link in [*reply.links, *answer.further_links]:
        assert len(link.label) <= 38
        assert from_token(link.request.token) == link.request != ConceptRequest(request_.topic)


def test_every_card_is_a_button_on_another():
    assert {topic for card in cards().values() for topic in card.related} == set(titles())


# From exact fractions, and from tests/data/reference/stopping.json.
@pytest.mark.parametrize(
    ("topic", "figures"),
    [
        ("p-value", ["p = 0.0414", "23.7%"]),  # 2 × 21700 / 2²⁰; odds of 21 × 15504 to 2²⁰
        ("bayes-factor", ["0.462%", "4.76%", "BF₁₀ = 10.3", "BF₀₁ = 0.0970"]),  # 4845 / 2²⁰ against 1/21
        ("bayes-theorem", ["9.09%", "12.0%", "25.2%"]),
        ("base-rate", ["50.6%"]),  # 1024 / 2023
        ("posterior-predictive", ["51.0%", "48.5%", "47.3%"]),  # 25/49, 33/68, 121/256
        ("lindleys-paradox", ["p = 0.0466", "10.8 to 1 for fair"]),
        ("stopping-rule", ["p = 0.0730", "p = 0.0327", "Beta(10, 4)"]),  # 299/4096, 67/2048
        ("optional-stopping", ["22.7%", "2.76%", "25.6%", "31.6%"]),
        ("runs-and-streaks", ["80.7%"]),
        ("rule-of-succession", ["4/5"]),
        ("gamblers-fallacy", ["1/64", "85.7%"]),  # 6/7
        ("conditional-probability", ["1/4 ÷ 3/4 = 1/3"]),
    ],
)
def test_numbers(topic, figures):
    text = text_of(explain(ConceptRequest(topic)))
    assert [figure for figure in figures if figure not in text] == []


def test_an_unknown_topic_is_refused_with_the_nearest_cards():
    with pytest.raises(Refusal, match="no card called") as refusal:
        explain(ConceptRequest("p values @here"))
    assert "@here" not in str(refusal.value)
    assert refusal.value.links[0].request == ConceptRequest("p-value")


def test_an_unknown_belief_gives_the_plain_card():
    assert explain(ConceptRequest("prior", "gone")).headline == explain(ConceptRequest("prior")).headline
