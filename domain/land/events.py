"""Travelling over the map, learning it, changing it, and being lost on it.

A public event names hexes as the company believes them to be, and carries all that was seen in them,
so the players' map is the fold of these and needs no file.
"""

from typing import Annotated, ClassVar, Literal, Protocol

from msgspec import Meta

from domain.events import Event, Prominence, PublicEvent
from domain.land.crossings import Barrier
from domain.land.edits import HexEdit
from domain.land.grid import Direction, Hex
from domain.land.ground import PaintedHex
from domain.land.knowledge import KnownHex
from domain.land.tiles import HexKey
from domain.values import Id, Value

Charted = Annotated[tuple[KnownHex, ...], Meta(description="The hexes of the company's map that changed.")]
Cost = Annotated[int | None, Meta(description="Travel points; null is impassable.")]
ActionKind = Literal["march", "camp", "rest"]
BoatCause = Literal["left", "found", "adjusted", "bearings", "inherited"]
ChartingCause = Literal["seen", "revealed", "rumoured", "corrected", "inherited"]


class Charting(Protocol):
    """Any event that adds to the company's map. Its field is always called this."""

    @property
    def charted(self) -> tuple[KnownHex, ...]: ...


class FoundPoint(Value):
    """A point of interest, and where it is."""

    hex: Hex
    name: str


class DayDawned(PublicEvent, tag="day_dawned"):
    """A new day began."""

    prominence = Prominence.PROGRESS

    day: int


class HexEntered(PublicEvent, tag="hex_entered", kw_only=True):
    """The company travelled into a hex."""

    hex: Hex
    direction: Direction
    terrain: str
    by_road: bool
    cost: int
    points_left: int
    charted: Charted
    by_boat: bool = False
    crossed: Annotated[tuple[Barrier, ...], Meta(description="What added to its cost.")] = ()

    @property
    def prominence(self) -> Prominence:
        return Prominence.STORY if any(each.points for each in self.charted) else Prominence.PROGRESS


class StepHalted(PublicEvent, tag="step_halted", kw_only=True):
    """The company did not enter a hex. It drops the rest of its path."""

    prominence = Prominence.PROGRESS

    hex: Hex
    direction: Direction
    terrain: str | None
    cost: Annotated[
        int | None,
        Meta(description="More than was left, so the march ends; or null if blocked, and the march goes on."),
    ]
    charted: Charted
    barriers: Annotated[tuple[Barrier, ...], Meta(description="What lies in the way, and counts.")] = ()


class BoatsChanged(PublicEvent, tag="boats_changed"):
    """The company left or found a boat, or the GM placed or removed one."""

    has_boat: Annotated[bool, Meta(description="One is with the company.")]
    boats: Annotated[tuple[Hex, ...], Meta(description="Where it believes that the others lie.")]
    cause: BoatCause


class BoatsMisplaced(Event, tag="boats_misplaced"):
    """Where a lost company's boats really lie, in the order that it has them."""

    boats: tuple[Hex, ...]


class EncounterBegun(PublicEvent, tag="encounter_begun", kw_only=True):
    """An encounter interrupted the journey, which is paused until the GM ends it."""

    notable: ClassVar[bool] = True

    text: str
    interrupts: ActionKind | None
    watch: Annotated[tuple[Id, ...], Meta(description="Who was on watch.")]


class EncounterEnded(PublicEvent, tag="encounter_ended"):
    """The journey goes on, with any interrupted action as it was."""

    prominence = Prominence.NEWS


class HexesCharted(PublicEvent, tag="hexes_charted"):
    """The company's map changed, other than by a step or a survey."""

    charted: Charted
    cause: ChartingCause
    shown: Annotated[
        tuple[str, ...],
        Meta(description="In a world, what was revealed of each hex, whether or not it was known."),
    ] = ()


class ChartShared(PublicEvent, tag="chart_shared"):
    """What the company has charted goes onto its world's shared chart. It comes again if that changes."""

    prominence = Prominence.SILENT

    corrected: Annotated[
        tuple[KnownHex, ...], Meta(description="In place of what it drew wrongly while lost: the true part.")
    ] = ()
    trail_kept: Annotated[
        int | None, Meta(description="If its trail went wrong: how many hexes, from the start, were right.")
    ] = None


class TerrainCostLearned(PublicEvent, tag="terrain_cost_learned"):
    """The company met a terrain that the rules do not list, or the GM changed the cost of one it knows."""

    terrain: str
    before: Cost
    after: Cost
    cause: Literal["met", "adjusted"]


class CompanyMoved(PublicEvent, tag="company_moved"):
    """The GM put the company in another hex, and it knows where it is."""

    prominence = Prominence.NEWS

    before: Hex
    after: Hex
    cause: Literal["adjusted"]


class BearingsGiven(PublicEvent, tag="bearings_given", kw_only=True):
    """The company learned where it is. Corrections to its map follow, if it needs any."""

    notable: ClassVar[bool] = True

    before: Hex
    after: Hex
    cause: Literal["bearings"]
    trail_kept: Annotated[int, Meta(description="How many hexes of its trail, from the start, were right.")]
    retraced: Annotated[tuple[Hex, ...], Meta(description="The way that it came from there.")]


class DestinationChanged(PublicEvent, tag="destination_changed"):
    """The GM set or cleared the destination that the company knows of."""

    before: Hex | None
    after: Hex | None
    cause: Literal["adjusted"]


class DestinationReached(PublicEvent, tag="destination_reached"):
    """The company entered its destination, and the journey is over."""

    notable: ClassVar[bool] = True


class MapLaid(Event, tag="map_laid"):
    """The journey is played on this map of the campaign's."""

    map: Id


class HexesPainted(Event, tag="hexes_painted"):
    """These hexes now differ from the uploaded map."""

    painted: tuple[PaintedHex, ...]
    cause: Literal["painted", "inherited"]


class HexesEdited(Event, tag="hexes_edited"):
    """A world's land changed, for every party at once."""

    notable: ClassVar[bool] = True

    edits: tuple[HexEdit, ...]
    over: Annotated[int, Meta(description="They lie over all edits made up to this position.")]


class KeyRead(Event, tag="key_read"):
    """The company is truly in a hex with notes or points of interest, or in another region."""

    key: HexKey


class SecretCostChanged(Event, tag="secret_cost_changed"):
    """The cost of a terrain that the company has not met changed."""

    terrain: str
    before: Cost
    after: Cost
    cause: Literal["adjusted", "inherited"]


class SecretDestinationChanged(Event, tag="secret_destination_changed"):
    """The GM set or cleared a destination that the company does not know of."""

    before: Hex | None
    after: Hex | None
    cause: Literal["planned", "adjusted"]


class CompanyGotLost(Event, tag="company_got_lost"):
    """The company is lost, until the GM gives it its bearings."""

    turn: Annotated[int, Meta(description="Hexsides clockwise for each step off a road; 0 turns none.")]
    result: Annotated[Id | None, Meta(description="The check's result that did it, or `procedure`.")] = None


class VeeringStopped(Event, tag="veering_stopped"):
    """The GM vetoed the result that made the company lost, or a good roll came before it went wrong."""

    still_lost: Annotated[bool, Meta(description="It has gone astray already, and so needs its bearings.")]


class CompanyStrayed(Event, tag="company_strayed"):
    """Where a lost company has really gone."""

    hex: Hex


class MapMisdrawn(Event, tag="map_misdrawn"):
    """What a lost company's map should show in these hexes, and will once it has its bearings."""

    corrections: tuple[KnownHex, ...]
