"""Writing only if nothing has changed since the caller read it."""

from collections.abc import Container
from typing import TypeAlias
from zlib import crc32

import msgspec

from api.service.errors import Stale
from api.service.repository import LoadedJourney, LoadedStream
from domain.campaign import CharacterProfile
from domain.values import Value

# What a caller will accept: tags, or bare versions.
Expected: TypeAlias = Container[str]


class Version(Value):
    """A database that has gone back in time gives a `number` to another state, but never a `tag`."""

    number: int
    tag: str


def stream_version(stream: LoadedStream) -> Version:
    counters = stream.counters
    audience = "gm" if stream.gm else "public"
    return Version(counters.version, f"{audience}-{counters.version}-{counters.stamp:020x}")


def character_version(profile: CharacterProfile, number: int) -> Version:
    return Version(number, f"{number}-{crc32(msgspec.json.encode(profile)):x}")


def require_version(what: str, version: Version, expected: Expected) -> None:
    if version.tag not in expected and str(version.number) not in expected:
        raise Stale(f"{what} is at version {version.number}, not the one that you had; look again.")


def require_unchanged(stream: LoadedStream, expected: Expected | None) -> None:
    if expected is not None:
        what = "The journey" if isinstance(stream, LoadedJourney) else "The world's record"
        require_version(what, stream_version(stream), expected)
