"""Where every party is, with whom, and on what date."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from domain.games import GAMES, AnySheet
from domain.journey.dates import CalendarDay
from domain.journey.world import Place
from domain.land.grid import Hex
from domain.values import Id, Value
from domain.world.lives import sheet_of
from domain.world.reading import WorldReading


class Named(Value):
    """A character or a journey."""

    id: Id
    name: str


class PartyView(Value, kw_only=True):
    """A party on the road, or at rest. Those who left it, or rest on another date, are listed apart."""

    journey: Named
    rules: str
    over: Annotated[bool, Meta(description="These are off that journey, and have not set out since.")]
    characters: tuple[Named, ...]
    date: CalendarDay
    hex: Annotated[Hex | None, Meta(description="Where it believes that it is. Null if it is on no map.")]
    label: Annotated[str | None, Meta(description="That hex's.")]
    stage: Annotated[str | None, Meta(description="The stage that it has reached, if its journey has any.")]
    true_hex: Annotated[Hex | None, Meta(description="GM only: where it is, if that is elsewhere.")]


class Resident(Value, kw_only=True):
    """A character, as they would next set out in a world."""

    id: Id
    name: str
    retired: bool
    on_the_road: Annotated[Named | None, Meta(description="The journey that they are on, if any.")]
    last_journey: Annotated[Named | None, Meta(description="The latest that they set out on.")]
    date: Annotated[CalendarDay | None, Meta(description="Null until they have done anything here.")]
    sheets: Annotated[
        tuple[AnySheet, ...], Meta(description="Without what a journey that they are on has changed.")
    ]


class _Resting(NamedTuple):
    """Where and when a journey has left some of its party. Those who `left` it have their own `place`."""

    journey: str
    day: int
    left: bool
    place: Place | None


def parties(world: WorldReading, *, gm: bool) -> Iterator[PartyView]:
    """Those on the road first, and the latest first."""
    journeys, resting = list(world.public.parties), _resting(world)
    for journey in reversed(journeys):
        if not (party := world.public.parties[journey]).over:
            yield _party(
                world, journey, [who for who, each in party.members.items() if each.left is None], gm
            )
    for where in sorted(resting, key=lambda each: -journeys.index(each.journey)):
        date = world.public.calendar.describe(where.day)
        view = replace(_party(world, where.journey, resting[where], gm), over=True, date=date)
        at = hex_at(where.place)
        label = world.public.label(at) if at else None
        yield replace(view, hex=at, label=label, stage=None, true_hex=None) if where.left else view


def _resting(world: WorldReading) -> dict[_Resting, list[str]]:
    resting: dict[_Resting, list[str]] = {}
    for who in world.at_home():
        life = world.public.life(who)
        if life.journeys and life.day is not None:
            last, home = life.journeys[-1], life.home
            left = world.public.parties[last].members[who].left is not None
            place = home.place if left and home and home.journey == last else None
            resting.setdefault(_Resting(last, life.day, left, place), []).append(who)
    return resting


def _party(world: WorldReading, journey: str, characters: list[str], gm: bool) -> PartyView:
    at, truly = (world.ledgers.of(gm=each).parts[journey].last_place() for each in (False, gm))
    assert at, "setting out has a date"
    assert truly
    believed = hex_at(at.hex)
    return PartyView(
        journey=journey_named(world, journey),
        rules=world.campaign.journeys[journey].rules,
        over=False,
        characters=tuple(character_named(world, who) for who in characters),
        date=world.public.calendar.describe(at.day),
        hex=believed,
        label=world.public.label(believed) if believed else None,
        stage=at.stage or None,
        true_hex=hex_at(truly.hex) if truly.hex != at.hex else None,
    )


def resident(world: WorldReading, character: str) -> Resident:
    campaign, life, day = world.campaign, world.public.life(character), world.day_for(character)
    profile = campaign.characters[character]
    return Resident(
        id=character,
        name=profile.name,
        retired=profile.retired,
        on_the_road=journey_named(world, life.away[-1]) if life.away else None,
        last_journey=journey_named(world, life.journeys[-1]) if life.journeys else None,
        date=None if day is None else world.public.calendar.describe(day),
        sheets=tuple(filter(None, (sheet_of(campaign, character, life, game) for game in GAMES.values()))),
    )


def journey_named(world: WorldReading, journey: str) -> Named:
    return Named(journey, world.campaign.journeys[journey].name)


def character_named(world: WorldReading, character: str) -> Named:
    return Named(character, world.campaign.characters[character].name)


def hex_at(place: Place | None) -> Hex | None:
    return Hex(*place) if place else None
