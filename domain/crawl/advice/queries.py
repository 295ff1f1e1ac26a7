"""A crawl's own questions: its procedure, and routes."""

from functools import partial

from msgspec.structs import replace

from domain.crawl.advice.routes import CrawlRoute, route_along
from domain.crawl.commands import CrawlPlan
from domain.crawl.procedure.model import Procedure
from domain.crawl.procedure.reading import PRESETS, Preset, preset_file, read_procedure
from domain.crawl.rules.pace import require_able_to_move
from domain.crawl.rules.setting_out import file_for
from domain.crawl.rules.ways import allowance_of, chosen_way, counting_headway
from domain.crawl.state import CrawlJourney
from domain.errors import Forbidden, Refused
from domain.journey.play import Context, Views
from domain.journey.queries import AboutPlan, JourneyQuery, PlainQuery, PlanQuery, Queries
from domain.land.advice.queries import MAP_QUERIES
from domain.land.advice.routes import RouteGoal
from domain.land.advice.ways import true_way
from domain.land.maps import HexMap
from domain.values import Value

# Not application/toml, which generated clients cannot read.
TOML = "text/plain"


class NoParameters(Value):
    pass


class OnePreset(Value):
    preset: Preset


class PresetProcedure(Value):
    """A procedure that comes with the service. A plan names it by its `preset`."""

    preset: Preset
    procedure: Procedure


class PresetList(Value):
    """The presets, with the default first."""

    items: tuple[PresetProcedure, ...]


class AboutCrawlPlan(AboutPlan):
    """A plan, whose procedure is to be read."""

    plan: CrawlPlan


def list_procedures(params: NoParameters) -> PresetList:
    """List the preset procedures.

    Each comes whole, as a crawl that sets out with it would keep it.
    """
    return PresetList(
        tuple(PresetProcedure(each, read_procedure(preset_file(each).file)) for each in PRESETS)
    )


def get_preset_file(params: OnePreset) -> str:
    """Download a preset's file.

    Change it, and give its text as a plan's `procedure.file`.
    """
    return preset_file(params.preset).file


def read_plan_procedure(params: AboutCrawlPlan, earlier: Views[CrawlJourney] | None) -> Procedure:
    """Read the procedure that a plan would set out with.

    A faulty file is refused with its line and the cause, as it would be on setting out.
    """
    return read_procedure(file_for(params.plan, earlier).file)


def get_procedure(journey: CrawlJourney, context: Context, params: NoParameters) -> Procedure:
    """Read a crawl's procedure.

    It is the table's rules, so everyone may read all of it. It never changes.
    """
    return journey.procedure


def get_procedure_file(journey: CrawlJourney, context: Context, params: NoParameters) -> str:
    """Download the file that a crawl set out with.

    It is for the GM alone, since it keeps its comments.
    """
    if not journey.map:
        raise Forbidden("Only the GM may read the procedure's file; everyone may read the procedure.")
    return journey.file


def get_route(journey: CrawlJourney, context: Context, params: RouteGoal) -> CrawlRoute:
    goal = params.goal(journey.lettering)
    require_able_to_move(journey)
    if journey.map:
        base = context.asset(journey.map, HexMap)
        strides = counting_headway(
            journey, partial(true_way, base=base, goal=goal, marches=[allowance_of(journey)])
        )
    else:
        strides = chosen_way(journey, goal)
    if strides is None:
        raise Refused(f"No {'' if journey.map else 'known '}way leads to {journey.label(goal)}.")
    return route_along(replace(journey, position=journey.true_position), strides)


QUERIES = Queries(
    "Crawl procedures",
    "The rules that a crawl travels by: the presets, a GM's own file, and a journey's.",
    (
        *MAP_QUERIES,
        JourneyQuery("route", get_route),
        PlainQuery("procedures", list_procedures),
        PlainQuery("procedures/file", get_preset_file, TOML),
        PlanQuery("procedure", read_plan_procedure),
        JourneyQuery("procedure", get_procedure),
        JourneyQuery("procedure/file", get_procedure_file, TOML),
    ),
)
