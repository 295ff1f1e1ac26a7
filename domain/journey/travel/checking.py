"""Making a world's checks. Until one comes up, all that they record is secret."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from domain.events import Event
from domain.journey.play import Play
from domain.journey.state import UNFINISHED, J, Journey
from domain.journey.travel.checks import Check, Moment, Occasion, Setting
from domain.journey.travel.events import CheckRolled
from domain.journey.travel.hooks import TravelHooks
from domain.journey.travel.results import CHECKS, bring_result
from domain.journey.travel.weathering import kind_of_weather

MAX_AT_ONCE = 16


def make_checks(
    hooks: TravelHooks[J], play: Play[J], when: Moment, setting: Setting | None = None
) -> Iterator[Event]:
    """Afterwards the journey may be paused."""
    world, journey = play.context.world, play.state
    checks = world.checks_at(when) if world and journey.status in UNFINISHED else ()
    if hooks.has_encounter_chances:
        checks = [(check_id, check) for check_id, check in checks if not check.wandering]
    if not checks:
        return
    setting = setting or journey.setting(play.context)
    if when in ("camp", "rest") and _was_interrupted(journey, when, setting):
        return
    # Noted whether or not any comes up, since after an amendment one may.
    play.dice.edition(CHECKS, play.context.tables.latest.edition)
    nth = play.nth(when)
    for check_id, check, chance in islice(_due(play, checks, setting), MAX_AT_ONCE):
        purpose = f"{when} check {check_id} {nth}"
        roll = play.dice.roll(purpose, (check.die,))
        yield CheckRolled(
            throw=roll.id,
            label=check.name,
            dice=roll.dice,
            source=roll.source,
            check=check_id,
            when=when,
            chance=min(chance, check.die),
        )
        if roll.dice[0].face <= chance:
            occasion = Occasion(
                check=check.name,
                when=when,
                leg=journey.leg,
                part=setting.part,
                hex=journey.true_hex,
                table=check.table,
                effect=check.effect,
            )
            yield from bring_result(hooks, play, occasion, purpose)


def wandering_table(play: Play[J], setting: Setting, moments: Iterable[Moment]) -> str | None:
    """That of the first wandering check that fits, trying those of these moments in turn."""
    if (world := play.context.world) is None:
        return None
    season, weather = world.season_on(play.state.day), play.state.weather
    checks = (check for when in moments for _, check in world.checks_at(when) if check.wandering)
    fitting = (check for check in checks if check.applies(setting, season, weather.name if weather else ""))
    return next((check.table for check in fitting if check.table), None)


def _due(
    play: Play[J], checks: Sequence[tuple[str, Check]], setting: Setting
) -> Iterator[tuple[str, Check, int]]:
    """Each with its chance in this weather."""
    season = play.world.season_on(play.state.day) if any(check.seasons for _, check in checks) else ""
    weather = kind_of_weather(play)
    for check_id, check in checks:
        chance = check.chance + (weather.checks.get(check.effect, 0) if weather else 0)
        if chance > 0 and check.applies(setting, season, weather.name if weather else ""):
            yield check_id, check, chance


def _was_interrupted(journey: Journey, when: Moment, setting: Setting) -> bool:
    """Then it has had its checks, and finishing it afterwards rolls no more."""
    now = (when, journey.leg, setting.part)
    stops = (each.occasion for each in journey.results if each.effect == "encounter")
    return any((each.when, each.leg, each.part) == now for each in stops)
