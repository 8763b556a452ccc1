"""Live quizzes, banks and results, through the real bot and the stand-in."""

import asyncio
import io
import json
from dataclasses import replace

import openpyxl
import pytest

from rooms import BANK, Room
from running import labels
from standin_model import ATTACH_FILES, EVERYDAY, SEND_MESSAGES, Upload


@pytest.fixture
async def room(discord):
    return await Room.create(discord)


async def test_a_whole_quiz(discord, room):
    ann, bo, cy = room.student("=1+1"), room.student("bo"), room.student("cy")
    assert (await room.host("quiz start", bank="week1")).ephemeral
    first = room.post
    assert "Question 1 of 3" in first.text and "**B.** no" in first.text and labels(first)[:3] == ["A", "B", "C"]
    assert "@everyone" not in first.text and "**x**" not in first.text and first.allowed_mentions == {"parse": []}

    await room.press(ann, first, "A")
    right, wrong = await room.press(ann, first, "B"), await room.press(bo, first, "C")
    await room.press(cy, first, "C")
    assert right.ephemeral and right.text.replace("**B**", "**C**") == wrong.text
    await discord.until(lambda: "3 answers so far" in first.text)
    assert "zebras" not in json.dumps(first.components) and "✅" not in first.text

    still_open = replace(first)
    await room.host("quiz close")
    assert "1 of 3 right (33%)" in first.text and "zebras" in first.text and "Commonest mistake: C" in first.text
    assert "A: 0, B: 1, C: 2" in first.files[0].description
    assert "Too late" in (await room.press(bo, still_open, "B")).text
    assert "You chose **C**, which is not right" in (await room.press(bo, first, "My feedback")).text

    revealed = replace(first)
    await discord.click(room.teacher, first, "Host: Next question")
    await discord.until(lambda: room.post is not first)
    assert labels(first) == ["My feedback"]
    assert "moved on" in (await room.press(room.teacher, revealed, "Host: Next question")).text
    await room.all_press([ann, bo], "A")
    await room.host("quiz next")
    assert "can't read" in (await room.type(cy, room.post, "Answer", "a quarter?")).text
    for student, typed in ((ann, "25%"), (bo, "0,25"), (cy, "1/3")):
        assert "Saved" in (await room.type(student, room.post, "Answer", typed)).text
    await room.host("quiz next")

    finale = room.post
    assert "3 students took part.\n" in finale.text and "bo" not in finale.text.split()
    assert "**3 out of 3**" in (await room.press(ann, finale, "My score")).text
    await room.press(bo, finale, "Join or leave the leaderboard")
    await discord.until(lambda: "**1.** bo: 2" in finale.text)
    assert "1+1" not in finale.text

    grades = await room.grades()
    assert [grades[each.id]["score"] for each in (ann, bo, cy)] == ["3", "2", "0"]
    assert (grades[ann.id]["name"], grades[ann.id]["Q1"], grades[ann.id]["Q3"], grades[cy.id]["Q2"]) == (
        "'=1+1",
        "B",
        "0.25",
        "",
    )
    sheet = openpyxl.load_workbook(io.BytesIO((await room.host("quiz export", format="xlsx")).files[0].data)).active
    assert [(cell.value, cell.data_type) for cell in sheet[2][:2]] == [(str(ann.id), "s"), ("=1+1", "s")]
    results = await room.host("quiz results")
    assert "average score is 1.67 out of 3" in results.text
    assert results.ephemeral and results.files and "Q1: maybe (2 students)" in results.text

    await room.host("quiz void", question=1)
    await room.press(room.teacher, await room.host("bank remove", name="week1"), "Delete it")
    assert [(await room.grades())[ann.id][column] for column in ("score", "out_of")] == ["2", "2"]
    await room.host("quiz void", question=1, restore=True)
    assert (await room.grades())[ann.id]["score"] == "3"


async def test_discuss_and_vote_again(room):
    students = room.students(4)
    await room.host("quiz start", bank="week1")
    await room.all_press(students, "A")
    await room.host("quiz revote")
    assert "vote again" in room.post.text and "✅" not in room.post.text and not room.post.files
    await room.all_press(students[:3], "B")
    await room.host("quiz stop")
    assert (
        "3 of 4 right (75%), after 0 of 4 right (0%) in the first vote"
        in room.discord.public_messages(room.channel)[0].text
    )
    assert [row["out_of"] for row in (await room.grades()).values()] == ["1"] * 4


async def test_the_stop_button_asks_first(room):
    await room.host("quiz start", bank="week1")
    await room.press(room.student(), room.post, "B")
    asking = await room.press(room.teacher, room.post, "Host: Stop the quiz")
    assert asking.ephemeral and "question 1 of 3" in asking.text and "A" in labels(room.post)
    assert "The quiz is over" in (await room.press(room.teacher, asking, "Stop it")).text
    assert [row["score"] for row in (await room.grades()).values()] == ["1"]


