"""An amendment as a chat tells it: one act of the GM's, however many commands it plays again."""

from collections.abc import Sequence

from api.service.cursors import Cursor, entries_after
from api.service.repository import CampaignReader
from domain.timeline.entries import Entry
from domain.timeline.events import HistoryChanged

# Counted in public events, since where a page of the log ends depends on the size of its secrets.
_EVENTS_AT_ONCE = 1_000
_COMMANDS_A_PAGE = 100


def is_amendment(entry: Entry) -> bool:
    """Whether it is one's notice, or of the commands that follow as part of it."""
    is_notice = isinstance(entry.event, HistoryChanged) and entry.event.cause == "amendment"
    return is_notice or entry.envelope.amended_by is not None


async def replayed_after(reader: CampaignReader, position: int) -> list[Entry]:
    """The rest of the amendment that is at this position. A long one takes several attempts."""
    replayed: list[Entry] = []
    while page := await entries_after(reader, Cursor(position), _COMMANDS_A_PAGE):
        for entry in page:
            if entry.envelope.amended_by is None or len(replayed) == _EVENTS_AT_ONCE:
                return replayed
            replayed.append(entry)
        position = page[-1].envelope.position
    return replayed


def news_of(amendment: Sequence[Entry]) -> list[Entry]:
    """Its notice, and the commands that it changed or added. Nothing, if the notice has gone already."""
    notice, *replayed = amendment
    if notice.envelope.amended_by:
        return []
    return [notice, *(entry for entry in replayed if _is_corrected_by(notice, entry))]


def _is_corrected_by(notice: Entry, entry: Entry) -> bool:
    """A command keeps the mark of an earlier correction when it is played again."""
    amending = entry.envelope.amended_by
    return amending is not None and amending.corrected and amending.at == notice.envelope.at
