"""The stored format. Every release must open what every earlier one wrote."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, text

from classroom import Room
from discord_standin import Standin
from standin_model import MANAGE_GUILD, User
from support import DATA, new_database, running_bot
from twosided.classroom.activities import Activity
from twosided.classroom.questions import Question
from twosided.config import Settings
from twosided.errors import CannotStart
from twosided.store import activities, practice, privacy, schema, tokens
from twosided.store.database import Database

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
        old_quiz = Activity(1, 1, "quiz", "old", now - 400 * DAY, False, 1, phase="ended")
        kept = [replace(old_quiz, id=2, kind="homework", phase="open"), replace(old_quiz, id=3, created_at=now - DAY)]
        in_grace, past_grace = (replace(kept[1], id=guild, guild_id=guild) for guild in (4, 5))
        for activity in (old_quiz, *kept, in_grace, past_grace):
            await activities.create(database, activity, paper)
        await privacy.note_membership(database, now - 29 * DAY, removed=[4])
        await privacy.note_membership(database, now - 31 * DAY, removed=[1, 5])
        await privacy.note_membership(database, now, present=[1])
        await privacy.sweep(database, now, [1, 4, 5], grace_days=30, keep_days=365)
        assert {row.activity_id for row in await database.rows(select(schema.asked))} == {2, 3, 4}


async def test_the_first_format_opens_whole(tmp_path):
    """formats/0001.db was written by the first release. Never regenerate it; add a file for each later format."""
    path = shutil.copy(DATA / "formats" / "0001.db", tmp_path / "twosided.db")
    with closing(sqlite3.connect(path)) as original:
        sizes = {
            name: original.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in schema.metadata.tables
        }
    assert all(sizes.values())
    async with Database(path).opened() as database:
        for name, table in schema.metadata.tables.items():
            assert (await database.rows(select(func.count()).select_from(table)))[0][0] == sizes[name]
        assert [each.attempts for each in (await practice.record_of(database, 101)).values()] == [1]
        key, _ = await database.rows(select(schema.long_tokens.c.key))
        assert "coins:" in await tokens.recall(database, key[0])
        (lab,) = await activities.recent(database, 7, ["lab"], 1)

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
