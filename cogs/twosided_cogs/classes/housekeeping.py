"""Runs the board, and deletes what should no longer be kept."""

import asyncio
import time
from contextlib import suppress

import discord
from discord.ext import commands

from twosided.store import privacy
from twosided.store.database import Unavailable
from twosided_cogs.classes.board import owns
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
            await privacy.note_membership(self.database, time.time(), removed=[guild.id])

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with suppress(Unavailable):
            await privacy.note_membership(self.database, time.time(), present=[guild.id])

    async def _sweep_hourly(self) -> None:
        bot, settings = self.services.bot, self.services.settings
        while True:
            while not bot.is_ready():  # noqa: ASYNC110 (wait_until_ready raises if the host has not logged in yet)
                await asyncio.sleep(1)
            with suppress(Unavailable):
                # bot.guilds includes servers in an outage. Without the intent it is empty, and says nothing.
                owned = {
                    guild
                    for guild in await privacy.known_guilds(self.database)
                    if bot.intents.guilds and owns(bot, guild)
                }
                removed = owned - {guild.id for guild in bot.guilds}
                await privacy.note_membership(self.database, time.time(), present=owned - removed, removed=removed)
                await privacy.sweep(
                    self.database, time.time(), removed, settings.grace_days, settings.keep_results_days
                )
            await asyncio.sleep(_SWEEP_SECONDS)
