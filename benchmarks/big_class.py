"""A hall of 1,000: answering, labs, the report and the export."""

import asyncio
import random
import shlex
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from harness import bot, median_ms, p99_ms, row, spread_over, table
from rooms import Room
from running import BOT
from twosided.teaching.labs.kinds import LABS

FEW_FILES = ["sh", "-c", f"ulimit -n 256 && exec {shlex.join(BOT)}"]
BANK = (
    "question,A,B,C,D,correct\n" + "".join(f"Question {n}?,one,two,three,four,{'ABCD'[n % 4]}\n" for n in range(50))
).encode()
FILL = """
UPDATE asked SET is_void = 0, is_skipped = 0;
UPDATE activities SET position = 49;
WITH RECURSIVE student(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM student WHERE id < 1000)
INSERT INTO participants (activity_id, user_id, name, is_listed)
SELECT activities.id, student.id, 'student' || student.id, 0 FROM activities, student;
INSERT INTO answers SELECT activity_id, participants.user_id, position, 1, char(65 + abs(random()) % 4)
FROM participants JOIN asked USING (activity_id);
"""


def presses(room, students, label=None):
    post = room.post
    return [lambda each=each: room.discord.click(each, post, label or random.choice("ABCD")) for each in students]


async def voting():
    table("1,000 students answer", "Confirmed in time", "Counted", "Median", "p99", "429s")
    for name, seconds, command, latency in (
        ("Within 2 s", 2, BOT, 0),
        ("At one instant", 0, BOT, 0),
        ("At one instant, `ulimit -n 256`", 0, FEW_FILES, 0),
        ("The same, with 200 ms to Discord and back", 0, FEW_FILES, 0.2),
    ):
        async with bot(command, latency=latency) as discord:
            room = await Room.create(discord, bank=BANK)
            discord.channel_limit = (5, 5.0)
            await room.host("quiz start", bank="week1")
            votes = await spread_over(seconds, presses(room, room.students(1000)))
            confirmed = sum(bool(vote.ack_seconds and "Saved" in vote.reply.text) for vote in votes)
            await room.host("quiz stop")
            limited = sum(refusal.status == 429 for refusal in discord.refusals)
            row(
                name,
                confirmed,
                len(await room.grades()),
                f"{median_ms(votes):,.0f} ms",
                f"{p99_ms(votes):,.0f} ms",
                limited,
            )


async def timed(name, sending):
    started = time.monotonic()
    await sending
    row(name, f"{1000 * (time.monotonic() - started):,.0f} ms")


async def crowd(name, seconds, actions):
    sent = await spread_over(seconds, actions)
    row(name, f"{sum(bool(each.ack_seconds) for each in sent):,} in time, p99 {p99_ms(sent):,.0f} ms")
    return sent


async def records():
    table("A class of 1,000", "Time")
    async with bot() as discord:
        room = await Room.create(discord, bank=BANK)
        students = room.students(1000)
        await room.host("quiz start", bank="week1")
        for number in range(50):
            await spread_over(0, presses(room, students))
            if number == 0:
                await timed("`/quiz close`, with its chart", room.host("quiz close"))
                await crowd("1,000 press My feedback within 5 s", 5, presses(room, students, "My feedback"))
            await room.host("quiz next")
        await crowd("1,000 press My score within 5 s", 5, presses(room, students, "My score"))
        await timed("`/quiz results`, 50 questions", room.host("quiz results"))
        for format in ("csv", "xlsx"):
            await timed(f"`/quiz export`, 50 questions, {format.upper()}", room.host("quiz export", format=format))

        await room.host("quiz assign", due="1d", questions=10)
        await crowd("500 open a homework within 5 s", 5, presses(room, students[:500], "Start or continue"))
        for kind, lab in LABS.items():
            await room.host("lab start", kind=kind)
            joined = await crowd(f"500 join `{kind}` within 5 s", 5, presses(room, students[:500], lab.join_label))
            joined += await spread_over(0, presses(room, students[500:], lab.join_label))
            for start in range(0, 1000, 100):
                await asyncio.gather(
                    *(room.finish_lab(kind, each.user, each.reply) for each in joined[start : start + 100])
                )
            await timed(f"`/lab reveal` of `{kind}` for 1,000", room.host("lab reveal"))
            await crowd(f"1,000 press Find my mark in `{kind}` within 5 s", 5, presses(room, students, "Find my mark"))


async def purging():
    table("While one server purges 40 quizzes of 1,000 students and 50 questions", "Time")
    async with bot() as discord:
        old, live = await Room.create(discord, bank=BANK), await Room.create(discord, bank=BANK)
        for _ in range(40):
            await old.host("quiz start", bank="week1")
            await old.host("quiz stop")
        with closing(sqlite3.connect(Path(discord.environment["TWOSIDED_DATA_DIR"], "twosided.db"))) as database:
            database.executescript(FILL)
        await live.host("quiz start", bank="week1")
        votes, post = [], live.post

        async def keep_voting():
            while True:
                votes.append(discord.click(live.student(), post, "A"))
                await asyncio.sleep(0.05)

        voting = asyncio.create_task(keep_voting())
        offer = await discord.slash(old.teacher, "quiz purge", before="2099-01-01").wait(600)
        row("The copy", f"{offer.final_seconds:.1f} s, {len(offer.reply.files[0].data) / 1e6:.1f} MB")
        deleting = await discord.click(old.teacher, offer.reply, "Delete them for good").wait(600)
        row("The deleting", f"{deleting.final_seconds:.1f} s")
        voting.cancel()
        await asyncio.gather(*votes)
        longest = 1000 * max(vote.final_seconds for vote in votes)
        row("Another server's votes", f"p99 {p99_ms(votes):.0f} ms, longest {longest:.0f} ms")
