"""What each event does to a leg journey's state."""

from typing import TypeVar

from msgspec.structs import replace

from domain.journey.fold import shared_fold
from domain.journey.state import changed_character, with_character
from domain.legs.events import crew, road, rolls, telegraphs
from domain.legs.state import LegJourney, Stage
from domain.legs.steps import steps_in
from domain.patches import without

T = TypeVar("T")

FOLD = shared_fold(LegJourney)


def _swapped(things: tuple[T, ...], before: T | None, after: T | None) -> tuple[T, ...]:
    kept = () if after is None else (after,)
    if before is None:
        return things + kept
    at = things.index(before)
    return things[:at] + kept + things[at + 1 :]


def _inserted(stages: tuple[Stage, ...], stage: Stage, follows: str | None) -> tuple[Stage, ...]:
    at = 0 if follows is None else [each.id for each in stages].index(follows) + 1
    return (*stages[:at], stage, *stages[at:])


@FOLD.on(road.CrewSetOut)
def _(journey: LegJourney, event: road.CrewSetOut) -> LegJourney:
    return LegJourney(
        name=event.name,
        leg=1,
        characters={member.id: member for member in event.crew},
        marching_order=tuple(member.id for member in event.crew),
        challenge=event.challenge,
        ahead=event.stages,
        supplies=event.supplies,
        deadline=event.deadline,
        knows_the_way=event.knows_the_way,
        easy_road=event.easy_road,
        resources=event.resources,
        options=event.options,
        road_table_size=event.road_table_size,
    )


@FOLD.on(road.LegOpened)
def _(journey: LegJourney, event: road.LegOpened) -> LegJourney:
    return replace(
        journey,
        leg=event.number,
        characters={
            who: replace(member, actions=2 if who in event.held else 1, holding=False, defending=False)
            for who, member in journey.characters.items()
        },
        help_offered={},
        way_number=None,
        deadline_number=None,
        way_found=False,
        day_lost=False,
        fed=False,
        deadline_worked=False,
        budget_spent=0,
        withstood_pressure=(),
        felt_pressure=(),
    )


@FOLD.on(road.StageShown)
def _(journey: LegJourney, event: road.StageShown) -> LegJourney:
    # The GM's state may hold it already, in its place among stages that are still hidden.
    if hidden := next((stage for stage in journey.ahead if stage.id == event.stage.id), None):
        return replace(journey, ahead=_swapped(journey.ahead, hidden, event.stage))
    return replace(journey, ahead=_inserted(journey.ahead, event.stage, event.follows))


@FOLD.on(road.StageHidden)
def _(journey: LegJourney, event: road.StageHidden) -> LegJourney:
    return replace(journey, ahead=_inserted(journey.ahead, event.stage, event.follows))


def _stage_changed(journey: LegJourney, event: road.StageChanged | road.HiddenStageChanged) -> LegJourney:
    return replace(journey, ahead=_swapped(journey.ahead, event.before, event.after))


@FOLD.on(road.StageCleared)
def _(journey: LegJourney, event: road.StageCleared) -> LegJourney:
    return replace(
        journey, behind=(*journey.behind, journey.ahead[0]), ahead=journey.ahead[1:], read_aloud=""
    )


@FOLD.on(road.StageTextWritten)
def _(journey: LegJourney, event: road.StageTextWritten) -> LegJourney:
    others = without(journey.stage_texts, event.stage)
    return replace(journey, stage_texts=others | {event.stage: event.text} if event.text else others)


@FOLD.on(road.StageDescribed)
def _(journey: LegJourney, event: road.StageDescribed) -> LegJourney:
    return replace(journey, read_aloud=event.text, stage_texts=without(journey.stage_texts, event.stage))


@FOLD.on(road.LegOptionsChanged)
def _(journey: LegJourney, event: road.LegOptionsChanged) -> LegJourney:
    return replace(
        journey,
        options=replace(event.after, road_table=journey.options.road_table),
        road_table_size=event.road_table_size,
        legs_dated=journey.legs_ended,
        days_dated=journey.exact_days,
    )


