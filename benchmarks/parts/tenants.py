"""The worst that a tenant or a stranger can do: the server's memory, and what other campaigns feel."""

import asyncio
import resource
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

from api.client import Client
from benchmarks import hexes
from benchmarks.bench import Bench, progress, refusals
from benchmarks.load import Sample
from benchmarks.memory import watching_memory
from benchmarks.pacing import NEIGHBOURS_NOTE, NEIGHBOURS_RATE, neighbours, pace
from benchmarks.report import Row, Table, at_most
from benchmarks.wire import wait_for
from tests.support.scenes import PLAN
from tests.support.services import Service
from tests.support.sockets import Wire, head

_MIB = 2**20
_SENDERS = 32
_SPACES = b" " * _MIB

# What one connection sends, in pieces. It reads nothing.
Script = Sequence[bytes]
# Given a service to prepare and the side of a large map.
Load = Callable[[Service, int], list[Script]]


def _unfinished(path: str, token: str, mib: int) -> Script:
    return [head("POST", path, token, content_length=mib * _MIB), *[_SPACES] * (mib - 1), _SPACES[1:]]


def _campaign(service: Service) -> Client:
    return service.admin.create_campaign("The noisy neighbours")


def _pairings(service: Service, side: int) -> list[Script]:
    return [_unfinished("/v1/pair", "", 1)] * 500


def _headers(service: Service, side: int) -> list[Script]:
    return [[b"GET / HTTP/1.1\r\n", *[b"x-padding: %b\r\n" % (b"x" * _MIB)] * 300]]


def _bodies(service: Service, side: int) -> list[Script]:
    gm = _campaign(service)
    return [_unfinished(f"{gm.base}/characters", gm.token, 1)] * 500


def _uploads(service: Service, side: int) -> list[Script]:
    gm = _campaign(service)
    return [_unfinished(f"{gm.base}/maps?format=csv", gm.token, 16)] * 100


def _with_large_commits(service: Service, side: int) -> Client:
    """Each journey begins with a copy of a sheet of some 250 kB, which everyone may read."""
    gm, lines = _campaign(service), [str(number).rjust(200, "x") for number in range(24)]
    actions = [{"name": f"Action {number}", "lines": lines} for number in range(50)]
    gm.add_character("Wren", {"rules": "legs", "set_actions": actions})
    for _ in range(side // 5):
        gm.set_out(PLAN)
    return gm


def _exports(service: Service, side: int) -> list[Script]:
    gm = _with_large_commits(service, side)
    hexes.upload(gm, side)
    return [[head("GET", f"{gm.base}/export", gm.token)]] * 50


def _streams(service: Service, side: int) -> list[Script]:
    spectator = _with_large_commits(service, side).admit("Onlooker", role="spectator")
    return [[head("GET", f"{spectator.base}/stream?after=0", spectator.token)]] * 32


def _pictures(service: Service, side: int, campaigns: int) -> list[Script]:
    gms = [_campaign(service) for _ in range(campaigns)]
    scripts: list[Script] = [
        [head("GET", f"{gm.base}/maps/{hexes.upload(gm, side)}/picture", gm.token)] for gm in gms
    ]
    return scripts * (40 // campaigns)


def _cold_reads(service: Service, side: int) -> list[Script]:
    """The map has a point of interest in every hex, and so is slow and large to load."""
    gm = _campaign(service)
    rows = (f"{col},{row},hills,Cairn {col}.{row}" for col in range(side) for row in range(side))
    file = "\n".join(["col,row,terrain,poi", *rows])
    path = gm.request("POST", "maps?format=csv", content=file).raise_for_status().headers["location"]
    return [[head("GET", f"{path}/file", gm.token)]] * 30


_LOADS: dict[str, Load] = {
    "500 unfinished bodies to /v1/pair": _pairings,
    "One connection of endless headers": _headers,
    "500 unfinished bodies of 1 MiB, with a token": _bodies,
    "100 unfinished uploads of 16 MiB": _uploads,
    "50 unread exports": _exports,
    "A spectator's 32 unread streams from the start": _streams,
    "40 unread pictures": partial(_pictures, campaigns=1),
    "40 unread pictures, over 8 campaigns": partial(_pictures, campaigns=8),
    "30 cold reads of one large map": _cold_reads,
}


def run(bench: Bench) -> Iterator[Table]:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    rows: list[Row] = []
    samples: list[Sample] = []
    for title, load in _LOADS.items():
        progress(title)
        with bench.serve() as preparing:
            scripts = load(preparing, bench.pick(500, 100))
        # A new process, whose caches are cold and whose memory owes nothing to the preparation.
        with bench.serve(preparing.database_url) as service:
            peak, felt, replies = _measure(service, scripts, bench.pick(60, 3))
        samples.append(felt)
        rows.append((title, replies, *at_most(peak, 400, "MB"), *at_most(felt.ms(99), 100, "ms")))
    header = ("", "Replies", "Peak memory", "Target", "", "Other campaigns' p99", "Target", "")
    notes = [
        f"Memory is the server's whole resident size. {NEIGHBOURS_NOTE}",
        "A load lasts until all its requests have been sent, and its reads answered or a minute has passed.",
        refusals(samples),
    ]
    yield Table("Bad tenants", header, rows, notes)


def _measure(service: Service, scripts: list[Script], seconds: float) -> tuple[float, Sample, str]:
    others = neighbours(service)

    async def both() -> tuple[Sample, str]:
        misuse = asyncio.create_task(asyncio.to_thread(_misuse, service.port, scripts, seconds))
        return await pace(others, NEIGHBOURS_RATE, lambda _: not misuse.done()), await misuse

    with watching_memory(service) as memory:
        felt, replies = wait_for(both())
    return max(memory), felt, replies


def _misuse(port: int, scripts: list[Script], seconds: float) -> str:
    """Gives a count of the replies by status."""
    with ExitStack() as opened, ThreadPoolExecutor(_SENDERS) as senders:
        wires = [opened.enter_context(Wire(port)) for _ in scripts]
        list(senders.map(_send, wires, scripts))
        deadline = time.monotonic() + seconds
        for wire, script in zip(wires, scripts, strict=True):
            if script[0].startswith(b"GET"):
                wire.has_news(max(deadline - time.monotonic(), 0))
        # What a download or a stream holds, it takes after its reply has begun.
        time.sleep(min(seconds, 5))
        statuses = Counter(str(wire.status()) if wire.has_news() else "none" for wire in wires)
    return ", ".join(f"{status}: {count}" for status, count in sorted(statuses.items()))


def _send(wire: Wire, script: Script) -> None:
    for piece in script:
        wire.offer(piece)
