"""Starting a crawl, afresh or where another ended, and who comes and goes."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.crawl.commands import CrawlPlan
from domain.crawl.events import CrawlBegun, ProcedureFiled, RoleTaken, WayfarerChanged
from domain.crawl.procedure.model import Procedure
from domain.crawl.procedure.reading import PRESETS, ProcedureFile, preset_file, read_procedure
from domain.crawl.reducer import CrawlPlay
from domain.crawl.rules.day import begin_part
from domain.crawl.rules.effects import TRAVEL
from domain.crawl.sheets import CrawlSheet, Wayfarer
from domain.crawl.state import CrawlJourney
from domain.errors import Refused
from domain.events import Event
from domain.journey.events import SecretNoted
from domain.journey.play import Views
from domain.journey.wording import listed
from domain.journey.world import World
from domain.land.rules.setting_out import take_the_land, trailhead
from domain.land.tiles import BLANK, MAX_TERRAIN_COST, WATER
from domain.people import Recruit


def file_for(plan: CrawlPlan, earlier: Views[CrawlJourney] | None) -> ProcedureFile:
    if isinstance(plan.procedure, ProcedureFile):
        return plan.procedure
    if earlier and plan.procedure is None:
        return ProcedureFile(earlier.gm.file)
    return preset_file(plan.procedure or PRESETS[0])


def set_out(
    play: CrawlPlay, plan: CrawlPlan, party: Sequence[Recruit], earlier: Views[CrawlJourney] | None
) -> Iterator[Event]:
    file = play.dice.copy("procedure", file_for(plan, earlier)).file
    procedure, before = read_procedure(file), earlier.gm if earlier else CrawlJourney()
    if procedure.land != before.procedure.land:
        before = replace(before, costs={}, secret_costs={})
    head = trailhead(play.context, plan, party, before)
    yield CrawlBegun(
        name=plan.name,
        characters=tuple(_wayfarer(play, procedure, who, before.characters.get(who.id)) for who in party),
        procedure=procedure,
        layout=head.map.layout,
        lettering=head.map.lettering,
        costs=_costs(procedure, before, play.context.world),
        hex=head.start,
        destination=None if plan.secret_destination else plan.destination,
    )
    yield ProcedureFiled(file)
    yield from take_the_land(TRAVEL, play, plan, head)
    if unnamed := [each for each in head.map.terrains if _has_no_cost(play.state, each)]:
        yield SecretNoted(f"The procedure does not name {listed(unnamed)}: impassable, until given a cost.")
    yield from begin_part(play)


def _has_no_cost(journey: CrawlJourney, terrain: str) -> bool:
    is_named = terrain in (WATER, BLANK) or terrain in journey.procedure.land.row(terrain).names
    return not is_named and journey.cost_of(terrain) is None


def enlist(play: CrawlPlay, recruit: Recruit) -> Iterator[Event]:
    yield WayfarerChanged(_wayfarer(play, play.state.procedure, recruit), "joined")


def require_free(journey: CrawlJourney, character: str) -> None:
    """The absent pay for nothing, so a player could sit out a meal or a forced march, and rejoin."""
    if journey.part_number or journey.travelled or journey.busy or journey.acted:
        name = journey.characters[character].name
        raise Refused(f"{name} can sit out as a day begins; for now, ask the GM to excuse them.")


def excuse(play: CrawlPlay, character: str) -> Iterator[Event]:
    if play.state.characters[character].role:
        yield RoleTaken(character, None)


def _costs(procedure: Procedure, before: CrawlJourney, world: World | None) -> dict[str, int | None]:
    """A world's costs are for terrains that the procedure lacks, and count in hexes of open ground."""
    own = {name: row.cost for row in procedure.land.terrain for name in row.names}
    worlds = {
        name: cost and min(cost * procedure.land.open_cost, MAX_TERRAIN_COST)
        for name, cost in (world.terrain_costs() if world else {}).items()
        if name not in own
    }
    return {WATER: None, BLANK: None} | own | before.costs | worlds


def _wayfarer(
    play: CrawlPlay, procedure: Procedure, recruit: Recruit, was: Wayfarer | None = None
) -> Wayfarer:
    """As the last journey left them, or else from their sheet."""
    own = recruit.sheet if isinstance(recruit.sheet, CrawlSheet) else CrawlSheet()
    sheet = was or play.dice.copy(f"sheet of {recruit.id}", own)
    others = {name.lower(): count for name, count in sheet.counters.items()}
    counters = {
        each.name: min(others.pop(each.name.lower(), each.start), each.most) for each in procedure.counters
    }
    return Wayfarer(
        id=recruit.id,
        name=recruit.name,
        vtt_id=recruit.vtt_id,
        speed=sheet.speed,
        skills={skill.lower(): modifier for skill, modifier in sheet.skills.items()},
        counters=counters | others,
        role=next((role.name for role in procedure.roles if was and role.name == was.role), None),
    )
