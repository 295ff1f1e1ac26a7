"""Rivers, fords, cliffs and roads in a map's picture. Each hex draws its own part of a line."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from math import sqrt

from domain.land.beliefs import Beliefs
from domain.land.chart import Chart, ChartHex
from domain.land.glyphs import INK, PAPER, RIVER, ROAD
from domain.land.grid import Direction, Hex, Layout, Sides, neighbour, pixel_centre
from domain.land.svg import RADIUS, overlay
from domain.land.tiles import WATER


def draw_lines(chart: Chart, beliefs: Beliefs) -> Iterator[str]:
    layout = chart.layout
    return chain(
        (_river(layout, known, beliefs) for known in chart.hexes if known.river and known.terrain != WATER),
        (_ford(layout, known, beliefs) for known in chart.hexes if known.ford),
        (_cliff(layout, known, beliefs) for known in chart.hexes if known.cliff),
        (_roads(layout, known, beliefs) for known in chart.hexes if known.roads),
        (_rumoured_roads(layout, known) for known in chart.hexes if known.rumour),
    )


def _river(layout: Layout, known: ChartHex, beliefs: Beliefs) -> str:
    course = _course(layout, known.river_sides) + _edges(layout, known.river_edges)
    river = f'<path d="{course or "M-20 16q7-6 13 0t13 0t13 0"}" stroke="{RIVER}" stroke-width="4"/>'
    return overlay(layout, known.hex, river, faded=not beliefs.about(known).river)


def _ford(layout: Layout, known: ChartHex, beliefs: Beliefs) -> str:
    """Stepping stones, in a corner that the hex's other marks leave free."""
    water = f'<path d="M13 15h14" stroke="{RIVER}" stroke-width="9"/>'
    stones = f'<path d="M14 15h.1M20 15h.1M26 15h.1" stroke="{PAPER}" stroke-width="4"/>'
    ford = f'<g data-mark="ford">{water}{stones}</g>'
    return overlay(layout, known.hex, ford, faded=not beliefs.about(known).ford)


def _cliff(layout: Layout, known: ChartHex, beliefs: Beliefs) -> str:
    course = _edges(layout, known.cliff_edges) or "M-16-14h32"
    hatching = f'<path d="{course}" stroke-width="7" stroke-linecap="butt" stroke-dasharray="1.2 3.8"/>'
    cliff = f'<g stroke="{INK}"><path d="{course}" stroke-width="1.6"/>{hatching}</g>'
    return overlay(layout, known.hex, cliff, faded=not beliefs.about(known).cliff)


def _roads(layout: Layout, known: ChartHex, beliefs: Beliefs) -> str:
    theirs = beliefs.about(known).roads
    had = tuple(side for side in known.roads if side in theirs)
    lacked = tuple(side for side in known.roads if side not in theirs)
    return _road(layout, known.hex, lacked, faded=True) + _road(layout, known.hex, had, faded=False)


def _road(layout: Layout, at: Hex, sides: Sides, *, faded: bool) -> str:
    course = _course(layout, sides)
    verge = f'<path d="{course}" stroke="{ROAD}" stroke-width="5" stroke-linecap="butt"/>'
    road = f'{verge}<path d="{course}" stroke="#ecd9ae" stroke-width="2.6"/>'
    return course and overlay(layout, at, road, faded=faded)


def _rumoured_roads(layout: Layout, known: ChartHex) -> str:
    course = _course(layout, known.rumour.roads if known.rumour else ())
    dashes = f'<path d="{course}" stroke="{ROAD}" stroke-width="2" stroke-dasharray="4 5"/>'
    return course and overlay(layout, known.hex, dashes, faded=False)


@cache
def _course(layout: Layout, sides: Sides) -> str:
    """A curve between two sides, or else a spoke from the centre to each."""
    ends = [f"{x:.1f} {y:.1f}" for x, y in (_middle(layout, side) for side in sides)]
    return f"M{ends[0]}Q0 0 {ends[1]}" if len(ends) == 2 else "".join(f"M0 0L{end}" for end in ends)


@cache
def _edges(layout: Layout, sides: Sides) -> str:
    """Each of these sides, from corner to corner."""
    strokes = []
    for x, y in (_middle(layout, side) for side in sides):
        dx, dy = -y / sqrt(3), x / sqrt(3)
        strokes.append(f"M{x - dx:.1f} {y - dy:.1f}L{x + dx:.1f} {y + dy:.1f}")
    return "".join(strokes)


def _middle(layout: Layout, side: Direction) -> tuple[float, float]:
    return pixel_centre(layout, neighbour(layout, Hex(0, 0), side), RADIUS / 2)
