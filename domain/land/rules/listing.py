"""The GM's commands in any game on a map."""

from dataclasses import replace
from typing import Any

from domain.journey.ruleset import Rule
from domain.journey.state import ALWAYS, PAUSED, UNFINISHED
from domain.land import commands
from domain.land.rules import bearings, boats, painting, revealing, travel
from domain.land.state import L


def land_rules(kind: type[L]) -> list[Rule[L, Any]]:
    on_the_way: list[Rule[L, Any]] = [
        Rule("move-company", commands.MoveCompany, bearings.move_company),
        Rule("set-destination", commands.SetDestination, bearings.set_destination),
        Rule("get-lost", commands.GetLost, bearings.get_lost, bearings.check_get_lost),
        Rule("place-boat", commands.PlaceBoat, boats.place_boat, boats.check_place_boat),
    ]
    # These work after the end too, since later journeys inherit what they change.
    at_any_time: list[Rule[L, Any]] = [
        Rule("give-bearings", commands.GiveBearings, bearings.give_bearings),
        Rule("paint-hexes", commands.PaintHexes, painting.paint, painting.check_paint_hexes),
        Rule("paint-road", commands.PaintRoad, painting.paint, painting.check_paint_road),
        Rule("paint-point", commands.PaintPoint, painting.paint),
        Rule("reveal-hexes", commands.RevealHexes, revealing.reveal, revealing.check_reveal),
        Rule("spread-rumour", commands.SpreadRumour, revealing.spread_rumour, revealing.check_rumour),
    ]
    return [
        Rule("begin-encounter", commands.BeginEncounter, travel.begin_encounter, gm_only=True),
        Rule("end-encounter", commands.EndEncounter, travel.end_encounter, gm_only=True, during=PAUSED),
        *(replace(rule, gm_only=True, during=UNFINISHED) for rule in on_the_way),
        *(replace(rule, gm_only=True, during=ALWAYS) for rule in at_any_time),
    ]