async def test_a_public_average_never_gives_away_an_unlisted_score(discord, room):
    students = room.students(5)
    await room.host("quiz start", bank="week1")
    await room.all_press(students, "B")
    await room.host("quiz stop")
    assert "average" in room.post.text
    await room.press(students[0], room.post, "Join or leave the leaderboard")
    await discord.until(lambda: "student0" in room.post.text)
    assert "average" not in room.post.text


async def test_built_in_questions_make_a_quiz(room):
    await room.host("quiz start", questions=12)
    student = room.student()
    for _ in range(12):
        post = room.post
        assert "Saved" in (await room.answer_anyhow(student, post)).text
        await room.host("quiz next")
        assert "The answer is" in (await room.press(student, post, "My feedback")).text
    assert "Hardest first" in (await room.host("quiz results")).text
    assert "`p-values`" in (await room.host("quiz start", topic="nonsense")).text
    assert "has only" in (await room.host("quiz start", topic="P values", questions=50)).text


async def test_a_timed_question_closes_itself(discord, room):
    await room.host("quiz start", bank="week1", seconds=2)
    await room.press(room.student(), room.post, "B")
    await discord.until(lambda: "1 of 1 right" in room.post.text)
    assert "Moving on" in room.post.text
    await discord.click(room.teacher, room.post, "Host: Wait")
    await discord.until(lambda: "Moving on" not in room.post.text)


async def test_double_clicks_count_once_and_a_race_with_the_close_is_settled(discord, room):
    await room.host("quiz start", bank="week1")
    students, post = room.students(60), replace(room.post)
    await asyncio.gather(*(discord.click(students[0], post, letter) for letter in "ACAB"))
    close, clicks = discord.slash(room.teacher, "quiz close"), []
    for student in students[1:]:
        clicks.append(discord.click(student, post, "B"))
        await asyncio.sleep(0.001)
    await asyncio.gather(close, *clicks)
    saved = {click.user.id for click in clicks if "Saved" in click.reply.text} | {students[0].id}
    assert all("Too late" in click.reply.text for click in clicks if click.user.id not in saved)
    assert {user: row["Q1"] for user, row in (await room.grades()).items()} == dict.fromkeys(saved, "B")
    assert f"{len(saved)} of {len(saved)} right" in room.post.text


async def test_students_cannot_host(room):
    await room.host("quiz start", bank="week1")
    student = room.student()
    for label in labels(room.post)[3:]:
        assert "Only a host" in (await room.press(student, room.post, label)).text
    for command in (
        "quiz close",
        "quiz next",
        "quiz stop",
        "quiz results",
        "quiz export",
        "quiz start",
        "bank list",
        "lab reveal",
    ):
        assert "Only a host" in (await room.run(student, command)).text
    assert "Only a host" in (await room.run(student, "bank export", name="week1")).text
    assert not (await room.discord.autocomplete(student, "quiz start", "bank", "")).choices
    assert "A" in labels(room.post)


async def test_a_host_role_and_a_study_group(discord, room):
    assistant, member = room.student(roles=["Teacher"]), room.student()
    assert "Only a host" in (await room.run(assistant, "quiz start")).text
    await room.host("setup", role=assistant.roles[0])
    await room.run(assistant, "quiz start", bank="week1")
    await room.press(member, room.post, "B")
    await room.host("setup", study_group=True)
    assert "only a teacher" in (await room.run(member, "quiz stop")).text
    await room.run(assistant, "quiz stop")
    for command in ("quiz export", "quiz results"):
        assert "only a teacher" in (await room.run(member, command)).text
    for command, options in (
        ("bank preview", {"name": "week1"}),
        ("quiz start", {"bank": "week1"}),
        ("quiz purge", {"before": "2099-01-01"}),
    ):
        assert "Only" in (await room.run(member, command, **options)).text

    await room.run(member, "quiz start", questions=1)
    await room.answer_anyhow(member, room.post)
    await room.run(member, "quiz next")
    assert b"user_id" not in (await room.run(member, "quiz export")).files[0].data
    await room.host("setup", study_group=False)
    totals = (await room.host("quiz export")).files[0].data
    assert b"answered" in totals and str(member.id).encode() not in totals


async def test_servers_are_kept_apart_and_channels_run_side_by_side(discord, room):
    other = await Room.create(discord, bank=None)
    hall = Room(discord, channel := discord.add_channel(room.channel.guild_id), replace(room.teacher, channel=channel))
    await room.host("quiz start", bank="week1")
    await hall.host("quiz start", bank="week1")
    assert "already running" in (await room.host("quiz start")).text
    await room.host("quiz close")
    assert "Saved" in (await hall.press(hall.student(), hall.post, "A")).text
    key = (await discord.autocomplete(room.teacher, "quiz export", "quiz", "")).choices[-1]["value"]
    assert (await room.host("quiz export", quiz=key)).files and not (await other.host("quiz export", quiz=key)).files
    assert "no bank" in (await other.host("quiz start", bank="week1")).text
    assert "another server" in (await other.press(other.student(), replace(hall.post, channel=other.channel), "A")).text


async def test_a_missing_permission_is_reported_first(discord, room):
    channel = discord.add_channel(room.channel.guild_id, EVERYDAY & ~ATTACH_FILES)
    assert "Attach Files" in (await room.run(replace(room.teacher, channel=channel), "quiz start")).text
    assert not discord.public_messages(channel)


