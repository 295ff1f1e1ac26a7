"""Finding hidden points of interest."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from domain.land.chart import Knowledge
from domain.land.events import FoundPoint
from domain.land.grid import Hex, distance, reading_order, translate
from domain.land.ground import Land
from domain.land.knowledge import is_known, with_point
from domain.land.rules.sight import Sketch
from domain.land.state import LandJourney
from domain.land.tiles import Point


def search(
    journey: LandJourney, land: Land, hexes: Iterable[Hex], most: int
) -> tuple[tuple[FoundPoint, ...], Sketch]:
    """What is found in these hexes, as the company names them, and how that changes its map."""
    sketch, found = Sketch(journey), list(islice(_unknown_points(journey, land, hexes), most))
    for believed, true, point in found:
        sketch.draw(believed, true, partial(with_point, point, Knowledge.KNOWN))
    return tuple(FoundPoint(believed, point.name) for believed, _, point in found), sketch


def _unknown_points(
    journey: LandJourney, land: Land, hexes: Iterable[Hex]
) -> Iterator[tuple[Hex, Hex, Point]]:
    """Closest first. Ties go by the believed numbers, since the true ones' order could betray being lost."""
    layout, here = journey.layout, journey.position
    for believed in sorted(hexes, key=lambda at: (distance(layout, here, at), reading_order(at))):
        true = translate(layout, believed, here, journey.true_position)
        tile = land.tile(true)
        for point in tile.points if tile else ():
            if point.visibility != "secret" and not is_known(point.name, journey.should_know(true)):
                yield believed, true, point
