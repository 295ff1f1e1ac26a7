"""The images in play, decoded, so that panning a map does not decode one again."""

import asyncio
from collections import OrderedDict
from functools import lru_cache, partial

from PIL.Image import Image

from api.images.cutting import cut_out
from api.images.decoding import MAX_FILE, MAX_PIXELS, decode_image
from api.service.threads import Threads
from api.store.database import Database
from api.store.images import StoredImage, read_image_part

_BUDGET_PIXELS = 2 * MAX_PIXELS
_IMAGES_KEPT = 16
# A whole table asks for the same few, again after every command.
_CUT_OUTS_KEPT = 4


class DecodedImage:
    def __init__(self, image: Image) -> None:
        self.image = image
        self.pixels = image.width * image.height
        self.cut_out = lru_cache(_CUT_OUTS_KEPT)(partial(cut_out, image))


class ImageCache:
    """Keeps those used most lately."""

    def __init__(self, database: Database, threads: Threads) -> None:
        self._database = database
        self._threads = threads
        self._images: OrderedDict[StoredImage, DecodedImage] = OrderedDict()
        self._decoding = asyncio.Lock()

    async def find(self, stored: StoredImage) -> DecodedImage | None:
        """None if its campaign has just been erased."""
        if stored not in self._images:
            async with self._decoding:
                if stored not in self._images and (image := await self._decode(stored)):
                    self._keep(stored, DecodedImage(image))
        if found := self._images.get(stored):
            self._images.move_to_end(stored)
        return found

    async def _decode(self, stored: StoredImage) -> Image | None:
        async with self._database.connection() as connection:
            content = await read_image_part(connection, stored.campaign, stored.id, 0, MAX_FILE)
        if content is None:
            return None
        return await self._threads.run(stored.campaign, partial(decode_image, content), heavy=True)

    def _keep(self, stored: StoredImage, decoded: DecodedImage) -> None:
        images = self._images
        images[stored] = decoded
        while len(images) > _IMAGES_KEPT or sum(each.pixels for each in images.values()) > _BUDGET_PIXELS:
            images.popitem(last=False)