async def test_a_deleted_message_is_posted_again(discord, room):
    await room.host("quiz start", bank="week1")
    await room.press(room.student(), room.post, "B")
    await discord.until(lambda: "1 answer so far" in room.post.text)
    del discord.messages[room.post.id]
    await room.host("quiz repost")
    assert "1 answer so far" in room.post.text
    del discord.messages[room.post.id]
    await room.host("quiz close")
    assert "1 of 1 right" in room.post.text and [each.code for each in discord.refusals] == [10008, 10008]
    discord.refusals.clear()


async def test_a_bank_is_previewed_before_it_is_saved_and_exports_unchanged(room):
    preview = await room.host("bank import", file=Upload("x.csv", BANK + b"Broken?,a,b,c,Z,\n"), name="Week 2")
    assert (
        "3 questions" in preview.text
        and "Line 5" in preview.text
        and "Week 2" not in (await room.host("bank list")).text
    )
    page = await room.press(room.teacher, preview, "See every question")
    assert "lions" in (await room.press(room.teacher, page, "Next")).text
    await room.press(room.teacher, preview, "Save")
    (exported,) = (await room.host("bank export", name="week 2")).files
    again = await room.host("bank import", file=exported, name="week1")
    assert "replaces" in again.text
    await room.press(room.teacher, again, "Save")
    assert (await room.host("bank export", name="week1")).files[0].data == exported.data
    assert (await room.host("bank list")).text.count("3 questions") == 2
    assert "taken as it is" in (await room.host("bank import", file=(await room.host("bank template")).files[0])).text


async def test_a_bank_whose_right_answer_is_always_first_is_shuffled(discord):
    room = await Room.create(discord, bank=None)
    gift = "\n\n".join(f"Question {number}? {{=right ~wrong ~worse ~worst}}" for number in range(15))
    await room.press(room.teacher, await room.host("bank import", file=Upload("g.gift", gift.encode())), "Save")
    await room.host("quiz start", bank="g")
    for _ in range(15):
        await room.host("quiz close")
        await room.host("quiz next")
    revealed = discord.public_messages(room.channel)[:-1]
    assert all("right ✅" in post.text for post in revealed) and not all(
        "**A.** right" in post.text for post in revealed
    )


async def test_mydata_and_purging(discord, room):
    ann, bo = room.student("ann"), room.student("bo")
    await room.host("quiz start", bank="week1")
    await room.all_press([ann, bo], "B")
    await room.host("quiz stop")
    await room.press(ann, room.post, "Join or leave the leaderboard")
    await discord.until(lambda: "ann: 1" in room.post.text)
    mine = await room.run(ann, "mydata")
    held = json.loads((await room.press(ann, mine, "Download")).files[0].data)
    assert [each["response"] for each in held["answers"]] == ["B"] and held["activities"][0]["name"] == "ann"
    await room.press(ann, await room.press(ann, mine, "Delete…"), "Delete it all")
    assert "nothing" in (await room.run(ann, "mydata")).text and [*await room.grades()] == [bo.id]
    await discord.until(lambda: "ann: 1" not in room.post.text)

    await room.press(bo, room.post, "Join or leave the leaderboard")
    await discord.until(lambda: "bo: 1" in room.post.text)
    assert "Nothing here" in (await room.host("quiz purge", before="2020-01-01")).text
    await room.press(room.teacher, await room.host("quiz purge", before="2099-01-01"), "Delete them for good")
    assert "nothing" in (await room.run(bo, "mydata")).text
    await room.press(bo, room.post, "Join or leave the leaderboard")
    assert "bo: 1" not in room.post.text


async def test_a_question_that_nobody_answered_or_saw_counts_against_nobody(discord, room):
    student = room.student()
    await room.host("quiz start", bank="week1", seconds=60)
    await room.press(student, room.post, "B")
    room.channel.bot_permissions &= ~SEND_MESSAGES
    assert "/quiz repost" in (await room.host("quiz next")).text
    room.channel.bot_permissions = EVERYDAY
    assert "not seen" in (await room.host("quiz next")).text
    await room.host("quiz repost")
    assert "Question 2" in room.post.text and "closes <t:" in room.post.text
    await room.host("quiz next")
    await room.host("quiz stop")
    assert "**1 out of 1**" in (await room.press(student, room.post, "My score")).text
    discord.refusals.clear()


async def test_commands_mean_this_channels_quiz_and_a_purge_spares_a_running_one(discord, room):
    hall = Room(discord, channel := discord.add_channel(room.channel.guild_id), replace(room.teacher, channel=channel))
    for each in (room, hall):
        await each.host("quiz start", bank="week1")
        await each.press(each.student(), each.post, "B")
        await each.host("quiz close")
    await room.host("quiz void", question=1)
    assert [row["score"] for each in (room, hall) for row in (await each.grades()).values()] == ["0", "1"]
    assert "Nothing here" in (await room.host("quiz purge", before="2099-01-01")).text
