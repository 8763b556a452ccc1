"""Knows whether students' clicks can reach the bot. Timers wait while they cannot, and the time is given back."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import discord
from discord.ext import commands

from twosided.classroom.activities import Activity
from twosided.store import shards
from twosided.store.database import Database
from twosided.store.faults import Unavailable
from twosided.store.shards import Shard
from twosided_cogs import gateway

log = logging.getLogger("twosided.presence")

_TICK_SECONDS = 0.25
_STALL_SECONDS = 3
"""Discord gives up on a click after this long, so a longer gap between ticks, as in a laptop's sleep, is an outage."""
_NOTE_SECONDS = 2
_PROBE_GAP_SECONDS = 1
"""A connection may send 120 times a minute."""
_SILENCE_SECONDS = 60
"""discord.py would have noticed a longer silence by itself."""
_LONGEST_WAIT_SECONDS = 60


class _Line:
    """One shard's connection."""

    def __init__(self) -> None:
        self.heard_at: float | None = None
        """Until when clicks were arriving, as far as is known."""
        self.proved_at = 0.0
        """When the latest heartbeat that came back was sent."""
        self.clicked_at = 0.0
        self.is_lost, self.is_silent = True, False
        self.probing = asyncio.Lock()
        self.recovery: asyncio.Task[None] | None = None


class Presence:
    def __init__(self, bot: commands.Bot, database: Database, redraw: Callable[[Activity], None]) -> None:
        self._bot, self._database, self._redraw = bot, database, redraw
        self._lines: dict[Shard, _Line] = {}
        self._in_flight: dict[asyncio.Future[None], discord.Interaction] = {}

    async def run(self) -> None:
        noting = asyncio.create_task(self._keep_notes())
        try:
            while True:
                for shard in gateway.shards_of(self._bot):
                    self._observe(shard)
                await asyncio.sleep(_TICK_SECONDS)
        finally:
            for task in (noting, *(line.recovery for line in self._lines.values() if line.recovery)):
                task.cancel()

    @contextmanager
    def in_flight(self, interaction: discord.Interaction) -> Iterator[float]:
        """Holds back any close or deletion that comes later. Gives the time of the click, before it waited its turn."""
        done = asyncio.get_running_loop().create_future()
        self._in_flight[done] = interaction
        try:
            yield min(interaction.created_at.timestamp(), time.time())
        finally:
            del self._in_flight[done]
            done.set_result(None)

    async def landed(self, *, guild_id: int | None = None, user_id: int | None = None) -> None:
        """Waits for the answers that have already arrived from this server, or from this user."""
        flying = self._in_flight.items()
        theirs = [done for done, each in flying if each.user.id == user_id or (guild_id and each.guild_id == guild_id)]
        if theirs:
            await asyncio.wait(theirs, timeout=_LONGEST_WAIT_SECONDS)

    async def catch_up(self, guild_id: int) -> None:
        """For a click that has just arrived: if it ends an outage, deadlines move before it is judged."""
        shard = gateway.shard_of(self._bot, guild_id)
        line = self._line(shard)
        line.clicked_at, line.is_silent = time.time(), False
        self._observe(shard)
        if line.is_lost and line.recovery:
            await asyncio.shield(line.recovery)

    def is_listening(self, guild_id: int) -> bool:
        self._observe(shard := gateway.shard_of(self._bot, guild_id))
        return not self._line(shard).is_lost

    async def has_heard_up_to(self, guild_id: int, moment: float) -> bool:
        """Whether every click made by then has arrived, and been dealt with."""
        if self.is_listening(guild_id) and await self._probe(gateway.shard_of(self._bot, guild_id), moment):
            await self.landed(guild_id=guild_id)
        return self.is_listening(guild_id)

    def _line(self, shard: Shard) -> _Line:
        if shard not in self._lines:
            self._lines[shard] = _Line()
        return self._lines[shard]

    def _observe(self, shard: Shard) -> None:
        line, now, is_connected = self._line(shard), time.time(), gateway.is_connected(self._bot, shard)
        heard_at = line.heard_at or 0
        line.is_lost |= not is_connected or now - heard_at > _STALL_SECONDS or self._database.failed_at >= heard_at
        if not line.is_lost:
            line.heard_at = now
        elif is_connected and (line.recovery is None or line.recovery.done()):
            line.recovery = asyncio.create_task(self._recover(shard, line))

    async def _recover(self, shard: Shard, line: _Line) -> None:
        if line.is_silent and not await self._probe(shard, time.time()):
            return
        with suppress(Unavailable):
            if not await self._database.keeps_claim():
                log.error("Another copy of Twosided has taken shard %s. Stop one of them.", shard.name)
                await asyncio.sleep(_NOTE_SECONDS)
                return
            for activity in await shards.give_back(self._database, shard, line.heard_at, time.time()):
                self._redraw(activity)
            line.heard_at, line.is_lost = time.time(), False

    async def _probe(self, shard: Shard, moment: float) -> bool:
        """A connection can die with no sign of it. Events come in order, so a heartbeat's echo vouches for them all."""
        line = self._line(shard)
        async with line.probing:
            if line.proved_at >= moment:
                return True
            await asyncio.sleep(min(line.proved_at + _PROBE_GAP_SECONDS - time.time(), _PROBE_GAP_SECONDS))
            sent_at = time.time()
            if await gateway.echoes(self._bot, shard):
                line.proved_at, line.is_silent = sent_at, False
                return True
            if not line.is_lost:
                line.heard_at = min(sent_at, max(line.proved_at, line.clicked_at, sent_at - _SILENCE_SECONDS))
            line.is_lost = line.is_silent = True
            return False

    async def _keep_notes(self) -> None:
        """So that after a crash the next process knows when the outage began."""
        while True:
            await asyncio.sleep(_NOTE_SECONDS)
            with suppress(Unavailable):
                is_ours = await self._database.keeps_claim()
                for shard, line in [*self._lines.items()]:
                    line.is_lost |= not is_ours
                    if line.heard_at and not line.is_lost:
                        await shards.note_heard(self._database, shard, line.heard_at)
