"""A world that 300 journeys have charted, beside a new one."""

import random
from collections.abc import Iterator
from statistics import median

import msgspec

from api.client import Client, Json
from benchmarks import hexes
from benchmarks.bench import Bench
from benchmarks.load import call, median_ms
from benchmarks.report import Row, Table, at_most
from benchmarks.wire import Request
from tests.support.services import Service

_DAYS = 5
_SHEET = {"rules": "hexes", "inventory": {"rations": 9_000}}
_WAYS = ("north", "northeast", "southeast", "south", "southwest", "northwest")
_STORED = """SELECT (SELECT size FROM campaigns WHERE campaign_id = %s)
                  + (SELECT sum(octet_length(projection::text)) FROM snapshots WHERE campaign_id = %s)"""


class _World:
    """Eight characters on a keyed map, who set out in two parties of four."""

    def __init__(self, service: Service, side: int) -> None:
        self.side, self.rng = side, random.Random(1)
        self.gm = service.admin.create_campaign("The long campaign")
        self.characters = [self.gm.add_character(f"Traveller {number}", _SHEET) for number in range(8)]
        self.player = self.gm.admit("A player", *self.characters)
        uploaded = self.gm.request("POST", "maps", content=hexes.map_file(side)).raise_for_status()
        self.world = self.gm.make_world("The marches", map=uploaded.json()["id"])

    def set_out(self, number: int, start: Json = None) -> Client:
        start = start or {
            "col": self.rng.randint(1, self.side - 1),
            "row": self.rng.randint(1, self.side - 1),
        }
        plan = {"rules": "hexes", "name": f"Journey {number}", "world": self.world.id, "start": start}
        return self.gm.set_out(
            plan | {"characters": self.characters[number % 2 :: 2], "options": {"sight": 1}}
        )

    def travel(self, number: int) -> None:
        journey = self.set_out(number)
        for day in range(_DAYS):
            if journey.send("march", path=[self.rng.choice(_WAYS)] * 6, finish=True)["state"]["action"]:
                journey.send("march", finish=True)  # The map's edge was in the way.
            journey.send(
                "note", text=f"On day {day} they talk of the barrow of king {number}, and of supper."
            )
            for _ in range(2):
                journey.send("rest", finish=True)
        journey.send("paint-point", hex=journey.get()["position"], name=f"Camp {number}", notes="Ashes.")
        journey.send("end-journey")

    def reveal_the_rest(self) -> None:
        known = {
            (each["hex"]["col"], each["hex"]["row"]) for each in self.world.get("map", view="player")["hexes"]
        }
        places = [{"col": at["col"], "row": at["row"]} for at in hexes.land(self.side)]
        rest = [at for at in places if (at["col"], at["row"]) not in known]
        for first in range(0, len(rest), 1_000):
            self.world.send("reveal-hexes", hex=rest[first], also=rest[first : first + 1_000])

    def reads(self) -> Iterator[tuple[str, Request]]:
        busiest = self.world.get()["parties"][0]["label"]
        paths = {
            "The world's map": f"{self.world.base}/map",
            "A hex's history": f"{self.world.base}/hexes/{busiest}",
            "A search": f"{self.world.base}/search?text=barrow",
            "The journey list": f"{self.gm.base}/journeys?limit=1000",
            "Where every party is": self.world.base,
        }
        for title, path in paths.items():
            yield f"{title}: the GM", Request("GET", path, self.gm.token)
            yield f"{title}: a player", Request("GET", path, self.player.token)


def run(bench: Bench) -> Iterator[Table]:
    journeys, side = bench.pick((300, 100), (12, 30))
    with bench.serve() as service:
        new, old = _World(service, side), _World(service, side)
        for number in range(journeys):
            old.travel(number)
        old.reveal_the_rest()
        yield _playing(bench, service, new, old, f"{journeys} journeys and {side**2:,} known hexes")
        yield _reading(bench, service, old)


def _playing(bench: Bench, service: Service, new: _World, old: _World, size: str) -> Table:
    stored, ends, marches = list[float](), list[list[float]](), (list[float](), list[float]())
    middle = {"col": new.side // 2, "row": new.side // 2}
    tables = []
    for world in (new, old):
        before = service.sql(_STORED, world.gm.id, world.gm.id)[0][0]
        tables.append(world.set_out(0, middle))
        stored.append((service.sql(_STORED, world.gm.id, world.gm.id)[0][0] - before) / 1_000)
    for number in range(bench.pick(300, 10)):
        body = {"path": [_WAYS[(number // 2 + number % 2 * 3) % 6]] * 6, "finish": True}
        for journey, times in zip(tables, marches, strict=True):
            times.append(_ms(service, journey, "commands/march", body))
    for journey in tables:
        ends.append([_ms(service, journey, path, {}) for path in ("commands/end-journey", "undo")])
    march = [median(times) for times in marches]
    rows: list[Row] = [
        ("Setting out stores, kB", stored[0], *at_most(stored[1], 20)),
        ("A march, ms", march[0], *at_most(march[1], 1.2 * march[0])),
        ("Ending the journey, ms", ends[0][0], *at_most(ends[1][0], None)),
        ("Undoing its end, ms", ends[0][1], *at_most(ends[1][1], None)),
    ]
    note = (
        f"Each earlier journey was {_DAYS} days of four characters, with a note each day. "
        "The marches are medians of 300, the two worlds taking turns. What is stored counts snapshots too."
    )
    return Table("Playing in a world", ("", "A new world", size, "Target", ""), rows, [note])


def _ms(service: Service, journey: Client, path: str, body: Json) -> float:
    request = Request("POST", f"{journey.base}/{path}", journey.token, msgspec.json.encode(body))
    return call(service.port, request).seconds * 1_000


def _reading(bench: Bench, service: Service, world: _World) -> Table:
    rows: list[Row] = []
    for title, request in world.reads():
        with bench.serve(service.database_url) as fresh:
            cold = call(fresh.port, request).seconds * 1_000
        warm = median_ms(service.port, [request] * 9)
        rows.append((title, *at_most(warm, 50, "ms"), *at_most(cold, 300, "ms")))
    recap = Request("GET", f"{world.world.base}/recap", world.player.token)
    rows.append(
        ("The recap of 20 journeys", *at_most(median_ms(service.port, [recap] * 9), None, "ms"), "", "", "")
    )
    note = "Cold is the first request to a new process, and warm the median of nine."
    return Table("Asking that world", ("", "Warm", "Target", "", "Cold", "Target", ""), rows, [note])
