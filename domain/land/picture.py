"""A chart as SVG. It has no scripts and no styles, so a page can inline it under a strict security policy."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import cos, radians, sin

from domain.describing import shortened
from domain.land.art import Illustrator, Underlay
from domain.land.beliefs import Beliefs
from domain.land.chart import Chart, ChartHex, ChartPoint, Knowledge, MapWindow
from domain.land.glyphs import FOG, INK, LOOKS, PAPER, UNSEEN, look_of
from domain.land.grid import (
    Direction,
    Hex,
    Layout,
    distance,
    is_flat_topped,
    label,
    neighbours,
    pixel_centre,
    reading_order,
)
from domain.land.line_art import draw_lines
from domain.land.svg import DIMMED, RADIUS, TRUTH, dotted_trail, escaped, marker, moved, overlay
from domain.land.tiles import BLANK, WATER
from domain.land.world_marks import over_the_points, under_the_points, world_fog

SVG = "image/svg+xml"

_MARGIN = 56
_LABELLED_UP_TO = 20_000  # Hexes. Past this, numbers and tooltips would double a file that is already huge.
_WIDEST = 8_000
_TINT = "26"  # The alpha of ground that has art under it, in a colour's last two digits.
_COMPANY = "#b23a2a"


def draw(
    chart: Chart,
    players: Chart | None = None,
    illustrate: Illustrator | None = None,
    *,
    of_world: MapWindow | None = None,
) -> Iterator[str]:
    """In pieces. Each hex, fog too, is a group with `data-col` and `data-row`, and only those take clicks.

    The GM's chart comes with that of the `players`, to fade what they lack and mark what they have wrong.
    A world's comes with the window that it was asked for.
    """
    layout, fog = chart.layout, world_fog(chart, of_world) if of_world else _fog(chart)
    labelled = len(chart.hexes) <= _LABELLED_UP_TO
    beliefs, art = Beliefs(players), illustrate(chart) if illustrate else None
    return chain(
        [_opening(chart, [*(known.hex for known in chart.hexes), *fog]), _definitions(layout)],
        [art.element()] if art else [],
        (_fog_hex(chart, at) for at in fog),
        (_ground(chart, beliefs.marked(known), art, labelled=labelled) for known in chart.hexes),
        ['<g pointer-events="none" fill="none">'],
        draw_lines(chart, beliefs),
        (_note(layout, known.hex) for known in chart.hexes if known.notes),
        under_the_points(chart) if of_world else _trails(chart),
        (_points(layout, beliefs.marked(known)) for known in chart.hexes if known.points),
        (_mistake(layout, at) for at in beliefs.mistakes(chart)),
        over_the_points(chart) if of_world else _markers(chart),
        ["</g></svg>\n"],
    )


def _fog(chart: Chart) -> list[Hex]:
    """The uncharted hexes in and next to what the company knows: all that it could march into."""
    marked = [at for at in (chart.position, chart.true_position, chart.destination, *chart.boats) if at]
    if not marked:
        return []
    fog = {*marked, *chart.trail, *chart.true_trail}
    for at in chain(marked, (known.hex for known in chart.hexes if not known.hidden)):
        fog.update(neighbours(chart.layout, at))
    fog.difference_update(known.hex for known in chart.hexes)
    return sorted((at for at in fog if _in_window(chart, at)), key=reading_order)


def _in_window(chart: Chart, at: Hex) -> bool:
    """What a crop left out may be well known, so it is not drawn as fog."""
    centres = [chart.centre] if chart.centre else filter(None, (chart.position, chart.true_position))
    return chart.cropped_to is None or any(distance(chart.layout, c, at) <= chart.cropped_to for c in centres)


def _opening(chart: Chart, shown: Sequence[Hex]) -> str:
    xs, ys = set(), set()
    for at in shown or [Hex(0, 0)]:
        x, y = pixel_centre(chart.layout, at, RADIUS)
        xs.add(round(x))
        ys.add(round(y))
    left, top = min(xs) - _MARGIN, min(ys) - _MARGIN
    width, height = max(xs) + _MARGIN - left, max(ys) + _MARGIN - top
    scale = min(1, _WIDEST / max(width, height))
    cropped = "" if chart.cropped_to is None else ' data-cropped="true"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}"'
        f' width="{max(1, round(width * scale))}" height="{max(1, round(height * scale))}"'
        f' role="img" aria-label="Hex map" font-family="Georgia, serif" font-size="9" text-anchor="middle"'
        f' fill="{INK}" stroke-linecap="round" stroke-linejoin="round"{cropped}>'
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{PAPER}"/>'
    )


def _definitions(layout: Layout) -> str:
    angles = [radians(60 * corner + (0 if is_flat_topped(layout) else 30)) for corner in range(6)]
    corners = " ".join(f"{RADIUS * cos(angle):.1f},{RADIUS * sin(angle):.1f}" for angle in angles)
    glyphs = "".join(
        f'<path id="cw-{terrain}" d="{look.glyph}" fill="none" stroke="{look.ink}" stroke-width="1.6"/>'
        for terrain, look in LOOKS.items()
        if look.glyph
    )
    outline = f'<polygon id="cw-{layout}" points="{corners}" stroke="{INK}" stroke-opacity=".2"/>'
    return f"<defs>{outline}{glyphs}</defs>\n"


def _fog_hex(chart: Chart, at: Hex) -> str:
    name = label(at, chart.lettering)
    content = f"<title>{name}: unexplored</title>{_number(name)}"
    return _hex(chart.layout, at, FOG.fill, content, ' data-fog="true"')


def _ground(chart: Chart, known: ChartHex, art: Underlay | None, *, labelled: bool) -> str:
    look = look_of(known.terrain) if known.terrain else UNSEEN
    content = ""
    if labelled:
        crossed = Direction.NORTH in known.roads + known.river_sides
        name = label(known.hex, chart.lettering)
        content += f"<title>{escaped(_tooltip(name, known))}</title>{_number(name, aside=crossed)}"
    on_art = art is not None and known.hex in art.hexes
    if look.glyph and not on_art:
        content += f'<use href="#cw-{known.terrain}"/>'
    elif known.terrain and known.terrain not in LOOKS:
        content += f'<text y="-9" font-style="italic">{escaped(shortened(known.terrain, 13))}</text>'
    elif known.rumour and known.rumour.terrain and not known.terrain:
        content += f'<text y="-9" font-style="italic">{escaped(shortened(known.rumour.terrain, 12))}?</text>'
    if known.blocked and known.terrain not in (WATER, BLANK):
        content += f'<path d="M-5-2l10 10m0-10l-10 10" stroke="{INK}" stroke-width="1.6" opacity=".45"/>'
    fill = (PAPER if known.hidden else look.fill + _TINT) if on_art else look.fill
    return _hex(chart.layout, known.hex, fill, content, DIMMED if known.hidden else "")


def _hex(layout: Layout, at: Hex, fill: str, content: str, attributes: str) -> str:
    return (
        f'<g data-col="{at.col}" data-row="{at.row}" {moved(layout, at)}{attributes}>'
        f'<use href="#cw-{layout}" fill="{fill}"/>{content}</g>\n'
    )


def _number(name: str, *, aside: bool = False) -> str:
    return f'<text x="{-14 if aside else 0}" y="-22" font-size="8" fill-opacity=".6">{name}</text>'


def _tooltip(name: str, known: ChartHex) -> str:
    cost = ", blocked" if known.blocked else "" if known.cost is None else f", costs {known.cost}"
    heading = f"{name}: {known.terrain or 'terrain unknown'}{cost}"
    return "\n".join([heading, *map(_point_name, known.points)])


def _points(layout: Layout, known: ChartHex) -> str:
    """One mark and one name for the hex, whose tooltip has the rest."""
    first, *others = known.points
    fill = {Knowledge.KNOWN: INK, Knowledge.RUMOURED: PAPER, Knowledge.HIDDEN: "#9a9186"}[first.knowledge]
    edge = INK if first.knowledge is Knowledge.RUMOURED else PAPER
    name = escaped(shortened(_point_name(first), 18) + (f" +{len(others)}" if others else ""))
    return overlay(
        layout,
        known.hex,
        f'<path d="M0 7l5 5l-5 5l-5-5z" fill="{fill}" stroke="{edge}" stroke-width="1.2"/>'
        f'<text y="27" stroke="{PAPER}" stroke-width="2.6" stroke-opacity=".85">{name}</text>'
        f'<text y="27" fill="{INK}">{name}</text>',
        faded=all(point.knowledge is Knowledge.HIDDEN for point in known.points),
    )


def _note(layout: Layout, at: Hex) -> str:
    page = f'<path d="M20-5h8v10h-8zM22-2h4M22 1h4" fill="{PAPER}" stroke="{TRUTH}"/>'
    return f'<g data-mark="notes" {moved(layout, at)}>{page}</g>\n'


def _mistake(layout: Layout, at: Hex) -> str:
    badge = (
        f'<circle cx="-23" r="6.5" fill="{TRUTH}"/>'
        f'<text x="-23" y="3.2" fill="{PAPER}" font-weight="bold">!</text>'
    )
    return f'<g data-mark="mistake" {moved(layout, at)}>{badge}</g>\n'


def _point_name(point: ChartPoint) -> str:
    return point.name + ("?" if point.knowledge is Knowledge.RUMOURED else "")


def _trails(chart: Chart) -> Iterator[str]:
    if chart.true_trail and chart.true_trail != chart.trail:
        yield dotted_trail(chart.layout, chart.true_trail, "true-trail", TRUTH)
    if chart.trail:
        yield dotted_trail(chart.layout, chart.trail, "trail", _COMPANY)


def _markers(chart: Chart) -> Iterator[str]:
    flag = f'<path d="M17 6v-22l13 5l-13 5" fill="#d9a521" stroke="{INK}" stroke-width="1.4"/>'
    ring = f'<circle r="12" stroke="{TRUTH}" stroke-width="3"/>'
    token = f'<circle r="8" fill="{_COMPANY}" stroke="{PAPER}" stroke-width="2.5"/>'
    boat = f'<path d="M-29 10h20l-4 6h-12zM-19 10v-14l8 11h-8" fill="{PAPER}" stroke="{INK}"/>'
    for mark, at, shape in (
        *(("boat", at, boat) for at in chart.boats),
        ("destination", chart.destination, flag),
        ("true-position", chart.true_position, ring),
        ("position", chart.position, token),
    ):
        if at:
            yield marker(chart.layout, at, mark, shape)
