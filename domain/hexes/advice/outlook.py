"""Who the table is waiting for, and what ending the day now would do."""

from collections.abc import Iterator, Sequence

from domain.hexes.rules.day import unrested
from domain.hexes.rules.rest import counts_as_rest, gains_benefits, needs_meal, provider
from domain.hexes.sheets import Companion
from domain.hexes.state import HexJourney
from domain.journey.advice import Consequence, Waiting
from domain.journey.decisions import owed
from domain.journey.state import UNFINISHED, present
from domain.journey.wording import counted


def waiting(journey: HexJourney) -> Iterator[Waiting]:
    if journey.status == "paused":
        yield Waiting(None, "The GM is running an encounter.")
    if journey.status != "underway":
        return
    yield from owed(journey)
    if journey.action is None:
        if not journey.decisions:
            yield Waiting(None, f"The company has to choose its {journey.part}: march, camp or rest.", 1)
    elif journey.doing("camp") and (idle := _idle(journey)):
        yield from (Waiting(who.id, f"{who.name} has a camp activity.", 1) for who in idle)
    else:
        yield Waiting(None, f"The company has to finish its {journey.action.kind}.")
    for who in present(journey.characters):
        for project in who.projects:
            if project.target is None:
                yield Waiting(None, f"The GM has to set a target for {who.name}'s {project.name}.")


def outlook(journey: HexJourney) -> Iterator[Consequence]:
    """The day ends with the night's action. Until that is chosen, this takes it to be a rest."""
    if journey.status not in UNFINISHED:
        return
    if journey.points_left:
        yield Consequence("points_lost", f"{counted(journey.points_left, 'travel point')} would be lost.")
    yield from left_idle(journey)
    will_rest = journey.doing("rest") or journey.part != "night" or journey.action is None
    if will_rest:
        yield from of_watching(journey, journey.watch)
        yield from _hunger(journey)
    if cost := journey.options.missed_rest_cost:
        for who in unrested(journey):
            if not (will_rest and counts_as_rest(journey, who)):
                text = f"{who.name} would have had no rest, and lose {cost} endurance."
                yield Consequence("unrested", text, who.id, loss=True)
            elif not journey.doing("rest"):
                text = f"{who.name} has had no rest yet, and loses {cost} endurance unless they get some."
                yield Consequence("needs_rest", text, who.id)


def _idle(journey: HexJourney) -> list[Companion]:
    return [who for who in present(journey.characters) if who.activity is None]


def left_idle(journey: HexJourney) -> Iterator[Consequence]:
    for who in _idle(journey) if journey.doing("camp") else ():
        yield Consequence("activity_unused", f"{who.name} has not used their camp activity.", who.id)
    for owing in owed(journey):
        yield Consequence("decision_open", owing.text, owing.character)


def _hunger(journey: HexJourney) -> Iterator[Consequence]:
    pooled = journey.options.pooled_rations
    for who in present(journey.characters):
        if needs_meal(who, journey.watch) and not provider(journey, who, anyone=pooled):
            text = f"{who.name} has no ration, and would lose 1 endurance."
            yield Consequence("hungry", text, who.id, loss=True)


def of_watching(journey: HexJourney, watch: Sequence[str]) -> Iterator[Consequence]:
    if not watch:
        yield Consequence("no_watch", "Nobody is set to keep watch.")
    for who in present(journey.characters):
        if not gains_benefits(who, watch):
            yield Consequence("no_benefits", f"{who.name} is on watch, and would gain no benefits.", who.id)
        elif who.recoveries > who.endurance:
            yield Consequence(
                "recoveries_fall", f"{who.name}'s recoveries would fall to their endurance.", who.id
            )
