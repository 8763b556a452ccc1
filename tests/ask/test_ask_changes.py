"""/ask: when a question that is read rightly is changed, the reading changes to match, or it asks back."""

import random
import re

import pytest

from asking import LABELLED, answer, outcome, scorer

CALCULATIONS = [
    (question["text"], question["expect"])
    for question in LABELLED["reference"] + LABELLED["tuning"]
    if question["expect"]["kind"] in ("test", "predict", "chance")
]
SMALL_TALK = (
    "my train is at {}",
    "my uncle is {}",
    "this is worth {} marks",
    "i live at number {}",
    "the book cost {}",
    "slept {} hours",
)
OTHER_SIDE = {"head": "tail", "tail": "head"}


def test_small_talk_changes_nothing():
    choose, results = random.Random(3), []
    for text, label in CALCULATIONS:
        talk = choose.choice(SMALL_TALK).format(choose.randint(3, 99))
        changed = choose.choice([f"{talk}, {text}", f"{talk}. {text}", f"{text} ({talk})", f"{text}. {talk}"])
        results.append(outcome(changed, label))
        assert results[-1] in ("right", "asked back"), changed
    assert results.count("right") >= 0.95 * len(results)


def test_a_number_that_is_left_out_is_named():
    assert answer("kickoff is at 7 and we have 10 heads 4 tails").preface.endswith("not about the coin: `7`")
    assert "Left out" not in answer("we have 10 heads 4 tails").preface


def test_swapping_the_sides_swaps_the_counts():
    for text, label in CALCULATIONS:
        is_plain = set(label) == {"kind", "heads", "flips"} and re.search("head|tail", text)
        if is_plain and not re.search(r"\b[hHtT01]+\b|\d[hHtT]\b|tailed|success|HEAD|TAIL|[HT](?:ead|ail)", text):
            changed = re.sub(r"(?<![a-z])(head|tail)(?=s?\b)", lambda side: OTHER_SIDE[side[0]], text)
            assert outcome(changed, label | {"heads": label["flips"] - label["heads"]}) != "wrong data", changed


def test_the_order_of_the_sentences_never_gives_other_data():
    for text, label in CALCULATIONS:
        *opening, last = re.split(r"(?<=\D[.?!]) ", text)
        if opening and not re.search("sorry|wait|edit|actually|scratch|oops|correction|then", last, re.IGNORECASE):
            changed = f"{last.rstrip('.?!')}. {' '.join(opening)}"
            assert outcome(changed, label) != "wrong data", changed


@pytest.mark.parametrize("more", ["then 3 more tails", "and then another head", "wait, it was the other way round"])
def test_more_news_of_the_flips_is_never_dropped(more):
    for text, label in CALCULATIONS:
        if label["kind"] == "test":
            changed = f"{text}. {more}"
            assert outcome(changed, label) != "right", changed


@pytest.mark.parametrize(
    "frame",
    [
        "7 heads {} in 20 flips, is it fair?",
        "7/20 {}, is it fair?",
        "chance of {} 7 heads in 20 flips",
        "chance of 7 heads in 20 flips with a {} coin",
        "7 heads in 20. chance of 2 heads in the next 5 {}",
    ],
)
def test_an_unknown_word_is_asked_about_where_it_could_change_the_reading(frame):
    for word in ("shy", "adrift", "blorp"):
        assert scorer.reading(frame.format(word))[0] == {"kind": "decline"}, frame.format(word)


def test_an_unknown_word_beside_a_full_report_is_passed_over():
    assert scorer.reading("got a stonking 17 heads in 20, rigged?")[1] == "/coin test data:17/20"


