"""What players get of an event that was taken back: its place and its dice, and none of its words."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.events import Event
from domain.journey.events import DiceRolled
from domain.journey.wording import faces_text
from domain.timeline.commits import Commit
from domain.timeline.entries import Entry, Undoing, entries
from domain.timeline.events import TakenBack
from domain.timeline.standing import ActiveRanges, rewind_of

_TAKEN_BACK = "Taken back"


def withheld(entry: Entry, undoing: Undoing | None = None) -> Entry:
    event: Event = TakenBack()
    narration = f"{_TAKEN_BACK}."
    if isinstance(roll := entry.event, DiceRolled):
        # Built anew, so that no text passes: a roll's label and steps may hold a telegraph's or a truth's.
        event = DiceRolled(
            throw=roll.throw,
            label=_TAKEN_BACK,
            character=roll.character,
            dice=roll.dice,
            source=roll.source,
            modifier=roll.modifier,
            house_rule=roll.house_rule,
        )
        narration = f"{_TAKEN_BACK}: {faces_text(roll)}."
    envelope = replace(entry.envelope, narration=narration, headline=False, undone=True, undone_by=undoing)
    return Entry(envelope, event)


def is_taken_back(commit: Commit, active: ActiveRanges) -> bool:
    """`active` are the players' ranges, of the commit's own journey."""
    return commit.published and not (active.holds(commit.public_position) or rewind_of(commit))


def players_entries(commit: Commit, active: ActiveRanges) -> Iterator[Entry]:
    found = entries(commit, gm=False)
    return map(withheld, found) if is_taken_back(commit, active) else found
