"""Changes to a character's numbers and goods, each kept within its bounds."""

from collections.abc import Iterator
from typing import Literal

from domain.errors import Refused
from domain.events import Event
from domain.hexes.commands.company import PassItem
from domain.hexes.events.company import (
    EnduranceCause,
    EnduranceChanged,
    EnduranceRanOut,
    InventoryCause,
    InventoryChanged,
    Tally,
    TallyChanged,
)
from domain.hexes.reducer import HexPlay
from domain.hexes.sheets import MAX_COUNT, MAX_KINDS, STAPLES, Companion, item_named, item_text
from domain.hexes.state import HexJourney
from domain.journey.ruleset import require_player_of
from domain.journey.state import find_present
from domain.people import Actor


def change_endurance(who: Companion, by: int, cause: EnduranceCause) -> Iterator[Event]:
    after = max(0, min(who.endurance + by, who.max_endurance))
    yield EnduranceChanged(who.id, who.endurance, after, cause)
    if after == 0 < who.endurance:
        yield EnduranceRanOut(who.id)


def set_tally(who: Companion, tally: Tally, after: int, cause: Literal["rest", "adjusted"]) -> Event:
    return TallyChanged(who.id, tally, getattr(who, tally), after, cause)


def change_item(who: Companion, item: str, by: int, cause: InventoryCause) -> Event:
    before = who.inventory.count(item)
    return InventoryChanged(who.id, item, before, min(before + by, MAX_COUNT), cause)


def require_room(who: Companion, item: str) -> None:
    other = who.inventory.other
    if item not in STAPLES and item not in other and len(other) >= MAX_KINDS:
        raise Refused(
            f"{who.name} already carries {MAX_KINDS} kinds of thing; they must part with one first."
        )


def check_pass_item(journey: HexJourney, command: PassItem, actor: Actor) -> None:
    require_player_of(journey, command.character, actor)
    giver, taker = (find_present(journey.characters, each) for each in (command.character, command.to))
    item = item_named(command.item)
    if giver is taker:
        raise Refused(f"{giver.name} has it already; name someone else to pass it to.")
    if (held := giver.inventory.count(item)) < command.count:
        raise Refused(f"{giver.name} has {held} of {item_text(item)}, so cannot pass on {command.count}.")
    if taker.inventory.count(item) + command.count > MAX_COUNT:
        raise Refused(f"{taker.name} can carry at most {MAX_COUNT:,} of one thing; pass fewer.")
    require_room(taker, item)


def pass_item(play: HexPlay, command: PassItem) -> Iterator[Event]:
    item, company = item_named(command.item), play.state.characters
    yield change_item(company[command.character], item, -command.count, "gift")
    yield change_item(company[command.to], item, command.count, "gift")
