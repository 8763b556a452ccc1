"""The only way from the event loop to statistics, file parsing and drawing."""

import asyncio
import logging
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, get_args

from cachetools import LRUCache

from twosided.core.answer import Plot, Reply, View
from twosided.core.errors import Refusal
from twosided.core.request import Request
from twosided.workers import jobs
from twosided.workers.fair_queue import FairQueue, Lane
from twosided.workers.worker import Worker

Result = TypeVar("Result")

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
_TEXT_BYTES = 8_000
"""A generous allowance for what a cache entry holds besides its plot and its flips."""


@dataclass
class _Job:
    call: Callable[[], Any]
    result: asyncio.Future[Any]
    lane: Lane
    has_crashed: bool = False


class Compute:
    def __init__(self, workers: int = 2, job_seconds: float = 20, queue_size: int = 2000, cache_mb: int = 16) -> None:
        self._workers = [Worker() for _ in range(workers)]
        self._job_seconds = job_seconds
        self._queue = FairQueue[_Job](queue_size)
        self._cache = LRUCache[Hashable, tuple[Any, int]](cache_mb * 2**20, getsizeof=lambda entry: entry[1])
        self._shared: dict[Hashable, asyncio.Future[Any]] = {}
        self._unfinished: set[asyncio.Future[Any]] = set()
        self._serving: list[asyncio.Task[None]] = []
        self._is_closed = False

    async def start(self) -> None:
        """Returns once every worker is warm. Jobs that come sooner wait in the queue."""
        await asyncio.gather(*(worker.start() for worker in self._workers))
        first, *others = self._workers
        # The first never takes a file, so a live quiz never waits for one. If it is alone, files get a worker of
        # their own, which starts when the first of them comes.
        duties = [(first, ("urgent", "usual")), *((worker, get_args(Lane)) for worker in others)]
        if not others:
            self._workers.append(spare := Worker())
            duties.append((spare, ("bulk",)))
        self._serving = [asyncio.create_task(self._serve(*duty)) for duty in duties]

    async def close(self) -> None:
        self._is_closed = True
        for task in self._serving:
            task.cancel()
        await asyncio.gather(*self._serving, return_exceptions=True)
        for result in [*self._unfinished]:
            if not result.done():
                result.set_exception(_restarting())
        await asyncio.gather(*(worker.stop() for worker in self._workers))

    async def reply(self, request: Request, user: int, view: View = "answer") -> Reply:
        return await self.cached(jobs.reply, request, view, user=user)

    async def cached(self, job: Callable[..., Result], *arguments: Hashable, user: int, lane: Lane = "usual") -> Result:
        """Like `run`, but identical calls share one job, and its result is kept for a while."""
        key = (job, *arguments)
        result: Result
        if key in self._cache:
            result, _ = self._cache[key]
            return result
        if key not in self._shared:
            self._shared[key] = self._submit(partial(job, *arguments), user, lane)
            self._shared[key].add_done_callback(partial(self._remember, key))
        result = await asyncio.shield(self._shared[key])
        return result

    async def run(self, job: Callable[..., Result], *arguments: object, user: int, lane: Lane = "usual") -> Result:
        """Calls a function of twosided.jobs in a worker, when it is this user's turn."""
        result: Result = await asyncio.shield(self._submit(partial(job, *arguments), user, lane))
        return result

    def _submit(self, call: Callable[[], Any], user: int, lane: Lane) -> asyncio.Future[Any]:
        if self._is_closed:
            raise _restarting()
        result: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self._queue.put(user, _Job(call, result, lane), urgent=lane == "urgent")
        self._unfinished.add(result)
        result.add_done_callback(self._unfinished.discard)
        return result

    def _remember(self, key: Hashable, done: asyncio.Future[Any]) -> None:
        del self._shared[key]
        if done.exception() is None:
            plot = getattr(done.result(), "plot", done.result())
            size = _TEXT_BYTES + 2 * len(repr(key)) + (len(plot.png) if isinstance(plot, Plot) else 0)
            if size <= self._cache.maxsize:
                self._cache[key] = done.result(), size

    async def _serve(self, worker: Worker, lanes: tuple[str, ...]) -> None:
        while True:
            user, job = await self._queue.take(lambda job: job.lane in lanes)
            try:
                if not worker.is_started or (job.has_crashed and not await worker.is_alive()):
                    await self._replace(worker)  # or the job would be blamed for a death that came before it
                is_healthy = await self._attempt(worker, user, job)
            finally:
                self._queue.done(user)
            if not is_healthy:
                await self._replace(worker)

    async def _attempt(self, worker: Worker, user: int, job: _Job) -> bool:
        """Whether the worker came through."""
        try:
            job.result.set_result(await worker.run(job.call, self._job_seconds))
        except TimeoutError:
            log.warning("A job ran past %g s; replacing its worker", self._job_seconds)
            job.result.set_exception(Refusal(f"That took over the limit of {self._job_seconds:g} s, so I stopped it."))
            return False
        except BrokenExecutor:
            log.warning("A worker died; replacing it")
            if job.has_crashed:
                job.result.set_exception(Refusal("That calculation crashed twice, so I have no answer. Sorry."))
            else:  # the worker may have died before this job reached it
                job.has_crashed = True
                self._queue.put(user, job, urgent=True)
            return False
        except Exception as error:
            job.result.set_exception(error)
        return True

    async def _replace(self, worker: Worker) -> None:
        while True:
            try:
                await worker.stop()
                return await worker.start()
            except (BrokenExecutor, OSError):
                log.exception("A new worker failed to start; trying again in %d s", _RETRY_SECONDS)
                await asyncio.sleep(_RETRY_SECONDS)


def _restarting() -> Refusal:
    return Refusal("I'm restarting. Please try again in a moment.")
