"""A campaign's images, and what each audience is shown of a world's."""

from collections.abc import Iterable

import msgspec

from api.images.decoding import decode_image
from api.service.credentials import Idempotency
from api.service.errors import Unauthorized
from api.service.image_cache import DecodedImage
from api.service.quota import require_storage
from api.service.repository import CampaignReader
from api.service.services import Services
from api.store.heads import begin_epoch, lock_head
from api.store.images import StoredImage, find_image, insert_image, read_image_summaries
from api.store.receipts import claim_receipt
from domain.errors import Absent
from domain.land.art import Illustrator, ImageSize, Underlay, fit_of, image_asset
from domain.land.chart import Chart
from domain.stored import decode_stored
from domain.values import Id, Name
from domain.world.maps import hexes_with_art
from domain.world.reading import WorldReading

_NO_SUCH_IMAGE = "The campaign has no such image."


class ImageSummary(ImageSize, kw_only=True):
    """A stored image. Its size is in pixels, once it is upright."""

    id: Id
    name: Name


async def add_image(
    services: Services, campaign: str, idempotency: Idempotency, name: str, content: bytes
) -> ImageSummary:
    width, height = await services.threads.run(campaign, lambda: decode_image(content).size, heavy=True)
    summary = ImageSummary(width, height, id=idempotency.id("image"), name=name)
    stored_summary = msgspec.json.encode(summary)
    size = len(content) + len(stored_summary)
    async with services.database.transaction() as connection:
        if (head := await lock_head(connection, campaign)) is None:
            raise Unauthorized
        if await claim_receipt(connection, campaign, idempotency.receipt):
            require_storage(head, services.settings.quota_mib, size)
            await insert_image(connection, campaign, summary.id, stored_summary, content)
            await begin_epoch(connection, campaign, size)
    return summary


async def summaries(reader: CampaignReader, after: str | None, limit: int) -> list[ImageSummary]:
    async with reader.connection() as connection:
        stored = await read_image_summaries(connection, reader.id, after, limit)
    return [decode_stored(each, ImageSummary) for each in stored]


async def summary_of(reader: CampaignReader, image_id: str) -> ImageSummary:
    if (stored := await _find(reader, image_id)) is None:
        raise Absent(_NO_SUCH_IMAGE)
    summary: ImageSummary = decode_stored(stored.summary, ImageSummary)
    return summary


async def assets(reader: CampaignReader, ids: Iterable[str]) -> dict[str, object]:
    """For a rule, which needs only their sizes. One that is missing is left out."""
    found = filter(None, [await _find(reader, each) for each in ids])
    return {image_asset(each.id): decode_stored(each.summary, ImageSummary) for each in found}


async def decoded(services: Services, reader: CampaignReader, image_id: str) -> DecodedImage:
    stored = await _find(reader, image_id)
    if not (image := stored and await services.images.find(stored)):
        raise Absent(_NO_SUCH_IMAGE)
    return image


async def illustrator(services: Services, reader: CampaignReader, world: WorldReading) -> Illustrator:
    """For a world that has art, in the session's view. Call what it gives in a thread."""
    art, layout = world.secret.art, world.secret.layout
    assert art
    image, fit = await decoded(services, reader, art.image), fit_of(layout, art.anchors)

    def illustrate(chart: Chart) -> Underlay | None:
        return image.cut_out(layout, fit, hexes_with_art(world, chart, gm=reader.session.gm))

    return illustrate


async def _find(reader: CampaignReader, image_id: str) -> StoredImage | None:
    async with reader.connection() as connection:
        return await find_image(connection, reader.id, image_id)
