"""A world's checks and weather."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.journey.travel.events import WeatherOverruled
from domain.journey.travel.rolling import NO_SUCH_TABLE
from domain.journey.travel.weather import Climate
from domain.land.ground import terrain_named
from domain.tables.table import name_key
from domain.world import commands, events
from domain.world.rules.desk import Desk
from domain.world.starter import CHECKS, TEMPERATE

MAX_CHECKS = 100


def set_check(desk: Desk, command: commands.SetCheck) -> Iterator[Event]:
    check, library = command.settings, desk.world.campaign.library
    if command.check:
        _require_check(desk, command.check)
    else:
        _require_room(desk, 1)
    check.require_workable()
    before = desk.state.checks.get(command.check or "")
    # One whose table has been deleted can still be switched off.
    if check.table and not (before and before.table == check.table):
        if (table := library.find(check.table)) is None:
            raise Refused(NO_SUCH_TABLE)
        check = replace(check, table=table.id)
    yield events.CheckSet(command.check or desk.play.dice.new_id("check"), check)


def remove_check(desk: Desk, command: commands.RemoveCheck) -> Iterator[Event]:
    _require_check(desk, command.check)
    yield events.CheckRemoved(command.check)


def _require_check(desk: Desk, check: str) -> None:
    if check not in desk.state.checks:
        raise Refused("The world has no such check; it may have been removed.")


def _require_room(desk: Desk, more: int) -> None:
    if len(desk.state.checks) + more > MAX_CHECKS:
        raise Refused(f"A world holds at most {MAX_CHECKS} checks; remove some first.")


def set_climates(desk: Desk, command: commands.SetClimates) -> Iterator[Event]:
    for climate in command.climates:
        climate.check()
    covered = Counter(name_key(each) for climate in command.climates for each in climate.regions or ("",))
    for region, count in covered.items():
        if count > 1:
            what = f'"{region}" is listed twice' if region else "Two climates list no regions"
            raise Refused(f"{what}, and a place can have only one climate.")
    seed = command.seed or desk.state.skies.seed or desk.play.dice.new_id("seed")
    yield events.ClimatesSet(tuple(map(_with_terrain_named, command.climates)), seed)


def _with_terrain_named(climate: Climate) -> Climate:
    kinds = (
        replace(kind, terrain={terrain_named(name): change for name, change in kind.terrain.items()})
        for kind in climate.weather
    )
    return replace(climate, weather=tuple(kinds))


def set_weather(desk: Desk, command: commands.SetWeatherAhead) -> Iterator[Event]:
    world, day = desk.world, desk.world.day_of(command.date)
    ruling = world.skies().ruling(day, command.region or "", command.weather, None, world.mark.position)
    if command.region and not ruling.region:
        raise Refused(f"{command.region} shares the rest of the world's weather; list it in a climate first.")
    yield WeatherOverruled(ruling, world.date_text(day))


def use_starter(desk: Desk, command: commands.UseStarter) -> Iterator[Event]:
    """Its tables go into the campaign's own stream, in the same append."""
    missing = {key: check for key, check in CHECKS.items() if key not in desk.state.checks}
    _require_room(desk, len(missing))
    yield from (events.CheckSet(key, check) for key, check in missing.items())
    yield from set_climates(desk, commands.SetClimates(climates=desk.state.skies.climates or (TEMPERATE,)))
