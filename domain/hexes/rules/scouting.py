"""Learning the lie of the land from camp: scouting and surveys."""

from collections.abc import Collection, Iterator
from typing import Literal

from domain.errors import Refused
from domain.events import Event
from domain.hexes.commands.activities import ScoutActivity, SurveyActivity
from domain.hexes.events.day import ScoutingChanged
from domain.hexes.events.land import LandSurveyed
from domain.hexes.reducer import HexPlay
from domain.hexes.rules.checks import make_check
from domain.hexes.rules.choices import open_decision
from domain.hexes.rules.gathering import wear_out
from domain.hexes.sheets import BENEFITS
from domain.hexes.state import HexJourney
from domain.journey.commands import SettleDecision
from domain.journey.decisions import Settlement
from domain.journey.state import Choice, Decision
from domain.land.grid import Hex, disc, neighbour
from domain.land.paths import side_towards
from domain.land.rules.searching import search
from domain.people import Actor

BENEFIT_CHOICES = tuple(Choice(benefit, text.capitalize()) for benefit, text in BENEFITS.items())


def scout(play: HexPlay, activity: ScoutActivity) -> Iterator[Event]:
    check = yield from make_check(play, activity)
    if check.result == "failure":
        yield from wear_out(play, check, "scout")
    elif check.result == "triumph":
        yield _win(play.state, "tomorrow", BENEFITS)
    elif activity.benefit:
        yield _win(play.state, "tomorrow", [activity.benefit])
    else:
        prompt = f"Which benefit holds through day {play.state.leg + 1}?"
        yield open_decision(play, activity.character, "scout_benefit", prompt, BENEFIT_CHOICES)


def _settle_benefit(play: HexPlay, decision: Decision, command: SettleDecision) -> Iterator[Event]:
    # After a camp at night, the day that was scouted has already dawned.
    yield _win(play.state, "tomorrow" if decision.leg == play.state.leg else "today", [command.choice])


def _win(journey: HexJourney, when: Literal["today", "tomorrow"], won: Collection[str]) -> Event:
    before = journey.scouted(when)
    after = tuple(benefit for benefit in BENEFITS if benefit in before or benefit in won)
    return ScoutingChanged(when=when, before=before, after=after, cause="scout")


SETTLEMENTS = {"scout_benefit": Settlement(_settle_benefit)}


def check_survey(journey: HexJourney, activity: SurveyActivity, actor: Actor) -> None:
    who = journey.characters[activity.character]
    if _centre(journey, activity) != journey.position and not who.inventory.spyglass:
        raise Refused(f"{who.name} needs a spyglass to centre a survey on a neighbouring hex.")


def survey(play: HexPlay, activity: SurveyActivity) -> Iterator[Event]:
    check = yield from make_check(play, activity)
    if check.result == "failure":
        return
    journey, centre = play.state, _centre(play.state, activity)
    count = (2 if check.result == "triumph" else 1) + bool(check.sparks)
    found, sketch = search(journey, journey.land(play.context), disc(journey.layout, centre, 1), count)
    yield LandSurveyed(character=activity.character, centre=centre, found=found, charted=sketch.charted())
    yield from sketch.aftermath()


def _centre(journey: HexJourney, activity: SurveyActivity) -> Hex:
    layout, here = journey.layout, journey.position
    if activity.centre is None or activity.centre == here:
        return here
    return neighbour(layout, here, side_towards(journey, here, activity.centre))
