"""Writing only if nothing has changed since the caller read it."""

from collections.abc import Container
from typing import TypeAlias
from zlib import crc32

import msgspec

from api.service.errors import Stale
from api.service.repository import LoadedJourney, LoadedStream
from domain.journey.state import JourneyView
from domain.values import Value

# What a caller will accept: tags, or bare versions.
Expected: TypeAlias = Container[str]

_VIEW_MARK = "~"


class Version(Value):
    """A database that has gone back in time gives a `number` to another state, but never a `tag`."""

    number: int
    tag: str


def stream_version(stream: LoadedStream) -> Version:
    counters = stream.counters
    audience = "gm" if stream.gm else "public"
    return Version(counters.version, f"{audience}-{counters.version}-{counters.stamp:020x}")


def view_tag(journey: LoadedJourney, view: JourneyView, variant: str = "") -> str:
    """A rename or a world can change the view and not the record, so the tag marks those parts too."""
    outside = view if journey.world and journey.gm else (view.name, view.archived, view.date)
    mark = "" if journey.shows_its_record_alone else f"{_VIEW_MARK}{_checksum(outside)}"
    return f"{stream_version(journey).tag}{variant}{mark}"


def without_view_mark(tag: str) -> str:
    """A write asks only that the record is as it was."""
    return tag.partition(_VIEW_MARK)[0]


def saved_version(saved: Value, number: int) -> Version:
    """Of a character, a plan or a table."""
    return Version(number, f"{number}-{_checksum(saved)}")


def _checksum(value: object) -> str:
    return f"{crc32(msgspec.json.encode(value)):x}"


def require_version(what: str, version: Version, expected: Expected) -> None:
    if version.tag not in expected and str(version.number) not in expected:
        raise Stale(f"{what} is at version {version.number}, not the one that you had; look again.")


def require_unchanged(stream: LoadedStream, expected: Expected | None) -> None:
    if expected is not None:
        what = "The journey" if isinstance(stream, LoadedJourney) else "The world's record"
        require_version(what, stream_version(stream), expected)
