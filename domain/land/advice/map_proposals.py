"""What the GM might do to one hex. Each form starts from what is there."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from domain.journey.adjustments import ruling
from domain.journey.advice import Ask, Proposal, ask_which
from domain.journey.play import Context
from domain.journey.state import UNFINISHED, Choice
from domain.journey.wording import choices_of, name_choices
from domain.journey.world import Place
from domain.land import commands
from domain.land.chart import ChartPoint, Knowledge, Rumour
from domain.land.edits import Abundance
from domain.land.grid import Direction, Hex, directions
from domain.land.ground import Land
from domain.land.knowledge import KnownHex, KnownLand
from domain.land.state import LandJourney
from domain.land.tiles import TERRAIN_COSTS, Point, Tile

ASK_HEX = Ask(field="hex", label="Hex", kind="hex")
_RADIUS = Ask(field="radius", label="Rings of hexes around it", kind="number")
_TERRAIN = Ask(field="terrain", label="Terrain", kind="text", choices=choices_of(TERRAIN_COSTS))
_DESCRIPTION = Ask(field="description", label="Description", kind="text", long=True)
_NOTES = Ask(field="notes", label="Your notes, which players never see", kind="text", long=True)
_REGION = Ask(field="region", label="Region", kind="text")
_VISIBILITY = Ask(
    field="visibility",
    label="How it is found",
    kind="choice",
    choices=(
        Choice("obvious", "On entering the hex"),
        Choice("hidden", "By a survey"),
        Choice("secret", "Only when you reveal it"),
    ),
)
_ABUNDANCE = choices_of(("yes", "no", "natural"))
_WATER = Ask(field="water", label="Water to fish in", kind="choice", choices=_ABUNDANCE)
_WOOD = Ask(field="wood", label="Wood abounds", kind="choice", choices=_ABUNDANCE)
_SHOW = Ask(field="show", label="What to show", kind="choices", choices=choices_of(commands.FEATURES))
_IN_SIGHT = Ask(field="in_sight", label="Seen from where the company stands", kind="flag")
_ERASE = Ask(field="erase", label="Erase it", kind="flag")
_SECRET = Ask(field="secret", label="In secret", kind="flag")
_ABOUNDS: dict[bool | None, Abundance] = {True: "yes", False: "no", None: "natural"}


def map_proposals(journey: LandJourney, context: Context, place: Place | None) -> Iterator[Proposal]:
    """By default they are aimed at the company's true hex, which is surely on the map."""
    if journey.map is None:  # Only the GM's state names it.
        return
    aim = Hex(*place) if place else None
    at = aim or journey.true_position
    if journey.status in UNFINISHED:
        yield ruling(commands.MoveCompany(hex=at), "Move the company", ASK_HEX, _SECRET)
        end = commands.SetDestination(
            hex=aim or journey.true_destination, secret=bool(journey.secret_destination)
        )
        yield ruling(end, "Set the destination", ASK_HEX, _SECRET, edits=end.hex == journey.true_destination)
        has_one = journey.has_boat_at(at)
        boat = commands.PlaceBoat(hex=at, remove=has_one)
        yield ruling(boat, "Take the boat away" if has_one else "Place a boat", ASK_HEX)
    yield from land_proposals(journey, journey.land(context), at, _IN_SIGHT)


def land_proposals(chart: KnownLand, land: Land, at: Hex, *revealing: Ask) -> Iterator[Proposal]:
    """Those that need no company."""
    tile, sides = land.tile(at), directions(chart.layout)
    yield from _painting(at, tile, sides)
    if tile:
        yield from _keying(at, tile)
    yield from _telling(chart.knows(at), tile or Tile("plains"), sides, revealing)


def _painting(at: Hex, mapped: Tile | None, sides: tuple[Direction, ...]) -> Iterator[Proposal]:
    tile, edits = mapped or Tile("plains"), mapped is not None
    terrain = commands.PaintHexes(hex=at, terrain=tile.terrain)
    yield ruling(terrain, "Paint terrain", ASK_HEX, _RADIUS, _TERRAIN, edits=edits)
    for feature, ask in (("water", _WATER), ("wood", _WOOD)):
        as_it_is = replace(commands.PaintHexes(hex=at), **{feature: _ABOUNDS[getattr(tile, feature)]})
        yield ruling(as_it_is, f"Paint {feature}", ASK_HEX, _RADIUS, ask, edits=edits)
    for line in ("river", "ford", "cliff"):
        as_it_is = replace(commands.PaintHexes(hex=at), **{line: getattr(tile, line)})
        has_one = Ask(field=line, label="It has one", kind="flag")
        yield ruling(as_it_is, f"Paint a {line}", ASK_HEX, has_one, edits=edits)
    towards = ask_which("path.0", "Towards", choices_of(sides))
    yield ruling(commands.PaintRoad(hex=at, path=sides[:1]), "Paint a road", ASK_HEX, towards, _ERASE)


def _keying(at: Hex, tile: Tile) -> Iterator[Proposal]:
    yield ruling(
        commands.PaintHexes(hex=at, notes=tile.notes), "Write a hex's notes", ASK_HEX, _NOTES, edits=True
    )
    yield ruling(
        commands.PaintHexes(hex=at, region=tile.region),
        "Paint a region",
        ASK_HEX,
        _RADIUS,
        _REGION,
        edits=True,
    )
    point = commands.PaintPoint(hex=at, name=tile.points[0].name if tile.points else "A point of interest")
    asks = (_DESCRIPTION, _NOTES, _VISIBILITY)
    which = _which_point("name", tile.points, asks)
    yield ruling(point, "Paint a point of interest", ASK_HEX, which, *asks, _ERASE, edits=bool(tile.points))


def _telling(
    known: KnownHex, tile: Tile, sides: tuple[Direction, ...], revealing: Sequence[Ask]
) -> Iterator[Proposal]:
    at, names = known.hex, name_choices(point.name for point in tile.points)
    only = Ask(field="point", label="Only the point called", kind="text", choices=names, clearable=True)
    yield ruling(commands.RevealHexes(hex=at), "Reveal hexes", ASK_HEX, _RADIUS, _SHOW, only, *revealing)
    heard = [point for point in known.points if point.knowledge is Knowledge.RUMOURED]
    rumour = commands.SpreadRumour(hex=at, point=heard[0].name if heard else "Something strange")
    asks = (ASK_HEX, _which_point("point", heard, [_DESCRIPTION]), _DESCRIPTION)
    yield ruling(rumour, "Rumour a point of interest", *asks, edits=bool(heard))
    said = known.rumour or Rumour()
    roads = Ask(field="roads", label="Add roads", kind="choices", choices=choices_of(sides))
    rumour = commands.SpreadRumour(hex=at, terrain=said.terrain or tile.terrain)
    yield ruling(rumour, "Rumour terrain or roads", ASK_HEX, _TERRAIN, roads, edits=bool(said.terrain))
    yield ruling(commands.SpreadRumour(hex=at, withdraw=True), "Withdraw a hex's rumours", ASK_HEX)


def _which_point(field: str, points: Iterable[Point | ChartPoint], asks: Sequence[Ask]) -> Ask:
    presents = {each.name: {ask.field: getattr(each, ask.field) for ask in asks} for each in points}
    return Ask(
        field=field,
        label="Point of interest",
        kind="text",
        choices=name_choices(presents),
        required=not presents,
        presents=presents,
    )
