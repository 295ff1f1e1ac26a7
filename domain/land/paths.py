"""Paths as commands give them: each step a direction, or the next hex."""

from domain.errors import Refused
from domain.land.grid import Direction, Hex, direction_to, directions, neighbour
from domain.land.knowledge import KnownLand


def side_towards(chart: KnownLand, start: Hex, step: Hex | Direction) -> Direction:
    """The side that a step leaves by. It refuses on geometry alone, so tells nothing of the map."""
    if isinstance(step, Hex):
        side = direction_to(chart.layout, start, step)
        if side is None:
            far, near = chart.label(step), chart.label(start)
            raise Refused(f"Hex {far} is not next to {near}; go one adjacent hex at a time.")
        return side
    if step not in (sides := directions(chart.layout)):
        raise Refused(f"These hexes have no {step} side; pick one of {', '.join(sides)}.")
    return step


def sides_along(chart: KnownLand, start: Hex, path: tuple[Hex | Direction, ...]) -> list[Direction]:
    sides = []
    for step in path:
        sides.append(side_towards(chart, start, step))
        start = neighbour(chart.layout, start, sides[-1])
    return sides
