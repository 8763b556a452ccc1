"""The stored format. Every release must open what every earlier one wrote."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from operator import methodcaller

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, insert, select, text, update
from sqlalchemy.exc import DBAPIError

from discord_standin import Standin
from rooms import Room
from running import DATA, new_database, running_bot
from standin_model import MANAGE_GUILD, User
from twosided.classroom.homework import Homework
from twosided.classroom.lab import Lab
from twosided.classroom.quiz import Quiz
from twosided.core.errors import CannotStart
from twosided.questions.question import Question
from twosided.service.config import Settings
from twosided.store import activities, guilds, practice, purging, schema, tokens
from twosided.store.database import Database
from twosided.store.guilds import Person
from twosided.store.participation import BallotBox, Vote

DAY = 86_400


@pytest.fixture
async def location(tmp_path):
    return Settings(database_url=await new_database(tmp_path)).database


async def test_the_migrations_build_todays_schema(location):
    for _ in range(2):
        async with Database(location).opened() as database, database.reading() as connection:
            assert (
                await connection.run_sync(lambda c: compare_metadata(MigrationContext.configure(c), schema.metadata))
                == []
            )


async def test_a_database_from_a_later_release_is_left_alone(location):
    async with Database(location).opened() as database:
        await database.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(CannotStart, match="newer Twosided"):
        async with Database(location).opened():
            pass


async def test_only_what_has_expired_is_swept(location):
    async with Database(location).opened() as database:
        now, paper = 1000 * DAY, [Question("?", value=1).dumps()]
        old = {"guild_id": 1, "channel_id": 1, "title": "old", "created_at": now - 400 * DAY, "size": 1}
        old_quiz = Quiz(**old, phase="ended")
        kept = [Homework(**old, id=2, due_at=1), replace(old_quiz, id=3, created_at=now - DAY)]
        in_grace, past_grace = (replace(kept[1], id=guild, guild_id=guild) for guild in (4, 5))
        for activity in (old_quiz, *kept, in_grace, past_grace):
            await activities.create(database, activity, paper)
        for guild, at in ((4, now - 29 * DAY), (1, now - 31 * DAY), (5, now - 31 * DAY), (1, None)):
            await guilds.note_removal(database, guild, at)
        await purging.sweep(database, now, [1, 4, 5], grace_days=30, keep_days=365)
        assert {row.activity_id for row in await database.rows(select(schema.asked))} == {2, 3, 4}


async def test_the_first_format_opens_whole(tmp_path):
    """formats/0001.db was written by the first release. Never regenerate it; add a file for each later format."""
    path = shutil.copy(DATA / "formats" / "0001.db", tmp_path / "twosided.db")
    with closing(sqlite3.connect(path)) as original:
        sizes = {
            name: original.execute(f"SELECT count(*) FROM {name}").fetchone()[0]
            for (name,) in original.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        }
    assert all(sizes.values())
    async with Database(path).opened() as database:
        for name, size in sizes.items():
            assert (await database.rows(text(f"SELECT count(*) FROM {name}")))[0][0] == size
        assert [each.attempts for each in (await practice.record_of(database, 101)).values()] == [1]
        key, _ = await database.rows(select(schema.long_tokens.c.key))
        assert "coins:" in await tokens.recall(database, key[0])
        (lab,) = await activities.find(database, Lab, 7)

    standin = Standin()
    standin.roles[7] = {"@everyone": 7}
    channel = standin.channels[8] = replace(standin.channel, guild_id=7, id=8)
    async with running_bot(tmp_path, standin=standin, database_url=f"sqlite:///{path}") as discord:
        room = Room(discord, channel, User("teacher", channel, MANAGE_GUILD))
        homework, quiz = (
            choice["value"] for choice in (await discord.autocomplete(room.teacher, "quiz export", "quiz", "")).choices
        )
        columns = ("name", "Q1", "Q2 (void)", "Q3", "score")
        assert {user: [row[each] for each in columns] for user, row in (await room.grades(quiz=quiz)).items()} == {
            101: ["Zoë", "B", "A", "0.25", "2"],
            102: ["bo", "C", "A", "", "0"],
        }
        assert (await room.grades(quiz=homework))[101]["score"] == "1"
        assert "zebras" in (await room.host("bank preview", name="week1")).text
        await room.host("quiz repost", quiz=quiz)
        assert "Zoë: 2" in room.post.text
        await room.host("lab reveal")
        assert (
            lab.title == "bag"
            and "20" in (await room.press(User("Zoë", channel, id=101), room.post, "Find my mark")).text
        )


async def test_a_write_with_a_bug_fails_alone_and_is_not_called_an_outage(location):
    async def buggy(connection):
        await connection.execute(insert(schema.long_tokens).values(key="half done", token="", kept_at=0))
        raise KeyError("a bug")

    async with Database(location).opened() as database:
        writes = [tokens.keep(database, "before"), database.write(buggy), database.execute(text("DELETE FROM nowhere"))]
        before, bug, bad_sql, after = await asyncio.gather(
            *writes, tokens.keep(database, "after"), return_exceptions=True
        )
        assert isinstance(bug, KeyError) and isinstance(bad_sql, DBAPIError)
        assert {row.key for row in await database.rows(select(schema.long_tokens))} == {before, after}
        with pytest.raises(DBAPIError):
            await database.rows(text("SELECT * FROM nowhere"))


async def a_quiz(database, students=0, questions=1):
    quiz = Quiz(guild_id=1, channel_id=1, title="", created_at=0, size=questions, message_id=1)
    await activities.create(database, quiz, [Question("?", value=1).dumps()] * questions)
    people = [{"activity_id": quiz.id, "user_id": user} for user in range(1, students + 1)]
    given = [each | {"position": at, "round": 1, "response": "1"} for each in people for at in range(questions)]
    for table, rows in (
        (schema.participants, [each | {"name": "", "is_listed": False} for each in people]),
        (schema.responses, given),
    ):
        if rows:
            await database.write(methodcaller("execute", insert(table), rows))
    return quiz


async def test_a_vote_that_cannot_be_stored_fails_alone(location):
    async with Database(location).opened() as database:
        quiz, box = await a_quiz(database), BallotBox(database)
        votes = [Vote(1, quiz.id, 0, Person(user, name), "1", 0) for user, name in ((1, "a"), (2, None), (3, "c"))]
        outcomes = await asyncio.gather(*map(box.cast, votes), return_exceptions=True)
        assert [isinstance(each, DBAPIError) for each in outcomes] == [False, True, False]
        assert {row.user_id for row in await database.rows(select(schema.responses))} == {1, 3}


async def test_a_purge_lets_other_writes_in_and_never_shows_half_a_gradebook(location):
    async with Database(location).opened() as database:
        quiz, sizes = await a_quiz(database, students=400, questions=50), [20_000]
        purge = asyncio.create_task(purging.purge_results(database, [quiz.id]))
        while not purge.done():
            sizes.append(
                await database.write(methodcaller("scalar", select(func.count()).select_from(schema.responses)))
            )
            assert sizes[-1] == 20_000 or not await activities.find(database, Quiz, 1)
        assert sizes[-1] == 0 and max(before - after for before, after in pairwise(sizes)) <= 4000


async def test_a_purge_that_was_cut_short_is_finished_by_the_sweep(location):
    async with Database(location).opened() as database:
        await a_quiz(database, students=3)
        await database.execute(update(schema.activities).values(is_purged=True))
        await purging.sweep(database, 0, [], grace_days=30, keep_days=None)
        assert not await database.rows(select(schema.responses)) and not await database.rows(select(schema.activities))
