"""Living off the land: foraging, fishing, hunting, scavenging and making torches."""

from collections.abc import Iterator
from typing import Literal

from domain.errors import Refused
from domain.events import Event
from domain.hexes.commands.activities import (
    CheckedActivity,
    FishActivity,
    ForageActivity,
    HuntActivity,
    ScavengeActivity,
    SimpleActivity,
    TorchesActivity,
)
from domain.hexes.events.company import CheckMade, InventoryCause
from domain.hexes.reducer import HexPlay
from domain.hexes.rules.changes import change_endurance, change_item
from domain.hexes.rules.checks import make_check, make_simple_check
from domain.hexes.state import HexJourney
from domain.people import Actor

TORCHES = 3


def winnings(check: CheckMade) -> int:
    """1 for a conflict and 2 for a triumph, and on either 1 more for each spark."""
    return 0 if check.result == "failure" else check.sparks + (2 if check.result == "triumph" else 1)


def wear_out(play: HexPlay, check: CheckMade, cause: Literal["hunt", "scout"]) -> Iterator[Event]:
    if check.result == "failure" and not check.sparks:
        yield from change_endurance(play.state.characters[check.character], -1, cause)


def forage(play: HexPlay, activity: ForageActivity) -> Iterator[Event]:
    check = yield from make_check(play, activity)
    yield from _gain(play, activity, winnings(check), "ingredients", "forage")


def scavenge(play: HexPlay, activity: ScavengeActivity) -> Iterator[Event]:
    check = yield from make_check(play, activity)
    yield from _gain(play, activity, winnings(check), "materials", "scavenge")


def hunt(play: HexPlay, activity: HuntActivity) -> Iterator[Event]:
    check = yield from make_check(play, activity)
    yield from _gain(play, activity, winnings(check), "crude_rations", "hunt")
    yield from wear_out(play, check, "hunt")


def check_fish(journey: HexJourney, activity: FishActivity, actor: Actor) -> None:
    if not journey.here.water:
        raise Refused("There is no water to fish in here; camp in or beside water or a river.")


def fish(play: HexPlay, activity: FishActivity) -> Iterator[Event]:
    if (yield from make_simple_check(play, activity)):
        yield from _gain(play, activity, 1, "crude_rations", "fish")


def check_torches(journey: HexJourney, activity: TorchesActivity, actor: Actor) -> None:
    who = journey.characters[activity.character]
    if not journey.here.wood and not who.inventory.materials:
        raise Refused(f"Wood is scarce here, so {who.name} needs 1 material; scavenge, or be passed one.")


def make_torches(play: HexPlay, activity: TorchesActivity) -> Iterator[Event]:
    if not play.state.here.wood:
        yield from _gain(play, activity, -1, "materials", "torches")
    if (yield from make_simple_check(play, activity)):
        yield from _gain(play, activity, TORCHES, "crude_torches", "torches")


def _gain(
    play: HexPlay, activity: CheckedActivity | SimpleActivity, count: int, item: str, cause: InventoryCause
) -> Iterator[Event]:
    if count:
        yield change_item(play.state.characters[activity.character], item, count, cause)
