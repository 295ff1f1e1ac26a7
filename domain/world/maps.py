"""A world's map, for each audience, with its parties and who has been where."""

from collections.abc import Iterator
from itertools import groupby
from operator import is_
from typing import TypeVar

from msgspec.structs import replace

from domain.errors import Refused
from domain.journey.world import Place
from domain.land.chart import Chart, LastVisit, MapWindow, PartyMark, PinMark
from domain.land.charting import Crop, known_chart, known_overview, true_chart, true_overview
from domain.land.grid import Hex
from domain.land.ground import Land
from domain.land.overview import Overview
from domain.world.parties import journey_named, parties
from domain.world.reading import Drawn, WorldReading
from domain.world.rules.desk import NO_MAP
from domain.world.state import WorldState

_HEXES_KEPT = 20_000

D = TypeVar("D", Chart, Overview)


def world_chart(world: WorldReading, land: Land | None, window: MapWindow) -> Chart:
    """The GM's, given the land, and otherwise the shared chart."""
    chart, visits = bare_chart(world, land, window), _last_visits(world, gm=land is not None)
    hexes = (
        replace(each, last_visit=visit) if (visit := visits.get((each.hex.col, each.hex.row))) else each
        for each in chart.hexes
    )
    return marked(replace(chart, hexes=tuple(hexes)), world, gm=land is not None)


def bare_chart(world: WorldReading, land: Land | None, window: MapWindow) -> Chart:
    """A whole one is kept for as long as what it was made from, which no march changes."""
    state, crop, paint = (
        _mapped(world),
        Crop(window.radius, Hex(window.col, window.row), set()),
        world.landscape.paint,
    )
    sources = (
        state.chart.history,
        state.layout,
        state.lettering,
        state.costs,
        world.landscape.map,
        paint.layers,
        paint.flips,
    )
    kept = world.drawn.get(land is not None) if window.radius is None else None
    if kept and all(map(is_, kept.sources, sources)):
        return kept.chart
    chart = true_chart(state, land, crop) if land else known_chart(state, crop)
    if window.radius is None and len(chart.hexes) <= _HEXES_KEPT:
        world.drawn[land is not None] = Drawn(sources, chart)
    return chart


def world_overview(world: WorldReading, land: Land | None) -> Overview:
    state = _mapped(world)
    return marked(true_overview(state, land) if land else known_overview(state), world, gm=land is not None)


def hexes_with_art(world: WorldReading, chart: Chart, *, gm: bool) -> frozenset[Hex]:
    """Players' go by the shared chart alone. Art in what a company drew would show it that it is lost."""
    shared = world.state(gm=False)
    return frozenset(
        each.hex for each in chart.hexes if each.terrain and (gm or shared.knows(each.hex).terrain)
    )


def marked(drawn: D, world: WorldReading, *, gm: bool) -> D:
    pins = (PinMark(pin.id, pin.hex, pin.text, pin.author.name) for pin in world.public.pins.values())
    return replace(drawn, parties=tuple(_party_marks(world, gm=gm)), pins=tuple(pins))


def _mapped(world: WorldReading) -> WorldState:
    if not world.public.has_map:
        raise Refused(NO_MAP)
    return world.state(gm=False)


def _party_marks(world: WorldReading, *, gm: bool) -> Iterator[PartyMark]:
    for party in parties(world, gm=gm):
        if party.hex:
            way = world.ledgers.of(gm=gm).parts[party.journey.id].itinerary()
            places = groupby(each.at.hex for each in way if each.at and each.at.hex)
            trail = tuple(Hex(*place) for place, _ in places)
            yield PartyMark(
                party.journey.id, party.journey.name, party.hex, trail, party.over, party.true_hex
            )


def _last_visits(world: WorldReading, *, gm: bool) -> dict[Place, LastVisit]:
    latest: dict[Place, tuple[int, str]] = {}
    for journey, part in world.ledgers.of(gm=gm).parts.items():
        days = {at.hex: at.day for each in part.itinerary() if (at := each.at) and at.hex}
        for place, day in days.items():
            if place not in latest or latest[place][0] <= day:
                latest[place] = day, journey
    visits = {
        (day, journey): LastVisit(journey, journey_named(world, journey).name, world.date_text(day))
        for day, journey in set(latest.values())
    }
    return {place: visits[when] for place, when in latest.items()}
