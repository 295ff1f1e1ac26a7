"""What happens in a crawl. Names of parts, paces, counters, roles and rules are the procedure's."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from domain.crawl.procedure.model import Procedure
from domain.crawl.sheets import Wayfarer
from domain.crawl.state import Headway
from domain.events import Event, Prominence, PublicEvent
from domain.land.events import Charted, FoundPoint
from domain.land.grid import Hex, Layout, Lettering
from domain.values import Id, Value

Spent = Annotated[
    int,
    Meta(description="What now counts as spent of this part of the day. Below 0, there is more than usual."),
]
StopReason = Annotated[
    Literal["there", "happening", "discovery", "hardship", "blocked", "no_way", "cannot_move", "limit"],
    Meta(description="`there`: it believes that it has arrived. `limit`: one command plays no more."),
]


class CrawlBegun(PublicEvent, tag="crawl_begun", kw_only=True):
    """A crawl began, in the first part of day 1. It keeps this procedure."""

    notable: ClassVar[bool] = True

    name: str
    characters: tuple[Wayfarer, ...]
    procedure: Procedure
    layout: Layout
    lettering: Lettering | None
    costs: Annotated[dict[str, int | None], Meta(description="Points by terrain; null is impassable.")]
    hex: Hex
    destination: Hex | None


class ProcedureFiled(Event, tag="procedure_filed"):
    """The procedure's file, with its comments."""

    file: str


class WayfarerChanged(PublicEvent, tag="wayfarer_changed"):
    """A character joined, or the GM changed their speed or a skill."""

    wayfarer: Wayfarer
    cause: Literal["joined", "speed", "skills"]


class PartBegun(PublicEvent, tag="part_begun"):
    """The next part of the day began. The first begins with `day_dawned`."""

    prominence = Prominence.PROGRESS

    part: str


class PartHeldOver(PublicEvent, tag="part_held_over"):
    """This part of the day is done with, and the next begins when the encounter ends."""


class StepHeldOver(PublicEvent, tag="step_held_over"):
    """An encounter came as the company set off for this hex. Going on repeats none of its rules."""

    hex: Hex


class PaceChanged(PublicEvent, tag="pace_changed", kw_only=True):
    """The company chose a pace, or the terrain held it to a slower one, or no longer does."""

    pace: str
    cause: Literal["chosen", "terrain"]
    points_spent: Spent


class HeadwayMade(PublicEvent, tag="headway_made"):
    """The company put its last points towards something that costs more."""

    headway: Headway
    paid: int


class MarchForced(PublicEvent, tag="march_forced"):
    """The company forced its march, for these points."""

    prominence = Prominence.NEWS

    points: int
    points_spent: Spent


class MovementAdjusted(PublicEvent, tag="movement_adjusted", kw_only=True):
    """The GM set the points that are left."""

    before: int
    after: int
    points_spent: Spent


class TravelStopped(PublicEvent, tag="travel_stopped"):
    """The company's travel from day to day stopped, or a path was cut short."""

    prominence = Prominence.PROGRESS

    reason: StopReason
    counter: Annotated[str | None, Meta(description="That of a hardship.")] = None


class RoleTaken(PublicEvent, tag="role_taken"):
    """A character took a role, or with null gave theirs up."""

    character: Id
    role: str | None


class ActivityBegun(PublicEvent, tag="activity_begun", kw_only=True):
    """An activity was taken, by a character or with null by the company. What comes of it follows."""

    activity: str
    character: Id | None
    points: int
    stays: Annotated[bool, Meta(description="It takes the whole part of the day.")]


class Verdict(Value, kw_only=True):
    """How a check went. Its dice are in the event before."""

    name: Annotated[str, Meta(description="The rule's, or the activity's.")]
    character: Id | None
    total: int
    against: Annotated[str, Meta(description='The target in words, such as "DC 15".')]
    target: int
    band: str


class CheckSettled(PublicEvent, tag="check_settled"):
    """A check was made."""

    prominence = Prominence.NEWS

    verdict: Verdict


class CheckHidden(PublicEvent, tag="check_hidden"):
    """The GM made a rule's check in secret. Players can tell from the procedure that it was due."""

    name: str


class SecretCheckSettled(Event, tag="secret_check_settled"):
    """How a secret check went."""

    verdict: Verdict


class CounterChange(Value):
    """One character's part in a change."""

    character: Id
    before: int
    after: int


class CountersChanged(PublicEvent, tag="counters_changed", kw_only=True):
    """One counter changed, for one character or several."""

    counter: str
    changes: tuple[CounterChange, ...]
    cause: Annotated[str | None, Meta(description="The rule or the activity; null for the GM.")]
    alarming: Annotated[bool, Meta(description="A rule raised a harm, or crossed a `warn_at`.")] = False

    @property
    def prominence(self) -> Prominence:
        """It is news when a counter runs out, or starts from nothing."""
        if self.alarming:
            return Prominence.STORY
        turned = any(bool(each.before) != bool(each.after) for each in self.changes)
        return Prominence.NEWS if turned else Prominence.DETAIL


class LandSearched(PublicEvent, tag="land_searched"):
    """A search found these points of interest, closest first."""

    notable: ClassVar[bool] = True

    found: tuple[FoundPoint, ...]
    charted: Charted
