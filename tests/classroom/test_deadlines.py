"""An answer is judged by when it was given, and time that the bot could not hear is given back."""

import asyncio
import re
import time

import psutil
import pytest

from rooms import Room
from running import labels, running_bot

ONE_QUESTION = b"question,A,B,correct\nWhich?,yes,no,A\n"


def deadline_in(message):
    return int(re.search(r"<t:(\d+)", message.text)[1])


async def test_a_rush_just_before_the_deadline_is_all_on_time(discord):
    room = await Room.create(discord, bank=ONE_QUESTION)
    students, due = room.students(150), round(time.time()) + 15
    await room.host("quiz assign", due=f"<t:{due}>", bank="week1")
    papers = await room.all_press(students, "Start or continue")
    await asyncio.sleep(due - 0.3 - time.time())
    clicks = [
        (discord.click(student, paper, "A"), time.time()) for student, paper in zip(students, papers, strict=True)
    ]
    on_time = [click for click, at in clicks if at < due]
    await discord.until(lambda: all(click.replies for click, _ in clicks) and "solutions are out" in room.post.text, 30)
    assert on_time and all("Saved" in click.reply.text for click in on_time)
    assert f"{sum('Saved' in click.reply.text for click, _ in clicks)} students took part" in room.post.text


async def dropped(discord):
    await discord.drop_gateway(refuse=True)
    await asyncio.sleep(3.5)
    yield
    discord.refuses_gateway = False
    await discord.ready()


async def silent(discord):
    discord.is_gateway_silent = True
    await asyncio.sleep(4)
    yield
    discord.is_gateway_silent = False
    await asyncio.sleep(4.5)  # until the heartbeat that was lost is given up


async def asleep(discord):
    (bot := psutil.Process(discord.process.pid)).suspend()
    await asyncio.sleep(4)
    yield
    bot.resume()


async def killed(discord):
    await discord.kill()
    await asyncio.sleep(2)
    yield
    await discord.relaunch()


@pytest.mark.parametrize("outage", [dropped, silent, asleep, killed])
async def test_timers_wait_out_an_outage_and_give_the_time_back(tmp_path, outage):
    async with running_bot(tmp_path, workers=1) as discord:
        live, home = [await Room.create(discord, bank=ONE_QUESTION) for _ in range(2)]
        await home.host("quiz assign", due="3s", bank="week1")
        first_deadline, student = deadline_in(notice := home.post), home.student()
        paper = await home.press(student, notice, "Start or continue")
        await live.host("quiz start", bank="week1", seconds=3)
        await live.press(live.student(), live.post, "A")

        async for _ in outage(discord):
            assert "A" in labels(live.post) and home.post is notice

        assert "Saved" in (await live.press(live.student(), live.post, "A")).text
        assert "Saved" in (await home.press(student, paper, "A")).text
        await discord.until(lambda: "2 of 2 right" in live.post.text)
        assert deadline_in(notice.history[-1] if home.post is not notice else notice) > first_deadline + 2
        assert "Traceback" not in discord.log
