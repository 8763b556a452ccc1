"""What a process manager needs: a sign of health, and restarts that cannot use up Discord's logins."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from twosided.core.errors import CannotStart
from twosided.parsing.times import DAY
from twosided.service.config import Settings

log = logging.getLogger(__name__)

# Discord resets the token after 1,000 gateway logins in a day. 50, then one each 100 s, is at most 914.
_FREE_LOGINS, _SECONDS_A_LOGIN = 50, 100
_BEAT_SECONDS, _STALE_SECONDS = 1, 30


def login_delay(earlier: list[float], now: float, shards: int) -> float:
    """How long to wait, given this process's starts in the last day. Every shard logs in at every start."""
    if len(earlier) < max(1, _FREE_LOGINS // shards):
        return 0
    return max(0, min(max(earlier), now) + _SECONDS_A_LOGIN * shards - now)


async def pace_logins(settings: Settings) -> None:
    path, shards, now = settings.state_file("logins"), settings.shard_count or 1, time.time()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(0o600)
        earlier = [float(line) for line in path.read_text().split() if line.isdigit() and int(line) > now - DAY]
        delay = login_delay(earlier, now, shards)
        path.write_text("".join(f"{start:.0f}\n" for start in [*earlier, now + delay]))
    except OSError as error:
        log.warning("Cannot record this start in %s: %s", path, error.strerror)
        delay = _SECONDS_A_LOGIN * shards
    if delay:
        log.warning("Waiting %.0f s before connecting, to stay within Discord's 1,000 logins a day", delay)
        await asyncio.sleep(delay)


async def keep_heartbeat(settings: Settings, is_connected: Callable[[], bool]) -> None:
    """The file exists, and is fresh, only while the gateway is connected."""
    path = settings.state_file("heartbeat")
    try:
        while True:
            with suppress(OSError):
                path.touch() if is_connected() else path.unlink(missing_ok=True)
            await asyncio.sleep(_BEAT_SECONDS)
    finally:
        with suppress(OSError):
            path.unlink()


def is_healthy(settings: Settings) -> bool:
    try:
        return time.time() - settings.state_file("heartbeat").stat().st_mtime < _STALE_SECONDS
    except FileNotFoundError:
        return False
    except OSError as error:
        raise CannotStart(f"Cannot read {error.filename}: {error.strerror}. Use the bot's user.") from None
