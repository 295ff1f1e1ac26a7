"""Bringing a campaign in: checked from end to end first, and then stored in one transaction."""

import asyncio
from collections.abc import Iterator
from typing import IO

import msgspec

from api.service.credentials import Idempotency, digest
from api.service.progress import Progress, unwatched
from api.service.transfer.lines import ImageLine, Upload
from api.service.transfer.reading import Examined, ExportFile
from api.store.appending import Append, append_one, prepare
from api.store.database import Connection, Database
from api.store.heads import Head, begin_epoch, create_head
from api.store.images import insert_image
from api.store.maps import insert_map
from api.store.receipts import claim_receipt
from api.store.tokens import insert_token
from domain.campaign import CampaignSettings
from domain.people import Member
from domain.timeline.commits import Commit
from domain.values import Value

_BYTES_AT_ONCE = 256 * 1024


class Imported(Value):
    id: str
    settings: CampaignSettings
    gm_token: str


async def import_campaign(
    database: Database,
    idempotency: Idempotency,
    file: IO[bytes],
    gm_name: str,
    progress: Progress = unwatched,
) -> Imported:
    """Nobody can see the new campaign until it is whole, and it locks nothing of any other."""
    campaign = idempotency.id("campaign")
    token, gm = idempotency.token(campaign), Member(idempotency.id("token"), gm_name, "gm")
    export = await asyncio.to_thread(ExportFile, file, campaign, progress)
    examined = await asyncio.to_thread(export.examine)
    async with database.transaction() as connection:
        head = await create_head(connection, campaign)
        await claim_receipt(connection, campaign, idempotency.receipt)
        if head:
            await insert_token(connection, campaign, gm, digest(token))
            await _store(connection, campaign, _pieces(export, examined, campaign, head))
    return Imported(campaign, examined.settings, token)


async def _store(connection: Connection, campaign: str, pieces: Iterator[Upload | Append]) -> None:
    uploaded = 0
    while piece := await asyncio.to_thread(next, pieces, None):
        if isinstance(piece, Upload):
            uploaded += await _store_upload(connection, campaign, piece)
        else:
            won = await append_one(connection, piece)
            assert won, "nobody else can reach a campaign that is not yet committed"
    await begin_epoch(connection, campaign, uploaded)


async def _store_upload(connection: Connection, campaign: str, line: Upload) -> int:
    """Gives its size."""
    summary = msgspec.json.encode(line.summary)
    if isinstance(line, ImageLine):
        await insert_image(connection, campaign, line.summary.id, summary, line.content)
        return len(summary) + len(line.content)
    content = line.content.encode()
    await insert_map(connection, campaign, line.summary.id, summary, content, archived=line.summary.archived)
    return len(summary) + len(content)


def _pieces(export: ExportFile, examined: Examined, campaign: str, head: Head) -> Iterator[Upload | Append]:
    commits: list[Commit] = []
    gathered = 0
    for _, size, content in export.contents("Storing"):
        if isinstance(content, Upload):
            yield content
            continue
        commits.append(content)
        gathered += size
        if gathered >= _BYTES_AT_ONCE:
            yield (append := prepare(campaign, head, commits))
            head, commits, gathered = append.head, [], 0
    yield (append := prepare(campaign, head, commits))
    for snapshot in examined.snapshots:
        yield prepare(campaign, append.head, [], [snapshot])
