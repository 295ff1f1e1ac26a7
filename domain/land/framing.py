"""How much of a map goes in a picture. An SVG takes all that was asked for, and a PNG what it can show."""

from collections.abc import Callable
from statistics import fmean
from typing import TypeVar

from msgspec.structs import replace

from domain.land.chart import Chart, PictureFrame, PicturePart
from domain.land.grid import Hex

MOST_PNG_HEXES = 10_000
NEARBY = 20  # The radius that a PNG of any more is cropped to, at which its text is easily read.

W = TypeVar("W", bound=PicturePart | PictureFrame)


def framed(window: W, chart_in: Callable[[W], Chart]) -> tuple[W, Chart]:
    """The window to draw, and its chart. It goes by the caller's chart alone, so it tells of no other hex."""
    chart = chart_in(window)
    if window.format == "svg" or len(chart.hexes) <= MOST_PNG_HEXES:
        return window, chart
    centre = _focus(chart)
    window = replace(window, radius=NEARBY, col=centre.col, row=centre.row)
    return window, chart_in(window)


def _focus(chart: Chart) -> Hex:
    """The hex that was asked about, or else a party that is on the road, or else the middle."""
    parties = (party.true_hex or party.hex for party in chart.parties if not party.over)
    return chart.centre or chart.true_position or chart.position or next(parties, None) or _middle(chart)


def _middle(chart: Chart) -> Hex:
    hexes = [known.hex for known in chart.hexes]
    col, row = fmean(at.col for at in hexes), fmean(at.row for at in hexes)
    return min(hexes, key=lambda at: abs(at.col - col) + abs(at.row - row))
