"""Every operation and every verb, at the usual size and at ten times it."""

import math
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from api.cli import main as command_line
from api.client import Client
from benchmarks import hexes, legs
from benchmarks.bench import Bench, progress
from benchmarks.hosts import long_journeys
from benchmarks.load import median_ms
from benchmarks.parties import Party
from benchmarks.parts.history import early_amendment
from benchmarks.report import Table
from benchmarks.stopwatch import Stopwatch
from tests.support.services import Service, cairnway
from tests.tours import run_tours

_USUAL_COUNT = 5
_JOURNEY_READS = "events commits differences dice recap events.csv offers outlook"

Timings = dict[str, float]


def run(bench: Bench) -> Iterator[Table]:
    events = bench.pick(500, 30)
    (operations, verbs), (more_operations, more_verbs) = (_measure(bench, events, scale) for scale in (1, 10))
    note = (
        f"The usual size is {events} events in each journey, a map of {hexes.USUAL_SIDE**2} hexes, and "
        f"{_USUAL_COUNT} each of characters, tokens, invitations and journeys beside those of the tours. "
        "The tours' journeys are filled with notes; reads and revisions are also timed on real play. "
        "Each figure is of the operation's slowest use, through httpx: a median of three, "
        "or one call where it cannot be repeated."
    )
    yield _worst_first("Every operation", operations, more_operations, note)
    yield _worst_first("Every verb", verbs, more_verbs, "On the database that the operations left.")


def _worst_first(title: str, usual: Timings, tenfold: Timings, note: str) -> Table:
    names = sorted(tenfold, key=tenfold.__getitem__, reverse=True)
    rows = [(f"`{name}`", usual[name], tenfold[name], tenfold[name] / usual[name]) for name in names]
    return Table(title, ("", "Usual size, ms", "Ten times it, ms", "Growth"), rows, [note])


def _measure(bench: Bench, usual_events: int, scale: int) -> tuple[Timings, Timings]:
    with long_journeys(bench, usual_events * scale) as (service, tables):
        progress(f"Timing everything at {scale} times the usual size")
        run_tours(service.admin.create_campaign("Warming up"), service.admin)
        party = tables["legs"].party
        _fill(party.gm, _USUAL_COUNT * scale)
        stopwatch = Stopwatch(service.http.get("/openapi.json").json())
        with httpx.Client(base_url=service.url, transport=stopwatch, timeout=120) as http:
            gm = _Padding(http, party.gm.token, party.gm.base)
            gm.events = usual_events * scale
            admin = Client(http, service.admin.token)
            admin.create_campaign("Another table")
            run_tours(gm, admin)
            _use_a_map(Client(http, gm.token, gm.base), round(hexes.USUAL_SIDE * math.sqrt(scale)))
            for each, _ in tables.values():
                _use_the_past(Client(http, each.gm.token, each.gm.base).journey(each.journey))
        return stopwatch.slowest_ms(), _verbs(bench, service, party.gm.id)


class _Padding(Client):
    """A GM whose journeys are long as soon as they start."""

    events = 0

    def set_out(self, plan: object) -> Client:
        journey = super().set_out(plan)
        note = Party(self, {}, journey.id).command("note", text="The road goes on, and so does the rain.")
        median_ms(self.http.base_url.port or 80, [note] * self.events)
        return journey


def _fill(gm: Client, count: int) -> None:
    for number in range(count):
        character = gm.add_character(f"Porter {number}")
        gm.admit(f"Guest {number}", character)
        gm.post("invitations", {"name": f"Friend {number}", "role": "spectator"})
        gm.set_out({**legs.plan(), "characters": [character]})


def _use_a_map(gm: Client, side: int) -> None:
    gm.request("POST", "maps/dry-run?format=json", content=hexes.map_file(side)).raise_for_status()
    gm.request("POST", "maps/preview", content=hexes.map_file(side)).raise_for_status()
    land = hexes.upload(gm, side)
    for below in ("", "/file", "/picture", "/hexes", "/overview"):
        gm.get(f"maps/{land}{below}")
    plan = {"rules": "hexes", "name": "Surveying", "map": land, "start": {"col": 1, "row": 1}}
    journey = gm.set_out({**plan, "characters": [gm.add_character("Surveyor")]})
    journey.get("map"), journey.get("map/picture"), journey.get("map/overview")
    journey.get("route", col=side, row=side)


def _use_the_past(journey: Client) -> None:
    state = journey.get()
    for path in _JOURNEY_READS.split():
        journey.get(path)
    journey.get(at_leg=max(state["leg"] - 1, 1))
    journey.get("value-history", character=state["characters"][0]["id"], field="presence")
    for path in ("undo/dry-run", "undo", "redo/dry-run", "redo"):
        journey.post(path)
    for path in ("amend/dry-run", "amend"):
        journey.post(path, early_amendment(journey))


def _verbs(bench: Bench, service: Service, campaign: str) -> Timings:
    with TemporaryDirectory() as folder:
        file = str(Path(folder, "export"))
        # Those that change the database come last.
        arguments = {
            **dict.fromkeys(("serve", "migrate", "database", "verify", "rebuild"), ()),
            "export": (campaign, file, "--force"),
            "import": (file,),
            "demo": ("--url", service.url),
            "revoke-tokens": ("--yes",),
        }
        if missing := command_line.commands.keys() - arguments.keys():
            raise RuntimeError(
                f"There are no arguments here for {', '.join(missing)}, so it cannot be timed."
            )
        return {
            verb: median(_verb_ms(bench, service, verb, *rest) for _ in range(bench.pick(3, 1)))
            for verb, rest in arguments.items()
        }


def _verb_ms(bench: Bench, service: Service, verb: str, *arguments: str) -> float:
    """To its end, or for `serve` to ready."""
    started = time.perf_counter()
    if verb == "serve":
        with bench.serve(service.database_url):
            return (time.perf_counter() - started) * 1_000
    done = cairnway(service.database_url, verb, *arguments, log_level="")
    if done.returncode:
        raise RuntimeError(f"`cairnway {verb}` failed: {done.stdout}{done.stderr}")
    return (time.perf_counter() - started) * 1_000
