"""No one press destroys anything, and what is deleted is really gone."""

import asyncio
import io
import zipfile
from dataclasses import replace

from rooms import BANK, Room, by_user
from running import labels
from standin_model import Upload


async def extended(discord):
    room = await Room.create(discord)
    await room.host("quiz assign", due="1d", bank="week1")
    notice, ann, bo = room.post, room.student("Ann Lee"), room.student()
    await room.host("quiz extend", student=ann, due="3d")
    asking = await room.host("quiz stop", quiz=await room.latest())
    assert "Ann Lee" in asking.text and room.post is notice
    return room, asking, ann, bo


async def test_stopping_a_homework_can_keep_an_extension(discord):
    room, asking, ann, bo = await extended(discord)
    await room.press(room.teacher, asking, "Close it for the others")
    assert "deadline has passed" in (await room.press(bo, room.post, "Start or continue")).text
    assert "Saved" in (await room.answer_anyhow(ann, await room.press(ann, room.post, "Start or continue"))).text


async def test_stopping_a_homework_can_cancel_an_extension(discord):
    room, asking, _, _ = await extended(discord)
    await room.press(room.teacher, asking, "End it for everyone")
    assert "solutions are out" in room.post.text


async def with_an_assistant(discord):
    room = await Room.create(discord)
    assistant = room.student(roles=["Teacher"])
    await room.host("setup", role=assistant.roles[0])
    return room, assistant


async def a_finished_quiz(room, students):
    await room.host("quiz start", bank="week1")
    await room.all_press(students, "B")
    await room.host("quiz stop")


async def test_purging_needs_manage_server_and_deletes_only_what_it_handed_over(discord):
    room, assistant = await with_an_assistant(discord)
    await a_finished_quiz(room, [first := room.student()])
    assert "Manage Server" in (await room.run(assistant, "quiz purge", before="2099-01-01")).text
    offer = await room.host("quiz purge", before="2099-01-01")
    archive = zipfile.ZipFile(io.BytesIO(offer.files[0].data))
    questions, grades, _ = map(archive.read, sorted(archive.namelist()))
    assert by_user(grades)[first.id]["Q1"] == "B" and b"Because of zebras" in questions

    await a_finished_quiz(room, [later := room.student()])
    assert "Deleted 1" in (await room.press(room.teacher, offer, "Delete them for good")).text and offer.files
    assert "nothing" in (await room.run(first, "mydata")).text and [*await room.grades()] == [later.id]


async def test_a_purge_too_large_for_one_file_goes_in_parts(discord, monkeypatch):
    room = await Room.create(discord)
    for _ in range(3):
        await a_finished_quiz(room, room.students(1))
    monkeypatch.setattr(discord, "file_limit", 1600)
    offer = await room.host("quiz purge", before="2099-01-01")
    monkeypatch.undo()
    assert "the other 1" in offer.text and "Deleted 2" in (await room.press(room.teacher, offer, labels(offer)[0])).text


async def test_a_bank_goes_only_at_its_owners_or_a_managers_hands_and_is_handed_over(discord):
    room, assistant = await with_an_assistant(discord)
    assert "Manage Server" in (await room.run(assistant, "bank remove", name="week1")).text
    assert "Manage Server" in (await room.run(assistant, "bank import", file=Upload("week1.csv", BANK))).text
    replacing = await room.host("bank import", file=Upload("week1.csv", b"question,correct\nNew?,1\n"))
    assert b"zebras" in (await room.press(room.teacher, replacing, "Save")).files[0].data
    assert (
        b"New?"
        in (await room.press(room.teacher, await room.host("bank remove", name="week1"), "Delete it")).files[0].data
    )


async def test_any_lab_can_be_exported_and_joining_is_not_answering(discord):
    room = await Room.create(discord, bank=None)
    answered, joined = room.students(2)
    await room.host("lab start", kind="bag")
    mine, _, _ = await room.all_press([answered, joined, room.teacher], "Draw a coin")
    await room.finish_lab("bag", answered, mine)
    await room.host("lab reveal")
    await room.host("lab start", kind="peek")
    first = (await discord.autocomplete(room.teacher, "lab export", "lab", "bag")).choices[0]["value"]
    rows = by_user((await room.host("lab export", lab=first)).files[0].data)
    assert {user: row["answered"] for user, row in rows.items()} == {answered.id: "1", joined.id: "0"}


async def test_the_teacher_sees_that_a_record_was_withdrawn(discord):
    room = await Room.create(discord)
    leaver, stayer = room.student("leaver"), room.student()
    await a_finished_quiz(room, [leaver, stayer])
    await room.forget(leaver)
    for command in ("quiz export", "quiz results"):
        reply = await room.host(command)
        assert "1 record was withdrawn" in reply.text and "leaver" not in reply.text
    assert [*await room.grades()] == [stayer.id]


async def test_an_answer_that_races_a_deletion_does_not_stay(discord):
    room = await Room.create(discord, bank=b"question,A,B,correct\nWhich?,yes,no,A\n")
    await room.host("quiz assign", due="1d", bank="week1")
    students = room.students(12)
    for place, student in enumerate(students):
        paper = replace(await room.press(student, room.post, "Start or continue"))
        asking = await room.press(student, await room.run(student, "mydata"), "Delete…")
        racers = [(paper, "A"), (asking, "Delete it all")][:: 1 if place % 2 else -1]
        await asyncio.gather(*(room.press(student, *racer) for racer in racers))
    assert all(["hold nothing" in (await room.run(student, "mydata")).text for student in students])
