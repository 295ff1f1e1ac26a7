"""A leg journey as it stands."""

from collections.abc import Mapping
from math import floor
from typing import Annotated, Literal

from msgspec import Meta

from domain.dice import Die
from domain.errors import Refused
from domain.journey.state import Journey, present
from domain.journey.world import Spot
from domain.legs.crew import CrewMember, Help, PartyResource
from domain.legs.plan import Hidden, LegOptions, PushingBack, Roadless, StageChallenge, Telling
from domain.legs.steps import D8, GONE, Clock
from domain.legs.threats import ROAD_TABLE, Follower, Telegraph
from domain.threats import Threat
from domain.values import Id, Value

Purpose = Literal[
    "find_way",
    "feed_crew",
    "study_road",
    "slow_deadline",
    "keep_watch",
    "drive_off",
    "break_condition",
    "improvise",
]
Flag = Literal["knows_the_way", "easy_road", "way_found", "day_lost", "fed", "deadline_worked"]
Standing = Literal["way", "deadline"]


class Stage(Value, kw_only=True):
    """A stage of the way."""

    id: Id
    name: str
    pushing_back: PushingBack = False
    roadless: Roadless = False
    hidden: Hidden = False
    challenge: StageChallenge = None


class Fact(Value, kw_only=True):
    """Something about the road that the crew has yet to learn."""

    id: Id
    text: str
    stage: Annotated[Id | None, Meta(description="Reaching this stage reveals it.")] = None


class PreparedTelegraph(Value):
    """A threat that the GM has ready for a stage."""

    id: Id
    stage: Id
    threat: Threat


class Deadline(Value):
    """What the crew is racing. It has happened once its die is 0."""

    sentence: str
    die: Clock


class Contest(Value):
    """Some of a roll's dice, against one number."""

    dice: Annotated[tuple[int, ...], Meta(description="Which of the roll's dice, counted from 0.")]
    against: int
    telegraph: Id | None = None


class ActionRoll(Value, kw_only=True):
    """A character's roll, and what it has yet to win."""

    character: Id
    purpose: Purpose
    dice: tuple[Die, ...]
    boosted: Annotated[tuple[int, ...], Meta(description="The dice that have +2, counted from 0.")] = ()
    contests: tuple[Contest, ...]
    subject: Annotated[
        Id | None, Meta(description="The source being driven off, or whose condition is being broken.")
    ] = None
    condition: str = ""

    def score(self, die: int) -> int:
        return self.dice[die].face + (2 if die in self.boosted else 0)

    def best(self, contest: Contest) -> int:
        return max(map(self.score, contest.dice))


class LegJourney(Journey, kw_only=True):
    """`ahead` starts with the stage that the crew is on. `open_rolls` are keyed by their decisions.

    `challenge` is for stages with none of their own. The first `legs_dated` legs took `days_dated`, at
    whatever `days_per_leg` then was.
    """

    characters: Mapping[str, CrewMember] = {}
    options: LegOptions = LegOptions()
    road_table_size: int = len(ROAD_TABLE)
    challenge: int = 3
    behind: tuple[Stage, ...] = ()
    ahead: tuple[Stage, ...] = ()
    knows_the_way: bool = False
    easy_road: bool = False
    supplies: int = D8
    deadline: Deadline | None = None
    marching_order: tuple[str, ...] = ()
    resources: tuple[PartyResource, ...] = ()
    truths: tuple[str, ...] = ()
    discoveries: tuple[str, ...] = ()
    followers: tuple[Follower, ...] = ()
    scene: str | None = None
    told: Telling | None = None
    read_aloud: str = ""
    legs_dated: int = 0
    days_dated: float = 0.0

    # The GM's alone.
    facts: tuple[Fact, ...] = ()
    prepared: tuple[PreparedTelegraph, ...] = ()
    stage_texts: Mapping[str, str] = {}

    # This leg's.
    telegraphs: Mapping[str, Telegraph] = {}
    open_rolls: Mapping[str, ActionRoll] = {}
    help_offered: Mapping[str, Help] = {}
    way_number: int | None = None
    deadline_number: int | None = None
    way_found: bool = False
    day_lost: bool = False
    fed: bool = False
    deadline_worked: bool = False
    budget_spent: int = 0
    withstood_pressure: tuple[str, ...] = ()
    felt_pressure: tuple[str, ...] = ()

    @property
    def stage(self) -> Stage | None:
        return self.ahead[0] if self.ahead else None

    @property
    def way_challenge(self) -> int:
        return self.challenge_at(self.stage)

    @property
    def legs_ended(self) -> int:
        return self.leg - (self.status != "arrived")

    @property
    def exact_days(self) -> float:
        return round(self.days_dated + (self.legs_ended - self.legs_dated) * self.options.days_per_leg, 6)

    @property
    def days_travelled(self) -> int:
        return self.told.days if self.told else floor(self.exact_days)

    @property
    def spot(self) -> Spot:
        stages = self.ahead[:1] or self.behind[-1:]
        return Spot(stage=stages[0].name if stages else "")

    @property
    def deadline_die(self) -> int:
        """0 where there is no deadline to work or to lose."""
        return self.deadline.die if self.deadline else GONE

    @property
    def budget(self) -> int:
        steps = self.options.steps_per_player * len(present(self.characters))
        return (steps + 1) // 2 if self.easy_road else steps

    def challenge_at(self, stage: Stage | None) -> int:
        return (stage and stage.challenge) or self.challenge

    def can_walk(self, stage: Stage) -> bool:
        return self.knows_the_way and not stage.pushing_back

    def is_followed_by(self, source: str) -> bool:
        return any(follower.source == source for follower in self.followers)

    def from_source(self, source: str | None) -> list[Telegraph]:
        return [telegraph for telegraph in self.telegraphs.values() if telegraph.source == source]


def find_telegraph(journey: LegJourney, telegraph: str) -> Telegraph:
    if telegraph not in journey.telegraphs:
        raise Refused("That telegraph is not standing; it may have been answered already.")
    return journey.telegraphs[telegraph]


def find_stage(journey: LegJourney, stage: str) -> Stage:
    for candidate in journey.ahead:
        if candidate.id == stage:
            return candidate
    raise Refused("That stage does not lie ahead; pick one that does.")
