"""Twosided as a guest in somebody else's bot."""

import asyncio
import json
import sys
from pathlib import Path

import pytest

from rooms import Room
from running import running_bot, workers_of

OTHER_BOT = [sys.executable, str(Path(__file__).parents[1] / "support" / "other_bot" / "bot.py")]


async def test_it_is_a_good_guest(tmp_path):
    config = tmp_path / "twosided.toml"
    config.write_text('groups = ["coin", "help", "quiz", "bank", "ask"]\nrename = { help = "stats", coin = "penny" }')
    async with running_bot(tmp_path, OTHER_BOT, config=config, workers=2) as discord:
        room = await Room.create(discord)

        async def their_state(action):
            return json.loads((await room.host("plugin", action=action)).text)

        assert (await room.host("ask", question="I got 12 heads, is it fair?")).ephemeral  # it asks back
        loaded = await their_state("look")
        assert loaded["commands"] == ["Analyse flips", "ask", "bank", "help", "penny", "plugin", "quiz", "stats"]
        assert (loaded["log_handlers"], loaded["error_handler"], loaded["heavy_modules"]) == (
            0,
            "their_error_handler",
            [],
        )
        examples = (await room.host("stats")).text
        assert (
            "`/penny test" in examples and "/lesson" not in examples and (await room.host("help")).text == "their help"
        )
        answer = await room.host("penny test", data="12/20")
        await room.host("penny test", data="nonsense")
        await room.host("quiz start", bank="week1", seconds=600)
        (early, late), post = room.students(2), room.post
        await room.press(early, post, "B")

        old_workers, reloading = workers_of(discord), asyncio.create_task(their_state("reload"))
        await discord.until(lambda: set(workers_of(discord)) - set(old_workers))
        assert "Saved" in (await room.press(late, post, "B")).text  # while the new workers are still starting
        assert await reloading == loaded | {"tasks": pytest.approx(loaded["tasks"], abs=1)}
        assert "Wilson" in (await room.press(room.teacher, answer, "Show the working")).text
        await room.host("quiz close")
        assert "2 of 2 right" in post.text
        ours = [message for message in discord.messages.values() if message.components]
        assert all(message.allowed_mentions == {"parse": []} for message in ours)

        config.write_text("wrokers = 1")
        assert "Did you mean workers" in (await their_state("reload"))["failure"]
        assert (await room.host("penny test", data="3/4")).files

        unloaded = await their_state("unload")
        assert [unloaded[key] for key in ("commands", "workers", "tasks", "listeners")] == [["help", "plugin"], 0, 0, 0]
        assert discord.log.count("they started") == 1 and "error" not in discord.log.lower()
        assert sum(request.startswith("PUT") for request in discord.requests) == 1


async def test_a_clash_names_the_command_and_the_setting(tmp_path):
    with pytest.raises(RuntimeError, match=r"already has a /help command.*rename = \{ help ="):
        async with running_bot(tmp_path, OTHER_BOT):
            pass
