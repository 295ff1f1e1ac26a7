"""What a leg journey starts from."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.journey.commands import Plan
from domain.legs.crew import MAX_LISTED, PartyResource
from domain.legs.steps import D8
from domain.legs.threats import ROAD_TABLE
from domain.patches import Patch, patched
from domain.threats import Challenge, Size, Threat
from domain.values import EVEN_IN_STORAGE, Id, Line, Name, Text, Value

MAX_STAGES = 200
MAX_FACTS = 100
MAX_PREPARED = 10
MAX_ROWS = 20

PushingBack = Annotated[bool, Meta(description="It cannot be walked, even by a crew that knows the way.")]
Roadless = Annotated[bool, Meta(description="Carts are left behind on reaching it.")]
Hidden = Annotated[bool, Meta(description="Players know nothing of it until it is revealed.")]
StageChallenge = Annotated[Challenge | None, Meta(description="Its own Challenge; null for the journey's.")]
ReadAloud = Annotated[Text, Meta(description="Text to read out on reaching it. Until then it is secret.")]
RoadTableSize = Annotated[
    int, Meta(description="The road table's rows, when it was chosen. Each is secret until it comes up.")
]


class LegOptions(Value, kw_only=True, omit_defaults=True):
    """Variations on the rules. Players see all but `road_table`."""

    top_face_refunds_aura: bool = True
    deadline_needs_win: Annotated[bool, Meta(description="Only a Slow that wins spares its step.")] = False
    steps_per_player: Annotated[int, Meta(ge=1, le=100, description="The GM's budget for a leg.")] = 5
    days_per_leg: Annotated[
        float,
        Meta(
            ge=0.1,
            le=365,
            extra=EVEN_IN_STORAGE,
            description="How far a leg moves the date, in a world. 0.5 is two a day.",
        ),
    ] = 1.0
    road_table: Annotated[
        Annotated[tuple[Threat, ...], Meta(min_length=2, max_length=MAX_ROWS)] | Id | None,
        Meta(
            description="The id of one of the campaign's tables; or a list of threats, rolled on a die with "
            "a side for each. It is secret."
        ),
    ] = None

    @property
    def rows(self) -> tuple[Threat, ...]:
        """The threats that it lists itself, so none where it names one of the campaign's tables."""
        return () if isinstance(self.road_table, str) else self.road_table or ROAD_TABLE


class PlannedStage(Value, kw_only=True, omit_defaults=True):
    """A stage of the way, with what the GM has ready for it."""

    name: Name
    pushing_back: PushingBack = False
    roadless: Roadless = False
    hidden: Hidden = False
    challenge: StageChallenge = None
    read_aloud: ReadAloud = ""
    secrets: Annotated[
        tuple[Line, ...], Meta(max_length=MAX_FACTS, description="Hidden facts, revealed on reaching it.")
    ] = ()
    telegraphs: Annotated[
        tuple[Threat, ...],
        Meta(max_length=MAX_PREPARED, description="Secret until they are placed, as a leg opens there."),
    ] = ()


class PlannedDeadline(Value):
    """Something that happens unless the crew arrives first."""

    sentence: Annotated[Line, Meta(description="Announced if the crew is too slow.")]
    die: Size = D8


class Telling(Value):
    """A trip that is only narrated."""

    days: Annotated[int, Meta(ge=1, le=9_999)]
    weather: Text = ""
    narration: Text = ""


class LegPlan(Plan, tag="legs", kw_only=True):
    """A leg journey. It needs `stages`, unless it is `told`. `characters` is also the marching order."""

    challenge: Annotated[
        Challenge,
        Meta(
            description="How hard the country is: 2 for settled land, 3 for woods and hills, "
            "4 for bog and high ground, 5 for frozen or barren land, and 6 for the deadliest there is."
        ),
    ] = 3
    stages: Annotated[tuple[PlannedStage, ...], Meta(max_length=MAX_STAGES)] = ()
    packing: Annotated[
        Literal["packed", "hurried"],
        Meta(
            description="`packed` gives a d8 of Supplies and `hurried` a d6. A mule or cart makes it a d10."
        ),
    ] = "packed"
    supplies: Annotated[Size | None, Meta(description="Its starting size, whatever the packing.")] = None
    deadline: PlannedDeadline | None = None
    secrets: Annotated[
        tuple[Line, ...], Meta(max_length=MAX_FACTS, description="Hidden facts that are tied to no stage.")
    ] = ()
    knows_the_way: Annotated[bool, Meta(description="The crew walks stages that do not push back.")] = False
    easy_road: Annotated[bool, Meta(description="It halves the GM's budget.")] = False
    resources: Annotated[
        Annotated[tuple[PartyResource, ...], Meta(max_length=MAX_LISTED)] | None,
        Meta(description="By default those that the crew still had at the end of `continues`."),
    ] = None
    options: Annotated[Patch[LegOptions] | None, Meta(description="Laid over those of `continues`.")] = None
    told: Annotated[Telling | None, Meta(description="Records the journey as over, with no play.")] = None

    @property
    def threats(self) -> tuple[Threat, ...]:
        rows = patched(LegOptions(), self.options).rows
        return (*rows, *(threat for stage in self.stages for threat in stage.telegraphs))
