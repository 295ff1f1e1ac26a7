"""A march in a world with checks and weather, beside one in a world without."""

from collections.abc import Iterator
from statistics import mean, median

import msgspec

from api.client import Client, Json
from benchmarks import hexes
from benchmarks.bench import Bench
from benchmarks.load import call, median_ms
from benchmarks.report import Row, Table, at_most
from benchmarks.wire import Request
from tests.support.services import Service

_SHEET = {"rules": "hexes", "inventory": {"rations": 9_000}}
_WAYS = ("north", "northeast", "southeast", "south", "southwest", "northwest")
_SIDE = 100


def _set_out(service: Service, *, checks: bool, weather: bool) -> tuple[Client, Client]:
    """The journey, as its GM and as a player. Its results only tell, so that every march goes as far."""
    gm = service.admin.create_campaign("On the road")
    characters = [gm.add_character(f"Traveller {number}", _SHEET) for number in range(4)]
    uploaded = gm.request("POST", "maps", content=hexes.map_file(_SIDE)).raise_for_status()
    world = gm.make_world("The marches", map=uploaded.json()["id"], starter=checks)
    for check in world.get("travel")["checks"]:
        if check["table_name"]:
            world.send(
                "set-check", check=check["id"], settings=check["settings"] | {"effect": "tell_everyone"}
            )
    climates = world.get("travel")["climates"] if weather else []
    for kind in (kind for climate in climates for kind in climate["weather"]):
        kind.update(travel_points=0, terrain={})
    world.send("set-climates", climates=climates)
    start = {"col": _SIDE // 2, "row": _SIDE // 2}
    journey = gm.set_out({"rules": "hexes", "name": "Out", "world": world.id, "start": start})
    return journey, journey.holding(gm.admit("A player", *characters).token)


def run(bench: Bench) -> Iterator[Table]:
    with bench.serve() as service:
        worlds = [
            _set_out(service, checks=c, weather=w) for c, w in ((False, False), (True, False), (True, True))
        ]
        times = [(list[float](), list[float]()) for _ in worlds]
        for number in range(bench.pick(1_200, 24)):
            body = {"path": [_WAYS[(number // 2 + number % 2 * 3) % 6]] * 6, "finish": True}
            for senders, taken in zip(worlds, times, strict=True):
                who = number // 12 % 2
                taken[who].append(call(service.port, _request(senders[who], "march", body)).seconds * 1_000)
        rows: list[Row] = []
        for who, sender in enumerate(("the GM", "a player")):
            for name, average in (("median", median), ("mean", mean)):
                plain, *others = (average(each[who]) for each in times)
                cells = (cell for each in others for cell in at_most(each, 1.25 * plain))
                rows.append((f"Sent by {sender}, {name}", plain, *cells))
        heads = ("ms", "Without", "With checks", "Target", "", "And weather", "Target", "")
        note = "The starter's checks and climate, on marches of up to six hexes. The three worlds take turns."
        yield Table("A march with checks", heads, rows, [note])
        yield _others(service, worlds[-1][0])


def _request(journey: Client, command: str, body: Json) -> Request:
    return Request("POST", f"{journey.base}/commands/{command}", journey.token, msgspec.json.encode(body))


def _others(service: Service, journey: Client) -> Table:
    world = f"{journey.base.partition('/journeys')[0]}/worlds/{journey.get()['world']}"
    requests = {
        "Rolling 2d6+1": _request(journey, "roll-dice", {"dice": "2d6+1"}),
        "Rolling 100d1000000kh50": _request(journey, "roll-dice", {"dice": "100d1000000kh50"}),
        "Rolling on a starter table": _request(journey, "roll-on-table", {"table": "In the night"}),
        "60 days of weather, 200 years on": Request(
            "GET", f"{world}/weather?day=72100&days=60", journey.token
        ),
        "The checks and climates": Request("GET", f"{world}/travel", journey.token),
    }
    rows: list[Row] = [(title, median_ms(service.port, [each] * 21)) for title, each in requests.items()]
    return Table("Dice and weather", ("", "ms"), rows, ["Each is the median of 21."])
