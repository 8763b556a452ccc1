"""/ask: questions in a student's own words."""

import itertools
import random
import re
from collections import Counter

import pytest

from asking import LABELLED, answer, outcome, scorer
from running import check_reply, cli, cli_json
from twosided.ask.reading import LONGEST_QUESTION, read_question
from twosided.ask.vocabulary import PHRASES
from twosided.core.content import read_tables
from twosided.core.errors import Refusal
from twosided.teaching.cards.catalogue import titles
from twosided.teaching.requests import ConceptRequest, from_token

# A question back is a fair reply to many of the awkward ones, though it does not count as right.
FEWEST_RIGHT = {"reference": 0.97, "tuning": 0.97, "awkward": 0.86}


def asked_back(text):
    with pytest.raises(Refusal) as refusal:
        read_question(text)
    return str(refusal.value), [link.request.command for link in refusal.value.links if link.in_place]


@pytest.mark.parametrize("name", LABELLED)
def test_labelled_questions_are_handled_rightly_and_never_with_wrong_data(name):
    outcomes = {question["text"]: outcome(question["text"], question["expect"]) for question in LABELLED[name]}
    assert [text for text, result in outcomes.items() if result == "wrong data"] == []
    assert Counter(outcomes.values())["right"] >= FEWEST_RIGHT[name] * len(outcomes)


@pytest.mark.parametrize(
    ("text", "label", "result"),
    [
        ("chance of 3 heads in a row", {"kind": "chance", "event": "at most 0 tails in 3"}, "right"),
        ("chance of at least 3 heads in 5", {"kind": "chance", "event": "exactly 3 heads in 5"}, "wrong data"),
        ("12 tails in 20", {"kind": "test", "heads": 12, "flips": 20}, "wrong data"),
        ("12 heads in 20, null 0.3", {"kind": "test", "heads": 12, "flips": 20}, "wrong data"),
        ("12 heads in 20", {"kind": "decline"}, "wrong data"),
        ("12 heads", {"kind": "test", "heads": 12, "flips": 20}, "asked back"),
        ("prior", {"kind": "concept", "topic": "power"}, "wrong card"),
    ],
)
def test_the_scorer_tells_right_from_wrong(text, label, result):
    assert outcome(text, label) == result


WAYS_TO_REPORT = (
    "{h} heads in {n} flips",
    "{t} tails out of {n}",
    "{h}H {t}T",
    "heads: {h}, tails: {t}",
    "i flipped it {n} times and got {t} tails",
    "out of {n} tosses, {h} were heads",
    "it landed tails on {t} of {n} throws",
    "n={n}, x={h}",
    "{t} tails, sorry, {h} heads in {n} flips",
)
WAYS_TO_OPEN = ("", "Question 3. ", "its 2am and i have 3 essays left. ", "hw 4: ", "for $5, ")
WAYS_TO_ASK = {
    ". is it fair?": {"kind": "test"},
    ", test p(heads) = 0.35 at the 1% level": {"kind": "test", "null": 0.35, "level": 0.99},
    ". beta(3, 4) prior, one-sided towards tails": {"kind": "test", "prior": [3, 4], "alternative": "less"},
    ", chance of more than 2 tails in the next 9?": {"kind": "predict", "event": "at least 3 tails in 9"},
    ". odds the next two are heads": {"kind": "predict", "event": "HH"},
}


def test_any_way_to_report_flips_goes_with_any_way_to_ask():
    choose = random.Random(1)
    for opening, report, (ending, label) in itertools.product(WAYS_TO_OPEN, WAYS_TO_REPORT, WAYS_TO_ASK.items()):
        for most in (3, 60, 20_000):
            heads, tails = choose.randint(0, most), choose.randint(1, most)
            text = opening + report.format(h=heads, t=tails, n=heads + tails) + ending
            assert outcome(text, label | {"heads": heads, "flips": heads + tails}) == "right", text


def test_a_number_slipped_into_a_calculation_is_never_passed_over():
    for question in LABELLED["tuning"]:
        if question["expect"]["kind"] not in ("concept", "decline"):
            text = f"{question['text']}. then 837"
            assert scorer.reading(text)[0]["kind"] in ("decline", "concept"), text


