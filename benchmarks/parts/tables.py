"""Importing a large file of random tables, and rolling on it."""

from collections.abc import Iterator

from benchmarks.bench import Bench, refusals
from benchmarks.load import median_ms
from benchmarks.memory import watching_memory
from benchmarks.pacing import NEIGHBOURS_NOTE, beside, neighbours
from benchmarks.report import Row, Table, at_most
from benchmarks.wire import Request
from tests.support.services import Service
from tests.tablefiles.files import large_file

_BYTES = "application/octet-stream"
_JSON = "application/json"


def run(bench: Bench) -> Iterator[Table]:
    text = large_file()
    with bench.serve() as service:
        gm = service.admin.create_campaign("The compilers")
        first = gm.request("POST", "tables", content=text).json()["items"][0]["id"]
        files = {"Hex Describe's text": text, "our JSON": gm.request("GET", "tables/download").content}
        rows: list[Row] = []
        with watching_memory(service) as memory:
            for kind, file in files.items():
                ms = median_ms(service.port, [_upload(service, file) for _ in range(3)])
                rows.append((f"Importing {kind}", *at_most(ms / 1_000, 2, "s")))
        trial = Request("POST", f"{gm.base}/tables/{first}/try", gm.token, b"{}", _JSON)
        rolling = median_ms(service.port, [trial] * bench.pick(500, 50))
        _, felt = beside(neighbours(service), [_upload(service, text, "?replace=true")], bench.pick(4, 1))
    rows += [
        ("Peak memory", *at_most(max(memory), None, "MB")),
        ("Other campaigns' p99 during imports", *at_most(felt.ms(99), 100, "ms")),
        ("Trying the first table, over HTTP", *at_most(rolling, 5, "ms")),
    ]
    notes = [f"Memory is the server's whole resident size. {NEIGHBOURS_NOTE}", refusals([felt])]
    yield Table("A file of 2,000 tables and 36,000 rows", ("", "Figure", "Target", ""), rows, notes)


def _upload(service: Service, file: bytes, query: str = "") -> Request:
    gm = service.admin.create_campaign("The compilers")
    return Request("POST", f"{gm.base}/tables{query}", gm.token, file, _BYTES)
