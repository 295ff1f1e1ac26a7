"""Who has been to a hex, and what happened there."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Annotated

from msgspec import Meta

from domain.journey.world import Place
from domain.land.chart import ChartHex
from domain.land.charting import company_hex, gm_hex
from domain.land.grid import Hex
from domain.land.ground import Land
from domain.patches import given
from domain.values import Value
from domain.world.events import Pin
from domain.world.mentions import Mention
from domain.world.parties import Named, character_named, journey_named
from domain.world.reading import WorldReading


class Visit(Value, kw_only=True):
    """One stay of a party's in a hex."""

    journey: Named
    characters: tuple[Named, ...]
    arrived: Annotated[str, Meta(description="The date.")]
    left: Annotated[str, Meta(description="The last date on which it was there.")]


class Happening(Value, kw_only=True):
    """A line from the record of a world, or of one of its journeys."""

    text: str
    journey: Annotated[Named | None, Meta(description="Null for the world's own record.")]
    date: str | None
    author: str
    secret: Annotated[bool, Meta(description="Players never see it.")]


class HexHistory(Value, kw_only=True):
    """One hex of a world, as the caller knows it. Its lists have the latest first."""

    hex: Hex
    label: str
    chart: Annotated[
        ChartHex | None, Meta(description="What is there, with its key for the GM. Null if nothing is known.")
    ]
    pins: tuple[Pin, ...]
    visits: tuple[Visit, ...]
    history: tuple[Happening, ...]
    earlier: Annotated[int, Meta(description="How many visits and lines are past the `limit`.")]


def hex_history(world: WorldReading, land: Land | None, at: Hex, limit: int) -> HexHistory:
    """The GM's, given the land."""
    state, place = world.state(gm=False), (at.col, at.row)
    stays, lines = list[tuple[str, list[Mention]]](), list[tuple[str, Mention]]()
    for stream, part in world.ledgers.of(gm=land is not None).parts.items():
        way = part.itinerary()
        lines += [(stream, each) for each in way if each.line and place in places_of(each)]
        if any(each.at and each.at.hex == place for each in way):
            stays += ((stream, stay) for stay in _stays(way, place))
    stays.sort(key=lambda stay: stay[1][0].order)
    visits = (_visit(world, *stay) for stay in stays[::-1][:limit])
    return HexHistory(
        hex=at,
        label=state.label(at),
        chart=(land and gm_hex(state, land, at)) or company_hex(state, at),
        pins=tuple(pin for pin in reversed(list(state.pins.values())) if pin.hex == at),
        visits=tuple(visits),
        history=tuple(happening(world, *line) for line in latest_first(lines)[:limit]),
        earlier=max(len(stays) - limit, 0) + max(len(lines) - limit, 0),
    )


def places_of(mention: Mention) -> tuple[Place, ...]:
    if mention.line and mention.line.about is not None:
        return mention.line.about
    return (mention.at.hex,) if mention.at and mention.at.hex else ()


def latest_first(lines: Iterable[tuple[str, Mention]]) -> list[tuple[str, Mention]]:
    return sorted(lines, key=lambda line: line[1].order)[::-1]


def happening(world: WorldReading, stream: str, mention: Mention) -> Happening:
    assert mention.line
    return Happening(
        text=mention.line.text,
        journey=None if stream == world.mark.world else journey_named(world, stream),
        date=world.date_text(mention.at.day) if mention.at else None,
        author=mention.line.author,
        secret=mention.line.secret,
    )


def _stays(way: Iterable[Mention], place: Place) -> Iterator[list[Mention]]:
    runs = groupby(way, key=lambda mention: mention.at and mention.at.hex)
    return (list(stay) for there, stay in runs if there == place)


def _visit(world: WorldReading, journey: str, stay: list[Mention]) -> Visit:
    times = [each.at for each in stay if each.at]
    first, last = times[0], times[-1]
    members = world.public.parties[journey].members.items()
    there = (
        who
        for who, each in members
        if each.joined <= last.step and given(each.left, first.step) >= first.step
    )
    return Visit(
        journey=journey_named(world, journey),
        characters=tuple(character_named(world, who) for who in there),
        arrived=world.date_text(first.day),
        left=world.date_text(last.day),
    )