@FOLD.on(road.RoadTableChanged)
def _(journey: LegJourney, event: road.RoadTableChanged) -> LegJourney:
    return replace(journey, options=replace(journey.options, road_table=event.rows))


@FOLD.on(road.FactHidden)
def _(journey: LegJourney, event: road.FactHidden) -> LegJourney:
    before = next((fact for fact in journey.facts if fact.id == event.fact.id), None)
    return replace(journey, facts=_swapped(journey.facts, before, event.fact))


@FOLD.on(road.FactRevealed)
def _(journey: LegJourney, event: road.FactRevealed) -> LegJourney:
    facts = tuple(fact for fact in journey.facts if fact.id != event.fact)
    return replace(journey, facts=facts, discoveries=(*journey.discoveries, event.text))


@FOLD.on(road.SecretDiscarded)
def _(journey: LegJourney, event: road.SecretDiscarded) -> LegJourney:
    return replace(
        journey,
        facts=tuple(fact for fact in journey.facts if fact.id != event.discarded),
        prepared=tuple(each for each in journey.prepared if each.id != event.discarded),
    )


FOLD.on(road.StageChanged)(_stage_changed)
FOLD.on(road.HiddenStageChanged)(_stage_changed)
FOLD.on(road.SuppliesChanged)(lambda journey, event: replace(journey, supplies=event.after))
FOLD.on(road.DeadlineChanged)(lambda journey, event: replace(journey, deadline=event.after))
FOLD.on(road.ChallengeChanged)(lambda journey, event: replace(journey, challenge=event.after))
FOLD.on(road.CrewFlagChanged)(lambda journey, event: replace(journey, **{event.flag: event.after}))
FOLD.on(road.JourneyTold)(lambda journey, event: replace(journey, status="arrived", told=event.telling))
FOLD.on(road.CrewArrived)(lambda journey, _: replace(journey, status="arrived", help_offered={}))
FOLD.on(road.SceneBegan)(lambda journey, event: replace(journey, status="paused", scene=event.text))
FOLD.on(road.SceneEnded)(lambda journey, _: replace(journey, status="underway", scene=None, stopped_by=None))


@FOLD.on(crew.CrewMemberJoined)
def _(journey: LegJourney, event: crew.CrewMemberJoined) -> LegJourney:
    order = tuple(dict.fromkeys((*journey.marching_order, event.member.id)))
    return replace(with_character(journey, event.member), marching_order=order)


@FOLD.on(*crew.NUMBERS)
def _(journey: LegJourney, event: crew.NumberChanged) -> LegJourney:
    return changed_character(journey, event.character, **{event.attribute: event.after})


@FOLD.on(crew.SheetListChanged)
def _(journey: LegJourney, event: crew.SheetListChanged) -> LegJourney:
    return changed_character(journey, event.character, **{event.field: event.after})


@FOLD.on(crew.SetActionChanged)
def _(journey: LegJourney, event: crew.SetActionChanged) -> LegJourney:
    set_actions = _swapped(journey.characters[event.character].set_actions, event.before, event.after)
    return changed_character(journey, event.character, set_actions=set_actions)


@FOLD.on(crew.CrewConditionChanged)
def _(journey: LegJourney, event: crew.CrewConditionChanged) -> LegJourney:
    conditions = _swapped(journey.characters[event.character].conditions, event.before, event.after)
    return changed_character(journey, event.character, conditions=conditions)


@FOLD.on(crew.HelpOffered)
def _(journey: LegJourney, event: crew.HelpOffered) -> LegJourney:
    return replace(journey, help_offered={**journey.help_offered, event.character: event.offer})


@FOLD.on(crew.HelpEnded)
def _(journey: LegJourney, event: crew.HelpEnded) -> LegJourney:
    return replace(journey, help_offered=without(journey.help_offered, event.character))


@FOLD.on(crew.PartyResourceChanged)
def _(journey: LegJourney, event: crew.PartyResourceChanged) -> LegJourney:
    return replace(journey, resources=_swapped(journey.resources, event.before, event.after))


