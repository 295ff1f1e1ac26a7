"""Projections and checkpoints as they are stored."""

from collections.abc import Mapping
from typing import Any, cast

import msgspec

from api.store.snapshots import OUTLINE_SLOT, PROJECTION_SLOT, WORLD_SLOT, Snapshot
from domain.journey.play import Reducer, S
from domain.stored import decode_stored
from domain.timeline.checkpoints import Checkpoint
from domain.timeline.outline import Outline, outline_of
from domain.timeline.projection import Projection
from domain.world.projection import WorldProjection


def pack(stream: str, projection: Projection[S]) -> Snapshot:
    gm, public = projection.counters.gm, projection.counters.public
    return Snapshot(stream, PROJECTION_SLOT, gm.version, public.version, gm.leg, _encoded(projection))


def pack_checkpoint(stream: str, reducer: Reducer[S], slot: int, checkpoint: Checkpoint[S]) -> Snapshot:
    tips, leg = checkpoint.tips, reducer.leg_of(checkpoint.views.gm)
    return Snapshot(stream, slot, tips.gm, tips.public, leg, _encoded(checkpoint))


def pack_checkpoints(stream: str, reducer: Reducer[S], due: Mapping[int, Checkpoint[S]]) -> list[Snapshot]:
    return [pack_checkpoint(stream, reducer, slot, checkpoint) for slot, checkpoint in due.items()]


def pack_outline(journey: str, projection: Projection[S]) -> Snapshot:
    return Snapshot(journey, OUTLINE_SLOT, projection.position, 0, 0, _encoded(outline_of(projection)))


def unpack_outline(stored: bytes | None) -> Outline | None:
    return cast("Outline | None", _decoded(stored, Outline))


def pack_world(world: str, projection: WorldProjection) -> Snapshot:
    return Snapshot(world, WORLD_SLOT, projection.position, 0, 0, _encoded(projection))


def unpack_world(stored: bytes | None) -> WorldProjection | None:
    return cast("WorldProjection | None", _decoded(stored, WorldProjection))


def unpack(stored: bytes | None, reducer: Reducer[S]) -> Projection[S] | None:
    return cast("Projection[S] | None", _decoded(stored, _of_state(Projection, reducer)))


def unpack_checkpoint(stored: bytes | None, reducer: Reducer[S]) -> Checkpoint[S] | None:
    return cast("Checkpoint[S] | None", _decoded(stored, _of_state(Checkpoint, reducer)))


def _encoded(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))


def _of_state(generic: Any, reducer: Reducer[S]) -> object:
    """msgspec needs the state's type, which only the reducer knows."""
    return generic[type(reducer.blank)]


def _decoded(stored: bytes | None, kind: object) -> object:
    """None if it is missing or damaged: the log is the truth, and a replay takes its place."""
    try:
        return stored and decode_stored(stored, kind)
    except msgspec.DecodeError:
        return None
