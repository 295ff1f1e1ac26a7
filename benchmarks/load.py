"""The load generator: scripts take turns on a number of connections, each waiting for its reply."""

import asyncio
import statistics
import time
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field

from benchmarks.report import percentile
from benchmarks.wire import Connection, Reply, Request, connect, dial, wait_for

Script = Generator[Request, bytes, None]


class Caller:
    """Runs a script, which is sent the body of each accepted reply. A refused request is made again."""

    def __init__(self, port: int, script: Script) -> None:
        self.port = port
        self._script = script
        self._request = next(script)

    async def step(self, connection: Connection, sample: "Sample", due: float | None = None) -> Reply:
        reply = await connection.send(self._request)
        if due is not None:
            reply = reply._replace(seconds=time.perf_counter() - due)
        sample.count(self._request, reply)
        if reply.accepted:
            self._request = self._script.send(reply.body)
        return reply


@dataclass
class Sample:
    """Only accepted requests are timed."""

    times: list[float] = field(default_factory=list)
    refusals: Counter[str] = field(default_factory=Counter)
    reply_bytes: int = 0
    seconds: float = 0

    def count(self, request: Request, reply: Reply) -> None:
        if reply.accepted:
            self.times.append(reply.seconds)
            self.reply_bytes += len(reply.body)
            return
        self.refusals[f"{request.path.rpartition('/')[2]}: {reply.status} {reply.body[:300]!r}"] += 1
        if self.refusals.total() > 100 + len(self.times):
            raise RuntimeError(f"Most requests are refused: {self.refusals.most_common(3)}")

    @property
    def rate(self) -> float:
        return len(self.times) / self.seconds

    @property
    def reply_size(self) -> float:
        return self.reply_bytes / len(self.times)

    def ms(self, rank: float) -> float:
        return percentile(self.times, rank) * 1_000


def repeat(request: Request) -> Script:
    while True:
        yield request


def load(callers: Iterable[Caller], connections: int, seconds: float) -> Sample:
    """As fast as the server answers. No caller ever has two requests in flight."""
    waiting, sample, started = deque(callers), Sample(), time.perf_counter()

    async def keep_busy(port: int) -> None:
        async with connect(port) as connection:
            while time.perf_counter() - started < seconds:
                caller = waiting.popleft()
                await caller.step(connection, sample)
                waiting.append(caller)

    async def on_all() -> None:
        await asyncio.gather(*(keep_busy(waiting[0].port) for _ in range(connections)))

    wait_for(on_all())
    sample.seconds = time.perf_counter() - started
    return sample


async def play_until(caller: Caller, done: Callable[[], bool], sample: Sample) -> None:
    async with connect(caller.port) as connection:
        while not done():
            await caller.step(connection, sample)


def in_turn(callers: list[Caller], requests: int) -> list[Sample]:
    """One request from each, round and round, so that the machine's moods fall on all alike."""
    samples = [Sample() for _ in callers]

    async def go_round() -> None:
        connections = [await dial(caller.port, Connection()) for caller in callers]
        for _ in range(requests):
            for caller, connection, sample in zip(callers, connections, samples, strict=True):
                await caller.step(connection, sample)
        for connection in connections:
            connection.close()

    wait_for(go_round())
    return samples


def call(port: int, request: Request) -> Reply:
    """One request, which must be accepted."""
    return wait_for(ask(port, request))


def median_ms(port: int, requests: Iterable[Request], status: int | None = None) -> float:
    """Of requests made one after another on one connection. They must be accepted, or get `status`."""

    async def each() -> list[float]:
        async with connect(port) as connection:
            return [
                _accepted(request, await connection.send(request), status).seconds for request in requests
            ]

    return statistics.median(wait_for(each())) * 1_000


async def ask(port: int, request: Request) -> Reply:
    async with connect(port) as connection:
        return _accepted(request, await connection.send(request))


def _accepted(request: Request, reply: Reply, status: int | None = None) -> Reply:
    if not (reply.status == status if status else reply.accepted):
        raise RuntimeError(f"{request.method} {request.path}: {reply.status} {reply.body[:500]!r}")
    return reply
