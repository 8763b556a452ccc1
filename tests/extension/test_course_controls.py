"""Explain, Edit, a file's questions and a course's methods, through the real bot and the stand-in."""

import pytest

from rooms import Room
from running import labels
from standin_model import Upload
from twosided.analyses.registry import analyses

POLL = {"data": "141/190", "null": "80%", "tail": "less", "about": "arrivals on time of flights"}


async def test_depth_is_a_tap_away(discord):
    user = discord.user()
    reply = (await discord.slash(user, "coin test", **POLL)).reply
    container, *rows = reply.components
    assert [part["type"] for part in container["components"]] == [10, 12, 10] and len(rows) == 2  # text, plot, text
    assert "p = 0.0312" in reply.text and "z = −2.00, p = 0.0230" in reply.text and "97.7%" in reply.text
    await discord.click(user, reply, "Explain")
    assert "*p-value*" in reply.text and "*posterior*" in reply.text and "coin" not in str(reply.components)
    await discord.click(user, reply, "Show the working")
    assert all(step in reply.text for step in ("Hₐ: θ < 0.8", "152, 38", "√(0.8 × 0.2 ÷ 190) = 0.02902", "reject H₀"))
    await discord.click(user, reply, "Back to the answer")
    lesson = (await discord.click(user, reply, "The idea behind it")).reply
    assert "141 arrivals on time in 190 flights" in lesson.text and "bent coin" in lesson.text


async def test_edit_opens_filled_in_and_changes_only_what_was_changed(discord):
    user = discord.user()
    reply = (await discord.slash(user, "coin test", **POLL)).reply
    form = await discord.click(user, reply, "Edit")
    assert all(text in str(form.modal) for text in ("141/190", "0.8", "level: 0.95", "prior: uniform"))
    await discord.submit(form, {"Data": "120/190", "Tail": ["less"], "Method": ["z"]})
    assert "120 arrivals on time" in reply.text and "Frequentist: z = −5.80" in reply.text and "under 80%" in reply.text
    before = reply.text
    refused = await discord.submit(await discord.click(user, reply, "Edit"), {"The rest, one to a line": "lvel: 9"})
    assert refused.reply.ephemeral and "lvel" in refused.reply.text and reply.text == before


@pytest.mark.parametrize("name", analyses())
async def test_every_form_gives_its_answer_back_when_left_alone(discord, name):
    user, example = discord.user(), analyses()[name].examples[0]
    options = {"event": example[6:]} if name == "chance" else {"data": "55% of 20"} if name == "estimate" else None
    options = options or dict(each.split(":", 1) for each in example.replace("flips:50 ", "").split())
    reply = (await discord.slash(user, f"coin {name}", **options)).reply
    before = reply.text
    assert (await discord.submit(await discord.click(user, reply, "Edit"), {})).reply.text == before


async def test_a_long_sequence_survives_an_edit(discord):
    user = discord.user()
    reply = (await discord.slash(user, "coin update", data="HHT" * 900)).reply
    await discord.submit(await discord.click(user, reply, "Edit"), {"Prior": "jeffreys"})
    assert "2,700 flips" in reply.text and "checkpoints" in reply.text


async def test_two_candidate_columns_get_a_question_with_buttons(discord):
    user, survey = discord.user(), Upload("a.csv", b"id,female,answer\n1,1,Yes\n2,0,Yes\n3,0,Yes\n4,0,No\n5,0,Yes\n")
    question = (await discord.slash(user, "coin test", file=survey, null="0.3")).reply
    assert question.ephemeral and labels(question) == ["female = 1", "answer = Yes"]
    await discord.click(user, question, "answer = Yes")
    assert "4 heads, 1 tail" in question.text and "against 0.3" in question.text


async def test_a_course_can_lead_with_the_textbook(discord):
    room = await Room.create(discord)
    student = room.student()

    async def lead(command="coin test", **options):
        return (await discord.slash(student, command, **options)).reply.text

    assert "Frequentist: p =" in await lead(data="12/20")
    assert "z-tests" in (await room.host("setup", methods="textbook")).text
    assert "Frequentist: z =" in await lead(data="12/20")
    assert "Frequentist: z =" in await lead("ask", question="is 12 heads in 20 fair?")
    assert "confidence, Wald" in await lead("coin estimate", data="12/20")
    assert "Frequentist: p =" in await lead(data="12/20", method="exact")
    assert "Frequentist: p =" in (await discord.slash(discord.user(), "coin test", data="12/20")).reply.text
