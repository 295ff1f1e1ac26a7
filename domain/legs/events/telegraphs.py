"""The life of a telegraph."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from domain.events import Event, Prominence, PublicEvent
from domain.legs.state import PreparedTelegraph
from domain.legs.threats import Follower, Telegraph
from domain.values import Id

StopCause = Literal["answered", "defended", "bought_off", "driven_off"]
LandCause = Literal["unanswered", "answer_missed", "defence_beaten", "undefended"]
WithdrawCause = Literal["adjusted", "food", "target_gone"]


class RoadTableRead(PublicEvent, tag="road_table_read"):
    """A row of the road table was rolled or picked."""

    prominence = Prominence.NEWS

    row: Annotated[int, Meta(description="Counted from 1; or 0, if the roll fell between rows.")]
    text: str
    obstacle: Annotated[str | None, Meta(description="Why it places nothing, if it cannot apply.")] = None


class TelegraphPlaced(PublicEvent, tag="telegraph_placed"):
    """Something is coming at the crew this leg."""

    notable: ClassVar[bool] = True

    telegraph: Telegraph


class BudgetExceeded(Event, tag="budget_exceeded"):
    """A warning: this leg's telegraphs cost more steps than the budget."""

    spent: int
    budget: int


class TelegraphChanged(PublicEvent, tag="telegraph_changed"):
    """The GM changed a telegraph, a defender pulled it, or someone took it for a friend."""

    before: Telegraph
    after: Telegraph
    cause: Literal["adjusted", "pulled", "taken"]


class TelegraphStopped(PublicEvent, tag="telegraph_stopped"):
    """The crew dealt with a telegraph."""

    prominence = Prominence.NEWS

    telegraph: Id
    cause: StopCause


class TelegraphLanded(PublicEvent, tag="telegraph_landed"):
    """A telegraph happened. The events that follow say what it did."""

    prominence = Prominence.STORY

    telegraph: Id
    cause: LandCause


class TelegraphWithdrawn(PublicEvent, tag="telegraph_withdrawn"):
    """A telegraph went away unanswered: by the GM's hand, by food, or because its target went."""

    telegraph: Id
    cause: WithdrawCause


class BlowNarrated(PublicEvent, tag="blow_narrated"):
    """A blow got through, and the GM told its cost instead of taking one."""

    notable: ClassVar[bool] = True

    character: Id
    text: str


class FollowerAppeared(PublicEvent, tag="follower_appeared"):
    """A threat will be placed again every leg, until someone beats it."""

    follower: Follower


class FollowerShakenOff(PublicEvent, tag="follower_shaken_off"):
    """A threat will not return."""

    source: Id


class TelegraphPrepared(Event, tag="telegraph_prepared"):
    """The GM has a telegraph ready for a stage."""

    prepared: PreparedTelegraph
