"""Checking every projection against the log, and remaking them from it, while the service is serving."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from api.service.progress import Progress
from api.service.snapshots import pack, unpack
from api.store import scan
from api.store.log import decode_commits
from api.store.scan import ScannedCampaign, SyncConnection
from api.store.snapshots import Snapshot
from domain.audit.soundness import (
    Mark,
    Unsound,
    check_numbering,
    examine_campaign,
    examine_journey,
    mark_of,
    naming,
)
from domain.campaign import REDUCER, Campaign
from domain.journey.play import Reducer
from domain.timeline.commits import Commit
from domain.timeline.projection import Projection, catch_up, project

Projections = dict[str, Projection[Any]]


def verify(url: str, progress: Progress) -> Iterator[str]:
    """A line for each thing that is wrong."""
    with scan.connect(url) as reader:
        for campaign in _each_campaign(reader, "Verifying", progress):
            yield from (f"Campaign {campaign.id}: {fault}." for fault in _faults(campaign))
        yield from (f"Campaign {each}: it has rows, but no head." for each in scan.find_headless(reader))


def rebuild(url: str, progress: Progress) -> Iterator[str]:
    """A line for each campaign whose log cannot be replayed. Those are left as they were."""
    with scan.connect(url) as reader, scan.connect(url) as writer:
        for campaign in _each_campaign(reader, "Rebuilding", progress):
            try:
                _rebuild(writer, campaign)
            except Unsound as fault:
                yield f"Campaign {campaign.id}: {fault}."


def _each_campaign(reader: SyncConnection, task: str, progress: Progress) -> Iterator[ScannedCampaign]:
    total = scan.count_campaigns(reader)
    for done, campaign in enumerate(scan.scan(reader), 1):
        yield campaign
        progress(task, done, max(done, total))


def _faults(scanned: ScannedCampaign) -> Iterator[str]:
    """A wrong snapshot hides nothing else. A fault in the log ends the campaign's check."""
    snapshots = {snapshot.stream: snapshot for snapshot in scanned.snapshots}
    campaign, seen, marks = Campaign(), set(), list[Mark]()
    try:
        for stream, rows in scanned.streams:
            with naming(f"in stream {stream}"):
                record = decode_commits(rows)
                if stream == scanned.id:
                    reducer, projection = REDUCER, examine_campaign(record)
                    campaign = projection.views.gm
                else:
                    projection = examine_journey(campaign, stream, record, scanned.maps)
                    reducer = campaign.game(stream).reducer
            seen.add(stream)
            marks += map(mark_of, record)
            if stream in snapshots and not _is_true(snapshots[stream], reducer, record, projection):
                yield f"the snapshot of stream {stream} is not its replay; `cairnway rebuild` remakes it"
        check_numbering(sorted(marks), (scanned.head.position, scanned.head.public_position))
    except Unsound as fault:
        yield str(fault)
        return
    for stream in sorted({*snapshots, *campaign.journeys} - seen):
        yield f"stream {stream} has a snapshot or a listing, but no events"


def _is_true(
    snapshot: Snapshot, reducer: Reducer[Any], record: Sequence[Commit], latest: Projection[Any]
) -> bool:
    replayed = latest
    if snapshot.position != latest.position:
        replayed = project(reducer, [commit for commit in record if commit.position <= snapshot.position])
    # Compared as JSON, so that order counts too.
    same = msgspec.json.encode(unpack(snapshot, reducer)) == msgspec.json.encode(replayed)
    return same and snapshot.position == replayed.position


def _rebuild(writer: SyncConnection, campaign: ScannedCampaign) -> None:
    """Play waits only for the swap and, if it went on meanwhile, for those few commits to be folded in."""
    projections: Projections = {}

    def swap(streams: scan.Streams, position: int) -> bool:
        _fold(writer, campaign.id, projections, streams)
        snapshots = [pack(stream, projection) for stream, projection in projections.items()]
        return scan.swap_snapshots(writer, campaign.id, position, snapshots)

    if not swap(campaign.streams, campaign.head.position):
        with writer.transaction():
            if position := scan.hold_head(writer, campaign.id):
                swap(scan.read_streams(writer, campaign.id, after=campaign.head.position), position)


def _fold(writer: SyncConnection, campaign: str, projections: Projections, streams: scan.Streams) -> None:
    for stream, rows in streams:
        with naming(f"in stream {stream}"):
            reducer = REDUCER if stream == campaign else projections[campaign].views.gm.game(stream).reducer
            commits = decode_commits(rows)
            if stream not in projections:
                projections[stream] = project(reducer, commits)
                continue
            caught_up = catch_up(reducer, projections[stream], commits)
        if caught_up is None:
            # There was an undo meanwhile, so this stream starts over.
            del projections[stream]
            _fold(writer, campaign, projections, scan.read_streams(writer, campaign, 0, stream))
        else:
            projections[stream] = caught_up
