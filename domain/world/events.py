"""The events of a world's own record, beside those of its land."""

from typing import Annotated, ClassVar

from msgspec import Meta

from domain.events import Event, Prominence, PublicEvent
from domain.journey.dates import Day
from domain.journey.travel.checks import Check
from domain.journey.travel.weather import Climate
from domain.land.art import Art
from domain.land.events import Cost
from domain.land.grid import Hex, Layout, Lettering
from domain.people import Author
from domain.values import Id, Value
from domain.world.calendar import Calendar


class Pin(Value):
    """A note on the shared chart. Everyone reads it."""

    id: Id
    hex: Hex
    text: str
    author: Author


class WrittenRumour(Value):
    """A rumour that the GM has ready. Players only ever get its `text`."""

    id: Id
    text: str
    true: bool
    notes: str


class WorldMade(PublicEvent, tag="world_made"):
    """The world's record began."""

    prominence = Prominence.SILENT


class GridSet(PublicEvent, tag="grid_set"):
    """The world has a map, whose hexes lie and are labelled so."""

    prominence = Prominence.SILENT

    layout: Layout
    lettering: Lettering | None


class MapReplaced(Event, tag="map_replaced"):
    """The world's land is this map of the campaign's, under whatever has been painted."""

    map: Id


class ArtLaid(Event, tag="art_laid"):
    """This image lies under the grid, in place of any other."""

    art: Art


class ArtRemoved(Event, tag="art_removed"):
    """No image lies under the grid."""


class TerrainCostSet(PublicEvent, tag="terrain_cost_set"):
    """Journeys that set out in the world from now on pay this for a terrain."""

    prominence = Prominence.SILENT

    terrain: str
    cost: Cost


class CalendarSet(PublicEvent, tag="calendar_set"):
    """The world has another calendar. Every party keeps its number of days since the first."""

    prominence = Prominence.SILENT

    calendar: Calendar


class NotePinned(PublicEvent, tag="note_pinned"):
    """Someone pinned a note to a hex of the shared chart."""

    pin: Pin


class NoteUnpinned(PublicEvent, tag="note_unpinned"):
    """A note is off the shared chart."""

    pin: Id


class RumourWritten(Event, tag="rumour_written"):
    """The GM wrote a rumour, or rewrote it. Players keep whatever they have already heard."""

    rumour: WrittenRumour


class RumourDiscarded(Event, tag="rumour_discarded"):
    """A rumour is off the GM's list."""

    rumour: Id


class CheckSet(Event, tag="check_set"):
    """The GM added a check, or rewrote it."""

    check: Id
    settings: Check


class CheckRemoved(Event, tag="check_removed"):
    """A check is no longer made."""

    check: Id


class ClimatesSet(Event, tag="climates_set"):
    """The world has these climates, and no others."""

    climates: tuple[Climate, ...]
    seed: Annotated[str, Meta(description="All its weather's dice come from this.")]


class CharacterChanged(PublicEvent, tag="character_changed", kw_only=True):
    """The GM changed a character between journeys."""

    character: Id
    name: str
    rules: str
    sheet: Annotated[dict[str, object], Meta(description="The values that were set.")]
    since: Annotated[int, Meta(description="The end of the log then, as players number it.")]
    version: Annotated[int, Meta(description="That of the campaign's character.")]


class DateSet(PublicEvent, tag="date_set", kw_only=True):
    """The GM corrected the date of characters who are between journeys. It may have gone back."""

    characters: tuple[Id, ...]
    names: tuple[str, ...]
    day: Day


class TimePassedAtHome(PublicEvent, tag="time_passed_at_home", kw_only=True):
    """The date moved on for characters who are between journeys."""

    notable: ClassVar[bool] = True

    characters: tuple[Id, ...]
    names: tuple[str, ...]
    day: Day
