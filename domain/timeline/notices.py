"""What the service itself says in a campaign's feed. None of it is stored."""

from datetime import datetime

from domain.events import Event
from domain.people import Author
from domain.timeline.entries import Entry, Envelope
from domain.timeline.events import HistoryLost, Illegible

_SERVICE = Author("cairnway", "Cairnway", "spectator")


def history_lost(position: int, event_id: str | None, at: datetime) -> Entry:
    narration = "The campaign has been put back to an earlier moment, or your role in it has changed."
    return _notice(HistoryLost(), narration, position, event_id or _SERVICE.id, at)


def illegible(position: int, at: datetime) -> Entry:
    return _notice(Illegible(), "Part of the record cannot be read.", position, illegible_id(position), at)


def illegible_id(position: int) -> str:
    return f"illegible-{position}"


def _notice(event: Event, narration: str, position: int, event_id: str, at: datetime) -> Entry:
    envelope = Envelope(
        id=event_id,
        position=position,
        journey_id=None,
        leg=0,
        command_id=event_id,
        at=at,
        author=_SERVICE,
        amended_by=None,
        narration=narration,
        headline=False,
        undone=False,
        secret=False,
        commit=None,
        replaces=None,
    )
    return Entry(envelope, event)
