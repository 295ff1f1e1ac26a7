"""The small parts that a map's picture is made of."""

import re
from collections.abc import Iterable
from html import escape

from domain.land.grid import Hex, Layout, distance, pixel_centre

RADIUS = 40
TRUTH = "#54368f"
DIMMED = ' opacity=".5"'

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def overlay(layout: Layout, at: Hex, content: str, *, faded: bool) -> str:
    return f"<g {moved(layout, at)}{DIMMED if faded else ''}>{content}</g>\n"


def marker(layout: Layout, at: Hex, mark: str, shape: str) -> str:
    return f'<g data-mark="{mark}" {moved(layout, at)}>{shape}</g>'


def dotted_trail(layout: Layout, trail: Iterable[Hex], mark: str, colour: str) -> str:
    """A line that lifts wherever the company was moved rather than marched."""
    moves, last = [], None
    for at in trail:
        x, y = pixel_centre(layout, at, RADIUS)
        moves.append(f"{'L' if last and distance(layout, last, at) <= 1 else 'M'}{x:.1f} {y:.1f}")
        last = at
    dots = f'stroke="{colour}" stroke-width="3.4" stroke-dasharray=".1 7"'
    return f'<path data-mark="{mark}" d="{"".join(moves)}" {dots}/>'


def moved(layout: Layout, at: Hex) -> str:
    x, y = pixel_centre(layout, at, RADIUS)
    return f'transform="translate({x:.1f} {y:.1f})"'


def escaped(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))
