"""What a world's picture has that a journey's lacks: every party, pinned notes, and how each hex is known."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, cycle

from domain.describing import shortened
from domain.land.chart import Chart, ChartHex, Knowledge, MapWindow, PartyMark
from domain.land.glyphs import INK, PAPER
from domain.land.grid import Hex, disc, distance, neighbours, reading_order
from domain.land.svg import TRUTH, dotted_trail, escaped, marker

_PARTY_COLOURS = ("#b23a2a", "#1f5f8b", "#8a5a00", "#1d6b52", "#a02c6b", "#4a4a4a")
_BLANK_RADIUS = 9
_LINE_HEIGHT = 16

_FOOTPRINTS = f'<path d="M-24-14v4M-19-11v4" stroke="{INK}" stroke-width="3.4" opacity=".75"/>'
_HEARSAY = f'<circle r="32" stroke="{INK}" stroke-dasharray="4 5" opacity=".55"/>'
_PIN = (
    f'<path d="M20-15l-3 10" stroke="{INK}" stroke-width="1.4"/>'
    f'<circle cx="20" cy="-15" r="4.5" fill="#d9a521" stroke="{INK}"/>'
)


def world_fog(chart: Chart, window: MapWindow) -> list[Hex]:
    """Around all that is known, pinned or occupied. An empty chart gets a patch of it, to pick from."""
    layout, centre = chart.layout, Hex(window.col, window.row)
    marked = {pin.hex for pin in chart.pins}
    marked.update(known.hex for known in chart.hexes if not known.hidden)
    for party in chart.parties:
        marked.update(party.trail, (party.hex, party.true_hex or party.hex))
    if not (marked or chart.hexes or chart.cropped_to is not None):
        marked = set(disc(layout, centre, _BLANK_RADIUS))
    fog = marked.union(*(neighbours(layout, at) for at in marked)) - {known.hex for known in chart.hexes}
    shown = (at for at in fog if window.radius is None or distance(layout, centre, at) <= window.radius)
    return sorted(shown, key=reading_order)


def under_the_points(chart: Chart) -> Iterator[str]:
    """A hex that was only seen has no mark."""
    for known in chart.hexes:
        if known.entered:
            yield marker(chart.layout, known.hex, "entered", _FOOTPRINTS)
        if _is_rumoured(known):
            yield marker(chart.layout, known.hex, "rumoured", _HEARSAY)
    for party, colour in zip(chart.parties, cycle(_PARTY_COLOURS)):
        yield dotted_trail(chart.layout, party.trail, "party-trail", colour)


def over_the_points(chart: Chart) -> Iterator[str]:
    pinned = dict.fromkeys(pin.hex for pin in chart.pins)
    return chain((marker(chart.layout, at, "pin", _PIN) for at in pinned), _parties(chart))


def _is_rumoured(known: ChartHex) -> bool:
    return known.rumour is not None or any(each.knowledge is Knowledge.RUMOURED for each in known.points)


def _parties(chart: Chart) -> Iterator[str]:
    sharing = Counter[Hex]()
    for party, colour in zip(chart.parties, cycle(_PARTY_COLOURS)):
        if party.true_hex:
            ring = f'<circle r="12" stroke="{TRUTH}" stroke-width="3"/>'
            name = _name(party, TRUTH, sharing[party.true_hex])
            yield marker(chart.layout, party.true_hex, "true-position", ring + name)
            sharing[party.true_hex] += 1
        before = sharing[party.hex]
        yield marker(
            chart.layout, party.hex, "party", _token(party, colour, before) + _name(party, colour, before)
        )
        sharing[party.hex] += 1


def _token(party: PartyMark, colour: str, before: int) -> str:
    """Round on the road, and square at rest. Those in one hex are fanned out."""
    x, look = 6 * min(before, 4), f'fill="{colour}" stroke="{PAPER}" stroke-width="2.5"'
    if party.over:
        return f'<rect x="{x - 7}" y="-7" width="14" height="14" rx="2" {look}/>'
    return f'<circle cx="{x}" r="8" {look}/>'


def _name(party: PartyMark, colour: str, before: int) -> str:
    name = escaped(shortened(party.name, 28))
    place = f'y="{-32 - _LINE_HEIGHT * before}" font-size="15" font-weight="bold"'
    halo = f'<text {place} stroke="{PAPER}" stroke-width="4">{name}</text>'
    return f'{halo}<text {place} fill="{colour}">{name}</text>'
