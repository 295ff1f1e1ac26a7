"""Starting a journey, afresh or where another ended, and who comes and goes."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.hexes.commands.gm import HexPlan
from domain.hexes.events.company import CompanionJoined
from domain.hexes.events.day import CompanySetOut, WatchSet
from domain.hexes.reducer import HexPlay
from domain.hexes.rules.options import costs_named
from domain.hexes.rules.travel import TRAVEL, begin_part
from domain.hexes.sheets import MAX_COUNT, Companion, HexSheet, Inventory, item_named
from domain.hexes.state import HexJourney
from domain.journey.events import DecisionClosed
from domain.journey.play import Views
from domain.journey.world import World
from domain.land.rules.setting_out import take_the_land, trailhead
from domain.land.tiles import TERRAIN_COSTS
from domain.patches import patched
from domain.people import Recruit


def set_out(
    play: HexPlay, plan: HexPlan, party: Sequence[Recruit], earlier: Views[HexJourney] | None
) -> Iterator[Event]:
    before = earlier.gm if earlier else HexJourney()
    head = trailhead(play.context, plan, party, before)
    yield CompanySetOut(
        name=plan.name,
        characters=tuple(_carried_over(before, recruit) or _companion(play, recruit) for recruit in party),
        options=patched(before.options, plan.options),
        layout=head.map.layout,
        lettering=head.map.lettering,
        costs=_costs(plan, before, play.context.world),
        hex=head.start,
        destination=None if plan.secret_destination else plan.destination,
    )
    yield from take_the_land(TRAVEL, play, plan, head)
    yield from begin_part(play)


def enlist(play: HexPlay, recruit: Recruit) -> Iterator[Event]:
    yield CompanionJoined(_companion(play, recruit))


def require_free(journey: HexJourney, character: str) -> None:
    """The absent pay for nothing, so a player could sit out a meal or a forced march, and rejoin."""
    if journey.part != "morning" or journey.doing("rest"):
        name = journey.characters[character].name
        raise Refused(
            f"{name} can sit out in the morning, before any rest; for now, ask the GM to excuse them."
        )


def excuse(play: HexPlay, character: str) -> Iterator[Event]:
    journey = play.state
    if character in journey.watch:
        yield WatchSet(tuple(each for each in journey.watch if each != character))
    yield from (DecisionClosed(each.id) for each in journey.decisions if each.subject == character)


def _costs(plan: HexPlan, before: HexJourney, world: World | None) -> dict[str, int | None]:
    """Costs that the GM adjusted on the last journey stay, unless the world or this plan names them."""
    usual = {name: cost for name, cost in TERRAIN_COSTS.items() if name not in before.secret_costs}
    return {**usual, **before.costs, **(world.terrain_costs() if world else {}), **costs_named(plan.options)}


def _carried_over(before: HexJourney, recruit: Recruit) -> Companion | None:
    who = before.characters.get(recruit.id)
    return who and replace(
        who,
        name=recruit.name,
        vtt_id=recruit.vtt_id,
        presence="present",
        activity=None,
        helpers=0,
        bolstering=None,
        rested=False,
        rested_early=False,
    )


def _companion(play: HexPlay, recruit: Recruit) -> Companion:
    sheet = recruit.sheet if isinstance(recruit.sheet, HexSheet) else HexSheet()
    sheet = play.dice.copy(f"sheet of {recruit.id}", sheet)
    endurance = _up_to(sheet.max_endurance, sheet.endurance)
    return Companion(
        id=recruit.id,
        name=recruit.name,
        vtt_id=recruit.vtt_id,
        skills={skill.lower(): modifier for skill, modifier in sheet.skills.items()},
        endurance=endurance,
        max_endurance=sheet.max_endurance,
        vigor=_up_to(sheet.max_vigor, sheet.vigor),
        max_vigor=sheet.max_vigor,
        recoveries=endurance if sheet.recoveries is None else sheet.recoveries,
        rising_focus=sheet.rising_focus,
        plights=tuple(dict.fromkeys(sheet.plights)),
        mount=sheet.mount,
        projects=tuple({project.name: project for project in sheet.projects}.values()),
        inventory=_packed(sheet.inventory),
        bolster_skill=sheet.bolster_skill.lower(),
    )


def _up_to(maximum: int, value: int | None) -> int:
    return maximum if value is None else min(value, maximum)


def _packed(inventory: Inventory) -> Inventory:
    """Moves what the rules know by name, such as a "Spyglass", out of `other`."""
    packed = replace(inventory, other={})
    for name, count in inventory.other.items():
        item = item_named(name)
        packed = packed.holding(item, min(packed.count(item) + count, MAX_COUNT))
    return packed
