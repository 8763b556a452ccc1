"""What the benchmarks share: fresh inputs, timing, and tables."""

import asyncio
import random
import statistics
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

from discord_standin import Standin
from running import BOT, running_bot

BASELINE = [sys.executable, str(Path(__file__).with_name("baseline_bot.py"))]


@asynccontextmanager
async def bot(command=BOT, *, latency=0.0, uplink=0, workers=2, **settings):
    with tempfile.TemporaryDirectory() as folder:
        async with running_bot(
            Path(folder), command, standin=Standin(latency=latency), workers=workers, **settings
        ) as discord:
            discord.uplink = uplink
            await asyncio.sleep(2.5)  # until it is ready, and quiet
            yield discord
            assert "Traceback" not in discord.log, discord.log


def fresh_counts(count, low, high):
    """Different `heads/flips` that a fairish coin could give, so that no answer is cached."""
    drawn = {}
    while len(drawn) < count:
        flips = random.randint(low, high)
        spread = min(flips // 2, round(2 * flips**0.5))
        drawn[f"{flips // 2 + random.randint(-spread, spread)}/{flips}"] = None
    return [*drawn]


def order(length):
    return "".join(random.choices("HT", k=length))


async def spread_over(seconds, actions):
    """Starts each action at an even pace, and gives the interactions once they are answered."""
    started, sent = time.monotonic(), []
    for place, action in enumerate(actions):
        if (wait := started + seconds * place / len(actions) - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        sent.append(action())
    return await asyncio.gather(*(each.wait(600) for each in sent))


def median_ms(interactions):
    return 1000 * statistics.median(each.final_seconds for each in interactions)


def p99_ms(interactions):
    """One that was never answered counts as taking for ever."""
    seconds = sorted(each.final_seconds or float("inf") for each in interactions)
    return 1000 * seconds[-(-99 * len(seconds) // 100) - 1]


def table(*headings):
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
