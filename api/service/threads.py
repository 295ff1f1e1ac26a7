"""Keeping one campaign's work from holding up the others'."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import TypeVar
from weakref import WeakValueDictionary

R = TypeVar("R")

# They share one interpreter, so more add no speed; they keep a short job from queueing behind long ones.
_THREADS = 8


class CampaignLocks:
    """A lock for each campaign, which lasts while anyone holds it or waits for it."""

    def __init__(self) -> None:
        self._locks = WeakValueDictionary[str, asyncio.Lock]()

    def __getitem__(self, campaign: str) -> asyncio.Lock:
        return self._locks.setdefault(campaign, asyncio.Lock())


class Threads:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_THREADS, thread_name_prefix="cairnway")
        self._turns = CampaignLocks()
        self._heavy_turns = CampaignLocks()
        self._heavy = asyncio.Lock()

    async def run(self, campaign: str, job: Callable[[], R], *, heavy: bool = False) -> R:
        """Runs a long computation off the event loop. One campaign gets one thread, so none starves.

        A `heavy` job may take tens of megabytes, so a process runs one at a time. It queues apart, so that
        its campaign's other jobs do not wait behind every other campaign's heavy ones.
        """
        turns = self._heavy_turns if heavy else self._turns
        async with turns[campaign], self._heavy if heavy else nullcontext():
            return await asyncio.get_running_loop().run_in_executor(self._pool, job)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
