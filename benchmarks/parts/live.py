"""A busy host: how soon a command reaches the table's streams, and whether memory stays level."""

import asyncio
import os
import re
import resource
import time
from array import array
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import cycle, islice
from statistics import median

import msgspec

from benchmarks.bench import Bench, cpu_seconds, progress, refusals
from benchmarks.hosts import crowd
from benchmarks.load import Caller, Sample
from benchmarks.memory import watching_memory
from benchmarks.pacing import pace
from benchmarks.report import Table, at_least, at_most, percentile
from benchmarks.seeding import ENDLESS, Playing, seat
from benchmarks.wire import Connection, Reply, Request, dial, wait_for

_EVENT_ID = re.compile(rb'"id":"([0-9a-f]+)","position":[0-9]')
_STREAMS_A_CAMPAIGN = 5
_LAST_CALL_SECONDS = 10


class _Event(msgspec.Struct):
    id: str
    secret: bool


class _Result(msgspec.Struct):
    events: list[_Event]


class _Deliveries:
    """Pairs a campaign's commands with their last public events, which can arrive before the reply."""

    def __init__(self) -> None:
        self.seconds = array("d")
        self.expected = 0
        self._due: dict[bytes, float] = {}
        self._early: list[tuple[bytes, float]] = []

    def replied(self, due: float, reply: Reply) -> None:
        events = msgspec.json.decode(reply.body, type=_Result).events
        if public := [event.id.encode() for event in events if not event.secret]:
            self._due[public[-1]] = due
            self.expected += _STREAMS_A_CAMPAIGN
            self.seconds.extend(at - due for event, at in self._early if event == public[-1])
        self._early.clear()

    def arrived(self, event: bytes, at: float) -> None:
        if event in self._due:
            self.seconds.append(at - self._due[event])
        else:
            self._early.append((event, at))


class _Stream(Connection):
    def __init__(self, deliveries: _Deliveries) -> None:
        super().__init__()
        self.opened = asyncio.Event()
        self._deliveries = deliveries
        self._unread = b""

    def on_body(self, piece: bytes) -> None:
        self.opened.set()
        now = time.perf_counter()
        whole, _, self._unread = (self._unread + piece).rpartition(b"\n\n")
        for event in _EVENT_ID.findall(whole):
            self._deliveries.arrived(event, now)


def run(bench: Bench) -> Iterator[Table]:
    stored, playing, rate, seconds = bench.pick((10_000, 200, 500, 600), (300, 20, 50, 10))
    _allow_open_files(playing * (_STREAMS_A_CAMPAIGN + 1) + 1_000)
    with bench.serve() as service:
        tables = [seat(service, begin) for begin in islice(cycle(ENDLESS.values()), playing)]
        crowd(service, stored)
        progress(f"Playing for {seconds} s")
        before = {pid: cpu_seconds(pid) for pid in (os.getpid(), service.process.pid)}
        with watching_memory(service, every=1) as memory:
            sample, delays, missing = wait_for(_play(tables, rate, seconds))
        cores = [(cpu_seconds(pid) - used) / sample.seconds for pid, used in before.items()]

    generator, server = (100 * each / (os.cpu_count() or 1) for each in cores)
    tenth = len(memory) // 10
    settled, last = median(memory[2 * tenth : 3 * tenth]), median(memory[-tenth:])
    rows = [
        ("Commands a second", *at_least(len(sample.times) / seconds, rate * 0.99)),
        ("p50 from command to stream", *at_most(percentile(delays, 50) * 1_000, None, "ms")),
        ("p99 from command to stream", *at_most(percentile(delays, 99) * 1_000, 100, "ms")),
        (f"Deliveries missing, beside {len(delays):,} made", *at_most(missing, 0)),
        ("The server's peak memory", *at_most(max(memory), 300, "MB")),
        ("Memory in the last tenth of the run, against the third", *at_most(last / settled, 1.1, "times")),
        ("The server's share of the machine's processors", *at_most(server, None, "%")),
        ("The generator's share", *at_most(generator, None, "%")),
    ]
    notes = [
        f"{stored:,} campaigns stored and {playing} playing, half of them each game, with "
        f"{playing * _STREAMS_A_CAMPAIGN:,} streams open, for {seconds} s. "
        "Times run from when a command was due.",
        f"Memory through the run, MB: {', '.join(f'{each:.0f}' for each in memory[::tenth])}.",
        refusals([sample]),
    ]
    yield Table("Live", ("", "Figure", "Target", ""), rows, notes)


async def _play(tables: list[Playing], rate: float, seconds: float) -> tuple[Sample, list[float], int]:
    """The commands' sample, each delivery's delay, and how many never came."""
    deliveries = {table.caller: _Deliveries() for table in tables}

    def replied(caller: Caller, due: float, reply: Reply) -> None:
        deliveries[caller].replied(due, reply)

    def missing() -> int:
        return sum(each.expected - len(each.seconds) for each in deliveries.values())

    with ExitStack() as streams:
        for party, caller in tables:
            for token in (party.gm.token, *party.players.values()):
                stream = streams.enter_context(closing(await dial(caller.port, _Stream(deliveries[caller]))))
                stream.send(Request("GET", f"{party.gm.base}/stream", token))
                await asyncio.wait_for(stream.opened.wait(), _LAST_CALL_SECONDS)
        end = time.perf_counter() + seconds
        sample = await pace(list(deliveries), rate, lambda _: time.perf_counter() < end, replied)
        for _ in range(_LAST_CALL_SECONDS):
            await asyncio.sleep(1 if missing() else 0)
    return sample, [delay for each in deliveries.values() for delay in each.seconds], missing()


def _allow_open_files(count: int) -> None:
    """The server inherits the limit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < count:
        resource.setrlimit(resource.RLIMIT_NOFILE, (count, hard))
