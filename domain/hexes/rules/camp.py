"""The camp: one activity for each character."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from domain.errors import Refused
from domain.events import Event
from domain.hexes.commands import activities
from domain.hexes.commands.activities import CampActivity, CheckedActivity, HelpActivity, SimpleActivity
from domain.hexes.commands.company import Camp
from domain.hexes.events.company import ActivityTaken, AllyHelped
from domain.hexes.events.day import TravelActionBegun
from domain.hexes.reducer import HexPlay
from domain.hexes.rules import bolster, gathering, projects, rest, scouting
from domain.hexes.rules.checks import require_one_report
from domain.hexes.rules.day import end_action, require_free_to
from domain.hexes.rules.travel import TRAVEL
from domain.hexes.state import HexJourney, TravelAction
from domain.journey.ruleset import require_member, require_player_of
from domain.journey.state import find_present
from domain.journey.travel.checking import make_checks
from domain.journey.travel.weathering import read_weather
from domain.people import Actor

A = TypeVar("A", bound=CampActivity)


def _needs_nothing(journey: HexJourney, activity: CampActivity, actor: Actor) -> None:
    """The check of an activity that anyone can do anywhere."""


@dataclass(frozen=True, slots=True)
class _Pursuit(Generic[A]):
    carry_out: Callable[[HexPlay, A], Iterable[Event]]
    check: Callable[[HexJourney, A, Actor], None] = _needs_nothing


def _check_help(journey: HexJourney, activity: HelpActivity, actor: Actor) -> None:
    ally = find_present(journey.characters, activity.ally)
    if ally.id == activity.character:
        raise Refused(f"{ally.name} cannot help themselves; pick an ally.")
    if ally.activity:
        raise Refused(f"{ally.name} has already acted in this camp; help must come before their check.")


def _help(play: HexPlay, activity: HelpActivity) -> Iterator[Event]:
    yield AllyHelped(activity.character, activity.ally)


_PURSUITS: dict[type[CampActivity], _Pursuit[Any]] = {
    activities.AlchemyActivity: _Pursuit(projects.work_alchemy, projects.check_alchemy),
    activities.CraftActivity: _Pursuit(projects.craft, projects.check_craft),
    activities.ForageActivity: _Pursuit(gathering.forage),
    activities.FishActivity: _Pursuit(gathering.fish, gathering.check_fish),
    activities.HuntActivity: _Pursuit(gathering.hunt),
    activities.BolsterActivity: _Pursuit(bolster.bolster, bolster.check_bolster),
    activities.TorchesActivity: _Pursuit(gathering.make_torches, gathering.check_torches),
    activities.ScavengeActivity: _Pursuit(gathering.scavenge),
    activities.ScoutActivity: _Pursuit(scouting.scout),
    activities.SurveyActivity: _Pursuit(scouting.survey, scouting.check_survey),
    activities.HelpActivity: _Pursuit(_help, _check_help),
    activities.RestEarlyActivity: _Pursuit(rest.rest_early, rest.check_rest_early),
}


def check_camp(journey: HexJourney, command: Camp, actor: Actor) -> None:
    require_member(journey, actor, "camp")
    require_free_to(journey, "camp", asks_for_something=bool(command.activities) or command.finish)
    busy = set()
    for activity in command.activities:
        require_player_of(journey, activity.character, actor)
        who = find_present(journey.characters, activity.character)
        if who.activity or who.id in busy:
            raise Refused(f"{who.name} has one activity in a camp; another camp would give them another.")
        busy.add(who.id)
        if isinstance(activity, CheckedActivity | SimpleActivity):
            require_one_report(activity.result, activity.faces, getattr(activity, "sparks", 0))
        _PURSUITS[type(activity)].check(journey, activity, actor)


def camp(play: HexPlay, command: Camp) -> Iterator[Event]:
    yield from read_weather(TRAVEL, play)
    if play.state.action is None:
        yield TravelActionBegun(TravelAction("camp"))
    for activity in sorted(command.activities, key=lambda activity: not isinstance(activity, HelpActivity)):
        yield ActivityTaken(activity.character, activity.name)
        yield from _PURSUITS[type(activity)].carry_out(play, activity)
    if command.finish:
        yield from make_checks(TRAVEL, play, "camp")
    if command.finish and play.state.status == "underway":
        yield from end_action(play, "camp")
