"""A journey's map, for each audience. The players' is made without the uploaded map."""

from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from domain.land.chart import Chart, ChartHex, ChartPoint, Knowledge, true_hex, true_point
from domain.land.grid import Hex, Layout, disc, neighbours, reading_order
from domain.land.ground import Land, has_wood, is_wet
from domain.land.knowledge import KnownHex
from domain.land.maps import HexMap
from domain.land.overview import Overview, OverviewBuilder, swatch_of
from domain.land.state import LandJourney
from domain.land.tiles import Point, Tile

Window = set[Hex] | None  # The hexes to chart, or None for all of them.


def company_chart(journey: LandJourney, radius: int | None = None, centre: Hex | None = None) -> Chart:
    """What the company knows, where it believes it to be."""
    return _company_chart(journey, {centre or journey.position}, radius, centre)


def players_beside_gm(journey: LandJourney, radius: int | None, centre: Hex | None) -> Chart:
    """The company's chart, of the same hexes as the GM's."""
    return _company_chart(journey, _gm_centres(journey, centre), radius, centre)


def _company_chart(journey: LandJourney, centres: set[Hex], radius: int | None, centre: Hex | None) -> Chart:
    window = _window(journey.layout, centres, radius)
    known = sorted(filter(_charted, _known_in(journey, window)), key=lambda each: reading_order(each.hex))
    everywhere = (each.hex for each in journey.known.entries() if _charted(each))
    cropped = _leaves_out(window, everywhere)
    return Chart(
        layout=journey.layout,
        lettering=journey.lettering,
        hexes=tuple(_as_known(journey, each) for each in known),
        position=journey.position,
        trail=journey.trail.since(0),
        destination=journey.destination,
        cropped_to=radius if cropped else None,
        centre=centre if cropped else None,
    )


def gm_chart(
    journey: LandJourney, base: HexMap, radius: int | None = None, centre: Hex | None = None
) -> Chart:
    """Everything, where it truly is, marked with what the company has learned of it."""
    trail, truth = journey.trail.since(0), journey.truth
    centres = _gm_centres(journey, centre)
    window = _window(journey.layout, centres, radius)
    # A hex at the window's edge may take its water from one just outside.
    tiles = _tiles_in(journey, base, None if radius is None else _window(journey.layout, centres, radius + 1))
    wet = {at for at, tile in tiles.items() if is_wet(tile)}
    watered = wet.union(*(neighbours(journey.layout, at) for at in wet))
    shown = (at for at in tiles if window is None or at in window)
    everywhere = chain(
        (at for at, _ in base.tiles()),
        (painted.hex for painted in journey.paint.entries()),
        (known.hex for known in journey.known.entries() if _rumoured(known)),
    )
    cropped = _leaves_out(window, everywhere)
    return Chart(
        layout=journey.layout,
        lettering=journey.lettering,
        hexes=(
            *(_as_it_is(journey, at, tiles[at], watered=at in watered) for at in shown),
            *(_off_the_map(k) for k in _known_in(journey, window) if k.hex not in tiles and _rumoured(k)),
        ),
        position=journey.position,
        trail=trail,
        destination=journey.true_destination,
        true_position=truth.position,
        true_trail=true_trail(journey),
        cropped_to=radius if cropped else None,
        centre=centre if cropped else None,
    )


def company_overview(journey: LandJourney) -> Overview:
    builder = OverviewBuilder(journey.layout, journey.lettering)
    for known in sorted(filter(_charted, journey.known.entries()), key=lambda each: reading_order(each.hex)):
        builder.put(known.hex, swatch_of(_as_known(journey, known)))
    return _with_company(builder.finish(), journey, journey.destination)


def gm_overview(journey: LandJourney, base: HexMap) -> Overview:
    builder, land = OverviewBuilder(journey.layout, journey.lettering), Land(base, journey.paint)
    for at, repainted in land.repainted():
        builder.put(at, swatch_of(repainted, hidden=True))
    for known in journey.known.entries():
        if known.terrain and (tile := land.tile(known.hex)):
            builder.put(known.hex, swatch_of(tile))
    overview = _with_company(builder.finish(base, hidden=True), journey, journey.true_destination)
    return replace(overview, true_position=journey.true_position, true_trail=true_trail(journey))


