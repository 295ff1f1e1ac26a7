"""Paths as commands give them: each step a direction, or the next hex."""

from domain.errors import Refused
from domain.land.grid import Direction, Hex, direction_to, directions, neighbour
from domain.land.state import LandJourney


def side_towards(journey: LandJourney, start: Hex, step: Hex | Direction) -> Direction:
    """The side that a step leaves by. It refuses on geometry alone, so tells nothing of the map."""
    if isinstance(step, Hex):
        side = direction_to(journey.layout, start, step)
        if side is None:
            far, near = journey.label(step), journey.label(start)
            raise Refused(f"Hex {far} is not next to {near}; go one adjacent hex at a time.")
        return side
    if step not in (sides := directions(journey.layout)):
        raise Refused(f"These hexes have no {step} side; pick one of {', '.join(sides)}.")
    return step


def sides_along(journey: LandJourney, start: Hex, path: tuple[Hex | Direction, ...]) -> list[Direction]:
    sides = []
    for step in path:
        sides.append(side_towards(journey, start, step))
        start = neighbour(journey.layout, start, sides[-1])
    return sides
