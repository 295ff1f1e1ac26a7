"""From what a reader gathered to a map and its report."""

from collections import Counter
from collections.abc import Collection

from api.mapfiles.builder import MapBuilder
from api.mapfiles.limits import MAX_STORED, ONCE_STORED, hold_to
from api.mapfiles.report import MAX_LISTED, MapFormat, MapReading, MapReport, WordReading, quoted
from domain.land.maps import build_map
from domain.land.storage import encode_map
from domain.land.tiles import BLANK, TERRAIN_COSTS, WATER, Tile

_SETTLED = "settlement"  # The report's word for the ground that a settlement was given.


def finish(builder: MapBuilder, map_format: MapFormat) -> MapReading:
    _ground_settlements(builder)
    glossary = builder.glossary
    for word in glossary.legend | glossary.exact:
        if word not in glossary.used:
            builder.remarks.add(f"The legend's {quoted(word)} matched nothing.")
    hex_map, report = (
        build_map(builder.layout, builder.tiles, builder.lettering),
        _report(builder, map_format),
    )
    # They make room for the stored form.
    builder.tiles, builder.phrases = {}, {}
    stored = encode_map(hex_map)
    hold_to(MAX_STORED, len(stored), ONCE_STORED)
    return MapReading(hex_map, report, stored)


def _ground_settlements(builder: MapBuilder) -> None:
    """A settlement stands on passable land, or on a terrain that the GM named and will give a cost."""
    own = {*builder.glossary.legend.values(), *builder.glossary.exact.values()} - {WATER, BLANK}
    for at, where in builder.settlements.items():
        terrain = builder.tiles[at].terrain
        if TERRAIN_COSTS.get(terrain) is None and terrain not in own:
            builder.repaint(at, _SETTLED, where)
            builder.set_facts(at, water=terrain == WATER or None)
            now = builder.tiles[at].terrain
            builder.remarks.add(f"A settlement's hex of {quoted(terrain)} was made {now}.", where)


def _report(builder: MapBuilder, map_format: MapFormat) -> MapReport:
    tiles: Collection[Tile] = builder.tiles.values()
    words = Counter((builder.phrases[at], tile.terrain) for at, tile in builder.tiles.items())
    terrains = dict(Counter(tile.terrain for tile in tiles).most_common())
    keyed = [tile for tile in tiles if tile.points or tile.notes]
    return MapReport(
        format=map_format,
        layout=builder.layout,
        hex_count=len(tiles),
        terrains=terrains,
        unknown_terrains=tuple(name for name in terrains if name not in TERRAIN_COSTS),
        road_hexes=sum(1 for tile in tiles if tile.roads),
        river_hexes=sum(1 for tile in tiles if tile.river),
        cliff_hexes=sum(1 for tile in tiles if tile.cliff),
        ford_hexes=sum(tile.ford for tile in tiles),
        points_of_interest=sum(len(tile.points) for tile in keyed),
        noted_hexes=sum(tile.has_notes for tile in keyed),
        lettering=builder.lettering,
        columns=tuple(builder.columns),
        shapes=tuple(builder.shapes[:MAX_LISTED]),
        words=tuple(WordReading(*pair, hexes) for pair, hexes in words.most_common(MAX_LISTED)),
        remarks=builder.remarks.listed(),
    )
