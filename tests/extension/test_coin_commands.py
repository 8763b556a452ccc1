"""/coin test, predict and chance, through the real bot and the stand-in."""

import io
import re

import pytest
from PIL import Image

from running import labels
from standin_model import Upload

S = "THHTHHHTTTHHTHTHHTHH"


async def test_a_test_has_the_shape_of_a_good_answer(discord):
    reply = (await discord.slash(discord.user(), "coin test", data=S)).reply
    assert not reply.ephemeral and reply.allowed_mentions == {"parse": []}
    assert re.search(r"(?s)^### .*12 heads, 8 tails.*Frequentist: p = 0.503.*Bayesian.*Why they.*2.52", reply.text)
    assert labels(reply) == ["Explain", "Show the working", "Edit", "Estimate it", "Bet on the next two?"]
    (plot,) = reply.files
    picture = Image.open(io.BytesIO(plot.data))
    assert picture.size == (960, 720) and not picture.has_transparency_data and "p = 0.503" in plot.description
    assert discord.intents == 1


async def test_the_bet_and_its_controls(discord):
    user = discord.user()
    reply = (await discord.slash(user, "coin predict", data="10/14", event="HH")).reply
    assert "opposite ways" in reply.text and "51.0% (25/49)" in reply.text and "48.5% (33/68)" in reply.text
    await discord.click(user, reply, "Show the working")
    assert "11/16 × 12/17" in reply.text and "121/256" in reply.text
    await discord.click(user, reply, "Explain")
    await discord.select(user, reply, "jeffreys")
    assert "50.3% (161/320)" in reply.text
    await discord.click(user, reply, "Explain")
    form = await discord.click(user, reply, "Type my own prior…")
    await discord.submit(form, {"Prior": "Beta(50, 50)"})
    assert "122/437" in reply.text
    related = (await discord.click(user, reply, "Is it fair?")).reply
    assert related is not reply and not related.ephemeral and "Beta(50, 50)" in related.text


async def test_someone_elses_click_gives_them_a_private_copy(discord):
    reply = (await discord.slash(discord.user(), "coin test", data="12/20", prior="grid:11")).reply
    before, other = reply.text, discord.user()
    copy = (await discord.click(other, reply, "Show the working")).reply
    assert copy.ephemeral and reply.text == before
    assert all(term in copy.text for term in ("P(H)", "P(D|H)", "P(H|D)", "3.44 × 10⁻⁷", "0.252"))
    assert (await discord.click(other, copy, "Back to the answer")).reply is copy


async def test_chance_says_that_it_is_not_a_p_value(discord):
    reply = (await discord.slash(discord.user(), "coin chance", event="run of 6 alike in 100", private=True)).reply
    assert reply.ephemeral and "80.7%" in reply.text and "not a p-value" in reply.text


async def test_two_bare_numbers_get_a_question_with_both_readings(discord):
    user = discord.user()
    question = (await discord.slash(user, "coin test", data="12 20", null="0.3")).reply
    assert question.ephemeral and labels(question) == ["12 heads in 20 flips", "12 heads, 20 tails"]
    await discord.click(user, question, "12 heads, 20 tails")
    assert "32 flips" in question.text and "against 0.3" in question.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Give your flips"),
        ({"data": "HHXT"}, "`X`"),
        ({"data": "@everyone"}, "`@`"),
        ({"data": "25/20"}, "can't be 25 heads in 20"),
        ({"data": "1/1000000001"}, "limit is 1,000,000,000"),
        ({"data": "5/5", "prior": "haldane"}, "improper"),
        ({"data": "HT", "prior": "coins:0=1,1=1"}, "no coin that could"),
        ({"data": "HT", "file": Upload("a.txt", b"HT")}, "both"),
        ({"file": Upload("a.txt", b"H" * (5 * 2**20 + 1))}, "5 MB"),
        ({"file": Upload("a.txt", b"H" * 1_000_001)}, "1,000,000"),
    ],
)
async def test_a_mistake_gets_a_private_reply_that_names_the_cause(discord, options, cause):
    reply = (await discord.slash(discord.user(), "coin test", **options)).replies[0]
    await discord.until(lambda: any(cause in m.text and m.ephemeral for m in [reply, *discord.messages.values()][-3:]))


async def test_a_file_and_the_message_menu(discord):
    user, sheet = (
        discord.user(),
        Upload("class.csv", "Week 3\r\nflip;result\r\n1;H\r\n\r\n2;T\r\n3;H\r\n".encode("utf-16")),
    )
    assert "2 heads, 1 tail" in (await discord.slash(user, "coin test", file=sheet)).reply.text
    for post in (
        discord.post(user, "`HTH`"),
        discord.post(user, "mine", [sheet]),
        discord.post(user, "I got HHT, fair?"),
    ):
        assert "2 heads, 1 tail" in (await discord.context_menu(user, "Analyse flips", post)).reply.text


async def test_it_works_in_a_dm(discord):
    alone = discord.user(channel=discord.add_channel(None))
    reply = (await discord.slash(alone, "coin test", data="1 0 1 1")).reply
    assert "1 is heads" in reply.text
    assert "Wilson" in (await discord.click(alone, reply, "Show the working")).reply.text


async def test_a_request_too_long_for_a_button_still_has_working_controls(discord):
    user, bag = discord.user(), "coins:" + ",".join(f"0.{bias}={bias}" for bias in range(11, 40))
    reply = (await discord.slash(user, "coin test", data="12/20", prior=bag)).reply
    assert "29 kinds" in (await discord.click(user, reply, "Show the working")).reply.text


@pytest.mark.parametrize(
    ("command", "option", "typed", "first"),
    [
        ("coin test", "prior", "jef", "jeffreys"),
        ("coin test", "prior", "beta:5", "beta:5"),
        ("coin test", "data", "kerr", "kerrich"),
        ("coin test", "data", "HT", None),
        ("coin predict", "event", "", "H"),
        ("coin chance", "event", "HT", "HT"),
        ("lesson", "topic", "peek", "peeking"),
        ("ask", "question", "power", "power"),
        ("ask", "question", "is my prior silly", "is my prior silly"),
        ("ask", "question", "why " * 40, None),
    ],
)
async def test_suggestions_never_replace_what_was_typed(discord, command, option, typed, first):
    choices = (await discord.autocomplete(discord.user(), command, option, typed)).choices
    assert (choices[0]["value"] if choices else None) == first


async def test_births_are_not_called_heads(discord):
    user = discord.user()
    reply = (await discord.slash(user, "coin test", data="laplace")).reply
    assert "251,527 boys" in reply.text and not re.search("head|coin|flip", reply.text)
    assert "1.15 × 10⁻⁴²" in (await discord.click(user, reply, "Show the working")).reply.text


async def test_every_example_in_help_works(discord):
    user = discord.user()
    examples = re.findall(r"`/((?:coin \w+|ask|lesson)) ([^`]+)`", (await discord.slash(user, "help")).reply.text)
    assert len(examples) > 10
    for command, typed in examples:
        options = dict(re.findall(r"(\w+):(.+?)(?= \w+:|$)", typed))
        options |= {"flips": int(options["flips"])} if "flips" in options else {}
        assert not (await discord.slash(user, command, **options)).reply.ephemeral, (command, typed)
