"""Making a world, and the commands that it takes."""

from collections.abc import Iterator
from typing import Any

from domain.campaign import MAX_WORLDS, Campaign, WorldOpened
from domain.errors import Refused
from domain.events import Event
from domain.journey.commands import Command, TellRumour
from domain.land import commands as land_commands
from domain.land.rules import painting, revealing
from domain.tables.library import FiledTable
from domain.world import commands, events
from domain.world.reading import WorldReading
from domain.world.rules import art, land, lore, travel
from domain.world.rules.desk import Desk, WorldRule
from domain.world.starter import TABLES

_RULES: tuple[WorldRule[Any], ...] = (
    WorldRule(
        "paint-hexes", land_commands.PaintHexes, land.paint, painting.check_paint_hexes, needs_map=True
    ),
    WorldRule("paint-road", land_commands.PaintRoad, land.paint, painting.check_paint_road, needs_map=True),
    WorldRule("paint-point", land_commands.PaintPoint, land.paint, needs_map=True),
    WorldRule("reveal-hexes", land_commands.RevealHexes, land.reveal, needs_map=True),
    WorldRule(
        "spread-rumour",
        land_commands.SpreadRumour,
        land.spread_rumour,
        revealing.check_rumour,
        needs_map=True,
    ),
    WorldRule("replace-map", commands.ReplaceMap, land.replace_map),
    WorldRule("lay-art", commands.LayArt, art.lay_art, needs_map=True),
    WorldRule("remove-art", commands.RemoveArt, art.remove_art),
    WorldRule("set-terrain-cost", commands.SetTerrainCost, land.set_terrain_cost),
    WorldRule("pin-note", commands.PinNote, land.pin_note, gm_only=False, needs_map=True),
    WorldRule("unpin-note", commands.UnpinNote, land.unpin_note, gm_only=False),
    WorldRule("write-rumour", commands.WriteRumour, lore.write_rumour),
    WorldRule("discard-rumour", commands.DiscardRumour, lore.discard_rumour),
    WorldRule("tell-rumour", TellRumour, lore.tell_rumour),
    WorldRule("set-calendar", commands.SetCalendar, lore.set_calendar),
    WorldRule("pass-time", commands.PassTimeAtHome, lore.pass_time),
    WorldRule("set-date", commands.SetDate, lore.set_date),
    WorldRule("change-character", commands.ChangeCharacter, lore.change_character),
    WorldRule("set-check", commands.SetCheck, travel.set_check),
    WorldRule("remove-check", commands.RemoveCheck, travel.remove_check),
    WorldRule("set-climates", commands.SetClimates, travel.set_climates),
    WorldRule("set-weather", commands.SetWeatherAhead, travel.set_weather),
    WorldRule("use-starter", commands.UseStarter, travel.use_starter),
)
RULE_FOR: dict[type[Command], WorldRule[Any]] = {rule.command: rule for rule in _RULES}


def open_world(campaign: Campaign, world: str, new: commands.NewWorld) -> Iterator[Event]:
    """In the campaign's own stream."""
    if len(campaign.worlds) >= MAX_WORLDS:
        raise Refused(f"A campaign holds at most {MAX_WORLDS} worlds.")
    yield WorldOpened(world, new.name)


def make_world(desk: Desk, new: commands.NewWorld) -> Iterator[Event]:
    yield events.WorldMade()
    if new.map:
        yield from land.replace_map(desk, commands.ReplaceMap(map=new.map))
    if new.calendar:
        yield from lore.set_calendar(desk, commands.SetCalendar(calendar=new.calendar))
    if new.starter:
        yield from travel.use_starter(desk, commands.UseStarter())


def tables_needed(campaign: Campaign, command: object) -> list[FiledTable]:
    """Those of the starter's that the campaign lacks."""
    wanted = (
        command.starter
        if isinstance(command, commands.NewWorld)
        else isinstance(command, commands.UseStarter)
    )
    return [each for each in TABLES if wanted and each.id not in campaign.library.tables]


def maps_needed(world: WorldReading, command: object) -> list[str]:
    if isinstance(command, commands.ReplaceMap | commands.NewWorld):
        return [command.map] if command.map else []
    paints = isinstance(command, painting.Painting | land_commands.RevealHexes)
    return [world.landscape.map] if paints and world.landscape.map else []


def images_needed(command: object) -> list[str]:
    return [command.image] if isinstance(command, commands.LayArt) else []
