"""What only the GM does, beside the commands of the map itself."""

from typing import Annotated

from msgspec import Meta

from domain.hexes.options import HexOptions
from domain.hexes.sheets import ProjectTarget, Trade
from domain.journey.commands import Command, Plan, Ruling
from domain.land.grid import Hex
from domain.patches import Patch
from domain.values import Count, Id, Name, Text


class HexPlan(Plan, tag="hexes", kw_only=True):
    """A hex journey. One that `continues` another on the same map inherits its knowledge and repainting."""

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
    options: Annotated[Patch[HexOptions] | None, Meta(description="Laid over those of `continues`.")] = None


class BeginEncounter(Command, kw_only=True):
    """Interrupt the journey with an encounter.

    The journey is paused. A march keeps its points, a camp its unspent activities and a rest its watch.
    """

    text: Annotated[Text, Meta(description="What the company meets. Players read it.")] = ""


class EndEncounter(Command, kw_only=True):
    """Resume the journey after an encounter.

    The interrupted action goes on, in the same part of the day. Record what the encounter cost with `adjust`.
    """


class GetLost(Ruling, kw_only=True):
    """Have the company get lost, in secret.

    Off the roads it veers from where it aims, and it maps what it finds as if it had gone straight.
    This is refused on a day that scouting has made safe.
    """

    turn: Annotated[int, Meta(ge=1, le=5, description="Hexsides clockwise.")]


class ChangeHexOptions(Ruling, kw_only=True):
    """Change a hex journey's options, from now on.

    Whatever is left out stays as it is. A march under way keeps its points, and pays any new costs for its
    next step. With longer sight the company looks about at once, and with shorter it forgets nothing.
    """

    options: Patch[HexOptions]


class SetProject(Ruling, kw_only=True):
    """Start a character's project, set its target or progress, or drop it.

    Once its progress reaches its target, the thing goes into their inventory. Fields left out stay as
    they are.
    """

    character: Id
    name: Name
    trade: Annotated[Trade | None, Meta(description="For a new project, `craft` by default.")] = None
    target: ProjectTarget | None = None
    progress: Count | None = None
    drop: bool = False
