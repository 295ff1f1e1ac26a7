"""Changing the whole past, and moving a campaign, as a journey grows."""

from collections.abc import Iterator
from statistics import median

import msgspec

from api.client import Client, Json
from api.service.transfer.lines import MEDIA_TYPE
from benchmarks.bench import Bench
from benchmarks.hosts import long_journeys
from benchmarks.load import call, median_ms
from benchmarks.memory import watching_memory
from benchmarks.parties import Party
from benchmarks.report import Row, Table, at_most
from benchmarks.seeding import GAMES
from benchmarks.wire import Request
from tests.support.services import Service

_AMENDMENT = "Amending a value, ms"
_TARGETS = {_AMENDMENT: 300}
_NOISE = 1.2

_NEW_TERRAIN = {"command": "adjust", "body": {"field": "terrain_cost", "key": "obsidian", "value": 9}}
# Each changes the state for good, and bears on no later command.
_UNUSED = {
    "legs": {"command": "adjust", "body": {"field": "resource", "key": "A ladder", "value": "other"}},
    "hexes": _NEW_TERRAIN,
    "crawl": _NEW_TERRAIN,
}
_NOTE = {"command": "note", "body": {"text": "It was raining as they left."}}
_LOST_TIME = {
    "legs": [{"command": "end-leg", "body": {}}],
    "hexes": [{"command": "camp", "body": {"finish": True}}] * 3,
    "crawl": [{"command": "end-day", "body": {}}],
}

Figures = dict[str, float]


def run(bench: Bench) -> Iterator[Table]:
    sizes = bench.pick((500, 5_000, 50_000), (100, 500, 2_000))
    rows: list[Row] = []
    for game in GAMES:
        small, middle, large = (_measure(bench, game, events) for events in sizes)
        for title, figure in middle.items():
            growth = _NOISE if title.endswith("MB") else _NOISE * sizes[2] / sizes[1]
            judged = at_most(figure, _TARGETS.get(title))
            grown = at_most(large[title] / figure, growth, "times")
            rows.append((f"{title}: {game}", small[title], *judged, large[title], *grown))
    first, second, third = (f"{events:,} events" for events in sizes)
    note = (
        "Each amendment is at the journey's start. "
        "After a note the later commands are copied, and after a changed value the rules play them all "
        "again. A forgotten leg makes many of them differ, so those are played twice. Memory is the "
        "server's whole resident size. Growth is from the second size to the third: linear for time and "
        "flat for memory, with 20% for noise."
    )
    yield Table("History", ("", first, second, "Target", "", third, "Growth", "Target", ""), rows, [note])


def _measure(bench: Bench, game: str, events: int) -> Figures:
    """The export and import come first, while the server's memory is as it started."""
    times = 1 if bench.quick or events > 10_000 else 3
    with long_journeys(bench, events) as (service, tables):
        party, port = tables[game].party, service.port
        with watching_memory(service) as exporting:
            exports = [
                call(port, Request("GET", f"{party.gm.base}/export", party.gm.token)) for _ in range(times)
            ]
        upload = Request("POST", "/v1/campaigns/import", service.admin.token, exports[0].body, MEDIA_TYPE)
        with watching_memory(service) as importing:
            imports = [call(port, upload) for _ in range(times)]
        journey = f"journeys/{party.journey}"
        forgotten = early_amendment(party.gm.journey(party.journey), *_LOST_TIME[game])
        return {
            "Amending a note, ms": _amend_ms(service, upload, party.journey, _NOTE, times),
            _AMENDMENT: _amend_ms(service, upload, party.journey, _UNUSED[game], times),
            "A dry run of a forgotten leg, ms": median_ms(
                port, [party.post(f"{journey}/amend/dry-run", forgotten)] * times
            ),
            "A player's feed, 1,000 events, ms": median_ms(port, [_feed(party)] * 5),
            "An export, ms": median(reply.seconds for reply in exports) * 1_000,
            "An import, ms": median(reply.seconds for reply in imports) * 1_000,
            "Peak memory of an export, MB": max(exporting),
            "Peak memory of an import, MB": max(importing),
        }


def early_amendment(journey: Client, *calls: Json) -> Json:
    opening = journey.get("commits", limit=1)["items"][0]["id"]
    return {
        "edits": [{"action": "insert_after", "commit": opening, "call": each} for each in calls or [_NOTE]]
    }


def _amend_ms(service: Service, upload: Request, journey: str, inserted: Json, times: int) -> float:
    """On a copy each time, since an amendment doubles the record."""

    def once() -> float:
        copy = msgspec.json.decode(call(service.port, upload).body)
        gm = Client(service.http, copy["gm_token"], f"/v1/campaigns/{copy['id']}")
        amendment = early_amendment(gm.journey(journey), inserted)
        return median_ms(service.port, [Party(gm, {}).post(f"journeys/{journey}/amend", amendment)])

    return median(once() for _ in range(times))


def _feed(party: Party) -> Request:
    return Request("GET", f"{party.gm.base}/events?view=player&limit=1000", party.gm.token)
