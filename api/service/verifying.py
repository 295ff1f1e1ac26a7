"""Every fault of one campaign: in its log, its head and its snapshots."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from psycopg.rows import TupleRow

from api.service.snapshots import pack, pack_checkpoint, pack_outline, pack_world
from api.store.log import CommitRow, decode_commits
from api.store.scan import ScannedCampaign
from api.store.snapshots import OUTLINE_SLOT, PROJECTION_SLOT, WORLD_SLOT, Snapshot
from domain.audit.faults import Report, reporting
from domain.audit.numbering import Mark, check_numbering, mark_of
from domain.audit.soundness import Examination, of_campaign, of_stream
from domain.audit.worlds import replay_world
from domain.campaign import Campaign
from domain.errors import Damaged
from domain.land.art import image_asset
from domain.timeline.commits import Commit
from domain.timeline.projection import Projection


def faults_of(scanned: ScannedCampaign) -> list[str]:
    faults, marks, streams = list[str](), list[Mark](), set[str]()
    campaign: Campaign | None = Campaign()
    records: dict[str, list[Commit]] = {}
    for stream, rows in scanned.streams:
        streams.add(stream)

        def report(fault: str, stream: str = stream) -> None:
            faults.append(f"in stream {stream}, {fault}")

        record = _readable(rows, marks, report)
        snapshots = [each for each in scanned.snapshots if each.stream == stream and each.slot != WORLD_SLOT]
        if stream == scanned.id:
            campaign = _examine(of_campaign(record, report), snapshots, faults).views.gm if record else None
        elif record and campaign:
            with reporting(faults.append, f"in stream {stream}"):
                _examine(of_stream(campaign, stream, record, scanned.maps, report), snapshots, faults)
            if campaign.is_of_a_world(stream):
                records[stream] = record
    if campaign and not faults:
        for world in campaign.worlds:
            with reporting(faults.append, f"in world {world}"):
                faults += _faults_of_world(scanned, campaign, world, records)
    check_numbering(sorted(marks), (scanned.head.position, scanned.head.public_position), faults.append)
    named = {
        *(each.stream for each in scanned.snapshots),
        *((*campaign.journeys, *campaign.worlds) if campaign else ()),
    }
    return faults + [
        f"stream {each} has a snapshot or a listing, but no events" for each in sorted(named - streams)
    ]


def _faults_of_world(
    scanned: ScannedCampaign, campaign: Campaign, world: str, records: Mapping[str, Sequence[Commit]]
) -> list[str]:
    unproven = [each for each in scanned.snapshots if (each.stream, each.slot) == (world, WORLD_SLOT)]
    streams = (records.get(stream, ()) for stream in campaign.streams_of(world))
    assets = {*scanned.maps, *map(image_asset, scanned.images)}
    for projection in replay_world(campaign, world, streams, assets):
        if (
            unproven
            and unproven[0].position == projection.position
            and unproven[0] == pack_world(world, projection)
        ):
            unproven.clear()
    return list(map(_not_its_replay, unproven))


def _not_its_replay(snapshot: Snapshot) -> str:
    return (
        f"the snapshot of stream {snapshot.stream} is not its replay, at position {snapshot.position}; "
        "`cairnway rebuild` remakes it"
    )


def _readable(rows: Iterable[TupleRow], marks: list[Mark], report: Report) -> list[Commit]:
    """None of them if any cannot be read, since a replay without it would only name that fault again."""
    record, whole = [], True
    for row in map(CommitRow._make, rows):
        try:
            [commit] = decode_commits([row])
            commit.details()
        except Damaged as error:
            report(f"the commit at position {row.position} cannot be read ({error.__cause__!s:.200})")
            marks.append(Mark(row.position, row.public_position, row.echo))
            whole = False
        else:
            marks.append(mark_of(commit))
            record.append(commit)
    return record if whole else []


def _examine(
    examination: Examination[Any], snapshots: Sequence[Snapshot], faults: list[str]
) -> Projection[Any]:
    """Each snapshot must be, byte for byte, what the replay makes as it passes that position."""
    unproven = {each.slot: each for each in snapshots}
    due: defaultdict[int, list[Snapshot]] = defaultdict(list)
    for snapshot in snapshots:
        due[snapshot.position].append(snapshot)

    def compare(commit: Commit) -> None:
        for stored in due.get(commit.position, ()):
            if stored == _remade(examination, stored):
                del unproven[stored.slot]

    if examination.run(compare).sound:
        faults += map(_not_its_replay, unproven.values())
    return examination.projection


def _remade(examination: Examination[Any], stored: Snapshot) -> Snapshot:
    if stored.slot == PROJECTION_SLOT:
        return pack(stored.stream, examination.projection)
    if stored.slot == OUTLINE_SLOT:
        return pack_outline(stored.stream, examination.projection)
    return pack_checkpoint(
        stored.stream, examination.checkpointer.reducer, stored.slot, examination.checkpoint
    )
