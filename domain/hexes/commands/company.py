"""What the company decides. The GM may send these, and so may the player of anyone who is with it."""

from typing import Annotated

from msgspec import Meta

from domain.hexes.commands.activities import Activity, HouseDice, Supply
from domain.hexes.options import MAX_TRAVEL_POINTS
from domain.journey.commands import Command
from domain.land.grid import Direction, Hex
from domain.people import MAX_CHARACTERS
from domain.values import CharacterId, Name, Value

Finish = Annotated[bool, Meta(description="End the action afterwards, and with it this part of the day.")]


class March(Command, kw_only=True):
    """Begin a march or go on with it, by a step or a whole path.

    A march has 6 travel points. A hex costs 1, 2 or 3 by its terrain, or 1 along a road. The march ends
    when its points are spent, or too few for the next hex. A blocked hex costs nothing and stops the
    path, and the march stays open whatever `finish` says, so that the company can turn. One march a day is
    free, or two for a character with a mount; beginning another takes 1 endurance from them.
    """

    path: Annotated[
        tuple[Hex | Direction, ...],
        Meta(max_length=MAX_TRAVEL_POINTS, description="Each step: a direction, or the adjacent hex."),
    ] = ()
    finish: Finish = False


class Camp(Command, kw_only=True):
    """Make camp or go on with it, with any number of the characters' activities.

    Each character has one activity in a camp, and a player sends only their own characters'. Help comes
    first, and the rest in the order given. A check with neither `result` nor `faces` is rolled by the
    house rule. The camp may finish while characters are idle.
    """

    activities: Annotated[tuple[Activity, ...], Meta(max_length=MAX_CHARACTERS)] = ()
    finish: Finish = False


class Meal(Value, kw_only=True, omit_defaults=True):
    """A supply check that was made at the table."""

    character: CharacterId
    ration: Supply = None
    faces: HouseDice = None


class Rest(Command, kw_only=True):
    """Begin a night's rest, change its watch, or finish it.

    When it finishes, each character eats a ration, crude ones first, or loses 1 endurance. Then their
    recoveries become their endurance, their vigor fills and their rising focus clears. Whoever keeps watch
    gains none of that, unless they rested early today. A camp in which nobody has acted can become a rest.
    """

    watch: Annotated[
        Annotated[tuple[CharacterId, ...], Meta(max_length=MAX_CHARACTERS)] | None,
        Meta(description="Who keeps watch. Null leaves it as it is."),
    ] = None
    meals: Annotated[
        tuple[Meal, ...], Meta(max_length=MAX_CHARACTERS, description="With `finish`: reported meals.")
    ] = ()
    finish: Finish = False


class AbandonRest(Command, kw_only=True):
    """Give up a rest that has begun.

    That part of the day is gone, and nobody has eaten or rested.
    """


class PassItem(Command, kw_only=True):
    """Hand items to another character.

    Items pass freely, at any time, and cost no activity.
    """

    character: CharacterId
    to: CharacterId
    item: Annotated[Name, Meta(description="A field of the inventory, or a name in its `other`.")]
    count: Annotated[int, Meta(ge=1, le=9_999)] = 1
