"""Runs the board, and deletes what should no longer be kept."""

import asyncio
import time
from contextlib import suppress

import discord
from discord.ext import commands

from twosided.store import guilds, purging
from twosided.store.faults import Unavailable
from twosided_cogs.gateway import owns
from twosided_cogs.services import TwosidedCog

_SWEEP_SECONDS = 3600


class Housekeeping(TwosidedCog, name="Twosided housekeeping"):
    async def cog_load(self) -> None:
        self._tasks = [asyncio.create_task(self._sweep_hourly())]
        if {"quiz", "lab"} & {*self.services.settings.groups}:
            self._tasks.append(asyncio.create_task(self.services.board.run()))

    async def cog_unload(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is a different event, `on_guild_unavailable`."""
        with suppress(Unavailable):  # the next sweep notices too
            await guilds.note_removal(self.database, guild.id, time.time())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with suppress(Unavailable):
            await guilds.note_removal(self.database, guild.id, None)

    async def _sweep_hourly(self) -> None:
        bot, settings = self.services.bot, self.services.settings
        while True:
            while not bot.is_ready():  # noqa: ASYNC110 (wait_until_ready raises if the host has not logged in yet)
                await asyncio.sleep(1)
            with suppress(Unavailable):
                removed = await self._note_removals()
                await purging.sweep(
                    self.database, time.time(), removed, settings.grace_days, settings.keep_results_days
                )
            await asyncio.sleep(_SWEEP_SECONDS)

    async def _note_removals(self) -> set[int]:
        """This process's servers that it is no longer in, including any that it left while it was down."""
        bot, removed = self.services.bot, set()
        # A server in an outage is still in the cache. Without the intent that is empty, and says nothing.
        for guild_id, was_removed in (await guilds.known(self.database) if bot.intents.guilds else {}).items():
            if owns(bot, guild_id):
                if is_removed := bot.get_guild(guild_id) is None:
                    removed.add(guild_id)
                if is_removed != was_removed:
                    await guilds.note_removal(self.database, guild_id, time.time() if is_removed else None)
        return removed
