"""Nobody gets a wrong grade, and nobody gets the answers early."""

import asyncio
import re
from dataclasses import replace

import pytest

from rooms import Room
from running import labels
from standin_model import MANAGE_GUILD
from twosided.teaching.questions import catalogue as questions


def one_question(stem, key):
    return f'question,correct\n"{stem}",{key}\n'.encode()


async def scores(room):
    return {user: (row["score"], row["out_of"]) for user, row in (await room.grades()).items()}


@pytest.mark.parametrize(
    ("stem", "key", "right", "wrong"),
    [
        ("What percentage of 25 flips is 17?", "68", ["68%", "68", "68 percent", "17/25"], ["0.68%", "6800%", "17"]),
        ("What percentage of 25 flips is 17?", "68%", ["68%", "68", "17/25"], ["0.68%", "6.8"]),
        ("Complete it: 17 of 25 is", "68%", ["68%", "68", "0.68"], ["0.68%"]),
        ("What is the chance of heads?", "0.68", ["68%", "68", "0.68"], ["0.68%", "0.0068"]),
        ("What percentage have it?", "0.5%", ["0.5%", "1/200"], ["50%", "50"]),
        ("The chance is 0.5. How many heads do you expect in 8?", "4", ["4"], ["0.04", "400"]),
    ],
)
async def test_a_percentage_counts_with_or_without_its_sign(discord, stem, key, right, wrong):
    room = await Room.create(discord, bank=one_question(stem, key))
    await room.host("quiz start", bank="week1")
    students = {typed: room.student() for typed in right + wrong}
    for typed, student in students.items():
        assert "Saved" in (await room.type(student, room.post, "Answer", typed)).text
    await room.host("quiz stop")
    assert await scores(room) == {each.id: (str(int(typed in right)), "1") for typed, each in students.items()}


@pytest.mark.parametrize(
    ("stem", "keys", "typed", "readings"),
    [
        ("What percentage have it?", ("50%", "0.5%", "7"), "0.5", ["50%", "0.5%"]),
        ("Fill in the blank.", ("0.68", "68", "7"), "68%", ["0.68", "68"]),
    ],
)
async def test_a_doubtful_number_is_asked_about_whatever_the_key(discord, stem, keys, typed, readings):
    asked, marks = set(), []
    for key in keys:
        room = await Room.create(discord, bank=one_question(stem, key))
        await room.host("quiz assign", due="1d", bank="week1")
        student = room.student()
        doubt = await room.type(student, await room.press(student, room.post, "Start or continue"), "Answer", typed)
        asked.add((doubt.text, *labels(doubt)))
        assert "Saved" in (await room.press(student, doubt, readings[0])).text
        marks.append((await scores(room))[student.id][0])
    assert [each[1:] for each in asked] == [tuple(readings)] and marks == ["1", "0", "0"]


@pytest.mark.parametrize("key", ["137846528820", "100891344545564193334812497256", "0.000012345678901"])
async def test_a_long_key_is_revealed_in_full(discord, key):
    room = await Room.create(discord, bank=one_question("How many?", key))
    await room.host("quiz start", bank="week1")
    await room.type(room.student(), room.post, "Answer", key)
    await room.host("quiz close")
    assert f"The answer is **{key}**" in room.post.text and "1 of 1 right" in room.post.text


async def half_answered(discord):
    """Twenty answer the first question, and one the second."""
    room = await Room.create(discord)
    students = room.students(20)
    await room.host("quiz start", bank="week1")
    await room.all_press(students, "B")
    await room.host("quiz next")
    await room.press(students[0], room.post, "A")
    return room, students, room.post


@pytest.mark.parametrize("move", ["next", "close", "stop"])
async def test_moving_on_early_asks_and_a_skipped_answer_stays_hidden(discord, move):
    room, students, second = await half_answered(discord)
    asking = await room.host(f"quiz {move}")
    assert "Only 1 of 20" in asking.text and "A" in labels(second)
    await room.press(room.teacher, asking, "Skip it")
    assert "skipped" in second.text and not any(
        "lions" in each.text or "✅" in each.text for each in [second, *second.history]
    )
    assert set((await scores(room)).values()) == {("1", "1")} and len(students) == 20


async def test_the_host_may_count_it_anyway(discord):
    room, students, second = await half_answered(discord)
    await room.press(room.teacher, await room.press(room.teacher, second, "Host: Close"), "Count it")
    await room.host("quiz stop")
    assert "lions" in second.text and [(await scores(room))[each.id] for each in students[:2]] == [
        ("2", "2"),
        ("1", "2"),
    ]


async def test_a_first_question_left_too_soon_is_dropped_once_the_class_is_known(discord):
    room = await Room.create(discord)
    students = room.students(20)
    await room.host("quiz start", bank="week1")
    await room.press(students[0], room.post, "B")
    await room.host("quiz next")
    await room.all_press(students, "A")
    assert "Question 1 closed before most" in (await room.host("quiz stop")).text
    assert set((await scores(room)).values()) == {("1", "1")}


