"""/coin test beside baseline_bot.py: one at a time, and a whole class at once."""

import asyncio

from classroom import Room
from harness import BASELINE, bot, fresh_counts, median_ms, p99_ms, row, spread_over, table


async def plotted(discord, data):
    sent = await discord.slash(discord.user(), "coin test", data=data).wait(120)
    assert sent.reply.files, sent.reply.text
    return sent


async def headline():
    table("`/coin test`, command to plotted reply", "Baseline", "Twosided", "Ratio")
    async with bot(BASELINE) as slow, bot() as fast:
        for data in fresh_counts(6, 41, 50):  # so that both of the baseline's workers are warm
            await asyncio.gather(plotted(slow, data), plotted(slow, data), plotted(fast, data))
        ours = {}
        for name, low, high, count in (
            ("About 20", 15, 25, 60),
            ("About 1,000", 900, 1100, 12),
            ("About 10,000", 9000, 11000, 3),
        ):
            pairs = [(await plotted(slow, data), await plotted(fast, data)) for data in fresh_counts(count, low, high)]
            theirs, ours[name] = (median_ms(side) for side in zip(*pairs, strict=True))
            row(f"{name} flips", f"{theirs:,.0f} ms", f"{ours[name]:.1f} ms", f"{theirs / ours[name]:.1f}×")
        inputs = zip(fresh_counts(60, 26, 35), fresh_counts(60, 9 * 10**8, 10**9), strict=True)
        pairs = [(await plotted(fast, few), await plotted(fast, many)) for few, many in inputs]
        small, huge = (median_ms(side) for side in zip(*pairs, strict=True))
        row("About a billion flips", "not run", f"{huge:.1f} ms", f"{huge / small:.2f} of the time for 30")


async def burst():
    table("200 students send their own flips at once", "Acknowledged in time", "All answered after")
    inputs, waits = fresh_counts(200, 20, 60), {}
    async with bot(BASELINE) as discord:
        sent = await spread_over(
            0, [lambda data=data: discord.slash(discord.user(), "coin test", data=data) for data in inputs]
        )
        waits["Baseline"] = sent
    async with bot() as discord:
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
