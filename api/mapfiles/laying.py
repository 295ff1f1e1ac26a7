"""Laying a key over a map. The map keeps what it has, and gains what the key adds."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from api.mapfiles.builder import MapBuilder
from api.mapfiles.choices import Choices
from api.mapfiles.words import is_settlement
from domain.errors import Invalid
from domain.land.grid import Hex
from domain.land.maps import HexMap
from domain.land.tiles import BLANK, TERRAIN_COSTS, Point, Tile


def fitted(choices: Choices, base: HexMap) -> Choices:
    """A key goes by its map's layout and letters."""
    letters = base.lettering.letters if base.lettering else None
    return replace(choices, layout=choices.layout or base.layout, letters=choices.letters or letters)


def lay_over(key: MapBuilder, base: HexMap) -> MapBuilder:
    _require_fit(key, base)
    both = key.without_hexes()
    both.lettering = base.lettering or key.lettering
    for at, tile in base.tiles():
        both.put(at, tile, tile.terrain)
        if tile.terrain in both.glossary.exact:
            both.repaint(at, tile.terrain, f"Hex {both.label(at)}")
    for at, tile in key.tiles.items():
        _lay_ground(both, at, tile.terrain, key.phrases[at])
    for at, tile in key.tiles.items():
        _match_places(both, at, tile.points, settled=at in key.settlements)
        add_details(
            both, at, _on_ground(both.tiles[at].terrain, tile, key, at), f"Hex {both.label(at)}", key.stated
        )
    # A terrain of the map's own is kept, and waits for its cost.
    own = set(base.terrains) - TERRAIN_COSTS.keys()
    both.settlements = {
        at: where for at, where in key.settlements.items() if both.tiles[at].terrain not in own
    }
    return both


def _require_fit(key: MapBuilder, base: HexMap) -> None:
    if key.layout != base.layout:
        raise Invalid(f"The key's layout is {key.layout}, and the map's is {base.layout}.")
    if not any(map(base.get, key.tiles)):
        ours, theirs = key.label(next(iter(key.tiles))), key.label(next(base.tiles())[0])
        raise Invalid(f"None of the key's hexes is on the map: it begins at {ours}, and the map at {theirs}.")


def _lay_ground(both: MapBuilder, at: Hex, terrain: str, phrase: str) -> None:
    drawn, where = both.tiles.get(at), f"Hex {both.label(at)}"
    if drawn is None:
        both.remarks.add("A hex of the key was not on the map, and was added to it.", where)
        both.put(at, Tile(terrain), phrase)
    elif drawn.terrain == BLANK:
        both.repaint(at, phrase, where)
    elif terrain not in (BLANK, drawn.terrain):
        both.remarks.add("The key gives a hex another terrain. The map's was kept.", where)


def _on_ground(terrain: str, tile: Tile, key: MapBuilder, at: Hex) -> Tile:
    """Where the key's terrain lost, so did the wood or water that it implied."""
    if tile.terrain == terrain or not (tile.water or tile.wood):
        return tile
    implied = key.glossary.meaning(key.phrases[at], "")
    return replace(
        tile, water=None if implied.watered else tile.water, wood=None if implied.wooded else tile.wood
    )


def _match_places(both: MapBuilder, at: Hex, keyed: Sequence[Point], *, settled: bool) -> None:
    """A place on the map takes the key's name for it, and so the two become one."""
    names = [point.name for point in both.tiles[at].points]
    nameless = {point.name for point in both.tiles[at].points if _is_nameless(point)}
    taken = {point.name for point in keyed}
    for new in (point for point in keyed if point.name not in names):
        is_town = settled and new.visibility == "obvious"
        alike = (old for old in names if old.lower() == new.name.lower() or (is_town and old in nameless))
        if old := next((old for old in alike if old not in taken), None):
            names[names.index(old)] = new.name
    points = (replace(point, name=name) for point, name in zip(both.tiles[at].points, names, strict=True))
    both.tiles[at] = replace(both.tiles[at], points=tuple(points))


def _is_nameless(point: Point) -> bool:
    """Whether it is only a kind of settlement, such as "Large town", in plain sight."""
    words = point.name.lower().split()
    return point.visibility == "obvious" and all(
        word in ("large", "small") or is_settlement(word) for word in words
    )


def add_details(
    builder: MapBuilder, at: Hex, tile: Tile, where: str, stated: Container[tuple[Hex, str]] = ()
) -> None:
    """All of a tile but its terrain, once every hex is in. `hidden` is only a default, unless `stated`."""
    builder.set_facts(at, river=tile.river, water=tile.water, wood=tile.wood)
    if tile.region:
        builder.set_region(at, tile.region, where)
    builder.add_notes(at, tile.notes, where)
    for point in tile.points:
        said = point.visibility != "hidden" or (at, point.name) in stated
        builder.add_point(
            at,
            point.name,
            where,
            description=point.description,
            notes=point.notes,
            visibility=point.visibility if said else None,
        )
    _add_lines(builder, at, tile, where)


def _add_lines(builder: MapBuilder, at: Hex, tile: Tile, where: str) -> None:
    for side in tile.roads:
        builder.add_crossing(at, side, where)
    for side in tile.river_sides:
        builder.add_crossing(at, side, where, "river")
    for side in tile.river_edges:
        builder.add_edge(at, side, where, "river")
    for side in tile.cliff_edges:
        builder.add_edge(at, side, where, "cliff")
    if tile.ford:
        builder.add_ford(at)
    if tile.cliff:
        builder.mark_line(at, where, "cliff")
    for line in tile.line_names:
        builder.mark_line(at, where, line.kind, line.name)
