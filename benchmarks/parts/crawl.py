"""A day of each crawl preset beside a day of the hex game, and the crawl's other work."""

from collections.abc import Iterator
from functools import partial
from statistics import median

import msgspec

from api.client import Json
from benchmarks import crawl, hexes
from benchmarks.bench import Bench, refusals
from benchmarks.load import call, in_turn, median_ms
from benchmarks.parties import Party, gather
from benchmarks.report import Row, Table, at_most
from benchmarks.seeding import Begin, seat
from benchmarks.wire import Request
from domain.crawl.procedure.reading import MAX_FILE, preset_file
from tests.support.services import Service

_GAMES: dict[str, Begin] = {
    "hexes": hexes.begin,
    **{preset: partial(crawl.begin, preset=preset) for preset in crawl.PRESETS},
}


def run(bench: Bench) -> Iterator[Table]:
    with bench.serve() as service:
        yield _days(service, bench.pick(3_000, 60))
        rows = [row for side in (60, bench.pick(500, 100)) for row in _on_a_map(service, side)]
        yield Table(
            "A crawl's other work", ("", "ms"), [*rows, *_files(service)], ["Each is the median of 9."]
        )


def _days(service: Service, commands: int) -> Table:
    tables = [seat(service, begin) for begin in _GAMES.values()]
    samples = in_turn([table.caller for table in tables], commands)
    days = [_read(service, table.party.read())["leg"] - 1 for table in tables]
    costs = [sum(sample.times) * 1_000 / played for sample, played in zip(samples, days, strict=True)]
    rows: list[Row] = [
        (game, commands / played, cost, *(at_most(cost / costs[0], 1.5) if game != "hexes" else ("", "", "")))
        for game, played, cost in zip(_GAMES, days, costs, strict=True)
    ]
    note = (
        f"{commands:,} commands each on one connection, taking turns. In a day four characters travel "
        "up to three hexes, forage or camp, and eat. The GM's encounters and supplies are counted."
    )
    heads = ("", "Commands a day", "A day, ms", "Against hexes", "Target", "")
    return Table("A day of a crawl", heads, rows, [note, refusals(samples)])


def _on_a_map(service: Service, side: int) -> Iterator[Row]:
    party = gather(service.admin)
    crawl.set_out(party, "srd-5.2", side)
    player, far = next(iter(party.players)), {"col": 55, "row": 40}
    reads = {
        "A player's offers": party.read("/offers", player),
        "The GM's offers": party.read("/offers"),
        "A player's route of 25 unknown hexes": party.read("/route?col=55&row=40", player),
        "The GM's route of 25 hexes": party.read("/route?col=55&row=40"),
        "The GM's route to the far corner": party.read(f"/route?col={side}&row={side}"),
    }
    for title, request in reads.items():
        yield f"{title}, on {side * side:,} hexes", median_ms(service.port, [request] * 9)
    yield (
        f"`travel-to`, for each day that it plays, on {side * side:,} hexes",
        _travelling(service, party, far),
    )


def _travelling(service: Service, party: Party, goal: dict[str, int]) -> float:
    """Each try is undone. One that stops on its first day counts as a day."""
    times = []
    for _ in range(9):
        reply = call(service.port, party.command("travel-to", hex=goal))
        times.append(reply.seconds * 1_000 / msgspec.json.decode(reply.body)["state"]["leg"])
        call(service.port, party.post(f"journeys/{party.journey}/undo", {}))
    return median(times)


def _files(service: Service) -> Iterator[Row]:
    party, text = gather(service.admin), preset_file("srd-5.2").file
    longest = "# \n" * ((MAX_FILE - len(text)) // 3 - 10) + text
    for title, file, status in (
        ("Reading a preset's file, changed", text, 200),
        ("Refusing it for a fault near its end", text.replace("by = 1 }]", "by = true }]"), 422),
        ("The same, in a file of the greatest length", longest.replace("by = 1 }]", "by = true }]"), 422),
    ):
        plans = ({"rules": "crawl", "name": "Out", "procedure": {"file": f"{file}# {n}"}} for n in range(9))
        yield (
            title,
            median_ms(service.port, [party.post("procedure", {"plan": plan}) for plan in plans], status),
        )


def _read(service: Service, request: Request) -> Json:
    return msgspec.json.decode(call(service.port, request).body)
