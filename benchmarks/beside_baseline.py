"""/coin test beside baseline_bot.py: one at a time, and a whole class at once."""

import asyncio
import statistics

from harness import BASELINE, bot, fresh_counts, median_ms, p99_ms, row, spread_over, table
from rooms import Room

UPLINK = 10_000_000 // 8


async def plotted(discord, data):
    sent = await discord.slash(discord.user(), "coin test", data=data).wait(120)
    assert sent.reply.files, sent.reply.text
    return sent


async def headline():
    await _beside_baseline("over a 10 Mbit/s uplink", UPLINK)
    await _beside_baseline("on loopback", 0)


async def _beside_baseline(where, uplink):
    table(f"`/coin test` {where}", "Baseline", "Twosided", "Ratio")
    async with bot(BASELINE, uplink=uplink) as slow, bot(uplink=uplink) as fast:
        for data in fresh_counts(6, 41, 50):  # so that both of the baseline's workers are warm
            await asyncio.gather(plotted(slow, data), plotted(slow, data), plotted(fast, data))
        ours, first = {}, None
        for name, low, high, count in (
            ("About 20", 15, 25, 60),
            ("About 1,000", 900, 1100, 12),
            ("About 10,000", 9000, 11000, 3),
        ):
            pairs = [(await plotted(slow, data), await plotted(fast, data)) for data in fresh_counts(count, low, high)]
            first = first or pairs
            theirs, ours[name] = (median_ms(side) for side in zip(*pairs, strict=True))
            row(f"{name} flips", f"{theirs:,.0f} ms", f"{ours[name]:.1f} ms", f"{theirs / ours[name]:.1f}×")
        sizes = [statistics.median(len(each.reply.files[0].data) for each in side) for side in zip(*first, strict=True)]
        row("Median plot", *(f"{size / 1000:.0f} KB" for size in sizes), f"{sizes[0] / sizes[1]:.1f}×")
        inputs = zip(fresh_counts(60, 26, 35), fresh_counts(60, 9 * 10**8, 10**9), strict=True)
        pairs = [(await plotted(fast, few), await plotted(fast, many)) for few, many in inputs]
        small, huge = (median_ms(side) for side in zip(*pairs, strict=True))
        row("About a billion flips", "not run", f"{huge:.1f} ms", f"{huge / small:.2f} of the time for 30")


async def burst():
    table("200 students send their own flips at once, at 10 Mbit/s", "Acknowledged in time", "All answered after")
    inputs, waits = fresh_counts(200, 20, 60), {}
    async with bot(BASELINE, uplink=UPLINK) as discord:
        sent = await spread_over(
            0, [lambda data=data: discord.slash(discord.user(), "coin test", data=data) for data in inputs]
        )
        waits["Baseline"] = sent
    async with bot(uplink=UPLINK) as discord:
        room = await Room.create(discord)
        await room.host("quiz start", bank="week1")
        post = room.post
        waits["Twosided"], votes = await asyncio.gather(
            spread_over(
                0, [lambda data=data: discord.slash(discord.user(), "coin test", data=data) for data in inputs]
            ),
            spread_over(1.5, [lambda: discord.click(room.student(), post, "A")] * 200),
        )
        assert all(each.reply.files for each in waits["Twosided"]) and all("Saved" in each.reply.text for each in votes)
    longest = {name: max(each.final_seconds for each in sent) for name, sent in waits.items()}
    for name, sent in waits.items():
        row(name, sum(each.ack_seconds is not None for each in sent), f"{longest[name]:.1f} s")
    print(
        f"\n{longest['Baseline'] / longest['Twosided']:.1f}× sooner. 200 quiz answers meanwhile: p99 "
        f"{p99_ms(votes):.0f} ms."
    )


async def flood():
    async with bot() as discord:
        alone = median_ms([await plotted(discord, data) for data in fresh_counts(40, 15, 25)])
        pest = discord.user()

        async def pester():
            for seed in range(10**6):
                discord.slash(pest, "coin flip", flips=10**6, seed=seed)
                await asyncio.sleep(0.02)

        flooding = asyncio.create_task(pester())
        await asyncio.sleep(1)
        beside = median_ms([await plotted(discord, data) for data in fresh_counts(40, 26, 35)])
        flooding.cancel()
    print(
        f"\n`/coin test` takes {alone:.0f} ms alone, and {beside:.0f} ms while one user sends 50 large "
        "commands a second."
    )
