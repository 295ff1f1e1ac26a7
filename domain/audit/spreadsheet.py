"""The record as CSV, for a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from io import StringIO
from typing import Any

import msgspec

from domain.audit.filters import EventFilter, type_of
from domain.audit.search import search
from domain.journey.events import DiceEvent
from domain.timeline.entries import Entry
from domain.timeline.record import Record

_COLUMNS = (
    *("position", "leg", "at_utc", "author", "role", "type", "narration", "dice_source", "secret"),
    *("override", "undone", "undone_by", "undo_reason", "id", "commit", "data"),
    *("command_id", "amended_by", "amended_at_utc", "corrected", "via"),
)
# Excel holds 32,767 UTF-16 units in a cell, and spills the rest into rows of their own.
_LONGEST_CELL = 16_000
# Where semicolons part cells, a spreadsheet ignores our quotes, so a cell may also start after one of these.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[ "]*[=+\-@\uff1d\uff0b\uff0d\uff20])|^(?=\s)""")
# Most cells have none of these, and finding that out is far quicker than the search above.
_SUSPECT = re.compile(r"[=+\-@\uff1d\uff0b\uff0d\uff20]")


def spreadsheet(record: Record[Any], wanted: EventFilter) -> Iterator[str]:
    """RFC 4180, with the byte order mark by which Excel knows UTF-8."""
    yield "\ufeff" + _lines([_COLUMNS])
    for read, commit in search(record, 0, wanted.leg, wanted.undone):
        if found := list(wanted.pick(read, commit)):
            override = read.is_override(commit)
            yield _lines(map(_cell, _row(entry, override=override)) for entry in found)


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _row(entry: Entry, *, override: bool) -> tuple[str | int | None, ...]:
    envelope, event = entry.envelope, entry.event
    undoing, amending = envelope.undone_by, envelope.amended_by
    return (
        envelope.position,
        envelope.leg,
        _time(envelope.at),
        envelope.author.name,
        envelope.author.role,
        type_of(event),
        envelope.narration,
        event.source if isinstance(event, DiceEvent) else None,
        envelope.secret,
        override,
        envelope.undone,
        undoing.author.name if undoing else None,
        undoing.reason if undoing else None,
        envelope.id,
        envelope.commit,
        # Escaped, a semicolon draws no apostrophe into the JSON.
        msgspec.json.encode(event).decode().replace(";", r"\u003b"),
        envelope.command_id,
        amending.author.name if amending else None,
        _time(amending.at) if amending else None,
        bool(amending and amending.corrected),
        envelope.author.via.name if envelope.author.via else None,
    )


def _time(at: datetime) -> str:
    return f"{at.astimezone(UTC):%Y-%m-%d %H:%M:%S}"


def _cell(value: str | int | None) -> str | int | None:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if not isinstance(value, str):
        return value
    text = _FORMULA.sub(r"\1'", value) if _SUSPECT.search(value) or value[:1].isspace() else value
    return text if len(text) <= _LONGEST_CELL else text[:_LONGEST_CELL] + "…"
