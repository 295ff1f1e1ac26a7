"""Pausing for a scene, and taking what it left."""

from collections.abc import Iterator

from domain.errors import Refused
from domain.events import Event
from domain.journey.state import find_character
from domain.legs.commands.gm import Aftermath, PauseForScene, ResumeAfterScene
from domain.legs.crew import CrewMember, named
from domain.legs.events.crew import NUMBERS, ConfidenceChanged, CrewConditionChanged
from domain.legs.events.road import SceneBegan, SceneEnded
from domain.legs.reducer import LegPlay
from domain.legs.rules.changes import bring_to, give_condition, set_deadline, set_list
from domain.legs.rules.landing import set_supplies
from domain.legs.state import LegJourney
from domain.legs.steps import D6
from domain.people import Actor
from domain.threats import Condition


def pause(play: LegPlay, command: PauseForScene) -> Iterator[Event]:
    yield SceneBegan(command.text)


def require_aura_fits(member: CrewMember, aura: int) -> None:
    if aura > member.max_aura:
        raise Refused(f"{member.name} has at most {member.max_aura} Aura; raise their maximum first.")


def check_resume(journey: LegJourney, command: ResumeAfterScene, actor: Actor) -> None:
    for who, aftermath in command.characters.items():
        require_aura_fits(find_character(journey.characters, who), aftermath.aura or 0)
    if command.deadline is not None and not journey.deadline:
        raise Refused("This journey has no deadline; leave its die out.")


def resume(play: LegPlay, command: ResumeAfterScene) -> Iterator[Event]:
    journey = play.state
    yield SceneEnded()
    for member in journey.characters.values():
        if aftermath := command.characters.get(member.id):
            yield from _take_aftermath(member, aftermath)
        if member.presence != "left":
            yield from bring_to(ConfidenceChanged, member, D6, "scene")
    if command.supplies is not None and command.supplies != journey.supplies:
        yield from set_supplies(journey, command.supplies, "scene")
    if command.deadline is not None and command.deadline != journey.deadline_die:
        yield from set_deadline(journey, command.deadline, "scene")


def _take_aftermath(member: CrewMember, aftermath: Aftermath) -> Iterator[Event]:
    for kind in NUMBERS:
        if (number := getattr(aftermath, kind.attribute, None)) is not None:
            yield from bring_to(kind, member, number, "scene")
    if aftermath.items is not None and aftermath.items != member.items:
        yield set_list(member, "items", aftermath.items, "scene")
    if aftermath.broken_items is not None and aftermath.broken_items != member.broken_items:
        yield set_list(member, "broken_items", aftermath.broken_items, "scene")
    if aftermath.conditions is not None:
        yield from _replace_conditions(member, aftermath.conditions)


def _replace_conditions(member: CrewMember, conditions: tuple[Condition, ...]) -> Iterator[Event]:
    for old in member.conditions:
        if not named(conditions, old.name):
            yield CrewConditionChanged(member.id, old, None, "scene")
    for new in {condition.name.casefold(): condition for condition in conditions}.values():
        if new not in member.conditions:
            yield give_condition(member, new, "scene")
