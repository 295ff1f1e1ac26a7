"""Where every party is, with whom, and on what date."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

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
    """A journey's party: on the road, or resting where that journey ended."""

    journey: Named
    rules: str
    over: Annotated[bool, Meta(description="Its journey has ended, and these have not set out since.")]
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


def parties(world: WorldReading, *, gm: bool) -> Iterator[PartyView]:
    """Those on the road first, and the latest first."""
    state, resting = world.public, _resting(world)
    for journey, party in reversed(list(state.parties.items())):
        if not party.over:
            yield _party(
                world, journey, [who for who, each in party.members.items() if each.left is None], gm
            )
    for journey in reversed(list(state.parties)):
        if journey in resting:
            yield _party(world, journey, resting[journey], gm)


def _resting(world: WorldReading) -> dict[str, list[str]]:
    state, resting = world.public, dict[str, list[str]]()
    for who, life in state.lives.items():
        if life.journeys and not (life.away or world.campaign.characters[who].retired):
            party = state.parties[last := life.journeys[-1]]
            if party.over and party.members[who].left is None:
                resting.setdefault(last, []).append(who)
    return resting


def _party(world: WorldReading, journey: str, characters: list[str], gm: bool) -> PartyView:
    state, at = world.public, world.ledgers.public.parts[journey].last_place()
    truly, over = world.ledgers.gm.parts[journey].last_place() if gm else at, state.parties[journey].over
    assert at, "setting out has a date"
    assert truly
    believed = hex_at(at.hex)
    return PartyView(
        journey=journey_named(world, journey),
        rules=world.campaign.journeys[journey].rules,
        over=over,
        characters=tuple(character_named(world, who) for who in characters),
        date=state.calendar.describe(world.first_day_for(characters) if over else at.day),
        hex=believed,
        label=state.label(believed) if believed else None,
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
