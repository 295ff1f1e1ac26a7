"""Changing the options on the way."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.events import Event
from domain.legs.commands.gm import ChangeLegOptions
from domain.legs.events.road import LegOptionsChanged, RoadTableChanged
from domain.legs.reducer import LegPlay
from domain.legs.rules.placing import check_threat
from domain.legs.rules.road_table import size_of
from domain.legs.state import LegJourney
from domain.patches import names, patched
from domain.people import Actor


def check_change(journey: LegJourney, command: ChangeLegOptions, actor: Actor) -> None:
    if names(command.options, "road_table"):
        for threat in patched(journey.options, command.options).rows:
            check_threat(journey.characters, threat)


def change(play: LegPlay, command: ChangeLegOptions) -> Iterator[Event]:
    """What players hear never depends on what either table's rows say."""
    journey = play.state
    options, new_table = patched(journey.options, command.options), names(command.options, "road_table")
    before, after = replace(journey.options, road_table=None), replace(options, road_table=None)
    size = size_of(play, options) if new_table else journey.road_table_size
    if not new_table or (before, journey.road_table_size) != (after, size):
        yield LegOptionsChanged(before=before, after=after, road_table_size=size, cause="adjusted")
    if new_table:
        yield RoadTableChanged(options.road_table)
