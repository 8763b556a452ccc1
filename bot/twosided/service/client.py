"""The bot as a process of its own."""

import asyncio
import logging
import signal
import ssl
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import aiohttp
import discord
import truststore
from discord.ext import commands

from twosided.core.errors import CannotStart
from twosided.service import supervision
from twosided.service.config import Settings

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
_EXTENSION = "twosided_cogs"
HOW_TO_GET_A_TOKEN = """No Discord token is set. To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page choose Reset Token, and copy the token. No privileged intent is needed."""
_NO_TOKEN = f"""{HOW_TO_GET_A_TOKEN}
  3. Run this again in a terminal, which asks for it. Or set DISCORD_TOKEN, or put  token = "..."  in config.toml.
     A .env file is read by Docker Compose only."""
_BAD_TOKEN = "Discord rejected the token. Reset it on your application's Bot page, and set the new one."
_AUTHENTICATION_FAILED = 4004
_COMPARED = [
    "type",
    "name",
    "description",
    "options",
    "required",
    "choices",
    "value",
    "autocomplete",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
    "contexts",
    "integration_types",
    "default_member_permissions",
]


def token_of(settings: Settings) -> str:
    typed = settings.token.get_secret_value() if settings.token else ""
    if not (token := typed.strip(" \"'\u200b\ufeff").removeprefix("Bot ")):  # `docker run --env-file` keeps quotes
        raise CannotStart(_NO_TOKEN)
    return token


@contextmanager
def explained_login() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise CannotStart(_BAD_TOKEN) from None
    except aiohttp.ClientSSLError as error:
        raise CannotStart(
            f"Cannot make a secure connection to Discord ({type(error).__name__}). Check this computer's clock, and "
            "whether the network wants you to sign in first."
        ) from None
    except (aiohttp.ClientError, OSError, ValueError, discord.HTTPException) as error:
        raise CannotStart(
            f"Cannot log in to Discord ({type(error).__name__}). Check the network and the token."
        ) from None


@contextmanager
def _explained(task: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # discord.py raises AttributeError, for one, if its first connection is refused
        log.debug("Could not %s", task, exc_info=True)
        cause = type(error).__name__
        if isinstance(error, discord.ConnectionClosed):
            if error.code == _AUTHENTICATION_FAILED:
                raise CannotStart(_BAD_TOKEN) from None
            cause += f" {error.code}"
        raise CannotStart(f"Could not {task} ({cause}). Check the network, then start again.") from None


def new_bot(settings: Settings) -> commands.Bot:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    options: dict[str, Any] = {
        "intents": discord.Intents(guilds=True),
        "allowed_mentions": discord.AllowedMentions.none(),
        "help_command": None,
        "max_messages": None,
        # The system's own root certificates, since python.org's Python for macOS comes with none.
        "connector": aiohttp.TCPConnector(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)),
    }
    if settings.shard_count:
        options |= {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids and [*settings.shard_ids]}
    kind: Any = commands.AutoShardedBot if settings.shard_count else commands.Bot
    bot: commands.Bot = kind(commands.when_mentioned, **options)
    bot.twosided_settings = settings  # type: ignore[attr-defined]
    return bot


def invite_link(bot: commands.Bot) -> str:
    return discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)


async def run(settings: Settings, on_login: Callable[[], None] = lambda: None) -> None:
    """Until SIGTERM, Ctrl-C or the terminal closes."""
    token = token_of(settings)
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    logging.basicConfig(level=max(level, logging.WARNING), format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("twosided").setLevel(level)
    logging.getLogger("discord.gateway").setLevel(max(level, logging.INFO))  # its debug lines hold secrets
    for name in ("discord.client", "discord.shard"):
        logging.getLogger(name).addFilter(_without_reconnect_tracebacks)
    stopping = asyncio.Event()
    if sys.platform != "win32":  # where Ctrl-C cancels this task instead
        hang_up = [signal.SIGHUP] if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN else []  # as nohup leaves it
        for stop in (signal.SIGTERM, signal.SIGINT, *hang_up):
            asyncio.get_running_loop().add_signal_handler(stop, stopping.set)
    async with new_bot(settings) as bot:
        serving, stopped = (
            asyncio.create_task(_serve(bot, settings, token, on_login)),
            asyncio.create_task(stopping.wait()),
        )
        try:
            await asyncio.wait([serving, stopped], return_when=asyncio.FIRST_COMPLETED)
        finally:
            if _EXTENSION in bot.extensions:  # while the connection is still up, so that last replies go out
                await bot.unload_extension(_EXTENSION)
            serving.cancel()
            stopped.cancel()
        with suppress(asyncio.CancelledError):
            await serving


def _without_reconnect_tracebacks(record: logging.LogRecord) -> bool:
    """Losing the network is routine on a laptop."""
    if str(record.msg).startswith("Attempting a reconnect"):
        record.exc_info = None
    return True


async def _serve(bot: commands.Bot, settings: Settings, token: str, on_login: Callable[[], None]) -> None:
    with explained_login():
        await bot.login(token)
    on_login()
    try:
        await bot.load_extension(_EXTENSION)
    except commands.ExtensionFailed as failure:
        raise failure.original from None
    if 0 in (settings.shard_ids or [0]):
        with _explained("register the slash commands"):
            await _sync_if_changed(bot)
    print(f"Logged in as {bot.user}. Add it to a server: {invite_link(bot)}", flush=True)
    await supervision.pace_logins(settings)
    heartbeat = asyncio.create_task(supervision.keep_heartbeat(settings, lambda: _is_connected(bot)))
    try:
        with _explained("stay connected to the gateway"):
            await bot.connect()
    finally:
        heartbeat.cancel()


def _is_connected(bot: commands.Bot) -> bool:
    if isinstance(bot, discord.AutoShardedClient):
        return bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())
    return bot.is_ready() and bot.ws is not None and bot.ws.open


async def _sync_if_changed(bot: commands.Bot) -> None:
    """Syncing is rate-limited, and makes every client's next command fail once."""
    registered = await bot.http.get_global_commands(bot.application_id or 0)
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    theirs, mine = ({each["name"]: _essentials(each) for each in side} for side in (registered, ours))
    if theirs != mine:
        await bot.tree.sync()
        log.info("Updated the slash commands on Discord")


def _essentials(value: Any) -> Any:
    """Discord adds ids and defaults to what it was sent, and returns permissions as text."""
    if isinstance(value, dict):
        return {key: _essentials(value[key]) for key in _COMPARED if value.get(key)}
    return [*map(_essentials, value)] if isinstance(value, list) else str(value)
