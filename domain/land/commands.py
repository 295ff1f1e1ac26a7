"""What the GM does to a map. The hexes here are the map's own, wherever a company believes itself to be."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from domain.journey.commands import Command, Plan, Ruling
from domain.land.edits import Abundance
from domain.land.grid import Direction, Hex
from domain.land.tiles import HOW_IT_IS_FOUND, Visibility
from domain.values import Id, Name, NameOrNothing, Notes, Text

MAX_BRUSH = 1_000

Feature = Literal["terrain", "roads", "water", "wood", "points"]
Radius = Annotated[int, Meta(ge=0, le=17, description="Rings of hexes around `hex` to take in as well.")]
Also = Annotated[
    tuple[Hex, ...], Meta(max_length=MAX_BRUSH, description=f"Other hexes, up to {MAX_BRUSH:,} in all.")
]

FEATURES: tuple[Feature, ...] = get_args(Feature)


class LandPlan(Plan, kw_only=True):
    """What a journey on a map starts from."""

    map: Annotated[
        Id | None,
        Meta(description="One of the campaign's maps, unless it is in a `world`. Players never learn which."),
    ] = None
    start: Annotated[
        Hex | None,
        Meta(description="By default, where `continues` ended; or in a world, its characters' last journey."),
    ] = None
    destination: Annotated[Hex | None, Meta(description="Entering it ends the journey.")] = None
    secret_destination: Annotated[bool, Meta(description="Keep the destination from players.")] = False


class BeginEncounter(Command, kw_only=True):
    """Interrupt the journey with an encounter.

    The journey is paused. Whatever the company was doing keeps its points, activities and watch.
    """

    text: Annotated[Text, Meta(description="What the company meets. Players read it.")] = ""


class EndEncounter(Command, kw_only=True):
    """Resume the journey after an encounter.

    The interrupted action goes on, in the same part of the day. Record what the encounter cost with `adjust`.
    """


class GetLost(Ruling, kw_only=True):
    """Have the company get lost, in secret.

    Off the roads it veers from where it aims, and it maps what it finds as if it had gone straight.
    In a hex journey this is refused on a day that scouting has made safe.
    """

    turn: Annotated[int, Meta(ge=1, le=5, description="Hexsides clockwise.")]


class PlaceBoat(Ruling, kw_only=True):
    """Give the company a boat, or take one away.

    With a boat it travels over water and along rivers. The boat lands with it, and stays behind when it walks
    on. Entering the hex where one lies takes it up again. Players know where each lies.
    """

    hex: Annotated[Hex | None, Meta(description="By default, the company's own.")] = None
    remove: bool = False


class GiveBearings(Ruling, kw_only=True):
    """Tell the company where it is.

    It is no longer lost, and its position, trail and map are corrected. A company that was right all
    along is told so.
    """


class MoveCompany(Ruling, kw_only=True):
    """Put the company in any hex of the map.

    It costs nothing, and gives a lost company its bearings. Moved in secret, the company believes that it
    has stayed where it was until it is given them.
    """

    hex: Hex
    secret: bool = False


class SetDestination(Ruling, kw_only=True):
    """Set or clear the destination.

    The journey ends when the company next enters it. A secret one takes the place of any that players know.
    """

    hex: Hex | None = None
    secret: bool = False


class PaintHexes(Ruling, kw_only=True):
    """Repaint the ground or the key of some hexes.

    In a world it holds for every party, and otherwise for this journey and those that continue it. Players
    learn of it when they see it, and past costs never change. Terrain beyond the edge extends the map.
    """

    hex: Hex
    radius: Radius = 0
    also: Also = ()
    terrain: Name | None = None
    river: Annotated[bool | None, Meta(description="Taking it away takes its ford too.")] = None
    ford: Annotated[bool | None, Meta(description="The hex's river can be crossed there.")] = None
    cliff: Annotated[bool | None, Meta(description="A new one is climbed on entering the hex.")] = None
    water: Abundance = None
    wood: Abundance = None
    region: Annotated[NameOrNothing | None, Meta(description="Empty takes them out of any.")] = None
    notes: Annotated[Notes | None, Meta(description="The GM's alone, for a single hex.")] = None


class PaintRoad(Ruling, kw_only=True):
    """Lay a road from a hex, or erase one.

    A road links two adjacent hexes, both ways. Players learn of it when they enter either.
    """

    hex: Hex
    path: Annotated[
        tuple[Hex | Direction, ...],
        Meta(min_length=1, max_length=MAX_BRUSH - 1, description="Each step: a direction, or the next hex."),
    ]
    erase: bool = False


class PaintPoint(Ruling, kw_only=True):
    """Put a point of interest in a hex, rewrite it, or erase it.

    A new one is `hidden`, unless it is given another `visibility`. Fields left out stay as they are.
    """

    hex: Hex
    name: Name
    description: Annotated[Text | None, Meta(description="Players read it once they know the point.")] = None
    notes: Annotated[Notes | None, Meta(description="The GM's alone.")] = None
    visibility: Annotated[Visibility | None, Meta(description=HOW_IT_IS_FOUND)] = None
    erase: bool = False


class RevealHexes(Ruling, kw_only=True):
    """Show the players what is in some hexes.

    What is shown replaces what they knew of it. Hexes that are not on the map are passed over.
    """

    hex: Hex
    radius: Radius = 0
    also: Also = ()
    show: Annotated[tuple[Feature, ...], Meta(min_length=1, max_length=len(FEATURES))] = ("terrain",)
    point: Annotated[
        Name | None, Meta(description="Show `points` of this name only. A `secret` one needs it.")
    ] = None
    in_sight: Annotated[
        bool, Meta(description="The company sees it from here, so a lost one draws it in the wrong place.")
    ] = False


class SpreadRumour(Ruling, kw_only=True):
    """Tell the players what is said of a hex, true or not.

    Their map marks it as a rumour, and routes do not rely on it. A survey can confirm a rumoured point,
    and entering the hex settles the rest.
    """

    hex: Hex
    point: Annotated[Name | None, Meta(description="The name of a point of interest.")] = None
    description: Annotated[
        Text | None, Meta(description="What is said of that point. Left out, it stays as it is.")
    ] = None
    terrain: Name | None = None
    roads: Annotated[tuple[Direction, ...], Meta(max_length=6)] = ()
    water: bool | None = None
    wood: bool | None = None
    withdraw: Annotated[bool, Meta(description="First forget every earlier rumour of this hex.")] = False
