"""One warm worker process that can be killed and replaced without touching any other."""

import asyncio
import gc
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from typing import TypeVar

from loky import ProcessPoolExecutor

from twosided.core.errors import Refusal
from twosided.workers import jobs

Result = TypeVar("Result")

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_START_SECONDS, _PING_SECONDS = 120, 5


class Worker:
    """loky, unlike concurrent.futures, does not run the bot's script again in the child. A crash breaks a whole loky
    pool, so each worker is a pool of one."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    @property
    def is_started(self) -> bool:
        return self._pool is not None

    async def is_alive(self) -> bool:
        with suppress(BrokenExecutor, TimeoutError):
            return bool(await self.run(os.getpid, _PING_SECONDS))
        return False

    async def start(self) -> None:
        self._pool = ProcessPoolExecutor(1, initializer=_prepare, initargs=(os.getpid(),), env=_ONE_THREAD)
        await self.run(os.getpid, _START_SECONDS)

    async def run(self, job: Callable[[], Result], seconds: float) -> Result:
        """Raises TimeoutError if the job overruns, and BrokenExecutor if the process has died."""
        assert self._pool
        result: asyncio.Future[Result] = asyncio.wrap_future(self._pool.submit(_with_plain_errors, job))
        result.add_done_callback(lambda done: done.cancelled() or done.exception())  # a killed job's error is expected
        async with asyncio.timeout(seconds):
            return await asyncio.shield(result)

    async def stop(self) -> None:
        if self._pool:
            await asyncio.to_thread(self._pool.shutdown, kill_workers=True)
            self._pool = None


def _with_plain_errors(job: Callable[[], Result]) -> Result:
    """Unpickling any other kind would load its module, and numpy with it, into the bot's own process."""
    try:
        return job()
    except Refusal as refusal:
        raise Refusal(str(refusal), refusal.links) from None
    except Exception:
        raise RuntimeError(traceback.format_exc()) from None


def _prepare(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the bot stops its own workers
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()
    jobs.warm_up()
    gc.freeze()  # so that no collection walks the libraries' objects in the middle of a job


def _die_with(parent: int) -> None:
    """A bot that is killed outright cannot stop its workers."""
    import psutil

    bot = psutil.Process(parent)
    try:
        while bot.is_running() and bot.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    finally:
        os._exit(1)
