"""The geometry of hexes, in the GM's own column and row numbers.

Columns grow eastward and rows southward. Sums are done in axial coordinates, where a step in one
direction is the same pair of numbers everywhere.
"""

from enum import StrEnum
from math import sqrt
from string import ascii_uppercase
from typing import Annotated, Literal

from msgspec import Meta

from domain.values import Value

# Far wider than any map, so that a hex beyond the edge, or one believed in error, still has a name.
FARTHEST = 999_999
Coordinate = Annotated[int, Meta(ge=-FARTHEST, le=FARTHEST)]


class Hex(Value):
    """A hex, by the numbers on the GM's map: 0304 is column 3, row 4."""

    col: Coordinate
    row: Coordinate


class Layout(StrEnum):
    """How hexes are staggered. `odd-q` and `even-q` are flat-topped, with the odd or even columns half
    a hex lower. `odd-r` and `even-r` are pointy-topped, with the odd or even rows half a hex to the right.
    """

    ODD_Q = "odd-q"
    EVEN_Q = "even-q"
    ODD_R = "odd-r"
    EVEN_R = "even-r"


class Direction(StrEnum):
    """A side of a hex. Flat-topped hexes have no east or west, and pointy-topped ones no north or south."""

    NORTH = "north"
    NORTHEAST = "northeast"
    EAST = "east"
    SOUTHEAST = "southeast"
    SOUTH = "south"
    SOUTHWEST = "southwest"
    WEST = "west"
    NORTHWEST = "northwest"


DIRECTIONS_BY_NAME = {
    **{side.value: side for side in Direction},
    **dict(zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), Direction, strict=True)),
}


Sides = tuple[Direction, ...]

_FLAT_STEPS = {
    Direction.NORTH: (0, -1),
    Direction.NORTHEAST: (1, -1),
    Direction.SOUTHEAST: (1, 0),
    Direction.SOUTH: (0, 1),
    Direction.SOUTHWEST: (-1, 1),
    Direction.NORTHWEST: (-1, 0),
}
_POINTY_STEPS = {
    Direction.NORTHEAST: (1, -1),
    Direction.EAST: (1, 0),
    Direction.SOUTHEAST: (0, 1),
    Direction.SOUTHWEST: (-1, 1),
    Direction.WEST: (-1, 0),
    Direction.NORTHWEST: (0, -1),
}
_FLAT = frozenset({Layout.ODD_Q, Layout.EVEN_Q})
_EVEN = frozenset({Layout.EVEN_Q, Layout.EVEN_R})
_STEPS = {layout: _FLAT_STEPS if layout in _FLAT else _POINTY_STEPS for layout in Layout}
_SIDES = {layout: tuple(steps) for layout, steps in _STEPS.items()}
_SIDE_OF_STEP = {layout: {step: side for side, step in steps.items()} for layout, steps in _STEPS.items()}


class Lettering(Value, omit_defaults=True):
    """Labels such as `B7`, where A is 1, Z is 26 and AA is 27."""

    letters: Annotated[Literal["columns", "rows"], Meta(description="What the letters count.")] = "columns"
    between: Annotated[Literal["", "-", ".", " "], Meta(description="What follows the letters.")] = ""
    digits: Annotated[int, Meta(ge=1, le=4, description="The number is padded with zeros to so many.")] = 1


def label(at: Hex, lettering: Lettering | None = None) -> str:
    """`0304`; with a dot once either number is negative or past 99: `100.04`, `-03.04`.

    A hex beyond where the letters start is numbered too.
    """
    if lettering:
        lettered, numbered = (at.col, at.row) if lettering.letters == "columns" else (at.row, at.col)
        if lettered > 0 and numbered >= 0:
            return f"{in_letters(lettered)}{lettering.between}{numbered:0{lettering.digits}}"
    if 0 <= at.col <= 99 and 0 <= at.row <= 99:
        return f"{at.col:02}{at.row:02}"
    return ".".join(f"{'-' if number < 0 else ''}{abs(number):02}" for number in (at.col, at.row))


