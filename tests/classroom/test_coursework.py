"""Labs, practice and homework through the stand-in, for a small and a large class, across a restart."""

import asyncio
import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from rooms import Room
from running import cli, labels, running_bot
from twosided.core.errors import Refusal
from twosided.parsing.times import read_deadline
from twosided.teaching.labs.kinds import LABS
from twosided.teaching.questions import catalogue as questions


@pytest.mark.parametrize("size", [5, 60])
async def test_every_lab_practice_and_homework_across_a_restart(tmp_path, size):
    async with running_bot(tmp_path) as discord:
        labs = {kind: await Room.create(discord, bank=None) for kind in LABS}
        classes, joined = {kind: room.students(size) for kind, room in labs.items()}, {}
        for kind, room in labs.items():
            await room.host("lab start", kind=kind)
            joined[kind] = await room.all_press(classes[kind], LABS[kind].join_label)
            assert all(mine.ephemeral for mine in joined[kind])
        school = await Room.create(discord, bank=None)
        students = school.students(size)
        await school.host("quiz assign", due="1d", topic="chance", questions=3)
        papers = await school.all_press(students, "Start or continue")
        await asyncio.gather(*map(school.answer_anyhow, students, papers))
        left_at = [paper.text.partition("###")[2] for paper in papers]
        practising = await asyncio.gather(*(school.run(student, "practice") for student in students))

        await discord.relaunch()

        for kind, room in labs.items():
            again = await room.all_press(classes[kind], LABS[kind].join_label)
            assert [mine.text for mine in again] == [mine.text for mine in joined[kind]]
            await asyncio.gather(
                *(room.finish_lab(kind, *pair) for pair in zip(classes[kind], joined[kind], strict=True))
            )
            invitation = replace(room.post)
            assert "Only a host" in (await room.press(classes[kind][0], invitation, "Host: Reveal")).text
            await room.host("lab reveal")
            assert room.post.files and ("simulated" in room.post.text.lower()) == (size < 30)
            assert str(size) in room.post.text and not re.search(r"student\d", room.post.text)
            assert (await room.host("lab export")).files[0].data.count(b"student") == size
            mark = await room.press(classes[kind][0], room.post, "Find my mark")
            assert mark.ephemeral and mark.files[0].data != room.post.files[0].data
            assert "revealed" in (await room.press(room.student(), invitation, LABS[kind].join_label)).text

        marked = await asyncio.gather(*map(school.answer_anyhow, students, practising))
        assert all("The answer is" in each.text for each in marked)
        papers = await school.all_press(students, "Start or continue")
        assert [paper.text.partition("###")[2] for paper in papers] == left_at and len(set(left_at)) > 1
        for _ in range(2):
            await asyncio.gather(*map(school.answer_anyhow, students, papers))
        assert all("answered every question" in paper.text and "The answer is" not in paper.text for paper in papers)
        grades = await school.grades()
        assert len(grades) == size and all(row["Q1"] and row["Q2"] and row["Q3"] for row in grades.values())
        assert not discord.refusals and "Traceback" not in discord.log


async def answer_rightly(room, student, message):
    if "Answer" in labels(message):
        return await room.type(student, message, "Answer", "1/4")
    return await room.choose(student, message, "(?:no|up)")


async def test_solutions_wait_for_the_deadline_and_for_an_extension(discord):
    room = await Room.create(discord)
    prompt, late = room.student("prompt"), room.student("late")
    await room.host("quiz assign", due="3s", bank="week1")
    notice = room.post
    assert re.search(r"<t:\d+:F>", notice.text)
    await room.host("quiz extend", student=late, due="30d")
    assert "wait until" in (await room.host("quiz extend", student=late, due="6s")).text
    mine, theirs = await room.all_press([prompt, late], "Start or continue")
    for _ in range(3):
        await answer_rightly(room, prompt, mine)
    await asyncio.sleep(3)
    assert "Too late" in (await room.answer_anyhow(prompt, mine)).text
    assert "solutions come out" in (await room.press(prompt, notice, "Start or continue")).text
    assert "Saved" in (await answer_rightly(room, late, theirs)).text and room.post is notice
    await discord.until(lambda: "solutions are out" in room.post.text)
    solution = await room.press(prompt, room.post, "My solutions")
    assert "which is right" in solution.text and "3 out of 3" in solution.text
    assert "already out" in (await room.host("quiz extend", student=late, due="1d")).text
    await room.host("quiz void", question=2)
    row = (await room.grades())[prompt.id]
    assert (row["Q1"], row["Q2 (void)"], row["score"], (await room.grades())[late.id]["out_of"]) == (
        "no",
        "up",
        "2",
        "2",
    )
    assert (await room.host("quiz results")).files