@pytest.mark.parametrize(
    ("text", "says", "buttons"),
    [
        ("12 heads in 20, 7, fair?", "`7`", ["/coin test data:12/20"]),
        ("about 60 heads in 100", "`about 60 heads in 100`", ["/coin test data:60/100"]),
        ("12/20 15/30", "2 sets of flips", ["/coin test data:27/50", "/coin compare first:12/20 second:15/30"]),
        ("i called tails and won 12 of 20", "heads or the tails", ["/coin test data:12/20", "/coin test data:8/20"]),
        (
            "one tailed test of 12 heads in 20",
            "which direction",
            ["/coin test data:12/20 tail:greater", "/coin test data:12/20 tail:less", "/coin test data:12/20"],
        ),
        (
            "chance of a head in 3 flips",
            "at least once",
            ["/coin chance event:HHH", "/coin chance event:at least 1 heads in 3"],
        ),
        ("13 heads in 20, p = 0.26", "Is 0.26", ["/coin test data:13/20 null:0.26", "/coin test data:13/20"]),
        ("how many flips to detect a 5% bias", "how far", ["/coin plan bias:0.55", "/coin plan bias:0.05"]),
        ("is HTHTHT random?", "the order", ["/coin random data:HTHTHT", "/coin test data:3/6"]),
        ("i guessed right 14 of 20 flips", "`right`", ["/coin test data:14/20"]),
        ("i got 60 heads, my friend flipped 100 times", "`friend`", ["/coin test data:60/100"]),
        ("12 heads in 20 with my usual prior", "`prior`", ["/coin test data:12/20"]),
        ("see attached, chance of 3 heads in the next 5", "How biased", []),
        ("<>" * (LONGEST_QUESTION // 2), "more than I can follow", []),
        ("i got 8 heads", "Out of how many", []),
        ("20 flips, 12 heads and 11 tails", "make 23 flips, not 20", []),
        ("HHTXHT fair?", "`X`", []),
        ("chance of 3 heads in 5 with a weighted coin", "How biased", []),
        ("chance of exactly 2 successes in 5 throws of a die", "only work with coins", []),
        ("best pizza near campus", "only know about coin flips", []),
        ("x" * (LONGEST_QUESTION + 1), "limit", []),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_question_back_names_the_cause_and_offers_the_likely_readings(text, says, buttons):
    message, offered = asked_back(text)
    assert says in message
    assert offered == buttons


def test_a_topic_or_a_title_goes_straight_to_its_card():
    for topic, title in titles().items():
        assert read_question(topic).request == read_question(title).request == ConceptRequest(topic)


def test_no_phrase_has_two_meanings():
    groups = read_tables("twosided.ask")["phrases"].values()
    phrases = Counter(" ".join(each.split()) for group in groups for text in group.values() for each in text.split(","))
    assert [phrase for phrase, times in phrases.items() if times > 1 or not phrase] == []


@pytest.mark.parametrize(
    ("text", "command", "facts"),
    [
        ("is 4 tails in 14 flips fair", "/coin test data:10/14", {"kind": "test", "heads": 10, "flips": 14}),
        (
            "10 heads 4 tails, odds the next two are heads?",
            "/coin predict data:10/14 event:HH",
            {"kind": "predict", "predictive": 11 / 16 * 12 / 17},
        ),
        (
            "chance of more than 8 heads in 10",
            "/coin chance event:at least 9 heads in 10",
            {"kind": "chance", "probability": 11 / 1024},
        ),
        ("compare 12/20 with 5/20", "/coin compare first:12/20 second:5/20", {"kind": "compare"}),
        ("how many flips to detect a 60% coin", "/coin plan bias:0.6", {"kind": "plan"}),
    ],
)
def test_a_reply_opens_with_the_command_that_it_amounts_to(text, command, facts):
    reply = answer(text)
    check_reply(reply)
    assert reply.preface.endswith(f"`{command}`") and reply.request.command == command
    printed = cli_json("ask", text)
    assert {key: printed[key] for key in facts} == pytest.approx(facts)


def test_a_concept_gets_its_card_and_anything_else_is_refused():
    printed = cli_json("ask", "wtf is a p value")
    assert (printed["kind"], printed["topic"]) == ("concept", "p-value")
    assert cli("ask", "15 heads in 10 flips").exit_code == 2


HOSTILE = (
    "@everyone",
    "<@123>",
    "<#1>",
    "https://x.example",
    "[a](b)",
    "discord.gg/x",
    "**b**",
    "`",
    "```",
    "||",
    "\n# ",
)
ODD = (
    "0",
    "1/0",
    "0/0",
    "1e99",
    "10^99",
    "1e-999",
    "٣",
    "²",
    "100%",
    "0%",
    "1.5",
    "9" * 50,
    "beta(0,0)",
    "\0",
    "\ud800",
)


def mangled_questions(count):
    choose = random.Random(2)
    questions = [question["text"].split() for questions in LABELLED.values() for question in questions]
    known = [" ".join(phrase) for phrase in PHRASES]
    for _ in range(count):
        words = list(choose.choice(questions))
        for _ in range(choose.randint(1, 4)):
            place = choose.randrange(len(words) + 1)
            source = choose.choice([known, HOSTILE, ODD, choose.choice(questions)])
            words[place : place + choose.randint(0, 2)] = choose.sample(source, min(len(source), choose.randint(1, 3)))
        text = choose.choice([" ", " ", " ", ""]).join(words)
        yield (f"{text} " * LONGEST_QUESTION)[:LONGEST_QUESTION] if choose.random() < 0.02 else text


def assert_inert(shown):
    """What was typed shows only inside code, where it can't ping or link."""
    assert not re.search(r"@\w|://|discord\.gg", shown), shown
    outside_code = re.sub(r"```\n[^`]*\n```|`[^`\n]+`", "", shown)
    assert not re.search(r"[`*|<\[#@]", outside_code), shown


def test_no_text_crashes_the_reader_or_comes_back_as_markup():
    for text in mangled_questions(1000):
        try:
            requests = [read_question(text).request]
        except Refusal as refusal:
            assert_inert(str(refusal))
            assert len(str(refusal)) < 600 and all(len(link.label) <= 38 for link in refusal.links)
            requests = [link.request for link in refusal.links]
        for request in requests:
            assert from_token(request.token).command == request.command


@pytest.mark.parametrize("hostile", HOSTILE)
def test_the_question_is_shown_as_typed_and_nothing_more(hostile):
    assert_inert(answer(f"{hostile} 12 heads in 20 flips, fair?").preface)
