"""What the HTTP layer itself costs: the simplest requests, and explaining a wrong body."""

from collections.abc import Iterator
from statistics import median

from benchmarks.bench import Bench, cpu_seconds
from benchmarks.load import Caller, load, median_ms, repeat
from benchmarks.parties import Party
from benchmarks.report import Table, at_most
from benchmarks.seeding import GAMES, seat
from benchmarks.wire import Request
from tests.support.services import Service

_CONNECTIONS = 32


def run(bench: Bench) -> Iterator[Table]:
    with bench.serve() as service:
        parties = [seat(service, GAMES["legs"]).party for _ in range(_CONNECTIONS)]
        simplest = {
            "A health check": [Request("GET", "/health/live", "")] * _CONNECTIONS,
            "A journey's state": [party.read() for party in parties],
            "A note": [party.command("note", text="They walk on.") for party in parties],
        }
        yield Table(
            "One request",
            ("", "The server's processor time, µs"),
            [(title, _microseconds(service, each, bench.pick(2, 0.5))) for title, each in simplest.items()],
            [f"Medians of five loads on {_CONNECTIONS} connections."],
        )
        yield Table(
            "Refusing a wrong body",
            ("", "Median", "Target", ""),
            [
                (title, *at_most(median_ms(service.port, [request] * 9, status=422), 100, "ms"))
                for title, request in _wrong(parties[0])
            ],
        )


def _microseconds(service: Service, requests: list[Request], seconds: float) -> float:
    callers, pid = [Caller(service.port, repeat(request)) for request in requests], service.process.pid

    def once() -> float:
        before = cpu_seconds(pid)
        sample = load(callers, _CONNECTIONS, seconds)
        return (cpu_seconds(pid) - before) / len(sample.times) * 1e6

    return median(once() for _ in range(5))


def _wrong(party: Party) -> Iterator[tuple[str, Request]]:
    def carrying(rope: object) -> Request:
        sheet = {"rules": "hexes", "inventory": {"other": {"rope": rope}}}
        return party.post("characters", {"name": "Wren", "sheets": [sheet]})

    yield "One wrong field of a sheet", carrying(None)
    yield "The same, holding 1 MB of numbers", carrying([1e300] * 140_000)
    amendment = {"resolutions": [*[{"commit": "a"}] * 65_000, 0]}
    yield "The last of 65,000 items", party.post(f"journeys/{party.journey}/amend/dry-run", amendment)
