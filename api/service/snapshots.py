"""A projection as it is stored."""

from typing import Any, cast

import msgspec

from api.store.snapshots import Snapshot
from domain.journey.play import Reducer, S
from domain.timeline.projection import Projection


def pack(stream: str, projection: Projection[S]) -> Snapshot:
    return Snapshot(stream, projection.position, msgspec.Raw(msgspec.json.encode(projection)))


def unpack(snapshot: Snapshot, reducer: Reducer[S]) -> Projection[S] | None:
    """None if it is damaged: the log is the truth, and a replay takes its place."""
    # msgspec needs the state's type, which only the reducer knows.
    kind: type[Projection[S]] = cast("Any", Projection)[type(reducer.blank)]
    try:
        return msgspec.json.decode(snapshot.projection, type=kind)
    except msgspec.DecodeError:
        return None