async def test_staff_can_try_things_and_are_never_graded(discord):
    room = await Room.create(discord)
    assistant, student = room.student(roles=["Teacher"]), room.student()
    await room.host("setup", role=assistant.roles[0])
    await room.host("quiz start", bank="week1")
    assert "not graded" in (await room.press(room.teacher, room.post, "A")).text
    await room.press(assistant, room.post, "A")
    await room.press(student, room.post, "B")
    await room.host("quiz close")
    assert "1 of 1 right" in room.post.text
    await room.host("quiz stop")
    assert [*await room.grades()] == [student.id] and "1 student took part" in (await room.host("quiz results")).text

    await room.host("quiz assign", due="1d", bank="week1")
    for each in (room.teacher, assistant, student):
        await room.answer_anyhow(each, await room.press(each, room.post, "Start or continue"))
    assert [*await room.grades()] == [student.id]


async def test_in_a_study_group_a_teacher_counts_like_anyone(discord):
    room = await Room.create(discord)
    await room.host("setup", study_group=True)
    await room.host("quiz start", bank="week1")
    await room.press(room.teacher, room.post, "B")
    await room.host("quiz close")
    assert "1 of 1 right" in room.post.text


async def test_results_are_one_snapshot_while_new_students_vote(discord):
    room = await Room.create(discord)
    await room.host("quiz start", bank="week1")
    await room.press(room.student(), room.post, "B")
    await room.host("quiz next")
    post, votes, results = room.post, [], []
    for turn in range(300):
        votes.append(discord.click(room.student(), post, "A"))
        if turn % 15 == 0:
            results.append(discord.slash(replace(room.teacher, id=turn + 1), "quiz results"))
        await asyncio.sleep(0.003)
    await asyncio.gather(*votes)
    assert all("Hardest first" in each.reply.text for each in await asyncio.gather(*results))


def source_of(card):
    return card.controls[0]["custom_id"].split("|")[-3]


async def test_open_homework_is_held_back_from_its_students_everywhere(discord):
    room, topic = await Room.create(discord, bank=None), "p-values"
    student = room.student()
    in_a_dm = replace(student, channel=discord.add_channel(None))
    early = await room.run(in_a_dm, "practice", topic=topic)
    while questions.has_fresh_answer(source_of(early)):
        early = await room.run(in_a_dm, "practice", topic=topic)
    await room.host("quiz assign", due="1d", topic=topic, questions=len(questions.sources(topic)))
    await room.press(student, room.post, "Start or continue")

    assert "not over" in (await room.answer_anyhow(in_a_dm, early)).text
    for _ in range(15):
        assert questions.has_fresh_answer(source_of(await room.run(in_a_dm, "practice", topic=topic)))
    own = await Room.create(discord, bank=None)
    own.teacher = replace(student, channel=own.channel, permissions=student.permissions | MANAGE_GUILD)
    begun = await own.host("quiz start", topic=topic, questions=len(questions.sources(topic)))
    assert f"{sum(map(questions.has_fresh_answer, questions.sources(topic)))} questions" in begun.text


async def test_homework_prefers_questions_with_numbers_of_their_own(discord):
    room = await Room.create(discord, bank=None)
    await room.host("quiz assign", due="1d", questions=8)
    papers = []
    for student in room.students(6):
        await room.press(student, room.post, "Start or continue")
        mine = await room.press(student, await room.run(student, "mydata"), "Download")
        papers.append(re.findall(r'"text": .*?"options": \{.*?\}', mine.files[0].data.decode()))
    numbers = [[sorted(re.findall(r"[\d.]+", question)) for question in paper] for paper in papers]
    assert len(papers[0]) == 8 and all(len({str(each) for each in same}) > 1 for same in zip(*numbers, strict=True))


async def test_a_quiz_leaves_out_open_homework_unless_the_host_confirms(discord):
    room = await Room.create(discord)
    await room.host("quiz assign", due="1d", bank="week1", questions=2)
    notice = room.post
    asking = await room.host("quiz start", bank="week1")
    assert "2 of those 3" in asking.text and room.post is notice
    assert "1 question." in (await room.press(room.teacher, replace(asking), "Use only the other 1")).text
    await room.host("quiz stop")
    asking = await room.host("quiz start", bank="week1")
    assert "3 questions" in (await room.press(room.teacher, asking, "Ask them anyway")).text


async def test_a_server_has_a_limit_on_open_homework(discord):
    room = await Room.create(discord)
    replies = [await room.host("quiz assign", due="1d", bank="week1") for _ in range(51)]
    assert "is set" in replies[49].text and "limit is 50" in replies[50].text
