"""The recent past, in a short journey and in one forty times as long."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from benchmarks.bench import Bench
from benchmarks.hosts import long_journeys
from benchmarks.load import call
from benchmarks.parties import Party
from benchmarks.report import Row, Table, at_most
from benchmarks.seeding import GAMES
from benchmarks.wire import Request

_MOST_GROWTH = 2
_NOTE = {"command": "note", "body": {"text": "It was raining as they left."}}


def run(bench: Bench) -> Iterator[Table]:
    sizes, rows = bench.pick((1_250, 50_000), (200, 2_000)), list[Row]()
    with long_journeys(bench, sizes[0]) as short, long_journeys(bench, sizes[1]) as long:
        for game in GAMES:
            times: defaultdict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
            # Each round is a leg earlier, since the cost depends on where the nearest checkpoint lies.
            for _ in range(bench.pick(15, 2)):
                for side, (service, tables) in enumerate((short, long)):
                    for title, request in _round(tables[game].party):
                        times[title][side].append(call(service.port, request).seconds * 1_000)
            for title, both in times.items():
                small, large = map(median, both)
                rows.append(
                    (f"{title}: {game}", small, large, *at_most(large / small, _MOST_GROWTH, "times"))
                )
    header = ("", *(f"{events:,} events, ms" for events in sizes), "Growth", "Target", "")
    note = (
        "Medians of 15 rounds, the two journeys taking turns. Each round asks about the last leg but one, "
        "and ends by going back to its opening. The amendment puts a note at that leg's start."
    )
    yield Table("The recent past", header, rows, [note])


def _round(party: Party) -> Iterator[tuple[str, Request]]:
    journey, path = party.gm.journey(party.journey), f"journeys/{party.journey}"
    state = journey.get()
    leg = state["leg"] - 1
    first = journey.get("commits", leg=leg, undone=False)["items"][0]
    yield "The state at that leg", party.read(f"?at_leg={leg}")
    yield "The state at an event of it", party.read(f"?at_event={first['position']}")
    yield "Its recap", party.read(f"/recap?leg={leg}")
    yield "Its differences from now", party.read(f"/differences?from_leg={leg}")
    yield "A page of the record from there", party.read(f"/events?after={first['position']}")
    yield "A page of the record, by leg", party.read(f"/events?leg={leg}")
    yield "A player's first page of the record", party.read("/events", by=next(iter(party.players)))
    yield "A player's state at that leg", party.read(f"?at_leg={leg}", by=next(iter(party.players)))
    yield "An undo", party.post(f"{path}/undo", {})
    yield "A redo", party.post(f"{path}/redo", {})
    yield (
        "An amendment",
        party.post(f"{path}/amend", {"action": "insert_before", "commit": first["id"], "call": _NOTE}),
    )
    yield "Undoing the amendment", party.post(f"{path}/undo", {})
    yield "An undo to that leg", party.post(f"{path}/undo", {"to_leg": leg})
