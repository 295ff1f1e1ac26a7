"""What any journey in a world records, and the world gathers."""

from typing import Annotated, ClassVar

from msgspec import Meta

from domain.events import Prominence, PublicEvent
from domain.journey.dates import Day
from domain.journey.world import Departure
from domain.values import Id, Value

Step = Annotated[int, Meta(description="On a map, how many hexes long the party's trail is.")]


class WorldEntered(PublicEvent, tag="world_entered", kw_only=True):
    """The journey is in a world. Its party knows the shared chart as it is now, and does not copy it."""

    prominence = Prominence.SILENT

    world: Id
    journey: Id
    day: Day
    since: Annotated[int, Meta(description="The end of the log as it set out, as players number it.")]


class CharactersDeparted(PublicEvent, tag="characters_departed", kw_only=True):
    """These characters are on the road."""

    prominence = Prominence.SILENT

    journey: Id
    day: Day
    step: Step
    characters: dict[Id, Departure]


class Homecomer(Value):
    """A character, as a journey has left them."""

    character: Id
    departure: Departure
    sheet: Annotated[dict[str, object], Meta(description="The fields of their sheet that last.")]
    common: Annotated[dict[str, object], Meta(description="What changed for every game, such as rations.")]


class CharactersCameHome(PublicEvent, tag="characters_came_home", kw_only=True):
    """These characters will next set out as they are now. It comes again if that changes."""

    prominence = Prominence.SILENT

    journey: Id
    rules: str
    day: Day
    over: Annotated[bool, Meta(description="False if the journey goes on without them.")]
    called_off: Annotated[
        bool, Meta(description="It was abandoned before it went anywhere, so moves nobody.")
    ]
    place: Annotated[
        tuple[int, ...], Meta(description="On a map, the column and row that the party believes.")
    ]
    step: Step
    characters: tuple[Homecomer, ...]


class TimePassed(PublicEvent, tag="time_passed"):
    """The GM moved the party's date on. Nothing else changed."""

    notable: ClassVar[bool] = True

    days: int
    until: Annotated[str, Meta(description="The new date, in words.")]


class RumourTold(PublicEvent, tag="rumour_told"):
    """The players heard one of the world's rumours. It may be false."""

    notable: ClassVar[bool] = True

    rumour: Id
    text: str
