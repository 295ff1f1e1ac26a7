"""A leg journey as the API shows it."""

from typing import Annotated

from msgspec import Meta

from domain.journey.state import UNFINISHED, JourneyView
from domain.legs.crew import CrewMember, Help, PartyResource
from domain.legs.plan import LegOptions, RoadTableSize, Telling
from domain.legs.state import ActionRoll, Deadline, Fact, LegJourney, PreparedTelegraph, Stage
from domain.legs.steps import Clock
from domain.legs.threats import Follower, Telegraph
from domain.threats import Challenge
from domain.values import Id, Value

StandingNumber = Annotated[int | None, Meta(description="Null until someone first rolls against it.")]


class ThisLeg(Value, kw_only=True):
    """What has been done so far in the current leg."""

    way_number: StandingNumber
    deadline_number: StandingNumber
    way_found: bool
    walking: Annotated[bool, Meta(description="As the flags stand, the stage needs no roll.")]
    day_lost: Annotated[bool, Meta(description="No stage clears, whether found or walked.")]
    fed: bool
    deadline_worked: bool
    budget: Annotated[int, Meta(description="The steps that the GM has for telegraphs: a guide.")]
    budget_spent: int
    help_offered: tuple[Help, ...]
    open_rolls: Annotated[dict[Id, ActionRoll], Meta(description="By the id of their decisions.")]


class LegJourneyView(JourneyView, tag="legs", kw_only=True):
    """A leg journey.

    A player's has no hidden stages or road table, and empty `secrets`, `prepared` and `stage_texts`.
    """

    challenge: Annotated[Challenge, Meta(description="The way's, here: the stage's own, or the journey's.")]
    usual_challenge: Annotated[
        Challenge, Meta(description="The journey's, for stages with none of their own.")
    ]
    stage: Annotated[Stage | None, Meta(description="Where the crew is; null after arrival.")]
    read_aloud: Annotated[str, Meta(description="What was read out at this stage, if anything.")]
    stages_behind: tuple[Stage, ...]
    stages_ahead: Annotated[tuple[Stage, ...], Meta(description="Those after `stage`, in order.")]
    knows_the_way: bool
    easy_road: bool
    supplies: Clock
    deadline: Deadline | None
    characters: tuple[CrewMember, ...]
    marching_order: Annotated[tuple[Id, ...], Meta(description="Front to back.")]
    resources: tuple[PartyResource, ...]
    telegraphs: Annotated[tuple[Telegraph, ...], Meta(description="Those standing, in the order placed.")]
    followers: tuple[Follower, ...]
    truths: tuple[str, ...]
    discoveries: Annotated[tuple[str, ...], Meta(description="The facts about the road found so far.")]
    this_leg: ThisLeg
    scene: Annotated[str | None, Meta(description="What the journey is paused for.")]
    told: Telling | None
    options: LegOptions
    road_table_size: RoadTableSize
    secrets: tuple[Fact, ...]
    prepared: tuple[PreparedTelegraph, ...]
    stage_texts: Annotated[dict[Id, str], Meta(description="What is yet to be read out, by stage.")]


def view(journey: LegJourney) -> LegJourneyView:
    return LegJourneyView(
        name=journey.name,
        status=journey.status,
        leg=journey.leg,
        decisions=journey.decisions,
        challenge=journey.way_challenge,
        usual_challenge=journey.challenge,
        read_aloud=journey.read_aloud,
        stage=journey.stage,
        stages_behind=journey.behind,
        stages_ahead=journey.ahead[1:],
        knows_the_way=journey.knows_the_way,
        easy_road=journey.easy_road,
        supplies=journey.supplies,
        deadline=journey.deadline,
        characters=tuple(journey.characters.values()),
        marching_order=journey.marching_order,
        resources=journey.resources,
        telegraphs=tuple(journey.telegraphs.values()),
        followers=journey.followers,
        truths=journey.truths,
        discoveries=journey.discoveries,
        this_leg=_this_leg(journey),
        scene=journey.scene if journey.status == "paused" else None,
        told=journey.told,
        options=journey.options,
        road_table_size=journey.road_table_size,
        secrets=journey.facts,
        prepared=journey.prepared,
        stage_texts=dict(journey.stage_texts),
    )


def _this_leg(journey: LegJourney) -> ThisLeg:
    return ThisLeg(
        way_number=journey.way_number,
        deadline_number=journey.deadline_number,
        way_found=journey.way_found,
        walking=journey.stage is not None and journey.can_walk(journey.stage),
        day_lost=journey.day_lost,
        fed=journey.fed,
        deadline_worked=journey.deadline_worked,
        budget=journey.budget,
        budget_spent=journey.budget_spent,
        help_offered=tuple(journey.help_offered.values()),
        open_rolls=dict(journey.open_rolls) if journey.status in UNFINISHED else {},
    )
