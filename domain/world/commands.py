"""What is done to a world between journeys, beside the commands of its map."""

from typing import Annotated

from msgspec import Meta

from domain.campaign import MAX_CHARACTERS
from domain.games import AnySheetPatch
from domain.journey.commands import Command, PassTime, Ruling
from domain.journey.dates import Date
from domain.journey.travel.checks import Check
from domain.journey.travel.commands import WeatherName
from domain.journey.travel.weather import Climate
from domain.land.art import Anchors
from domain.land.grid import Hex
from domain.land.tiles import MAX_TERRAIN_COST
from domain.values import EVEN_IN_STORAGE, CharacterId, Id, Line, Name, Text, Value
from domain.world.calendar import Calendar

MAX_CLIMATES = 20

AtHome = Annotated[
    Annotated[tuple[CharacterId, ...], Meta(min_length=1, max_length=MAX_CHARACTERS)] | None,
    Meta(description="By default, all who are not on the road."),
]


class NewWorld(Value, kw_only=True):
    """What a world starts from."""

    name: Annotated[Name, Meta(description="Players read it.")]
    map: Annotated[Id | None, Meta(description="One of the campaign's maps. Leg journeys need none.")] = None
    calendar: Annotated[Calendar | None, Meta(description="By default, a plain one.")] = None
    starter: Annotated[
        bool, Meta(description="Begin with a temperate climate, and encounter tables with their checks.")
    ] = False


class ReplaceMap(Ruling, kw_only=True):
    """Lay another of the campaign's maps under the world, or its first.

    Whatever has been painted lies over the new one, and the players' chart stays as it is until they look
    again. Once the world has been painted, charted or travelled, the map's hexes must lie the same way.
    """

    map: Id


class LayArt(Command, kw_only=True):
    """Lay one of the campaign's images under the grid, in place of any other.

    Two anchors move, scale and turn it, so pick hexes far apart. A third also stretches it, for a grid that
    was drawn squashed. Players see it in the hexes whose terrain is on the shared chart.
    """

    image: Id
    anchors: Anchors


class RemoveArt(Command, kw_only=True):
    """Take the image from under the grid.

    The campaign keeps it.
    """


class SetTerrainCost(Ruling, kw_only=True):
    """Give a terrain a cost, for every journey that sets out from now on.

    Players hear of it, as they would of a plan's. A plan's own `terrain` option still comes first, and so
    does a crawl's procedure. For a terrain that the procedure lacks, the cost counts in hexes of open ground.
    """

    terrain: Name
    cost: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_TERRAIN_COST, extra=EVEN_IN_STORAGE)] | None,
        Meta(description="Travel points to enter it. Null is impassable."),
    ]


class SetCalendar(Ruling, kw_only=True):
    """Give the world another calendar.

    Its `start` is the world's first day, and every party stays as many days after that as it was. Past
    events keep the dates that they were given.
    """

    calendar: Calendar


class PinNote(Command, kw_only=True):
    """Pin a note to a hex of the shared chart.

    Any hex will do, even in the fog or off the map. Everyone reads it.
    """

    hex: Hex
    text: Line


class UnpinNote(Command, kw_only=True):
    """Take a note off the shared chart.

    A player may take off those pinned under their own name, and the GM any.
    """

    pin: Id


class WriteRumour(Command, kw_only=True):
    """Write a rumour to hand out later, or rewrite one.

    It needs no hex, and stays secret until `tell-rumour`. Players only ever get its text.
    """

    rumour: Annotated[Id | None, Meta(description="The one to rewrite. Fields left out stay.")] = None
    text: Line | None = None
    true: Annotated[bool | None, Meta(description="A new one is true unless this says otherwise.")] = None
    notes: Annotated[Text | None, Meta(description="The GM's alone.")] = None


class DiscardRumour(Command, kw_only=True):
    """Take a rumour off the GM's list.

    Players who have heard it keep it.
    """

    rumour: Id


class ChangeCharacter(Ruling, kw_only=True):
    """Change a character between journeys, in this world alone.

    Whatever is left out stays as their last journey left it. It does not reach a journey that they
    are on, where `adjust` changes them, but holds over what they bring home from it.
    """

    character: CharacterId
    sheet: AnySheetPatch


class PassTimeAtHome(PassTime, kw_only=True):
    """Move the date on for characters who are between journeys.

    They all come to the same date: `until`, or so many `days` after the latest of theirs. Nobody's goes back.
    """

    characters: AtHome = None


class SetDate(Ruling, kw_only=True):
    """Correct the date of characters who are between journeys.

    Unlike `pass-time`, it can turn a date back.
    """

    date: Date
    characters: AtHome = None


class SetCheck(Command, kw_only=True):
    """Add a check, or rewrite one whole.

    Journeys that are under way make it from their next command on. Players learn nothing of it.
    """

    check: Annotated[Id | None, Meta(description="The one to rewrite, if any.")] = None
    settings: Check


class RemoveCheck(Command, kw_only=True):
    """Remove a check.

    What it has already brought stands.
    """

    check: Id


class SetClimates(Ruling, kw_only=True):
    """Give the world its climates, in place of any that it has.

    With none it has no weather. A party on the road meets the change at its next march, camp, rest or leg.
    """

    climates: Annotated[tuple[Climate, ...], Meta(max_length=MAX_CLIMATES)]
    seed: Annotated[
        Name | None, Meta(description="Another gives other weather on every day. By default it stays.")
    ] = None


class SetWeatherAhead(Ruling, kw_only=True):
    """Overrule one day's weather.

    Later days follow from it. Players learn of it when their party has that day there.
    """

    date: Date
    region: Annotated[
        Name | None, Meta(description="One that a climate lists. By default, all the rest of the world.")
    ] = None
    weather: WeatherName


class UseStarter(Command, kw_only=True):
    """Add the starter climate, tables and checks.

    They are then the GM's to edit. It adds only what is missing, and no climate if the world has any.
    """
