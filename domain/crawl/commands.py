"""What a crawl's company does. The procedure names its paces, roles and activities."""

from typing import Annotated

from msgspec import Meta

from domain.crawl.procedure.reading import Preset, ProcedureFile
from domain.dice import AnyFaces
from domain.journey.commands import Command
from domain.land.commands import LandPlan
from domain.land.grid import Direction, Hex
from domain.people import MAX_CHARACTERS
from domain.values import CharacterId, ShortName

MAX_STEPS = 200


class CrawlPlan(LandPlan, tag="crawl", kw_only=True):
    """A hexcrawl. One that `continues` another on the same map inherits its knowledge and repainting."""

    procedure: Annotated[
        Preset | ProcedureFile | None,
        Meta(description="A preset, or a file. By default that of `continues`, or else `srd-5.2`."),
    ] = None


class Travel(Command, kw_only=True):
    """Travel by a step or a whole path.

    It stops when this part of the day's movement is spent, at a blocked hex, or when something happens.
    Where leftover movement is carried, the last of it goes towards the hex that costs too much.
    """

    path: Annotated[
        tuple[Hex | Direction, ...],
        Meta(min_length=1, max_length=MAX_STEPS, description="Each step: a direction, or the adjacent hex."),
    ]
    onward: Annotated[bool, Meta(description="End parts and days on the way, as `travel-to` does.")] = False


class TravelTo(Command, kw_only=True):
    """Travel to a hex, day after day.

    The company takes the quickest way that it knows, or else heads through unknown land, whoever sends this.
    It stops on arriving, and for an encounter, a discovery, a hardship or a blocked way. `travel_stopped`
    says which, unless the journey is then paused or over. One command plays 30 days at most.
    """

    hex: Annotated[Hex, Meta(description="As the company believes the map to be.")]


class SetPace(Command, kw_only=True):
    """Choose the company's pace.

    It holds until it is changed. Once the company has travelled or taken an activity in a part of the
    day that has movement, that must wait for the next part.
    """

    pace: ShortName


class ForceMarch(Command, kw_only=True):
    """Force the march, for more movement today.

    The procedure says how much it gives, how often, and what it costs.
    """

    faces: Annotated[
        dict[CharacterId, AnyFaces],
        Meta(max_length=MAX_CHARACTERS, description="Reported dice, for each character's first check."),
    ] = {}


class TakeActivity(Command, kw_only=True):
    """Take one of the procedure's activities.

    One that costs more points than are left takes them all, if they are carried; send it again to finish it.
    """

    activity: ShortName
    character: Annotated[
        CharacterId | None, Meta(description="Left out for an activity of the whole company.")
    ] = None
    faces: Annotated[AnyFaces | None, Meta(description="Reported dice, for its check.")] = None


class TakeRole(Command, kw_only=True):
    """Give a character a travel role.

    It takes the place of any that they have, and lasts from day to day.
    """

    character: CharacterId
    role: Annotated[ShortName | None, Meta(description="Left out, they have none.")] = None


class EndPart(Command, kw_only=True):
    """End this part of the day.

    Those with a role take its activity. If an encounter comes, the next part begins when that ends.
    """


class EndDay(Command, kw_only=True):
    """End every part that is left of the day.

    An encounter stops it at the part in which that comes.
    """
