"""The way, its secrets and clocks, and the passing of legs."""

from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from domain.events import Event, Prominence, PublicEvent
from domain.legs.crew import CrewMember, PartyResource
from domain.legs.events.causes import LegCause
from domain.legs.plan import LegOptions, RoadTableSize, Telling
from domain.legs.state import Deadline, Fact, Flag, Stage
from domain.legs.steps import Clock
from domain.legs.threats import ROAD_TABLE
from domain.threats import Challenge, Threat
from domain.upcasting import UPCASTERS
from domain.values import Id

RevealCause = Literal["reached", "studied", "adjusted"]
Follows = Annotated[Id | None, Meta(description="The stage that it follows; null if the crew is on it.")]


class CrewSetOut(PublicEvent, tag="crew_set_out", kw_only=True):
    """A leg journey began, and its first leg opened. The crew is in marching order."""

    notable: ClassVar[bool] = True
    secret_part: ClassVar[tuple[str, ...]] = ("options", "road_table")

    name: str
    crew: tuple[CrewMember, ...]
    challenge: Challenge
    stages: Annotated[tuple[Stage, ...], Meta(description="Those that the crew knows of.")]
    supplies: Clock
    deadline: Deadline | None
    knows_the_way: bool
    easy_road: bool
    resources: tuple[PartyResource, ...]
    options: LegOptions
    road_table_size: RoadTableSize = len(ROAD_TABLE)

    def for_players(self) -> Self:
        if self.options.road_table is None:
            return self
        return replace(self, options=replace(self.options, road_table=None))


@UPCASTERS.to(2, "crew_set_out")
def _(event: dict[str, Any]) -> None:
    """Version 1 stored the road table without its size."""
    if table := event["options"].get("road_table"):
        event["road_table_size"] = len(table)


class JourneyTold(PublicEvent, tag="journey_told"):
    """The journey needed no play, and is over."""

    notable: ClassVar[bool] = True

    telling: Telling


class StageShown(PublicEvent, tag="stage_shown"):
    """The crew learned of a stage: a hidden one, or one that the GM added or moved."""

    prominence = Prominence.NEWS

    stage: Stage
    follows: Follows
    cause: RevealCause


class StageChanged(PublicEvent, tag="stage_changed"):
    """The GM changed a stage, or took it off the way (`after` is null)."""

    before: Stage
    after: Stage | None
    cause: LegCause


class StageHidden(Event, tag="stage_hidden"):
    """The GM put a stage on the way without telling the crew."""

    stage: Stage
    follows: Follows


class HiddenStageChanged(Event, tag="hidden_stage_changed"):
    """The GM changed a hidden stage, or took it off the way (`after` is null)."""

    before: Stage
    after: Stage | None
    cause: LegCause


class StageTextWritten(Event, tag="stage_text_written"):
    """The GM wrote what to read out on reaching a stage. Empty text takes it away."""

    notable: ClassVar[bool] = True

    stage: Id
    text: str


class StageDescribed(PublicEvent, tag="stage_described"):
    """The text to read out at the stage that the crew has reached."""

    notable: ClassVar[bool] = True

    stage: Id
    text: str


class FactHidden(Event, tag="fact_hidden"):
    """The GM wrote or rewrote a hidden fact about the road."""

    notable: ClassVar[bool] = True

    fact: Fact


class FactRevealed(PublicEvent, tag="fact_revealed"):
    """The crew learned a hidden fact about the road."""

    notable: ClassVar[bool] = True

    fact: Id
    text: str
    cause: RevealCause


class SecretDiscarded(Event, tag="secret_discarded"):
    """A hidden fact or a prepared telegraph is off the GM's list."""

    discarded: Id
    cause: Literal["adjusted", "placed", "cannot_apply", "stage_gone"]
    obstacle: Annotated[str | None, Meta(description="Why a telegraph could not apply.")] = None


class SuppliesChanged(PublicEvent, tag="supplies_changed"):
    """Supplies changed size. At 0 it is out."""

    prominence = Prominence.NEWS

    before: Clock
    after: Clock
    cause: LegCause


class DeadlineChanged(PublicEvent, tag="deadline_changed"):
    """The deadline changed size, or the GM set (`before` is null), reworded or removed it."""

    prominence = Prominence.NEWS

    before: Deadline | None
    after: Deadline | None
    cause: LegCause


class DeadlineHappened(PublicEvent, tag="deadline_happened"):
    """The deadline ran out. That ends nothing: the crew can still travel, and arrive."""

    notable: ClassVar[bool] = True

    sentence: str


class ChallengeChanged(PublicEvent, tag="challenge_changed"):
    """The GM changed the way's Challenge."""

    before: Challenge
    after: Challenge
    cause: LegCause


class LegOptionsChanged(PublicEvent, tag="leg_options_changed", kw_only=True):
    """The GM changed the options, or the road table's size. Its rows are in neither `before` nor `after`."""

    before: LegOptions
    after: LegOptions
    road_table_size: RoadTableSize
    cause: Literal["adjusted"]


class RoadTableChanged(Event, tag="road_table_changed"):
    """The GM put another road table in use."""

    rows: Annotated[
        tuple[Threat, ...] | Id | None,
        Meta(description="Its threats, the id of one of the campaign's tables, or null for the usual one."),
    ]


class CrewFlagChanged(PublicEvent, tag="crew_flag_changed"):
    """The way was found, the crew fed, the deadline worked or the day lost; or the GM set a flag."""

    prominence = Prominence.NEWS

    flag: Flag
    before: bool
    after: bool
    cause: LegCause


class StageCleared(PublicEvent, tag="stage_cleared"):
    """The crew left a stage behind."""

    notable: ClassVar[bool] = True

    stage: Id
    cause: Literal["found", "walked"]


class LegEnded(PublicEvent, tag="leg_ended"):
    """The GM ended the leg. The events that follow are what its end brings."""

    number: int


class LegOpened(PublicEvent, tag="leg_opened"):
    """A new leg began, with one action for each character."""

    prominence = Prominence.PROGRESS

    number: int
    held: Annotated[tuple[Id, ...], Meta(description="Those who have a second, held from the last leg.")]


class CrewArrived(PublicEvent, tag="crew_arrived"):
    """The last stage is behind the crew. Choices that are still owed can be made afterwards."""

    notable: ClassVar[bool] = True


class SceneBegan(PublicEvent, tag="scene_began"):
    """The journey paused for a scene, which is played outside the service."""

    notable: ClassVar[bool] = True

    text: str


class SceneEnded(PublicEvent, tag="scene_ended"):
    """The journey resumed. The events that follow are what the scene left."""

    prominence = Prominence.NEWS
