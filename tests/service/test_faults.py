"""Crashes, outages and full disks. No confirmed answer is lost, and no process is left behind."""

import asyncio
import os
import resource
import shlex
import signal
import sys
from contextlib import asynccontextmanager, suppress

import psutil
import pytest

from discord_standin import Standin
from rooms import Room
from running import BOT, POSTGRES, new_database, running_bot, workers_of


def confirmed(clicks):
    return {click.user.id for click in clicks if click.replies and "Saved" in click.reply.text}


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@asynccontextmanager
async def mixed_load(room):
    """Students keep voting and asking for plots. Gives the lists of both, which are settled on the way out."""
    discord, post, votes, plots = room.discord, room.post, [], []

    async def keep_sending():
        while True:
            votes.append(discord.click(room.student(), post, "B"))
            for _ in range(0 if len(votes) % 2 else 2):  # two at once, so that both workers are needed
                plots.append(discord.slash(room.student(), "coin test", data=f"{len(plots)}/9999", private=True))
            await asyncio.sleep(0.08)

    sender = asyncio.create_task(keep_sending())
    await discord.until(lambda: confirmed(votes))
    try:
        yield votes, plots
    finally:
        sender.cancel()
    await asyncio.gather(*votes, *plots)


async def check_every_confirmed_answer_counts(room, votes):
    await room.host("quiz stop")
    assert confirmed(votes) and confirmed(votes) <= {
        user for user, row in (await room.grades()).items() if row["score"] == "1"
    }


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
async def test_stopped_in_mid_vote(tmp_path, stop):
    async with running_bot(tmp_path) as discord:
        room, timed = await Room.create(discord), await Room.create(discord)
        await room.host("quiz start", bank="week1")
        await room.host("quiz next")
        second = room.post
        await room.host("quiz close")
        await room.host("quiz stop")
        await room.host("quiz start", bank="week1")
        owner = discord.user()
        answer = (await discord.slash(owner, "coin test", data="12/20")).reply
        await discord.click(owner, answer, "Explain")
        form = await discord.click(owner, answer, "Type my own prior…")
        children = psutil.Process(discord.process.pid).children(recursive=True)
        await timed.host("quiz start", bank="week1", seconds=2)
        votes = [discord.click(student, room.post, "B") for student in room.students(300)]
        await votes[0]
        status = await discord.kill(stop)
        assert status == (0 if stop == signal.SIGTERM else -9)
        await discord.until(lambda: not any(map(is_running, children)))

        await discord.relaunch()
        assert sum(request.startswith("PUT") for request in discord.requests) == 1
        await discord.until(lambda: "The answer is" in timed.post.text)
        assert "Saved" in (await room.press(room.student(), room.post, "A")).text
        assert "did not answer" in (await room.press(room.student(), second, "My feedback")).text
        await discord.submit(form, {"Prior": "beta:3,3"})
        assert "Beta(3, 3)" in answer.text
        await check_every_confirmed_answer_counts(room, votes)
        assert "Traceback" not in discord.log


async def test_the_bot_carries_on_through_faults_under_mixed_load(tmp_path):
    async with running_bot(tmp_path, job_seconds=2, workers=2) as discord:
        room = await Room.create(discord)
        await room.host("quiz start", bank="week1")
        async with mixed_load(room) as (votes, plots):
            killed, hung = workers_of(discord)
            killed.kill()
            await discord.until(lambda: not is_running(killed) and len(workers_of(discord)) == 2, 30)
            await discord.drop_gateway()
            for status, applied in ((502, False), (500, True), (429, False)):
                discord.fail_next("callback", status, applied=applied)
                discord.fail_next("PATCH /channels", status, applied=applied)
                await asyncio.sleep(0.3)
            hung.suspend()
            await discord.until(lambda: not is_running(hung), 30)
        assert all(vote.ack_seconds and "Saved" in vote.reply.text for vote in votes)
        assert [plot.reply.text for plot in plots if not plot.reply.files] == [
            "That took over the limit of 2 s, so I stopped it."
        ]
        await check_every_confirmed_answer_counts(room, votes)
        assert "Traceback" not in discord.log


async def test_a_slow_answer_is_deferred_and_a_late_refusal_stays_private(tmp_path):
    async with running_bot(tmp_path, workers=1) as discord:
        (worker,) = workers_of(discord)
        assert (await discord.slash(discord.user(), "coin test", data="1/2")).callback == 4
        worker.suspend()
        good = discord.slash(discord.user(), "coin test", data="3/4")
        bad = discord.slash(discord.user(), "coin test", data="5/5", prior="haldane")
        await discord.until(lambda: good.callback and bad.callback)
        worker.resume()
        await discord.until(lambda: good.replies and bad.original.id not in discord.messages)
        assert good.callback == bad.callback == 5 and good.reply.files and not good.reply.ephemeral
        assert "improper" in bad.reply.text and bad.reply.ephemeral and not discord.refusals