FOLD.on(crew.ActionHeld)(lambda journey, event: changed_character(journey, event.character, holding=True))
FOLD.on(crew.DefenceDeclared)(
    lambda journey, event: changed_character(journey, event.character, defending=True)
)
FOLD.on(crew.MarchingOrderChanged)(lambda journey, event: replace(journey, marching_order=event.after))
FOLD.on(rolls.TruthsChanged)(lambda journey, event: replace(journey, truths=event.after))


@FOLD.on(rolls.StandingNumberChanged)
def _(journey: LegJourney, event: rolls.StandingNumberChanged) -> LegJourney:
    return replace(journey, **{f"{event.of}_number": event.after})


@FOLD.on(rolls.RollLeftOpen)
def _(journey: LegJourney, event: rolls.RollLeftOpen) -> LegJourney:
    return replace(journey, open_rolls={**journey.open_rolls, event.decision: event.roll})


@FOLD.on(rolls.RollClosed)
def _(journey: LegJourney, event: rolls.RollClosed) -> LegJourney:
    return replace(journey, open_rolls=without(journey.open_rolls, event.decision))


@FOLD.on(telegraphs.TelegraphPlaced)
def _(journey: LegJourney, event: telegraphs.TelegraphPlaced) -> LegJourney:
    return replace(
        journey,
        telegraphs={**journey.telegraphs, event.telegraph.id: event.telegraph},
        budget_spent=journey.budget_spent + steps_in(event.telegraph.die),
    )


@FOLD.on(telegraphs.TelegraphChanged)
def _(journey: LegJourney, event: telegraphs.TelegraphChanged) -> LegJourney:
    return replace(
        journey,
        telegraphs={**journey.telegraphs, event.after.id: event.after},
        budget_spent=journey.budget_spent + steps_in(event.after.die) - steps_in(event.before.die),
    )


@FOLD.on(telegraphs.TelegraphWithdrawn)
def _(journey: LegJourney, event: telegraphs.TelegraphWithdrawn) -> LegJourney:
    return replace(
        journey,
        telegraphs=without(journey.telegraphs, event.telegraph),
        budget_spent=journey.budget_spent - steps_in(journey.telegraphs[event.telegraph].die),
    )


@FOLD.on(telegraphs.TelegraphStopped)
def _(journey: LegJourney, event: telegraphs.TelegraphStopped) -> LegJourney:
    return replace(
        journey,
        telegraphs=without(journey.telegraphs, event.telegraph),
        withstood_pressure=_with_pressed(journey.withstood_pressure, journey, event.telegraph),
    )


@FOLD.on(telegraphs.TelegraphLanded)
def _(journey: LegJourney, event: telegraphs.TelegraphLanded) -> LegJourney:
    return replace(
        journey,
        telegraphs=without(journey.telegraphs, event.telegraph),
        felt_pressure=_with_pressed(journey.felt_pressure, journey, event.telegraph),
    )


def _with_pressed(characters: tuple[str, ...], journey: LegJourney, telegraph: str) -> tuple[str, ...]:
    ended = journey.telegraphs[telegraph]
    if ended.target == "confidence" and ended.character and ended.character not in characters:
        return (*characters, ended.character)
    return characters


@FOLD.on(telegraphs.FollowerAppeared)
def _(journey: LegJourney, event: telegraphs.FollowerAppeared) -> LegJourney:
    return replace(journey, followers=(*journey.followers, event.follower))


@FOLD.on(telegraphs.FollowerShakenOff)
def _(journey: LegJourney, event: telegraphs.FollowerShakenOff) -> LegJourney:
    return replace(journey, followers=tuple(f for f in journey.followers if f.source != event.source))


@FOLD.on(telegraphs.TelegraphPrepared)
def _(journey: LegJourney, event: telegraphs.TelegraphPrepared) -> LegJourney:
    return replace(journey, prepared=(*journey.prepared, event.prepared))
