"""The land as it is known and as it is, with nobody on it. The first is made without the uploaded map."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.land.chart import Chart, ChartHex, ChartPoint, Knowledge, true_hex, true_point
from domain.land.grid import Hex, Layout, disc, neighbours, reading_order
from domain.land.ground import Land, has_wood, is_wet
from domain.land.knowledge import KnownHex, KnownLand
from domain.land.overview import Overview, OverviewBuilder, swatch_of
from domain.land.tiles import Point, Tile
from domain.values import Value

Window = set[Hex] | None  # The hexes to chart, or None for all of them.


class Crop(Value):
    """The hexes within `radius` of `centre`, or if there is none, of any of the `usual` centres."""

    radius: int | None
    centre: Hex | None
    usual: set[Hex]

    def window(self, layout: Layout, margin: int = 0) -> Window:
        if self.radius is None:
            return None
        centres = {self.centre} if self.centre else self.usual
        return {at for centre in centres for at in disc(layout, centre, self.radius + margin)}

    def chart(self, known: KnownLand, hexes: Iterable[ChartHex], *, cropped: bool) -> Chart:
        chart = Chart(known.layout, tuple(hexes), lettering=known.lettering)
        return replace(chart, cropped_to=self.radius, centre=self.centre) if cropped else chart


def known_chart(chart: KnownLand, crop: Crop) -> Chart:
    window = crop.window(chart.layout)
    cropped = _leaves_out(window, (each.hex for each in chart.known_hexes() if _charted(each)))
    return crop.chart(chart, (_as_known(chart, each) for each in _charted_in(chart, window)), cropped=cropped)


def true_chart(chart: KnownLand, land: Land, crop: Crop) -> Chart:
    # A hex at the window's edge may take its water from one just outside.
    window, tiles = crop.window(chart.layout), _tiles_in(land, crop.window(chart.layout, margin=1))
    wet = {at for at, tile in tiles.items() if is_wet(tile)}
    watered = wet.union(*(neighbours(chart.layout, at) for at in wet))
    shown = (at for at in tiles if window is None or at in window)
    # Most hexes have no points and no rumour, and differ only in where they are.
    alike: dict[tuple[Tile, bool, bool, bool], ChartHex] = {}

    def as_it_is(at: Hex) -> ChartHex:
        tile, known, is_watered = tiles[at], chart.should_know(at), at in watered
        if known.points or known.rumour:
            return _as_it_is(chart, known, tile, watered=is_watered)
        key = tile, is_watered, known.entered, known.terrain is None
        if like := alike.get(key):
            return replace(like, hex=at)
        return alike.setdefault(key, _as_it_is(chart, known, tile, watered=is_watered))

    hexes = (
        *map(as_it_is, shown),
        *(_off_the_map(k) for k in _known_in(chart, window) if _rumoured(k) and k.hex not in tiles),
    )
    return crop.chart(chart, hexes, cropped=_leaves_out(window, _everywhere(chart, land)))


def known_overview(chart: KnownLand) -> Overview:
    builder = OverviewBuilder(chart.layout, chart.lettering)
    for known in _charted_in(chart, None):
        builder.put(known.hex, swatch_of(_as_known(chart, known)))
    return builder.finish()


def true_overview(chart: KnownLand, land: Land) -> Overview:
    builder = OverviewBuilder(chart.layout, chart.lettering)
    for at, repainted in land.repainted():
        builder.put(at, swatch_of(repainted, hidden=True))
    for known in chart.known_hexes():
        if known.terrain and (tile := land.tile(known.hex)):
            builder.put(known.hex, swatch_of(tile))
    return builder.finish(land.base, hidden=True)


def company_hex(chart: KnownLand, at: Hex) -> ChartHex | None:
    """One hex of the players' chart, if it is there."""
    known = chart.knows(at)
    return _as_known(chart, known) if _charted(known) else None


def gm_hex(chart: KnownLand, land: Land, at: Hex) -> ChartHex | None:
    """One hex of the GM's chart, if it is on the map."""
    tile = land.tile(at)
    return _as_it_is(chart, chart.should_know(at), tile, watered=land.has_water(at, tile)) if tile else None


def _everywhere(chart: KnownLand, land: Land) -> Iterator[Hex]:
    yield from (at for at, _ in land.base.tiles())
    yield from (at for at, _ in land.repainted())
    yield from (known.hex for known in chart.known_hexes() if _rumoured(known))


def _leaves_out(window: Window, hexes: Iterable[Hex]) -> bool:
    """It stops at the first hex outside, so it does not read a large map through."""
    return window is not None and any(at not in window for at in hexes)


def _known_in(chart: KnownLand, window: Window) -> Iterator[KnownHex]:
    return chart.known_hexes() if window is None else map(chart.knows, sorted(window, key=reading_order))


def _charted_in(chart: KnownLand, window: Window) -> list[KnownHex]:
    return sorted(filter(_charted, _known_in(chart, window)), key=lambda each: reading_order(each.hex))


def _tiles_in(land: Land, window: Window) -> dict[Hex, Tile]:
    if window is None:
        return dict(land.base.tiles()) | dict(land.repainted())
    return {at: tile for at in sorted(window, key=reading_order) if (tile := land.tile(at))}


def _charted(known: KnownHex) -> bool:
    return known.terrain is not None or known != KnownHex(known.hex)


def _as_known(chart: KnownLand, known: KnownHex) -> ChartHex:
    cost = chart.cost_of(known.terrain) if known.terrain else None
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
        ford=known.ford,
        cliff=known.cliff,
        cliff_edges=known.cliff_edges,
        water=known.water,
        wood=known.wood,
        points=known.points,
        rumour=known.rumour,
    )


def _as_it_is(chart: KnownLand, known: KnownHex, tile: Tile, *, watered: bool) -> ChartHex:
    points = tuple(_points(tile, known)) if tile.points or known.points else ()
    return replace(
        true_hex(known.hex, tile, chart.cost_of(tile.terrain), points),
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