@pytest.mark.skipif(bool(POSTGRES) or sys.platform != "linux", reason="limits the size of the bot's own files")
async def test_with_a_full_disk_students_are_told_the_truth(tmp_path):
    async with running_bot(tmp_path) as discord:
        room = await Room.create(discord)
        await room.host("quiz start", bank="week1")
        bot, unlimited = psutil.Process(discord.process.pid), resource.RLIM_INFINITY
        async with mixed_load(room) as (votes, plots):
            bot.rlimit(resource.RLIMIT_FSIZE, (1, unlimited))
            await discord.until(
                lambda: sum(bool(vote.replies) and "not saved" in vote.reply.text for vote in votes) > 3
            )
            bot.rlimit(resource.RLIMIT_FSIZE, (unlimited, unlimited))
            assert "Saved" in (await room.press(last := room.student(), room.post, "B")).text
        assert all(plot.reply.files for plot in plots)
        await room.host("quiz stop")
        assert set(await room.grades()) == confirmed(votes) | {last.id}


@pytest.mark.skipif(not POSTGRES, reason="needs PostgreSQL")
async def test_postgresql_restarts(tmp_path):
    async with running_bot(tmp_path) as discord:
        room = await Room.create(discord)
        await room.host("quiz start", bank="week1")
        async with mixed_load(room) as (votes, plots):
            for action in ("stop", "start"):
                server = await asyncio.create_subprocess_exec(*shlex.split(os.environ["TEST_POSTGRES_CONTROL"]), action)
                assert await server.wait() == 0
                expected = "not saved" if action == "stop" else "Saved"
                await discord.until(
                    lambda text=expected: any(vote.replies and text in vote.reply.text for vote in votes[-3:])
                )
        assert all(plot.reply.files for plot in plots) and all(vote.replies for vote in votes)
        await check_every_confirmed_answer_counts(room, votes)


@pytest.mark.skipif(not POSTGRES, reason="needs PostgreSQL")
async def test_two_processes_share_postgresql_and_one_is_killed(tmp_path):
    async with Standin(shards=2) as discord:
        shared = {"TWOSIDED_DATABASE_URL": await new_database(tmp_path), "TWOSIDED_DATA_DIR": str(tmp_path)}
        shared |= {"TWOSIDED_SHARD_COUNT": "2", "TWOSIDED_WORKERS": "1"}
        for shard in "01":  # together, so that both find the database empty
            await discord.launch(BOT, shared | {"TWOSIDED_SHARD_IDS": shard}, wait=False)
        await discord.ready()
        assert sum(request.startswith("PUT") for request in discord.requests) == 1
        surviving, killed = rooms = [await Room.create(discord, shard=shard) for shard in (0, 1)]
        for room in rooms:
            await room.host("quiz start", bank="week1", seconds=3)
            assert "Saved" in (await room.press(room.student(), room.post, "B")).text
        discord.process.kill()
        await discord.process.wait()
        discord.process = None
        await discord.until(lambda: "1 of 1 right" in surviving.post.text)
        await asyncio.sleep(1.5)
        assert "The answer is" not in killed.post.text
        await discord.launch(BOT, shared | {"TWOSIDED_SHARD_IDS": "1"})
        await discord.until(lambda: "1 of 1 right" in killed.post.text)
        assert [sum("The answer is" in shown.text for shown in [*room.post.history, room.post]) for room in rooms] == [
            1,
            1,
        ]
        assert "Traceback" not in discord.log


async def test_a_class_is_answered_over_a_home_uplink(discord):
    discord.uplink = 10_000_000 // 8
    try:
        sent = await asyncio.gather(*(discord.slash(discord.user(), "coin test", data="7/9") for _ in range(50)))
    finally:
        discord.uplink = 0
    assert all(each.ack_seconds and each.reply.files for each in sent)


@pytest.mark.skipif(not POSTGRES, reason="needs PostgreSQL")
@pytest.mark.parametrize("second", [{}, {"TWOSIDED_SHARD_COUNT": "2", "TWOSIDED_SHARD_IDS": "1"}])
async def test_a_second_copy_on_postgresql_is_refused(tmp_path, second):
    async with running_bot(tmp_path, workers=1) as discord:
        await discord.launch(BOT, discord.environment | second, wait=False)
        assert await asyncio.wait_for(discord.process.wait(), 30) == 2 and "Another copy" in discord.log
