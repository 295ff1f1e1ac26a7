"""What only the GM does, beside the commands of the map itself."""

from typing import Annotated

from msgspec import Meta

from domain.hexes.options import HexOptions
from domain.hexes.sheets import ProjectTarget, Trade
from domain.journey.commands import Ruling
from domain.land.commands import LandPlan
from domain.patches import Patch
from domain.values import CharacterId, Count, Name


class HexPlan(LandPlan, tag="hexes", kw_only=True):
    """A hex journey. One that `continues` another on the same map inherits its knowledge and repainting."""

    options: Annotated[Patch[HexOptions] | None, Meta(description="Laid over those of `continues`.")] = None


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

    character: CharacterId
    name: Name
    trade: Annotated[Trade | None, Meta(description="For a new project, `craft` by default.")] = None
    target: ProjectTarget | None = None
    progress: Count | None = None
    drop: bool = False
