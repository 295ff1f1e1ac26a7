"""The ways in which files say where a hex is: by label, or by pixel."""

import re

from domain.land.grid import Hex, Layout, disc, is_flat_topped, pixel_centre

_PLAIN = re.compile(r"(-?\d\d)(-?\d\d)(\d\d)?")
_DOTTED = re.compile(r"(-?\d{2,6})\.(-?\d{2,6})(?:\.(\d{2,6}))?")


def parse_label(text: str) -> tuple[Hex, int | None] | None:
    """The hex and any level in `0304`, `-01-02`, `030401` or `100.04`; None if it is not a label."""
    found = _PLAIN.fullmatch(text) or _DOTTED.fullmatch(text)
    if not found:
        return None
    return Hex(int(found[1]), int(found[2])), int(found[3]) if found[3] else None


def nearest_hex(layout: Layout, across: float, down: float) -> Hex:
    """The hex under a spot, given in columns and rows from where hex 0000's centre is before any stagger."""
    across, down = (max(-1e6, min(1e6, steps)) for steps in (across, down))
    spot_x = pixel_centre(layout, Hex(2, 0))[0] / 2 * (across - 0.5 * (layout is Layout.EVEN_R))
    spot_y = pixel_centre(layout, Hex(0, 2))[1] / 2 * (down - 0.5 * (layout is Layout.EVEN_Q))

    def gap(at: Hex) -> float:
        x, y = pixel_centre(layout, at)
        return (x - spot_x) ** 2 + (y - spot_y) ** 2

    return min(disc(layout, Hex(round(across), round(down)), 1), key=gap)


def renumbered(layout: Layout, first: Hex) -> Layout:
    """The layout of the same grid once its hex 0000 is called `first`."""
    if is_flat_topped(layout):
        pair, shift = (Layout.ODD_Q, Layout.EVEN_Q), first.col
    else:
        pair, shift = (Layout.ODD_R, Layout.EVEN_R), first.row
    return pair[(pair.index(layout) + shift) % 2]
