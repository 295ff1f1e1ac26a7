"""Where anyone has mentioned something: on the map, in a note or rumour, or on a journey."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.describing import shortened
from domain.land.chart import ChartPoint
from domain.land.grid import Hex, reading_order
from domain.land.ground import Land
from domain.land.tiles import Point
from domain.values import Value
from domain.world.history import happening, latest_first, places_of
from domain.world.parties import Named, hex_at
from domain.world.reading import WorldReading
from domain.world.views import rumours

Kind = Literal["point", "notes", "region", "pin", "rumour", "event"]

_AROUND = 120


class Found(Value, kw_only=True):
    """One mention."""

    kind: Annotated[Kind, Meta(description="`notes` and `region` are the GM's alone.")]
    text: Annotated[str, Meta(description="Of a long one, the part around the mention.")]
    hex: Annotated[Hex | None, Meta(description="Null if it has none. A region's is one of its own.")] = None
    label: str | None = None
    journey: Named | None = None
    date: str | None = None
    author: str | None = None


class _Finder:
    """Every word must be there, in any order and letter case."""

    def __init__(self, world: WorldReading, text: str) -> None:
        self._words = text.casefold().split()
        self._state = world.public

    def matches(self, text: str) -> bool:
        folded = text.casefold()
        return self._words[0] in folded and all(word in folded for word in self._words)

    def found(self, kind: Kind, text: str, at: Hex | None) -> Found:
        start = max(text.lower().find(self._words[0]) - _AROUND, 0) if len(text) > 2 * _AROUND else 0
        part = shortened(f"…{text[start:]}" if start else text, 3 * _AROUND)
        return Found(kind=kind, text=part, hex=at, label=self._state.label(at) if at else None)

    def among(self, texts: Iterable[tuple[Kind, str, Hex | None]]) -> Iterator[Found]:
        return (self.found(kind, text, at) for kind, text, at in texts if self.matches(text))


def search(world: WorldReading, land: Land | None, text: str, *, gm: bool) -> Iterator[Found]:
    """Places first, and then the record with the latest first. For the GM it takes the land, if any."""
    finder = _Finder(world, text)
    yield from finder.among(chain(_in_the_key(land) if land else (), _on_the_chart(world, land)))
    if land:
        yield from finder.among(_regions(land, finder))
    for pin in world.public.pins.values():
        if finder.matches(pin.text):
            yield replace(finder.found("pin", pin.text, pin.hex), author=pin.author.name)
    written = (_joined(each.text, each.notes or "") for each in rumours(world, gm=gm))
    yield from finder.among(("rumour", each, None) for each in written)
    yield from _in_the_record(world, finder, gm=gm)


def _in_the_key(land: Land) -> Iterator[tuple[Kind, str, Hex]]:
    for at, written in (dict(land.base.texts) | dict(land.repainted())).items():
        yield from (("point", _described(point), at) for point in written.points)
        if notes := _joined(written.notes, *(line.name for line in written.line_names)):
            yield "notes", notes, at


def _on_the_chart(world: WorldReading, land: Land | None) -> Iterator[tuple[Kind, str, Hex]]:
    """For the GM, only what the key lacks, such as a false rumour."""
    charted = (known for known in world.state(gm=False).known_hexes() if known.points)
    for known in sorted(charted, key=lambda each: reading_order(each.hex)):
        tile = land and land.tile(known.hex)
        real = {point.name for point in tile.points} if tile else set()
        yield from (("point", _described(each), known.hex) for each in known.points if each.name not in real)


def _regions(land: Land, finder: _Finder) -> Iterable[tuple[Kind, str, Hex]]:
    """The whole map is gone through only if one of its own regions is wanted."""
    repainted = dict(land.repainted())
    tiles = land.base.tiles() if any(map(finder.matches, land.base.regions)) else ()
    first: dict[str, Hex] = {}
    for at, tile in chain(((at, tile) for at, tile in tiles if at not in repainted), repainted.items()):
        first.setdefault(tile.region, at)
    return [("region", region, at) for region, at in first.items()]


def _in_the_record(world: WorldReading, finder: _Finder, *, gm: bool) -> Iterator[Found]:
    lines = (
        (stream, mention)
        for stream, part in world.ledgers.of(gm=gm).parts.items()
        for mention in part.itinerary()
        if mention.line and finder.matches(mention.line.text)
    )
    for stream, mention in latest_first(lines):
        told = happening(world, stream, mention)
        found = finder.found("event", told.text, hex_at(next(iter(places_of(mention)), None)))
        yield replace(found, journey=told.journey, date=told.date, author=told.author)


def _described(point: Point | ChartPoint) -> str:
    said = _joined(point.description, point.notes)
    return f"{point.name}: {said}" if said else point.name


def _joined(*texts: str) -> str:
    return " ".join(filter(None, texts))
