"""The state of a bot's connections to Discord, whether or not it is sharded."""

import asyncio
import time

import discord
from discord.ext import commands

from twosided.store.shards import Shard
from twosided_cogs.delivery import NETWORK_ERRORS

_ECHO_SECONDS = 5
_POLL_SECONDS = 0.02


def shard_of(bot: commands.Bot, guild_id: int) -> Shard:
    return Shard.of(guild_id, bot.shard_count or 1)


def shards_of(bot: commands.Bot) -> list[Shard]:
    """Those whose events Discord sends to this process."""
    count = bot.shard_count or 1
    named = getattr(bot, "shard_ids", None) or ([] if bot.shard_id is None else [bot.shard_id])
    return [Shard(number, count) for number in named or range(count)]


def owns(bot: commands.Bot, guild_id: int) -> bool:
    return shard_of(bot, guild_id) in shards_of(bot)


def is_connected(bot: commands.Bot, shard: Shard) -> bool:
    if isinstance(bot, discord.AutoShardedClient):
        return (connection := bot.get_shard(shard.number)) is not None and not connection.is_closed()
    return bot.ws is not None and bot.ws.open


async def echoes(bot: commands.Bot, shard: Shard) -> bool:
    """Sends a heartbeat now, as discord.py does when Discord asks for one, and waits for it to be acknowledged."""
    try:
        socket = bot._get_websocket(shard_id=shard.number)
        assert socket._keep_alive
        before, deadline = socket.latency, time.monotonic() + _ECHO_SECONDS
        await socket.send_as_json(socket._keep_alive.beat())
    except AttributeError:  # discord.py has no public way. If this one goes, timers must still fire
        return is_connected(bot, shard)
    except (AssertionError, discord.ConnectionClosed, *NETWORK_ERRORS):
        return False
    while socket.latency == before and socket.open and time.monotonic() < deadline:  # noqa: ASYNC110 (it has no event)
        await asyncio.sleep(_POLL_SECONDS)
    return socket.latency != before
