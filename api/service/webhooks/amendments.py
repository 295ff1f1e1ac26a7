"""An amendment as a chat tells it: one act of the GM's, however many commands it plays again.

But a webhook that is behind passes over the commands that an amendment took back, and so never told them.
Until it has caught up, it tells those as they are played again.
"""

from collections.abc import Sequence
from datetime import datetime

from api.service.cursors import Cursor, all_entries_after
from api.service.repository import CampaignReader
from api.store.deliveries import Progress
from domain.timeline.entries import Entry
from domain.timeline.events import HistoryChanged

# Counted in public events, since where a page of the log ends depends on the size of its secrets.
_EVENTS_AT_ONCE = 1_000
_COMMANDS_A_PAGE = 100


async def chat_news(
    reader: CampaignReader, command: list[Entry], untold_since: datetime | None
) -> tuple[list[Entry], Progress]:
    """What to tell of this command, and of any that go with it; and the progress once that is told."""
    if untold_since:
        news = [entry for entry in command if _is_new(entry) or entry.envelope.at >= untold_since]
    elif is_notice(command[0]) or command[0].envelope.amended_by:
        command = command + await _replayed_after(reader, command[-1].envelope.position)
        news = _news_of(command)
    else:
        news = command
    position = command[-1].envelope.position
    if position == reader.head.public_position:
        return news, Progress(position)
    passed_over = (_written_at(entry) for entry in command if entry.envelope.undone and _is_new(entry))
    return news, Progress(
        position, untold_since=min(filter(None, (untold_since, *passed_over)), default=None)
    )


def is_notice(entry: Entry) -> bool:
    return isinstance(entry.event, HistoryChanged) and entry.event.cause == "amendment"


def _is_new(entry: Entry) -> bool:
    """Not merely played again."""
    return entry.envelope.amended_by is None or entry.envelope.amended_by.corrected


def _written_at(entry: Entry) -> datetime:
    return (entry.envelope.amended_by or entry.envelope).at


async def _replayed_after(reader: CampaignReader, position: int) -> list[Entry]:
    """The rest of the amendment that is at this position. A long one takes several attempts."""
    replayed: list[Entry] = []
    async for entry in all_entries_after(reader, Cursor(position), _COMMANDS_A_PAGE):
        if entry.envelope.amended_by is None or len(replayed) == _EVENTS_AT_ONCE:
            break
        replayed.append(entry)
    return replayed


def _news_of(amendment: Sequence[Entry]) -> list[Entry]:
    """Its notice, and the commands that it changed or added. Nothing, if the notice has gone already."""
    notice, *replayed = amendment
    if notice.envelope.amended_by:
        return []
    return [notice, *(entry for entry in replayed if _is_corrected_by(notice, entry))]


def _is_corrected_by(notice: Entry, entry: Entry) -> bool:
    """A command keeps the mark of an earlier correction when it is played again."""
    amending = entry.envelope.amended_by
    return amending is not None and amending.corrected and amending.at == notice.envelope.at
