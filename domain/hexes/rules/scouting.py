"""Learning the lie of the land from camp: scouting and surveys."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Literal

from domain.errors import Refused
from domain.events import Event
from domain.hexes.commands.activities import ScoutActivity, SurveyActivity
from domain.hexes.events.day import ScoutingChanged
from domain.hexes.events.land import FoundPoint, LandSurveyed
from domain.hexes.reducer import HexPlay
from domain.hexes.rules.checks import make_check
from domain.hexes.rules.choices import open_decision
from domain.hexes.rules.gathering import wear_out
from domain.hexes.sheets import BENEFITS
from domain.hexes.state import HexJourney
from domain.journey.commands import SettleDecision
from domain.journey.decisions import Settlement
from domain.journey.state import Choice, Decision
from domain.land.chart import Knowledge
from domain.land.grid import Hex, disc, distance, neighbour, reading_order, translate
from domain.land.ground import Land
from domain.land.knowledge import is_known, with_point
from domain.land.paths import side_towards
from domain.land.rules.sight import Sketch
from domain.land.tiles import Point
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
    journey, centre, sketch = play.state, _centre(play.state, activity), Sketch(play.state)
    count = (2 if check.result == "triumph" else 1) + bool(check.sparks)
    found = list(_unknown_points(journey, play.state.land(play.context), centre))[:count]
    for believed, true, point in found:
        sketch.draw(believed, true, partial(with_point, point, Knowledge.KNOWN))
    yield LandSurveyed(
        character=activity.character,
        centre=centre,
        found=tuple(FoundPoint(believed, point.name) for believed, _, point in found),
        charted=sketch.charted(),
    )
    yield from sketch.aftermath()


def _centre(journey: HexJourney, activity: SurveyActivity) -> Hex:
    layout, here = journey.layout, journey.position
    if activity.centre is None or activity.centre == here:
        return here
    return neighbour(layout, here, side_towards(journey, here, activity.centre))


def _unknown_points(journey: HexJourney, land: Land, centre: Hex) -> Iterator[tuple[Hex, Hex, Point]]:
    """Closest first. Ties go by the believed numbers, since the true ones' order could betray being lost."""
    layout, here = journey.layout, journey.position
    for believed in sorted(
        disc(layout, centre, 1), key=lambda at: (distance(layout, here, at), reading_order(at))
    ):
        true = translate(layout, believed, here, journey.true_position)
        tile = land.tile(true)
        for point in tile.points if tile else ():
            if point.visibility != "secret" and not is_known(point.name, journey.should_know(true)):
                yield believed, true, point
