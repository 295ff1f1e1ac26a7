"""Checking every projection against the log, and remaking them from it, while the service is serving."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from api.service.progress import Progress
from api.service.snapshots import pack, pack_checkpoints, pack_outline, pack_world
from api.service.verifying import faults_of
from api.store import scan
from api.store.log import decode_commits
from api.store.scan import ScannedCampaign, SyncConnection
from api.store.snapshots import Snapshot
from domain.audit.faults import reporting
from domain.audit.soundness import reducer_of
from domain.audit.worlds import replay_world
from domain.campaign import REDUCER, Campaign
from domain.timeline.checkpoints import Checkpointer, replay
from domain.timeline.commits import Commit


def verify(url: str, progress: Progress) -> Iterator[str]:
    """A line for each thing that is wrong."""
    with scan.connect(url) as reader:
        for campaign in _each_campaign(reader, "Verifying", progress):
            yield from (f"Campaign {campaign.id}: {fault}." for fault in faults_of(campaign))
        yield from (f"Campaign {each}: it has rows, but no head." for each in scan.find_headless(reader))


def rebuild(url: str, progress: Progress) -> Iterator[str]:
    """A line for each stream that cannot be replayed. Those are left as they were."""
    with scan.connect(url, writes=True) as reader, scan.connect(url, writes=True) as writer:
        for campaign in _each_campaign(reader, "Rebuilding", progress):
            yield from (f"Campaign {campaign.id}: {fault}." for fault in _rebuild(writer, campaign))


def _each_campaign(reader: SyncConnection, task: str, progress: Progress) -> Iterator[ScannedCampaign]:
    total = scan.count_campaigns(reader)
    for done, campaign in enumerate(scan.scan(reader), 1):
        yield campaign
        progress(task, done, max(done, total))


def _rebuild(writer: SyncConnection, scanned: ScannedCampaign) -> list[str]:
    """Play waits only for the swap."""
    campaign, fresh, faults, failed = Campaign(), list[Snapshot](), list[str](), list[str]()
    records: dict[str, list[Commit]] = {}
    for stream, rows in scanned.streams:
        failed.append(stream)
        with reporting(faults.append, f"in stream {stream}"):
            reducer: Any = REDUCER if stream == scanned.id else reducer_of(campaign, stream)
            checkpointer = Checkpointer(reducer)
            record = decode_commits(rows)
            projection = replay(checkpointer, record)
            records |= {stream: record} if campaign.is_of_a_world(stream) else {}
            fresh.append(pack(stream, projection))
            if stream == scanned.id:
                campaign = projection.views.gm
            else:
                fresh += pack_checkpoints(stream, reducer, checkpointer.due)
            if stream in campaign.journeys:
                fresh.append(pack_outline(stream, projection))
            failed.pop()
    for world in campaign.worlds:
        with reporting(faults.append, f"in world {world}"):
            streams = (records[stream] for stream in campaign.streams_of(world))
            [whole] = deque(replay_world(campaign, world, streams, scanned.maps), maxlen=1)
            fresh.append(pack_world(world, whole))
    scan.swap_snapshots(writer, scanned, fresh, sparing=failed)
    return faults
