"""Where Discord does something other than the obvious."""

import re
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import pytest

import twosided_cogs
from rooms import BANK, Room
from running import held_up, labels
from standin_model import Upload


@pytest.mark.parametrize(
    ("command", "option", "others"),
    [
        ("coin test", "data", {}),
        ("coin test", "prior", {"data": "12/20"}),
        ("coin predict", "event", {"data": "12/20"}),
        ("coin compare", "second", {"first": "12/20"}),
        ("lesson", "topic", {}),
        ("ask", "question", {}),
    ],
)
async def test_every_label_gives_what_its_value_does(discord, command, option, others):
    user = discord.user()
    for choice in (await discord.autocomplete(user, command, option, "", **others)).choices:
        by_value = await discord.slash(user, command, **others, **{option: choice["value"]})
        by_label = await discord.pasted(user, command, option, choice["value"], **others)
        assert by_label.reply.text == by_value.reply.text and not by_label.reply.ephemeral


async def test_the_labels_of_banks_topics_and_quizzes_work(discord):
    room = await Room.create(discord)
    assert "zebras" in (await discord.pasted(room.teacher, "bank preview", "name", "week1")).reply.text
    await room.host("bank practice", name="week1")
    for choice in (await discord.autocomplete(room.teacher, "practice", "topic", "")).choices:
        assert "### Practice" in (await room.host("practice", topic=choice["name"])).text
    students = room.students(2)
    for student in students:  # two in one minute, with one title
        assert "begun" in (await discord.pasted(room.teacher, "quiz start", "bank", "week1")).reply.text
        await room.press(student, room.post, "B")
        await room.host("quiz stop")
    choices = (await discord.autocomplete(room.teacher, "quiz export", "quiz", "")).choices
    assert [[*await room.grades(quiz=choice["name"])] for choice in choices] == [[each.id] for each in students[::-1]]


async def test_a_recount_keeps_its_plot(discord):
    room = await Room.create(discord)
    await room.host("quiz start", bank="week1")
    await room.press(room.student(), room.post, "B")
    await room.host("quiz close")
    await room.host("quiz void", question=1)
    await discord.until(lambda: "voided" in room.post.text)
    assert room.post.files


async def test_a_prior_with_a_typo_can_be_typed_again(discord):
    user = discord.user()
    answer = (await discord.slash(user, "coin test", data="12/20")).reply
    await discord.click(user, answer, "Explain")
    (own,) = (label for label in labels(answer) if label.startswith("Type my own"))
    for typed in ("beat:3,3", "beta:3,3"):
        await discord.submit(await discord.click(user, answer, own), {"Prior": typed})
    assert "Beta(3, 3)" in answer.text


async def test_a_file_over_the_limit_is_not_sent(discord, monkeypatch):
    room = await Room.create(discord)
    monkeypatch.setattr(discord, "file_limit", 100)
    assert "Discord's limit here" in (await room.host("bank export", name="week1")).text


@pytest.mark.parametrize("status", [400, 413])
@pytest.mark.parametrize("is_deferred", [False, True])
async def test_a_rejected_reply_gets_a_plain_one(discord, status, is_deferred):
    discord.fail_next("PATCH /webhooks" if is_deferred else "callback", status)
    with held_up(discord) if is_deferred else nullcontext():
        sent = discord.slash(discord.user(), "coin test", data=f"{status}/{1000 + is_deferred}")
        await discord.until(lambda: sent.callback)
    assert "couldn't send my reply" in (await sent).reply.text and f"{status}" in discord.log


async def test_a_rejected_form_is_logged(discord):
    room = await Room.create(discord, bank=b"question,correct\nHow many?,1\n")
    await room.host("quiz start", bank="week1")
    discord.fail_next("callback", 400)
    assert "couldn't send" in (await room.press(room.student(), room.post, "Answer")).text
    assert "form could not be opened" in discord.log


@pytest.mark.parametrize(
    ("change", "code", "cause"),
    [
        ({"thread": "private"}, 50001, "private thread"),
        ({"thread": "locked"}, 160005, "locked"),
        ({"thread": "archived"}, 50083, "archived"),
        ({"blocked_words": ["zebras"]}, 200000, "AutoMod"),
    ],
)
async def test_a_refused_post_names_its_cause(discord, change, code, cause):
    room = await Room.create(discord)
    await room.host("quiz start", bank="week1")
    vars(room.channel).update(change)
    reply = await room.host("quiz close")
    assert cause in reply.text and "permission" not in reply.text and str(code) in discord.log
    discord.refusals.clear()


async def test_a_bank_is_named_after_its_file_as_that_was_named(discord):
    room = await Room.create(discord, bank=None)
    assert (
        "Preview of Woche 3 – Münzen:"
        in (await room.host("bank import", file=Upload("Woche 3 – Münzen.csv", BANK))).text
    )


@pytest.mark.parametrize(("text", "files"), [("HHTHH", []), ("", [Upload("flips.txt", b"HHTHH")])])
async def test_a_forwarded_message_is_read(discord, text, files):
    user = discord.user()
    forward = discord.forward(user, discord.post(replace(user, id=5), text, files))
    assert "4 heads" in (await discord.context_menu(user, "Analyse flips", forward)).reply.text


async def test_users_text_draws_no_emoji(discord):
    room = await Room.create(discord, bank=b"question,A,B,correct\nIs a:b:c or 1:100:5 a :coin:?,:x:,no,A\n")
    await room.host("quiz start", bank="week1")
    assert not room.post.emoji and "a:b:c or 1:100:5 a :coin:" in room.post.text.replace("\\", "")


def test_roles_are_read_through_the_public_api():
    sources = Path(twosided_cogs.__file__).parent.rglob("*.py")
    assert not [path for path in sources if re.search(r"\b_roles\b", path.read_text())]
