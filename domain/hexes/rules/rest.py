"""Rest and meals: with the company at night, or early in camp."""

from collections.abc import Iterator, Sequence
from typing import Literal

from domain.errors import Refused
from domain.events import Event
from domain.hexes.commands.activities import RestEarlyActivity
from domain.hexes.commands.company import AbandonRest, Meal, Rest
from domain.hexes.events.company import MealEaten, RestTaken, Tally
from domain.hexes.events.day import TravelActionBegun, WatchSet
from domain.hexes.reducer import HexPlay
from domain.hexes.rules.changes import change_endurance, change_item, set_tally
from domain.hexes.rules.checks import SupplyReport, make_supply_check, require_one_report
from domain.hexes.rules.day import end_action, require_free_to
from domain.hexes.rules.travel import TRAVEL
from domain.hexes.sheets import Companion
from domain.hexes.state import HexJourney, TravelAction
from domain.journey.ruleset import require_member, require_player_of
from domain.journey.state import find_present, present
from domain.journey.travel.checking import make_checks
from domain.journey.travel.weathering import read_weather
from domain.people import Actor


def rations_of(who: Companion) -> int:
    return who.inventory.crude_rations + who.inventory.rations


def provider(journey: HexJourney, eater: Companion, *, anyone: bool) -> Companion | None:
    """Whose ration someone would eat."""
    owners = [eater, *present(journey.characters)] if anyone else [eater]
    return next((owner for owner in owners if rations_of(owner)), None)


def needs_meal(who: Companion, watch: Sequence[str]) -> bool:
    return not (who.id in watch and who.rested_early)


def gains_benefits(who: Companion, watch: Sequence[str]) -> bool:
    return who.id not in watch or who.rested_early


def counts_as_rest(journey: HexJourney, who: Companion) -> bool:
    return gains_benefits(who, journey.watch) or not journey.options.watch_costs_endurance


def check_rest(journey: HexJourney, command: Rest, actor: Actor) -> None:
    require_member(journey, actor, "rest")
    unused_camp = journey.doing("camp") and not any(who.activity for who in journey.characters.values())
    if not unused_camp:
        require_free_to(journey, "rest", asks_for_something=command.finish or command.watch is not None)
    for character in command.watch or ():
        find_present(journey.characters, character)
    if command.meals and not command.finish:
        raise Refused("Meals are eaten when the rest finishes; report them then.")
    if len({meal.character for meal in command.meals}) < len(command.meals):
        raise Refused("Each character eats once in a rest; report one meal for each.")
    for meal in command.meals:
        find_present(journey.characters, meal.character)
        if meal.ration or meal.faces:
            require_player_of(journey, meal.character, actor)
        require_one_report(meal.ration, meal.faces)


def rest(play: HexPlay, command: Rest) -> Iterator[Event]:
    yield from read_weather(TRAVEL, play)
    watch = tuple(dict.fromkeys(command.watch or ()))
    if not play.state.doing("rest"):
        yield TravelActionBegun(TravelAction("rest", watch=watch))
    elif command.watch is not None:
        yield WatchSet(watch)
    if command.finish:
        yield from make_checks(TRAVEL, play, "rest")
    if command.finish and play.state.status == "underway":
        yield from _supper(play, command.meals)
        yield from _wake(play.state)
        yield from end_action(play, "rest")


def check_abandon_rest(journey: HexJourney, command: AbandonRest, actor: Actor) -> None:
    require_member(journey, actor, "abandon a rest")
    if not journey.doing("rest"):
        raise Refused("The company is not resting, so there is no rest to abandon.")


def abandon_rest(play: HexPlay, command: AbandonRest) -> Iterator[Event]:
    yield from end_action(play, "rest", "abandoned")


def check_rest_early(journey: HexJourney, activity: RestEarlyActivity, actor: Actor) -> None:
    require_one_report(activity.ration, activity.faces)
    if activity.ration_of and not rations_of(owner := find_present(journey.characters, activity.ration_of)):
        raise Refused(f"{owner.name} has no ration; name someone who has, or nobody.")


def rest_early(play: HexPlay, activity: RestEarlyActivity) -> Iterator[Event]:
    first_choice = play.state.characters[activity.ration_of or activity.character]
    yield from _eat(play, activity, provider(play.state, first_choice, anyone=True))
    yield RestTaken(character=activity.character, how="early", counts=True)
    yield from _benefits(play.state.characters[activity.character])


def _supper(play: HexPlay, meals: Sequence[Meal]) -> Iterator[Event]:
    reported, pooled = {meal.character: meal for meal in meals}, play.state.options.pooled_rations
    eaters = [who for who in present(play.state.characters) if needs_meal(who, play.state.watch)]
    # Owners eat first, so that pooling never takes someone's last ration from under them.
    for who in sorted(eaters, key=lambda who: not rations_of(who)):
        meal = reported.get(who.id) or Meal(character=who.id)
        yield from _eat(play, meal, provider(play.state, play.state.characters[who.id], anyone=pooled))


def _eat(play: HexPlay, meal: SupplyReport, owner: Companion | None) -> Iterator[Event]:
    if owner is None:
        yield from change_endurance(play.state.characters[meal.character], -1, "hunger")
        return
    item: Literal["crude_rations", "rations"] = (
        "crude_rations" if owner.inventory.crude_rations else "rations"
    )
    fate = yield from make_supply_check(play, meal)
    yield MealEaten(
        character=meal.character, owner=owner.id, item=item, ration=fate, house_rule=not meal.ration
    )
    if fate == "used_up":
        yield change_item(owner, item, -1, "meal")


def _wake(journey: HexJourney) -> Iterator[Event]:
    for who in present(journey.characters):
        how: Literal["watched", "slept"] = "watched" if who.id in journey.watch else "slept"
        yield RestTaken(character=who.id, how=how, counts=counts_as_rest(journey, who))
        if gains_benefits(who, journey.watch):
            yield from _benefits(who)


def _benefits(who: Companion) -> Iterator[Event]:
    rested: dict[Tally, int] = {"recoveries": who.endurance, "vigor": who.max_vigor, "rising_focus": 0}
    for tally, after in rested.items():
        if getattr(who, tally) != after:
            yield set_tally(who, tally, after, "rest")
