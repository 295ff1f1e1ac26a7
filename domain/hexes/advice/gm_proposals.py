"""What the GM might do now, but for the map."""

from collections.abc import Iterator

from msgspec import convert
from msgspec.structs import replace

from domain.hexes.commands import gm
from domain.hexes.sheets import Companion
from domain.hexes.state import HexJourney
from domain.journey.adjustments import ruling
from domain.journey.advice import Ask, Proposal
from domain.journey.commands import Adjust
from domain.journey.options import options_proposal
from domain.journey.state import UNFINISHED
from domain.journey.wording import choices_of, number_choices
from domain.land.advice.way_proposals import CROSSING_ASKS, way_proposals

_TARGET = Ask(field="target", label="Progress that finishes it", kind="number")
_PROGRESS = Ask(field="progress", label="Progress so far", kind="number")
_TRADE = Ask(
    field="trade", label="Made by", kind="choice", choices=choices_of(("alchemy", "craft")), present="craft"
)
_NAME = Ask(field="name", label="Name", kind="text", required=True)
_DROP = Ask(field="drop", label="Drop it", kind="flag")
_NO_CHANGE = convert({"options": {"crossings": {}, "house_rule": {}}}, gm.ChangeHexOptions)
_HOUSE_RULE = {
    "dice": "Dice in a check",
    "sides": "Their sides",
    "conflict": "Least total for a conflict",
    "triumph": "Least total for a triumph",
    "passes": "Least total that passes",
    "supply_sides": "Sides of the supply die",
    "supply_used_up": "Highest face that uses a ration",
}
_OPTIONS = (
    Ask(field="travel_points", label="Travel points for each new march", kind="number"),
    Ask(field="sight", label="Rings of hexes in sight", kind="number", choices=number_choices(range(6))),
    Ask(field="missed_rest_cost", label="Endurance for a day without rest", kind="number"),
    Ask(field="watch_costs_endurance", label="Keeping watch is no rest", kind="flag"),
    Ask(field="pooled_rations", label="Rations are pooled", kind="flag"),
    *CROSSING_ASKS,
    *(
        Ask(field=f"house_rule.{field}", label=label, kind="number", group="The house rule")
        for field, label in _HOUSE_RULE.items()
    ),
)


def gm_proposals(journey: HexJourney) -> Iterator[Proposal]:
    yield from way_proposals(journey)
    if journey.status in UNFINISHED:
        yield options_proposal(_NO_CHANGE, journey.options, _OPTIONS)
    for who in journey.characters.values():
        yield from (replace(each, character=who.id) for each in _about(who))


def _about(who: Companion) -> Iterator[Proposal]:
    yield ruling(Adjust(field="activity_spent", character=who.id, value=False), "Give back their activity")
    new = gm.SetProject(character=who.id, name="A project", target=4)
    yield ruling(new, "Start a project", _NAME, _TRADE, _TARGET, _PROGRESS)
    for project in who.projects:
        asks = (replace(_TARGET, present=project.target), replace(_PROGRESS, present=project.progress), _DROP)
        command = gm.SetProject(character=who.id, name=project.name)
        yield ruling(command, f"Set the project {project.name}", *asks, edits=True)