async def test_open_homework_is_safe_from_practice_and_from_a_study_group(discord):
    room = await Room.create(discord, bank=None)
    await room.host("setup", study_group=True)
    everything = questions.sources("p-values")
    assert "only totals" in (await room.host("quiz assign", due="1d", topic="p-values", questions=len(everything))).text
    student = room.student()
    assert "only a teacher" in (await room.run(student, "quiz extend", student=student, due="9d")).text
    for _ in range(25):
        card = await room.run(student, "practice", topic="p-values")
        assert questions.has_fresh_answer(card.controls[0]["custom_id"].split("|")[-3])


async def test_an_open_bank_leaves_practice_while_it_is_homework(discord):
    room = await Room.create(discord)
    student = room.student()
    await room.host("bank practice", name="week1")
    await room.host("quiz assign", due="1d", bank="week1")
    assert "not over" in (await room.run(student, "practice", topic="week1")).text
    await room.press(student, room.post, "Start or continue")
    (file,) = (await room.press(student, await room.run(student, "mydata"), "Download")).files
    assert b"Second?" in file.data and b"lions" not in file.data and b"correct" not in file.data


async def test_a_deleted_reveal_is_posted_again(discord):
    room = await Room.create(discord, bank=None)
    await room.host("lab start", kind="intervals")
    invitation = room.post
    await room.host("lab reveal")
    reveal = room.post
    await room.host("lab repost")
    assert not labels(invitation) and room.post is not reveal and room.post.text == reveal.text


async def test_a_missed_idea_returns_until_it_is_got_right_twice(discord):
    room = await Room.create(discord)
    student = room.student()
    assert "no topic" in (await room.run(student, "practice", topic="week1")).text
    await room.host("bank practice", name="week1")
    card, stems = await room.run(student, "practice", topic="week1"), []
    outlooks = []
    while len(outlooks) < 3:
        stems.append(card.text.splitlines()[1])
        if stems[-1] == "Second?" and not outlooks:
            await room.choose(student, card, "down")
        else:
            await answer_rightly(room, student, card)
        outlooks += [card.text.partition("until you get it right")[2]] * (stems[-1] == "Second?")
        await room.press(student, card, "Next question")
    assert outlooks == [" twice.", " once more.", ""] and len(stems) <= 9
    assert "**week1:** 3 done" in (await room.press(student, card, "My progress")).text
    await room.host("bank practice", name="week1", open=False)
    assert "no longer open" in (await room.answer_anyhow(student, card)).text


async def test_a_wrong_answer_in_a_dm_leads_to_what_refutes_it(discord):
    room = await Room.create(discord, bank=None)
    alone = discord.user(channel=discord.add_channel(None))
    card = await room.run(alone, "practice", topic="p-values")
    while len(labels(await room.answer_anyhow(alone, card))) < 3:
        await room.press(alone, card, "Next question")
    assert "not right" in card.text
    assert (await room.press(alone, card, labels(card)[1])).text.startswith("###")


def test_practice_in_the_terminal_remembers(tmp_path):
    arguments = ("practice", "chance", "--progress", tmp_path / "mine.db", "--plot", tmp_path / "plot.png")
    first = cli(*arguments, stdin="a\n0.5\n" * 4).stdout
    answered = first.count("The answer is")
    assert answered >= 2 and f"of {answered} answers right" in cli(*arguments, stdin="q\n").stdout


NOW = datetime(2030, 5, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3d", "2030-05-04 00:00"),
        ("in 1 week and 2 hours", "2030-05-08 02:00"),
        ("1h30m", "2030-05-01 01:30"),
        ("2030-05-17 17:00 Europe/London", "2030-05-17 16:00"),
        ("2030-05-17 5pm america/new_york", "2030-05-17 21:00"),
        ("2030-05-17 17:00 America/Chicago", "2030-05-17 22:00"),
        ("2030-05-17, at 5 pm, America/New York", "2030-05-17 21:00"),
        ("2030-05-17 17:00 UTC +2", "2030-05-17 15:00"),
        ("2030-05-17T12:30+05:30", "2030-05-17 07:00"),
        ("2030-05-17 12am UTC", "2030-05-17 00:00"),
        ("2030-05-17 UTC", "2030-05-17 23:59"),
    ],
)
def test_deadlines(typed, meant):
    assert read_deadline(typed, NOW.timestamp()) == datetime.fromisoformat(f"{meant}Z").timestamp()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2030-05-17 17:00", "time zone"),
        ("2030-05-17 17:00 EST", "time zone"),
        ("2030-05-17 5 UTC", "morning or"),
        ("05/06/2030", "can't read"),
        ("1 month", "can't read"),
        ("2030-02-30 UTC", "no such date"),
        ("2029-05-17 UTC", "passed"),
        ("900d", "limit"),
        ("2030-05-17 13am UTC", "no 13am"),
        ("2030-05-17 12:00 +02:99", "time zone"),
    ],
)
def test_a_doubtful_deadline_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_deadline(typed, NOW.timestamp())
