"""A command must not cost more for a long journey, a full host or a large map. And a start must be quick."""

import time
from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks import hexes
from benchmarks.bench import Bench, refusals
from benchmarks.hosts import crowd, long_journeys
from benchmarks.load import Caller, Sample, in_turn
from benchmarks.report import Row, Table, at_most
from benchmarks.seeding import ENDLESS, seat
from tests.support.services import Service, data_folder

_WITHIN = 1.2
_WARM_UP = 20


def run(bench: Bench) -> Iterator[Table]:
    events, campaigns, side = bench.pick((50_000, 10_000, 500), (2_000, 300, 100))
    commands, rows, samples = bench.pick(400, 60), list[Row](), list[Sample]()

    def compare(title: str, small: Caller, large: Caller) -> None:
        in_turn([small, large], _WARM_UP)
        samples.extend(in_turn([small, large], commands))
        usual, grown = (sample.ms(50) for sample in samples[-2:])
        rows.append((title, usual, grown, *at_most(grown / usual, _WITHIN)))

    with long_journeys(bench, events) as (_, long), bench.serve() as empty, bench.serve() as full:
        crowd(full, campaigns)
        for game, begin in ENDLESS.items():
            compare(f"A command at {events:,} events: {game}", seat(empty, begin).caller, long[game].caller)
            new, crowded = seat(empty, begin).caller, seat(full, begin).caller
            compare(f"A command among {campaigns:,} campaigns: {game}", new, crowded)
        marching = [seat(empty, partial(hexes.begin_marching, side=each)).caller for each in (10, side)]
        compare(f"A march on {side**2:,} hexes, against 100", *marching)

    note = (
        f"Medians of {commands} commands on one connection, the two sides taking turns. "
        "The small side is a new journey on an otherwise empty host."
    )
    header = ("", "Small, ms", "Large, ms", "Ratio", "Target", "")
    yield Table("At scale", header, rows, [note, refusals(samples)])
    yield _starting(bench.pick(3, 1))


def _starting(times: int) -> Table:
    with data_folder() as folder:
        _, *later = (_seconds_to_ready(str(folder)) for _ in range(1 + times))
    row = ("From `serve` to ready, on an existing data folder", *at_most(median(later), 2, "s"))
    return Table("Starting", ("", "Figure", "Target", ""), [row], ["It includes starting PostgreSQL."])


def _seconds_to_ready(folder: str) -> float:
    started = time.perf_counter()
    with Service("", data_dir=folder, log_level=""):
        return time.perf_counter() - started
