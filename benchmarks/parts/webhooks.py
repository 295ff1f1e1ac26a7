"""Webhooks on a busy host: how soon a command reaches its listener, and what they cost commands."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import cast

import httptools
import msgspec

from benchmarks.bench import Bench, cpu_seconds, progress, refusals
from benchmarks.load import Caller, Sample
from benchmarks.pacing import pace
from benchmarks.report import Row, Table, at_most, percentile
from benchmarks.seeding import ENDLESS, Playing, seat
from benchmarks.wire import Reply, wait_for
from tests.support.services import Service

_LAST_CALL_SECONDS = 10


class _Event(msgspec.Struct):
    command_id: str
    secret: bool


class _Events(msgspec.Struct):
    events: list[_Event]


class _Message(msgspec.Struct):
    data: _Events


class _Listener(asyncio.Protocol):
    """It never answers at `/dead`. The `on_` methods are httptools' callbacks."""

    def __init__(self, heard: Callable[[bytes, bytes], None]) -> None:
        self._heard = heard
        self._parser = httptools.HttpRequestParser(self)
        self._path = self._body = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_url(self, piece: bytes) -> None:
        self._path += piece

    def on_body(self, piece: bytes) -> None:
        self._body += piece

    def on_message_complete(self) -> None:
        if self._path != b"/dead":
            self._heard(self._path, self._body)
            self._transport.write(b"HTTP/1.1 204 No Content\r\n\r\n")


class _Deliveries:
    """By each listener's path, when each command was due and when it arrived, in order."""

    def __init__(self, tables: list[Playing]) -> None:
        self.paths = {table.caller: f"/{number or 'dead'}" for number, table in enumerate(tables)}
        self._due: defaultdict[str, dict[str, float]] = defaultdict(dict)
        self._arrived: defaultdict[str, dict[str, float]] = defaultdict(dict)

    def replied(self, caller: Caller, due: float, reply: Reply) -> None:
        events = msgspec.json.decode(reply.body, type=_Events).events
        if self.paths[caller] != "/dead" and not all(event.secret for event in events):
            self._due[self.paths[caller]][events[0].command_id] = due

    def heard(self, path: bytes, body: bytes) -> None:
        command = msgspec.json.decode(body, type=_Message).data.events[0].command_id
        self._arrived[path.decode()].setdefault(command, time.perf_counter())

    def delays(self) -> list[float]:
        sent = ((self._arrived[path], *each) for path, due in self._due.items() for each in due.items())
        return [arrived[command] - due for arrived, command, due in sent if command in arrived]

    def missing(self) -> int:
        return sum(len(due.keys() - self._arrived[path].keys()) for path, due in self._due.items())

    def reordered(self) -> int:
        return sum(
            [each for each in self._arrived[path] if each in due] != list(due)
            for path, due in self._due.items()
        )


def run(bench: Bench) -> Iterator[Table]:
    playing, rate, seconds, idle = bench.pick((200, 100, 30, 5_000), (20, 50, 3, 200))
    with bench.serve() as service:
        tables = [seat(service, begin) for begin in islice(cycle(ENDLESS.values()), playing)]
        progress(f"Playing for {seconds} s with no webhooks, and as long with them")
        deliveries = _Deliveries(tables)
        before, with_hooks = wait_for(_compare(service, tables, deliveries, rate, seconds, idle))
    delays = deliveries.delays()
    rows: list[Row] = [
        ("p50 from command to listener", *at_most(percentile(delays, 50) * 1_000, None, "ms")),
        ("p99 from command to listener", *at_most(percentile(delays, 99) * 1_000, 1_000, "ms")),
        (f"Deliveries missing, beside {len(delays):,} made", *at_most(deliveries.missing(), 0)),
        ("Listeners that got them out of order", *at_most(deliveries.reordered(), 0)),
    ]
    note = (
        f"{playing} campaigns play {rate} commands a second in all for {seconds} s, each with a standard "
        f"webhook by plain HTTP on loopback. One listener never answers, and {idle:,} more campaigns have "
        "an idle webhook. Times run from when a command was due."
    )
    yield Table("Webhooks", ("", "Figure", "Target", ""), rows, [note, refusals([before[0], with_hooks[0]])])
    costs = [
        (name, sample.ms(50), sample.ms(99), cpu * 1_000 / len(sample.times))
        for name, (sample, cpu) in {"No webhooks": before, "A webhook each": with_hooks}.items()
    ]
    yield Table(
        "What webhooks cost commands", ("", "p50, ms", "p99, ms", "Server's CPU a command, ms"), costs
    )


async def _compare(
    service: Service, tables: list[Playing], deliveries: _Deliveries, rate: float, seconds: float, idle: int
) -> tuple[tuple[Sample, float], tuple[Sample, float]]:
    """The commands' sample and the server's seconds of CPU, without webhooks and then with them."""

    async def play(replied: Callable[[Caller, float, Reply], None]) -> tuple[Sample, float]:
        # Once round the tables first, since a new webhook, like a new token, empties a campaign's cache.
        warm = time.perf_counter() + len(tables) / rate
        await pace(list(deliveries.paths), rate, lambda due: due < warm)
        end, used = time.perf_counter() + seconds, cpu_seconds(service.process.pid)
        sample = await pace(list(deliveries.paths), rate, lambda due: due < end, replied)
        return sample, cpu_seconds(service.process.pid) - used

    before = await play(lambda *_: None)
    loop = asyncio.get_running_loop()
    server = await loop.create_server(lambda: _Listener(deliveries.heard), "127.0.0.1", 0)
    origin = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    for party, caller in tables:
        party.gm.post("webhooks", {"url": origin + deliveries.paths[caller], "format": "standard"})
    _add_idle_webhooks(service, idle, origin)
    with_hooks = await play(deliveries.replied)
    for _ in range(_LAST_CALL_SECONDS):
        await asyncio.sleep(1 if deliveries.missing() else 0)
    service.stop()
    server.close()
    return before, with_hooks


def _add_idle_webhooks(service: Service, count: int, url: str) -> None:
    """Of campaigns that are only a head, which is all that a sweep reads."""
    service.sql(
        """WITH idle AS (
               INSERT INTO campaigns (campaign_id, has_webhooks)
               SELECT left(md5(n::text), 20), true FROM generate_series(1, %s) n RETURNING campaign_id
           )
           INSERT INTO webhooks
               (campaign_id, webhook_id, name, format, url, secret, token_id, created_by, position)
           SELECT campaign_id, 'idle', 'Idle', 'standard', %s, '', '', 'GM', 0 FROM idle""",
        count,
        url,
    )
    service.sql("VACUUM ANALYZE")
