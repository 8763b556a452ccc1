"""Workers that crash and hang, and a queue that is fair."""

import asyncio
import os
import signal
import time

import psutil
import pytest

from twosided.analyses.test.request import TestRequest
from twosided.core.errors import Refusal
from twosided.workers.compute import Compute


@pytest.fixture(scope="module")
async def compute():
    compute = Compute(workers=2, job_seconds=3, queue_size=30, cache_mb=1)
    await compute.start()
    yield compute
    await compute.close()


async def test_identical_calls_share_one_job_and_the_cache_is_bounded(compute):
    first, *others = await asyncio.gather(*(compute.cached(time.time_ns, user=user) for user in range(100)))
    assert set(others) == {first} == {await compute.cached(time.time_ns, user=1)}
    for heads in range(45):
        await compute.reply(TestRequest.read(data=f"{heads}/45"), user=1)
    assert await compute.cached(time.time_ns, user=1) != first


async def test_one_user_cannot_fill_the_queue_or_hold_both_workers(compute):
    flood = [asyncio.ensure_future(compute.run(time.sleep, 0.1, user=1)) for _ in range(15)]
    await compute.run(os.getpid, user=2)
    assert sum(job.done() and not job.exception() for job in flood) < 5
    outcomes = await asyncio.gather(*flood, return_exceptions=True)
    assert sum("busy" in str(outcome) for outcome in outcomes) == 5


async def test_a_full_queue_says_busy_but_takes_urgent_work_first(compute):
    crowd = [asyncio.ensure_future(compute.run(time.time_ns, user=user)) for user in range(40)]
    urgent = asyncio.ensure_future(compute.run(time.time_ns, user=99, lane="urgent"))
    outcomes = await asyncio.gather(*crowd, return_exceptions=True)
    assert sum("busy" in str(outcome) for outcome in outcomes) == 10
    assert await urgent < outcomes[29]


async def test_a_hung_worker_is_killed_and_no_other_job_fails(compute):
    pids = await asyncio.gather(*(compute.run(lambda: time.sleep(0.2) or os.getpid(), user=user) for user in (1, 2)))
    hung = asyncio.ensure_future(compute.run(time.sleep, 600, user=1))
    assert await asyncio.gather(*(compute.run(abs, -user, user=user) for user in range(2, 20))) == [*range(2, 20)]
    with pytest.raises(Refusal, match="limit of 3 s"):
        await hung
    async with asyncio.timeout(20):
        while all(map(psutil.pid_exists, pids)):
            await asyncio.sleep(0.05)


async def test_a_killed_worker_costs_no_job_and_a_crashing_job_is_given_up(compute):
    os.kill(await compute.run(os.getpid, user=1), signal.SIGKILL)
    crashing = asyncio.ensure_future(compute.run(os._exit, 1, user=0))
    assert await asyncio.gather(*(compute.run(abs, -user, user=user) for user in range(1, 20))) == [*range(1, 20)]
    with pytest.raises(Refusal, match="crashed"):
        await crashing


async def test_a_job_is_not_blamed_for_workers_that_died_while_idle(compute):
    pids = await asyncio.gather(*(compute.run(lambda: time.sleep(2.5) or os.getpid(), user=user) for user in (1, 2)))
    for pid in set(pids):
        os.kill(pid, signal.SIGKILL)
    assert await compute.run(abs, -1, user=1) == 1


@pytest.mark.parametrize("workers", [1, 2])
async def test_files_never_hold_every_worker(workers):
    compute = Compute(workers, job_seconds=30)
    await compute.start()
    uploads = [asyncio.ensure_future(compute.run(time.sleep, 20, user=user, lane="bulk")) for user in range(3)]
    await asyncio.sleep(0.1)
    assert await compute.run(abs, -1, user=9, lane="urgent") == 1 and not any(each.done() for each in uploads)
    await compute.close()
    await asyncio.gather(*uploads, return_exceptions=True)
