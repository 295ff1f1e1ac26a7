"""The road table: the book's, one that a plan lists, or any of the campaign's tables."""

from collections.abc import Iterator, Sized

from domain.errors import Refused
from domain.events import Event
from domain.journey.travel.rolling import (
    find_table,
    place_all,
    read_aloud,
    read_in_secret,
    sources_for,
    words_of,
)
from domain.legs.commands.gm import PickFromRoadTable, RollOnRoadTable
from domain.legs.events.telegraphs import RoadTableRead
from domain.legs.plan import LegOptions
from domain.legs.reducer import LegPlay
from domain.legs.rules.placing import obstacle, require_placeable
from domain.legs.rules.travel import TRAVEL
from domain.legs.state import LegJourney
from domain.people import Actor
from domain.tables.library import FiledTable, Library
from domain.tables.rolling import Drawing, Drawn
from domain.tables.table import Row, Table
from domain.tables.templates import escaped

_NAME = "The road table"


def road_table(play: LegPlay, options: LegOptions) -> tuple[Library, FiledTable]:
    if not isinstance(options.road_table, str):
        rows = tuple(Row(text=escaped(threat.text), telegraph=threat) for threat in options.rows)
        return Library(), FiledTable("road", "road", Table(name=_NAME, rows=rows))
    library, filed = find_table(play, options.road_table)
    if filed is None:
        raise Refused("The campaign does not have that road table; pick another in the options, or none.")
    return library, filed


def size_of(play: LegPlay, options: LegOptions) -> int:
    return len(road_table(play, options)[1].table.rows)


def check_pick(journey: LegJourney, command: PickFromRoadTable, actor: Actor) -> None:
    if rows := journey.options.rows:
        _require_row(rows, command.row)
        require_placeable(journey, rows[command.row - 1])


def _require_row(rows: Sized, row: int) -> None:
    if row > len(rows):
        raise Refused(f"The road table has {len(rows)} rows; pick one of those.")


def pick_row(play: LegPlay, command: PickFromRoadTable) -> Iterator[Event]:
    library, filed = road_table(play, play.state.options)
    _require_row(filed.table.rows, command.row)
    return _read(play, Drawing(library, filed, play.dice, "road table").pick(command.row))


def roll_row(play: LegPlay, command: RollOnRoadTable) -> Iterator[Event]:
    library, filed = road_table(play, play.state.options)
    return _read(play, Drawing(library, filed, play.dice, "road table", command.faces).roll())


def _read(play: LegPlay, drawn: Drawn) -> Iterator[Event]:
    if drawn.is_secret:
        yield from read_in_secret(drawn, _NAME)
        return
    obstacles = [obstacle(play.state, threat) for threat in drawn.telegraphs]
    why = obstacles[0] if obstacles and all(obstacles) else None
    yield from read_aloud(drawn, _NAME, RoadTableRead(drawn.row, words_of(drawn), why))
    if not why:
        yield from place_all(TRAVEL, play, drawn.telegraphs, sources_for(play, drawn.telegraphs, "source"))
