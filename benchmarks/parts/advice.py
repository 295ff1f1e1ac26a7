"""Offers, odds, forecasts and routes: at the usual size, and what other campaigns feel at their limits."""

from collections.abc import Iterator

from benchmarks import hexes, legs
from benchmarks.bench import Bench, refusals
from benchmarks.load import median_ms
from benchmarks.pacing import NEIGHBOURS_NOTE, beside, neighbours
from benchmarks.parties import Party, gather
from benchmarks.report import Row, Table, at_most
from benchmarks.seeding import GAMES, grow, seat
from benchmarks.wire import Request
from domain.legs.crew import MAX_LISTED
from domain.legs.plan import MAX_STAGES
from domain.legs.rules.placing import MAX_TELEGRAPHS
from domain.legs.steps import MAX_STEPS
from domain.people import MAX_CHARACTERS
from tests.support.services import Service

_BLOW = {"text": "Falling rocks", "die": 6, "target": "armour"}


def run(bench: Bench) -> Iterator[Table]:
    with bench.serve() as service:
        rows: list[Row] = [
            (title, *at_most(median_ms(service.port, requests), target, "ms"))
            for title, requests, target in _usual(service, bench.pick(15, 3))
        ]
        yield Table("Advice", ("", "Median", "Target", ""), rows)

        others = neighbours(service)
        runs = {title: beside(others, heavy, bench.pick(4, 1)) for title, heavy in _limits(service, bench)}
    yield Table(
        "Advice at its limits",
        ("Asked again and again", "Its own median, ms", "Other campaigns' p99", "Target", ""),
        [(title, own.ms(50), *at_most(felt.ms(99), 100, "ms")) for title, (own, felt) in runs.items()],
        [NEIGHBOURS_NOTE, refusals(felt for _, felt in runs.values())],
    )


def _usual(service: Service, times: int) -> Iterator[tuple[str, list[Request], float]]:
    tables = {game: seat(service, begin) for game, begin in GAMES.items()}
    grow(tables.values(), 100)
    for game, (party, _) in tables.items():
        yield f"The GM's offers: {game}", [party.read("/offers")] * times, 5
        yield f"A player's offers: {game}", [party.read("/offers", next(iter(party.players)))] * times, 5

    party = tables["legs"][0]
    ending = {"command": "end-leg", "body": {"force": True}}
    yield "A preview of a leg's end", [party.post(f"journeys/{party.journey}/preview", ending)] * times, 5
    party = gather(service.admin)
    hexes.set_out(party, 100)
    march = {"command": "march", "body": {"path": ["south"]}}
    yield "A preview of a march", [party.post(f"journeys/{party.journey}/preview", march)] * times, 5
    yield "Offers aimed at a hex", [party.read(f"/offers?col={n + 1}&row=50") for n in range(times)], 5

    party = _on_the_road(gather(service.admin), stages=20)
    yield "Plain odds", [_plain_odds(party, 2 + n, 8) for n in range(times)], 5
    roll = {"command": "find-way", "body": {"character": next(iter(party.players)), "set_action": "Move"}}
    yield "A command's odds", [party.post(f"journeys/{party.journey}/odds", roll)] * times, 5
    yield "A forecast of 20 stages", _forecasts(party, times), 50
    yield "A route across 10,000 hexes", [_crossing(service, 100)] * times, 100


def _limits(service: Service, bench: Bench) -> Iterator[tuple[str, list[Request]]]:
    party = besieged(service)
    yield f"Offers for {MAX_CHARACTERS} characters under {MAX_TELEGRAPHS} telegraphs", [party.read("/offers")]
    yield f"Odds of up to {MAX_STEPS} steps", [_plain_odds(party, MAX_STEPS - n, 100) for n in range(40)]
    yield f"A forecast of {MAX_STAGES} stages", _forecasts(party, 15)
    side = bench.pick(500, 150)
    yield f"A route across {side**2:,} hexes", [_crossing(service, side)]


def _on_the_road(party: Party, stages: int) -> Party:
    party.journey = party.gm.set_out(legs.plan(stages)).id
    return party


def besieged(service: Service) -> Party:
    """The most stages, characters and telegraphs, and the fullest sheets."""
    party = gather(service.admin)
    actions = [{"name": f"Knack {n}", "steps": 1 + n % 24} for n in range(MAX_LISTED)]
    for number in range(len(party.players), MAX_CHARACTERS):
        party.gm.add_character(f"Porter {number}", {"rules": "legs", "set_actions": actions})
    journey = party.gm.journey(_on_the_road(party, MAX_STAGES).journey)
    volleys, singles = divmod(MAX_TELEGRAPHS, MAX_CHARACTERS)
    for aim in ["everyone"] * volleys + ["first"] * singles:
        journey.send("place-telegraph", threat={**_BLOW, "aimed_at": aim})
    return party


def _plain_odds(party: Party, steps: int, against: int) -> Request:
    return Request("GET", f"/v1/odds?steps={steps}&against={against}", party.gm.token)


def _forecasts(party: Party, count: int) -> list[Request]:
    """Each with another routine, so that none is answered from a cache."""
    return [party.read(f"/forecast?find={2 + n % 4}&feed={2 + n // 4}&slow=3") for n in range(count)]


def _crossing(service: Service, side: int) -> Request:
    """The GM's route from corner to corner."""
    party = gather(service.admin)
    hexes.set_out(party, side)
    return party.read(f"/route?col={side}&row={side}")