@pytest.mark.parametrize("gap", [" ", ",", ", ", "-"])
@pytest.mark.parametrize("frame", ["{} biased??", "is it fair {}", "{} favoured?", "test {} p = 0.5", "null 0.5 {}"])
def test_a_list_of_flips_is_taken_whole(gap, frame):
    choose = random.Random(4)
    for names in (["H", "T"], ["heads", "tails"]) * 5:
        flips = choose.choices(names, k=choose.randint(4, 14))
        text = frame.format(gap.join(flips))
        label = {"kind": "test", "heads": flips.count(names[0]), "flips": len(flips)}
        assert outcome(text, label) in ("right", "asked back"), text


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("12 heads in 20 flips, oh wait its 24", "/coin test data:12/24"),
        ("12 heads in 20, sorry 13 in 21", "/coin test data:13/21"),
        ("12 heads in 20, sorry i meant tails", "/coin test data:8/20"),
        ("heads 12 tails 8, oops tails 9", "/coin test data:12/21"),
        ("flipped 21 times (not 20) and got 12 heads", "/coin test data:12/21"),
        ("12 heads in 20 at alpha 0.05, sorry 0.01", "/coin test data:12/20 level:0.99"),
        ("chance of at least 5 heads in 10, sorry at most 5", "/coin chance event:at most 5 heads in 10"),
        ("8/10, chance of 2 heads in the next 3, no next 4", "/coin predict data:8/10 event:exactly 2 heads in 4"),
        ("chance of HHT, i mean HTT", "/coin chance event:HTT"),
        ("how many flips to detect a 60% coin, actually make it 65%", "/coin plan bias:0.65"),
        ("we tossed a bottle top off the 3rd floor 30 times, 20 heads", "/coin test data:20/30"),
        ("heads came up in 19 of our 25 kickoffs", "/coin test data:19/25"),
        ("20 flips, 4 fewer heads than tails", "/coin test data:8/20"),
        ("75% heads, no wait 75% tails. chance of HH", "/coin chance event:HH bias:0.25"),
        ("chance of two heads and then a tail", "/coin chance event:HHT"),
        ("1-sided test for heads, 22 heads in 31", "/coin test data:22/31 tail:greater"),
        ("binomcdf(10, 0.5, 3)", "/coin chance event:at most 3 heads in 10"),
        ("i got too many heads, 15 out of 20, is it fair", "/coin test data:15/20"),
    ],
)
def test_corrections_and_other_turns_of_phrase(text, command):
    assert scorer.reading(text)[1] == command


@pytest.mark.parametrize(
    "text",
    [
        "16 heads in 24, sorry, 18",
        "got 60% heads yesterday. today 14 heads in 20. fair?",
        "i got 70% heads. chance of 3 heads in a row",
        "12 heads in 20 flips, my partner says 13",
        "12 heads in 20 flips, 3 rolled away",
        "heads failed to show 15 times in 20 flips",
        "cumulative probability of 12 heads in 20",
        "chance of sub 5 heads in 20 flips",
        "14 heads in 20, dont use a jeffreys prior",
        "WLWWLWWW, chance of heads next",
        "12 tails in 20, test p = 0.35",
        "i got 60 heads and she flipped 100 times. fair?",
        "14 heads, 20 flips left",
        "is it fair that i did 14 of the 20 slides",
        "missed heads 14 times in 20 flips",
        "had 12 heads in 20, now 14 heads in 25, is it fair",
        "was going to flip 100 times, gave up halfway, 30 heads",
        "12 heads in 20 flips, teacher says its really 11",
        "i need 3 heads in 5 flips to win, whats the chance",
        "chance of 3 heads in 5 with a thumbtack",
        "6 extra heads in 20 flips",
        "14 heads in 20 flips every day this week",
        "14 heads in 20, but i mixed up the sides",
        "14 heads in 20, test against the manufacturers claim",
        "60 heads in 100 flips, the last 10 were all tails. fair?",
        "12 heads after 20 flips, 25 heads after 40 flips. fair?",
        "12 heads in 20. then 15 heads in 20. is the second lot significant",
        "14 heads in 20, chance of tails next with a brand new coin",
        "12 heads in 20 so far, chance of at least 18 heads in 30 flips overall",
        "12 heads in 20, chance of heads on one of the next 3",
        "chance of 3 heads and 2 tails in that order",
        "chance of 3 heads in 5 if the coin isnt fair",
        "chance of 3 heads in 5, q = 0.3",
        "odds against 3 heads in 5 flips",
        "how many flips to detect a 60% coin with high power",
    ],
)
def test_what_could_matter_is_asked_about(text):
    assert scorer.reading(text)[0] == {"kind": "decline"}
