"""Importing a map: its time, its memory, and what other campaigns feel of it."""

from collections.abc import Callable, Iterator

from benchmarks import hexes
from benchmarks.bench import Bench, refusals
from benchmarks.load import Sample, median_ms
from benchmarks.memory import watching_memory
from benchmarks.pacing import NEIGHBOURS_NOTE, beside, neighbours
from benchmarks.report import Row, Table, at_most
from benchmarks.wire import Request
from tests.support.services import Service


def _spreadsheet(side: int) -> bytes:
    rows = (
        f"{at['col']},{at['row']},{at['terrain']},{at['points'][0]['name'] if 'points' in at else ''}"
        for at in hexes.land(side)
    )
    return "\n".join(["col,row,terrain,poi", *rows]).encode()


_FILES: dict[str, Callable[[int], bytes]] = {"json": hexes.map_file, "csv": _spreadsheet}


def run(bench: Bench) -> Iterator[Table]:
    usual, largest = 100, bench.pick(500, 150)
    rows: list[Row] = []
    samples: list[Sample] = []
    for kind in _FILES:
        with bench.serve() as service:
            others = neighbours(service)
            with watching_memory(service) as small:
                ms = median_ms(service.port, [_upload(service, kind, usual)] * 3)
            upload = _upload(service, kind, largest)
            with watching_memory(service) as large:
                own, felt = beside(others, [upload], bench.pick(4, 1))
        samples.append(felt)
        rows += [
            (f"{usual**2:,} hexes of {kind}: time", *at_most(ms / 1_000, 1, "s")),
            (f"{usual**2:,} hexes of {kind}: peak memory", *at_most(max(small), None, "MB")),
            (f"{largest**2:,} hexes of {kind}: time", *at_most(own.ms(50) / 1_000, None, "s")),
            (f"{largest**2:,} hexes of {kind}: peak memory", *at_most(max(large), 500, "MB")),
            (f"{largest**2:,} hexes of {kind}: other campaigns' p99", *at_most(felt.ms(99), 100, "ms")),
        ]
    notes = [f"Memory is the server's whole resident size. {NEIGHBOURS_NOTE}", refusals(samples)]
    yield Table("Importing a map", ("", "Figure", "Target", ""), rows, notes)


def _upload(service: Service, kind: str, side: int) -> Request:
    gm = service.admin.create_campaign("The cartographers")
    path = f"{gm.base}/maps?format={kind}&layout=even-q"
    return Request("POST", path, gm.token, _FILES[kind](side), "application/octet-stream")
