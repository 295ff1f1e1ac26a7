"""Starting a journey."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.journey.play import Views
from domain.legs.crew import CrewMember, LegSheet, PartyResource
from domain.legs.events.road import CrewSetOut, FactHidden, JourneyTold, StageHidden, StageTextWritten
from domain.legs.events.telegraphs import TelegraphPrepared
from domain.legs.plan import LegOptions, LegPlan
from domain.legs.reducer import LegPlay
from domain.legs.rules.ending import place_opening_telegraphs
from domain.legs.rules.placing import check_threat
from domain.legs.rules.road_table import size_of
from domain.legs.rules.secrets import require_room_for_facts
from domain.legs.rules.stages import reach_stage
from domain.legs.rules.travel import meet_the_road
from domain.legs.state import Deadline, Fact, LegJourney, PreparedTelegraph, Stage
from domain.legs.steps import D6, D8, D10
from domain.patches import patched
from domain.people import Recruit


def set_out(
    play: LegPlay, plan: LegPlan, party: Sequence[Recruit], earlier: Views[LegJourney] | None
) -> Iterator[Event]:
    _check_plan(plan, party)
    last = earlier.public if earlier else LegJourney()
    if earlier and not plan.characters:
        party = sorted(party, key=lambda recruit: last.marching_order.index(recruit.id))
    stages = _stages(play, plan)
    resources = _resources(plan, party, last)
    options = patched(earlier.gm.options if earlier else LegOptions(), plan.options)
    yield CrewSetOut(
        name=plan.name,
        crew=tuple(_as_left(as_member(play, each), last.characters.get(each.id)) for each in party),
        challenge=plan.challenge,
        stages=tuple(stage for stage in stages if not stage.hidden),
        supplies=plan.supplies or _packed(plan, resources),
        deadline=Deadline(plan.deadline.sentence, plan.deadline.die) if plan.deadline else None,
        knows_the_way=plan.knows_the_way,
        easy_road=plan.easy_road,
        resources=resources,
        options=options,
        road_table_size=size_of(play, options),
    )
    yield from _hide_secrets(play, plan, stages)
    if plan.told:
        yield JourneyTold(plan.told)
    else:
        yield from reach_stage(play)
        yield from place_opening_telegraphs(play)
        yield from meet_the_road(play, dawned=True)


def _check_plan(plan: LegPlan, party: Sequence[Recruit]) -> None:
    if bool(plan.stages) == bool(plan.told):
        raise Refused("Give a journey stages to play it, or tell it without play, but not both.")
    require_room_for_facts(len(plan.secrets) + sum(len(stage.secrets) for stage in plan.stages))
    going = {recruit.id for recruit in party}
    for threat in plan.threats:
        check_threat(going, threat)
    resources = plan.resources or ()
    if len({resource.name.casefold() for resource in resources}) < len(resources):
        raise Refused("Rolls name party resources, so give each a name of its own.")
    for resource in resources:
        if not going.issuperset(resource.users):
            raise Refused(f"{resource.name} is used by a character who is not on this journey.")


def as_member(play: LegPlay, recruit: Recruit) -> CrewMember:
    written = recruit.sheet if isinstance(recruit.sheet, LegSheet) else LegSheet()
    sheet = play.dice.copy(f"sheet of {recruit.id}", written)
    numbers = {field: getattr(sheet, field) for field in sheet.__struct_fields__}
    return CrewMember(id=recruit.id, name=recruit.name, vtt_id=recruit.vtt_id, aura=sheet.max_aura, **numbers)


def _as_left(member: CrewMember, earlier: CrewMember | None) -> CrewMember:
    """Wear and belongings carry over from the last journey. Aura and Confidence start afresh."""
    if earlier is None:
        return member
    carried = ("resolve", "armour", "hurt", "items", "broken_items", "rations", "purses", "conditions")
    return replace(member, **{field: getattr(earlier, field) for field in carried})


def _resources(plan: LegPlan, party: Sequence[Recruit], last: LegJourney) -> tuple[PartyResource, ...]:
    if plan.resources is not None:
        return tuple(replace(each, users=tuple(dict.fromkeys(each.users))) for each in plan.resources)
    going = {recruit.id for recruit in party}
    return tuple(
        replace(resource, users=tuple(who for who in resource.users if who in going))
        for resource in last.resources
        if not resource.left_behind
    )


def _packed(plan: LegPlan, resources: Sequence[PartyResource]) -> int:
    if any(resource.kind in ("mule", "cart") and not resource.left_behind for resource in resources):
        return D10
    return D8 if plan.packing == "packed" else D6


def _stages(play: LegPlay, plan: LegPlan) -> list[Stage]:
    return [
        Stage(
            id=play.dice.new_id(f"stage {number}"),
            name=planned.name,
            pushing_back=planned.pushing_back,
            roadless=planned.roadless,
            hidden=planned.hidden,
            challenge=planned.challenge,
        )
        for number, planned in enumerate(plan.stages, 1)
    ]


def _hide_secrets(play: LegPlay, plan: LegPlan, stages: Sequence[Stage]) -> Iterator[Event]:
    new_id, follows = play.dice.new_id, None
    for planned, stage in zip(plan.stages, stages, strict=True):
        if stage.hidden:
            yield StageHidden(stage, follows)
        if planned.read_aloud:
            yield StageTextWritten(stage.id, planned.read_aloud)
        for number, text in enumerate(planned.secrets, 1):
            yield FactHidden(Fact(id=new_id(f"fact {number} of {stage.id}"), text=text, stage=stage.id))
        for number, threat in enumerate(planned.telegraphs, 1):
            prepared = new_id(f"threat {number} of {stage.id}")
            yield TelegraphPrepared(PreparedTelegraph(prepared, stage.id, threat))
        follows = stage.id
    for number, text in enumerate(plan.secrets, 1):
        yield FactHidden(Fact(id=new_id(f"fact {number}"), text=text))
