"""Load at a set rate. Times run from when a request was due, so a stall counts against all that it delays."""

import asyncio
import time
from collections.abc import Callable, Sequence
from itertools import count, cycle

from benchmarks.load import Caller, Sample, ask
from benchmarks.seeding import GAMES, grow, seat
from benchmarks.wire import Reply, Request, connect, wait_for
from tests.support.services import Service

NEIGHBOURS = 20
NEIGHBOURS_RATE = 100
NEIGHBOURS_NOTE = (
    f"The other campaigns are {NEIGHBOURS}, playing {NEIGHBOURS_RATE} commands a second in all, "
    "and each command is timed from when it was due."
)


async def pace(
    callers: Sequence[Caller],
    rate: float,
    going: Callable[[float], bool],
    heard: Callable[[Caller, float, Reply], None] = lambda *_: None,
) -> Sample:
    """Each caller has a connection, and sends while `going` says yes to the time that its next is due."""
    sample, started = Sample(), time.perf_counter()

    async def keep_time(place: int, caller: Caller) -> None:
        async with connect(caller.port) as connection:
            for turn in count(place, len(callers)):
                due = started + turn / rate
                await asyncio.sleep(due - time.perf_counter())
                if not going(due):
                    return
                heard(caller, due, await caller.step(connection, sample, due))

    await asyncio.gather(*(keep_time(*each) for each in enumerate(callers)))
    sample.seconds = time.perf_counter() - started
    return sample


def neighbours(service: Service) -> list[Caller]:
    tables = [seat(service, begin) for _, begin in zip(range(NEIGHBOURS), cycle(GAMES.values()))]
    grow(tables, 30)
    return [table.caller for table in tables]


def beside(callers: Sequence[Caller], heavy: Sequence[Request], seconds: float) -> tuple[Sample, Sample]:
    """Makes the heavy requests one after another for so long. Gives their sample, and the callers'."""
    own, ended = Sample(), float("inf")

    async def toil() -> None:
        nonlocal ended
        deadline, requests = time.perf_counter() + seconds, cycle(heavy)
        while time.perf_counter() < deadline:
            request = next(requests)
            own.count(request, await ask(callers[0].port, request))
        ended = time.perf_counter()

    async def both() -> Sample:
        return (await asyncio.gather(toil(), pace(callers, NEIGHBOURS_RATE, lambda due: due < ended)))[1]

    return own, wait_for(both())
