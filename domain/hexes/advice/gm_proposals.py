"""What the GM might do now. Each body is aimed at the company's true hex, which is surely on the map."""

from collections.abc import Iterator

from domain.hexes.commands import gm
from domain.hexes.state import HexJourney
from domain.journey.adjustments import ASK_REASON
from domain.journey.advice import Ask, Proposal
from domain.journey.commands import Ruling
from domain.journey.state import UNFINISHED
from domain.journey.wording import choices_of
from domain.land.grid import directions
from domain.land.maps import TERRAIN_COSTS

_HEX = Ask(field="hex", label="Hex", kind="hex")
_RADIUS = Ask(field="radius", label="Rings of hexes around it", kind="number")
_TERRAIN = Ask(field="terrain", label="Terrain", kind="text", choices=choices_of(TERRAIN_COSTS))
_DESCRIPTION = Ask(field="description", label="Description", kind="text")
_ABUNDANCE = choices_of(("yes", "no", "natural"))
_WATER = Ask(field="water", label="Water to fish in", kind="choice", choices=_ABUNDANCE)
_WOOD = Ask(field="wood", label="Wood abounds", kind="choice", choices=_ABUNDANCE)
_SHOW = Ask(field="show", label="What to show", kind="choices", choices=choices_of(gm.FEATURES))
_TARGET = Ask(field="target", label="Progress that finishes it", kind="number")
_PROGRESS = Ask(field="progress", label="Progress so far", kind="number")
_TRADE = Ask(field="trade", label="Made by", kind="choice", choices=choices_of(("alchemy", "craft")))
_NAME = Ask(field="name", label="Name", kind="text", required=True)


def gm_proposals(journey: HexJourney) -> Iterator[Proposal]:
    if journey.status in UNFINISHED:
        yield from _on_the_way(journey)
    yield _ruling(gm.GiveBearings(), "Give the company its bearings")
    yield from _on_the_map(journey)
    for who in journey.characters.values():
        command = gm.SetProject(character=who.id, name="A project", target=4)
        yield _ruling(command, "Start a project", _NAME, _TRADE, _TARGET, _PROGRESS, character=who.id)
        for project in who.projects:
            command = gm.SetProject(character=who.id, name=project.name, target=project.target or 4)
            asks = (_TARGET, _PROGRESS, _flag("drop", "Drop it"))
            yield _ruling(command, f"Set the project {project.name}", *asks, character=who.id)


def _on_the_way(journey: HexJourney) -> Iterator[Proposal]:
    if journey.status == "paused":
        yield Proposal(command=gm.EndEncounter(), label="End the encounter")
    else:
        asks = (Ask(field="text", label="What the company meets", kind="text"),)
        yield Proposal(command=gm.BeginEncounter(), label="Begin an encounter", asks=asks)
    turn = Ask(field="turn", label="Hexsides clockwise, 1 to 5", kind="number")
    yield _ruling(gm.GetLost(turn=journey.truth.turn or 1), "Have the company get lost", turn)
    secret = _flag("secret", "In secret")
    yield _ruling(gm.MoveCompany(hex=journey.true_position), "Move the company", _HEX, secret)
    destination = gm.SetDestination(hex=journey.true_destination, secret=bool(journey.secret_destination))
    yield _ruling(destination, "Set the destination", _HEX, secret)


def _on_the_map(journey: HexJourney) -> Iterator[Proposal]:
    at, sides, erase = journey.true_position, directions(journey.layout), _flag("erase", "Erase it")
    terrain = journey.should_know(at).terrain or "plains"
    yield _ruling(gm.PaintHexes(hex=at, terrain=terrain), "Paint terrain", _HEX, _RADIUS, _TERRAIN)
    yield _ruling(gm.PaintHexes(hex=at, water="natural"), "Paint water or wood", _HEX, _RADIUS, _WATER, _WOOD)
    yield _ruling(gm.PaintHexes(hex=at, river=True), "Paint a river", _HEX, _flag("river", "It has one"))
    towards = Ask(field="path.0", label="Towards", kind="choice", choices=choices_of(sides))
    yield _ruling(gm.PaintRoad(hex=at, path=sides[:1]), "Paint a road", _HEX, towards, erase)
    point = gm.PaintPoint(hex=at, name="A point of interest")
    yield _ruling(point, "Paint a point of interest", _HEX, _NAME, _DESCRIPTION, erase)
    only = Ask(field="point", label="Only the point called", kind="text")
    in_sight = _flag("in_sight", "Seen from where the company stands")
    yield _ruling(gm.RevealHexes(hex=at), "Reveal hexes", _HEX, _RADIUS, _SHOW, only, in_sight)
    rumoured = Ask(field="point", label="Point of interest", kind="text", required=True)
    rumour = gm.SpreadRumour(hex=at, point="Something strange")
    yield _ruling(rumour, "Rumour a point of interest", _HEX, rumoured, _DESCRIPTION)
    roads = Ask(field="roads", label="Roads", kind="choices", choices=choices_of(sides))
    yield _ruling(gm.SpreadRumour(hex=at, terrain=terrain), "Rumour terrain or roads", _HEX, _TERRAIN, roads)
    yield _ruling(gm.SpreadRumour(hex=at, withdraw=True), "Withdraw a hex's rumours", _HEX)


def _ruling(command: Ruling, label: str, *asks: Ask, character: str | None = None) -> Proposal:
    return Proposal(command=command, label=label, character=character, asks=(*asks, ASK_REASON))


def _flag(field: str, label: str) -> Ask:
    return Ask(field=field, label=label, kind="flag")
