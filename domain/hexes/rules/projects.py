"""Projects: alchemy and crafting, towards a target that the GM sets."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.hexes.commands.activities import AlchemyActivity, CraftActivity
from domain.hexes.commands.gm import SetProject
from domain.hexes.events.company import ProjectChanged
from domain.hexes.reducer import HexPlay
from domain.hexes.rules.changes import change_item, require_room
from domain.hexes.rules.checks import make_check
from domain.hexes.rules.gathering import winnings
from domain.hexes.sheets import MAX_COUNT, MAX_PROJECTS, Companion, Project, Trade, item_named
from domain.hexes.state import HexJourney
from domain.journey.state import find_character
from domain.people import Actor


def check_alchemy(journey: HexJourney, activity: AlchemyActivity, actor: Actor) -> None:
    who = journey.characters[activity.character]
    project = who.project(activity.project)
    if not who.inventory.alchemy_set:
        raise Refused(f"{who.name} needs an alchemy set; someone may pass them one.")
    if project is None or project.trade != "alchemy":
        raise Refused(f"{who.name} has not begun that concoction, and camp cannot start one; the GM can.")
    if not who.inventory.ingredients:
        raise Refused(f"{who.name} needs 1 ingredient; forage, or be passed one.")
    require_room(who, item_named(project.name))


def work_alchemy(play: HexPlay, activity: AlchemyActivity) -> Iterator[Event]:
    yield from _work(play, activity, "alchemy", spends="ingredients")


def check_craft(journey: HexJourney, activity: CraftActivity, actor: Actor) -> None:
    who = journey.characters[activity.character]
    if (project := who.project(activity.project)) and project.trade != "craft":
        raise Refused(f"{project.name} is a concoction; work on it with alchemy.")
    if not who.inventory.materials:
        raise Refused(f"{who.name} needs 1 material; scavenge, or be passed one.")
    _require_room_for(who, activity.project)


def craft(play: HexPlay, activity: CraftActivity) -> Iterator[Event]:
    yield from _work(play, activity, "craft", spends="materials")


def check_set_project(journey: HexJourney, command: SetProject, actor: Actor) -> None:
    who = find_character(journey.characters, command.character)
    if not command.drop:
        _require_room_for(who, command.name)
    elif who.project(command.name) is None:
        raise Refused(f"{who.name} has no project called {command.name}; the state lists theirs.")


def set_project(play: HexPlay, command: SetProject) -> Iterator[Event]:
    who = play.state.characters[command.character]
    project = who.project(command.name) or Project(name=command.name)
    if command.drop:
        yield ProjectChanged(who.id, project.name, project, None, "adjusted")
        return
    progress = project.progress if command.progress is None else command.progress
    trade, target = command.trade or project.trade, command.target or project.target
    yield from _record(who, replace(project, trade=trade, target=target, progress=progress), "adjusted")


def _require_room_for(who: Companion, name: str) -> None:
    if who.project(name) is None and len(who.projects) >= MAX_PROJECTS:
        raise Refused(f"{who.name} already has {MAX_PROJECTS} projects; finish or drop one first.")
    require_room(who, item_named(name))


def _work(
    play: HexPlay, activity: AlchemyActivity | CraftActivity, trade: Trade, spends: str
) -> Iterator[Event]:
    yield change_item(play.state.characters[activity.character], spends, -1, trade)
    check = yield from make_check(play, activity)
    who = play.state.characters[activity.character]
    project = who.project(activity.project) or Project(name=activity.project, trade=trade)
    if winnings(check) or project not in who.projects:
        progress = min(project.progress + winnings(check), MAX_COUNT)
        yield from _record(who, replace(project, progress=progress), trade)


def _record(who: Companion, project: Project, cause: Trade | Literal["adjusted"]) -> Iterator[Event]:
    yield ProjectChanged(who.id, project.name, who.project(project.name), project, cause)
    if project.target is not None and project.progress >= project.target:
        yield ProjectChanged(who.id, project.name, project, None, "completed")
        yield change_item(who, item_named(project.name), 1, "project")
