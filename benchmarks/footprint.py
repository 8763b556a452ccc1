"""Cold starts of the command line, and the bot's memory over time."""

import asyncio
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from harness import bot, fresh_counts, order, row, table
from rooms import BANK, Room
from twosided.teaching.cards import catalogue as concepts
from twosided.teaching.lessons import catalogue as lessons


async def terminal():
    table("Command line, cold", "Median")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bank.csv").write_bytes(BANK)
        few, plot = lambda: fresh_counts(1, 20, 90)[0], ["--plot", "plot.png"]
        for arguments in (
            lambda: ["--help"],
            lambda: ["test", few(), *plot],
            lambda: ["predict", few(), "HH", *plot],
            lambda: ["chance", order(5), *plot],
            lambda: ["update", order(30), *plot],
            lambda: ["flip", *plot],
            lambda: ["random", order(50), *plot],
            lambda: ["compare", few(), few(), *plot],
            lambda: ["plan", f"0.{random.randint(60, 79)}", *plot],
            lambda: ["ask", "what is a p-value?", *plot],
            lambda: ["lesson", "bet", "--data", few(), *plot],
            lambda: ["practice", "--progress", "progress.db"],
            lambda: ["bank", "check", "bank.csv"],
        ):
            seconds = []
            for _ in range(5):
                command, started = [Path(sys.executable).with_name("twosided"), *arguments()], time.monotonic()
                subprocess.run(command, cwd=folder, input=b"", capture_output=True, check=True)
                seconds.append(time.monotonic() - started)
            row(
                f"`twosided {command[1]}`" + ", with its plot" * ("--plot" in command),
                f"{statistics.median(seconds):.2f} s",
            )


async def memory():
    table("Memory of the bot and two workers", "PSS")
    async with bot() as discord:
        room = await Room.create(discord)
        await room.host("quiz start", bank="week1")
        post, process = room.post, psutil.Process(discord.process.pid)

        def request():
            user, data = room.student(), fresh_counts(1, 10, 10 ** random.randint(2, 9))[0]
            command, options = random.choice(
                [
                    ("coin test", {"data": data}),
                    ("coin predict", {"data": data, "event": f"run of 3 heads in {random.randint(5, 200)}"}),
                    ("coin update", {"data": order(40)}),
                    ("coin random", {"data": order(random.randint(20, 200))}),
                    ("lesson", {"topic": random.choice([*lessons.titles()]), "data": data}),
                    ("ask", {"question": f"{order(9)}, fair?"}),
                    ("ask", {"question": random.choice([*concepts.titles()])}),
                    ("practice", {}),
                    (None, {}),
                ]
            )
            return discord.slash(user, command, **options) if command else discord.click(user, post, "A")

        for done in range(20, 10_001, 20):
            await asyncio.gather(*(request() for _ in range(20)))
            for message in [each for each in discord.messages.values() if each is not post]:
                discord.messages.pop(message.id).files.clear()
            discord._files.clear()
            if done in (1000, 3000, 10_000):
                used = sum(each.memory_full_info().pss for each in [process, *process.children(recursive=True)])
                row(f"After {done:,} mixed requests", f"{used / 1e6:.0f} MB")