def _with_company(overview: Overview, journey: LandJourney, destination: Hex | None) -> Overview:
    return replace(overview, position=journey.position, trail=journey.trail.since(0), destination=destination)


def true_trail(journey: LandJourney) -> tuple[Hex, ...]:
    truth = journey.truth
    return journey.trail.since(0)[: truth.since] + truth.trail.since(0)


def company_hex(journey: LandJourney, at: Hex) -> ChartHex | None:
    """One hex of the company's chart, if it is there."""
    known = journey.knows(at)
    return _as_known(journey, known) if _charted(known) else None


def gm_hex(journey: LandJourney, land: Land, at: Hex) -> ChartHex | None:
    """One hex of the GM's chart, if it is on the map."""
    tile = land.tile(at)
    return _as_it_is(journey, at, tile, watered=land.has_water(at, tile)) if tile else None


def _gm_centres(journey: LandJourney, centre: Hex | None) -> set[Hex]:
    return {centre} if centre else {journey.position, journey.true_position}


def _window(layout: Layout, centres: set[Hex], radius: int | None) -> Window:
    return None if radius is None else {at for centre in centres for at in disc(layout, centre, radius)}


def _leaves_out(window: Window, hexes: Iterable[Hex]) -> bool:
    """It stops at the first hex outside, so it does not read a large map through."""
    return window is not None and any(at not in window for at in hexes)


def _known_in(journey: LandJourney, window: Window) -> Iterator[KnownHex]:
    if window is None:
        return journey.known.entries()
    return filter(None, map(journey.known.get, sorted(window, key=reading_order)))


def _tiles_in(journey: LandJourney, base: HexMap, window: Window) -> dict[Hex, Tile]:
    land = Land(base, journey.paint)
    if window is None:
        return dict(base.tiles()) | dict(land.repainted())
    return {at: tile for at in sorted(window, key=reading_order) if (tile := land.tile(at))}


def _charted(known: KnownHex) -> bool:
    return known != KnownHex(known.hex)


def _as_known(journey: LandJourney, known: KnownHex) -> ChartHex:
    cost = journey.cost_of(known.terrain) if known.terrain else None
    return ChartHex(
        hex=known.hex,
        terrain=known.terrain,
        cost=cost,
        blocked=known.unmapped or (known.terrain is not None and cost is None),
        entered=known.entered,
        roads=known.roads,
        river=known.river,
        river_sides=known.river_sides,
        river_edges=known.river_edges,
        cliff=known.cliff,
        cliff_edges=known.cliff_edges,
        water=known.water,
        wood=known.wood,
        points=known.points,
        rumour=known.rumour,
    )


def _as_it_is(journey: LandJourney, at: Hex, tile: Tile, *, watered: bool) -> ChartHex:
    known = journey.should_know(at)
    points = tuple(_points(tile, known)) if tile.points or known.points else ()
    return replace(
        true_hex(at, tile, journey.cost_of(tile.terrain), points),
        entered=known.entered,
        water=watered if tile.water is None else tile.water,
        wood=has_wood(tile),
        hidden=known.terrain is None,
        rumour=known.rumour,
        false_rumours=_false_rumours(known, tile.points) if known.points else (),
    )


def _off_the_map(known: KnownHex) -> ChartHex:
    """Only its rumours, since any land that a lost company drew here is not here."""
    names = _false_rumours(known, ())
    points = tuple(point for point in known.points if point.name in names)
    return ChartHex(
        known.hex, blocked=known.unmapped, points=points, rumour=known.rumour, false_rumours=names
    )


def _false_rumours(known: KnownHex, real: tuple[Point, ...]) -> tuple[str, ...]:
    there = {point.name for point in real}
    return tuple(p.name for p in known.points if p.knowledge is Knowledge.RUMOURED and p.name not in there)


def _points(tile: Tile, known: KnownHex) -> Iterator[ChartPoint]:
    """The true ones, and then any false rumours."""
    heard = {point.name: point for point in known.points}
    for point in tile.points:
        told = heard.pop(point.name, None)
        yield true_point(point, told.knowledge if told else Knowledge.HIDDEN)
    yield from (point for point in heard.values() if point.knowledge is Knowledge.RUMOURED)


def _rumoured(known: KnownHex) -> bool:
    return known.rumour is not None or any(point.knowledge is Knowledge.RUMOURED for point in known.points)
