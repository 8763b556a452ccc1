"""An upgrade in mid-term. Release a2c8409 wrote formats/0001-mid-term.*: a database, and the messages that it had
posted. Never regenerate them."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from discord_standin import Standin
from rooms import Room
from running import DATA, labels, running_bot
from standin_model import MANAGE_GUILD, Channel, Message, User

POSTED = json.loads((DATA / "formats" / "0001-mid-term.json").read_text())
GUILD, QUIZ, HOMEWORK, LAB, PAST, OTHER_QUIZ = 7, 8, 9, 10, 11, 12


class Term:
    def __init__(self, discord):
        self.discord = discord
        self.teacher = self.room(QUIZ).teacher
        self.zoe, self.bo = (User(name, discord.channels[QUIZ], id=key) for name, key in (("Zoë", 101), ("bo", 102)))
        for name in POSTED["messages"]:
            self.posted(name)

    def room(self, channel):
        return Room(
            self.discord,
            self.discord.channels[channel],
            User("teacher", self.discord.channels[channel], MANAGE_GUILD, id=100),
        )

    def posted(self, name):
        """Puts it back as it was posted."""
        kept = POSTED["messages"][name]
        owner = {each.id: each for each in (self.teacher, self.zoe, self.bo)}.get(kept["owner"])
        message = Message(self.discord.channels[kept["channel"]], self.discord.me, kept["flags"], owner, id=kept["id"])
        message.components = kept["components"]
        self.discord.messages[message.id] = message
        return message

    async def press(self, user, name, label):
        return await self.room(QUIZ).press(user, self.posted(name), label)


@pytest.fixture(scope="module")
async def term(tmp_path_factory):
    folder = tmp_path_factory.mktemp("term")
    path = shutil.copy(DATA / "formats" / "0001-mid-term.db", folder / "twosided.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as database:  # as if it had been written just now
        for table, columns in (
            ("activities", ["created_at", "due_at", "timer_at"]),
            ("participants", ["extended_to"]),
            ("banks", ["created_at"]),
            ("long_tokens", ["kept_at"]),
        ):
            shifted = ", ".join(f"{column} = {column} + ?1" for column in columns)
            database.execute(f"UPDATE {table} SET {shifted}", [time.time() - POSTED["written_at"]])
    standin = Standin()
    standin.roles[GUILD] = {"@everyone": GUILD}
    standin.channels |= {number: Channel(GUILD, id=number) for number in range(QUIZ, OTHER_QUIZ + 1)}
    async with running_bot(folder, standin=standin, database_url=f"sqlite:///{path}") as discord:
        yield Term(discord)
        assert not discord.refusals and "Traceback" not in discord.log


async def test_an_open_quiz_carries_on(term):
    room = term.room(QUIZ)
    assert "which is right" in (await term.press(term.zoe, "closed question", "My feedback")).text
    assert "Saved" in (await room.type(term.bo, term.posted("open question"), "Answer", "1/4")).text
    await term.discord.click(term.teacher, question := term.posted("open question"), "Host: Close")
    await term.discord.until(lambda: "2 of 2 right" in question.text)
    assert "quiz is over" in (await term.press(term.teacher, "stop", "Stop it")).text
    assert {user: row["score"] for user, row in (await room.grades()).items()} == {101: "3", 102: "2"}
    assert "Saved" in (await term.press(term.bo, "open choice", "A")).text


async def test_an_open_homework_carries_on_and_its_percentage_now_counts(term):
    room = term.room(HOMEWORK)
    assert "answered every question" in (await room.choose(term.zoe, term.posted("paper"), "heads")).text
    assert "0 of 2 answered" in (await term.press(term.bo, "homework", "Start or continue")).text
    assert {user: row["score"] for user, row in (await room.grades()).items()} == {101: "2", 102: "0"}


async def test_labs_carry_on(term):
    room = term.room(LAB)
    assert "You say 20%" in (await room.type(term.zoe, term.posted("lab turn"), "Give my probability", "20%")).text
    assert "Your coin gave" in (await term.press(term.bo, "lab", "Draw a coin")).text
    await term.discord.click(term.teacher, term.posted("lab"), "Host: Reveal")
    await term.discord.until(lambda: "Results from 1 student" in room.post.text)
    assert "**You** got" in (await term.press(term.zoe, "lab reveal", "Find my mark")).text


async def test_banks_and_practice_carry_on(term):
    assert "lions" in (await term.press(term.teacher, "bank page", "Next")).text
    assert "zebras" in (await term.press(term.teacher, "bank preview", "See every question")).text
    assert "Saved **week2**" in (await term.press(term.teacher, "bank preview", "Save")).text
    assert "**drill:**" in (await term.press(term.zoe, "practice marked", "My progress")).text
    assert "Practice: drill" in (await term.press(term.zoe, "practice marked", "Next question")).text
    assert "The answer is" in (await term.press(term.zoe, "practice", "A")).text
    assert "is deleted" in (await term.press(term.teacher, "bank removal", "Delete it")).text


async def test_past_results_and_ones_own_data_are_still_there(term):
    assert "**1 out of 1**" in (await term.press(term.zoe, "finale", "My score")).text
    assert b'"bo"' in (await term.press(term.bo, "mydata", "Download")).files[0].data
    assert (await term.press(term.teacher, "purge", "Delete them for good")).files


@pytest.mark.parametrize(
    ("name", "figure"),
    [
        ("answer", "0.4"),
        ("long answer", "400"),
        ("prediction", "33/68"),
        ("flip", "19"),
        ("plan", "274"),
        ("comparison", "0.0536"),
        ("chance", "14.4%"),
        ("random", "19"),
        ("lesson", "14"),
        ("card", "Unlikely is not false"),
    ],
)
async def test_every_button_under_an_answer_still_answers(term, name, figure):
    buttons = [control["label"] for control in term.posted(name).controls if "label" in control]
    replies = [await term.press(term.zoe, name, label) for label in buttons]
    assert all(not reply.ephemeral and "###" in reply.text for reply in replies)
    assert figure in replies[0].text


async def test_a_posted_menu_of_priors_still_works(term):
    answer = term.posted("answer")
    await term.discord.submit(await term.discord.select(term.zoe, answer, "Type my own…"), {"Prior": "beta:3,3"})
    assert "Beta(3, 3)" in answer.text and labels(answer)