def in_letters(number: int) -> str:
    """A for 1, and AA for 27."""
    before, last = divmod(number - 1, len(ascii_uppercase))
    return (in_letters(before) if before else "") + ascii_uppercase[last]


def reading_order(at: Hex) -> tuple[int, int]:
    """A sort key: by row, then column."""
    return at.row, at.col


def is_flat_topped(layout: Layout) -> bool:
    return layout in _FLAT


def directions(layout: Layout) -> tuple[Direction, ...]:
    """The six sides of this layout's hexes, clockwise."""
    return _SIDES[layout]


def turn(layout: Layout, side: Direction, hexsides: int) -> Direction:
    """The side so many hexsides clockwise. Three is the opposite side."""
    sides = _SIDES[layout]
    return sides[(sides.index(side) + hexsides) % 6]


def neighbour(layout: Layout, at: Hex, side: Direction) -> Hex:
    """The hex across a side, which must be one of `directions(layout)`."""
    q, r = _axial(layout, at)
    dq, dr = _STEPS[layout][side]
    return from_axial(layout, q + dq, r + dr)


def neighbours(layout: Layout, at: Hex) -> tuple[Hex, ...]:
    """The six adjacent hexes, in the order of `directions(layout)`."""
    q, r = _axial(layout, at)
    return tuple(from_axial(layout, q + dq, r + dr) for dq, dr in _STEPS[layout].values())


def direction_to(layout: Layout, start: Hex, end: Hex) -> Direction | None:
    """The side of `start` that `end` lies across, or None if they are not adjacent."""
    return _SIDE_OF_STEP[layout].get(_difference(layout, start, end))


def distance(layout: Layout, start: Hex, end: Hex) -> int:
    dq, dr = _difference(layout, start, end)
    return max(abs(dq), abs(dr), abs(dq + dr))


def ring(layout: Layout, centre: Hex, radius: int) -> list[Hex]:
    """The hexes exactly `radius` steps away, clockwise."""
    if radius == 0:
        return [centre]
    q, r = _axial(layout, centre)
    steps = list(_STEPS[layout].values())
    return [
        from_axial(layout, q + out_q * radius + along_q * count, r + out_r * radius + along_r * count)
        for (out_q, out_r), (along_q, along_r) in zip(steps, steps[2:] + steps[:2], strict=True)
        for count in range(radius)
    ]


def disc(layout: Layout, centre: Hex, radius: int) -> list[Hex]:
    """The hexes at most `radius` steps away, nearest first."""
    return [at for reach in range(radius + 1) for at in ring(layout, centre, reach)]


def translate(layout: Layout, at: Hex, start: Hex, end: Hex) -> Hex:
    """The hex that lies from `end` as `at` lies from `start`."""
    q, r = _axial(layout, at)
    dq, dr = _difference(layout, start, end)
    return from_axial(layout, q + dq, r + dr)


def pixel_centre(layout: Layout, at: Hex, radius: float = 1.0) -> tuple[float, float]:
    """The x and y (downward) of a hex's centre, for hexes of this radius from centre to corner."""
    q, r = _axial(layout, at)
    if layout in _FLAT:
        return radius * 1.5 * q, radius * sqrt(3) * (r + q / 2)
    return radius * sqrt(3) * (q + r / 2), radius * 1.5 * r


def _difference(layout: Layout, start: Hex, end: Hex) -> tuple[int, int]:
    (start_q, start_r), (end_q, end_r) = _axial(layout, start), _axial(layout, end)
    return end_q - start_q, end_r - start_r


def _axial(layout: Layout, at: Hex) -> tuple[int, int]:
    if layout in _FLAT:
        return at.col, at.row - (at.col + (layout in _EVEN)) // 2
    return at.col - (at.row + (layout in _EVEN)) // 2, at.row


def from_axial(layout: Layout, q: int, r: int) -> Hex:
    """The column and row of an axial pair. Both ways of counting start at hex 0000."""
    if layout in _FLAT:
        return Hex(q, r + (q + (layout in _EVEN)) // 2)
    return Hex(q + (r + (layout in _EVEN)) // 2, r)
