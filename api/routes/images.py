"""A campaign's images, which only its GM can read."""

from functools import partial

from litestar import Controller, Response, post
from litestar.params import FromPath, RawBody

from api.images.cutting import WEBP, preview
from api.images.decoding import MAX_FILE
from api.routes.http.dependencies import IdempotencyDep, Params, ReaderDep
from api.routes.http.guards import GM
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.map_work import run_heavy
from api.routes.http.paging import ById, Page
from api.routes.http.requests import Request
from api.routes.http.responses import created
from api.service import images
from api.service.images import ImageSummary
from domain.values import Name, Value


class ImageUpload(Value, kw_only=True):
    name: Name = "Image"


class ImagePage(Page[ImageSummary, str]):
    """Part of a campaign's images, newest first."""


class ImageController(Controller):
    path = CAMPAIGN + "/images"
    guards = [GM]
    tags = ["Images"]
    opt = {"about": "Art to lay under a world's grid, with its `lay-art` command. An image never changes."}

    @post(request_max_body_size=MAX_FILE, opt={"upload": {"application/octet-stream": None}})
    async def upload_image(
        self,
        request: Request,
        reader: ReaderDep,
        idempotency: IdempotencyDep,
        params: Params[ImageUpload],
        body: RawBody,
    ) -> Response[ImageSummary]:
        """Upload an image.

        The file is the body, under any media type: a PNG, JPEG or WebP of up to 32 MiB, 36 million pixels,
        and 16,000 on a side. A larger one is a 413, and is not decoded.
        """
        summary = await images.add_image(request.services, reader.id, idempotency, params.name, body)
        return created(request, summary, summary.id)

    @get()
    async def list_images(self, reader: ReaderDep, params: Params[ById]) -> ImagePage:
        """List the images.

        Newest first.
        """
        found = await images.summaries(reader, params.after, params.limit + 1)
        return ImagePage.of(found, params.limit, lambda summary: summary.id)

    @get("/{image_id:str}")
    async def get_image(self, reader: ReaderDep, image_id: FromPath[str]) -> ImageSummary:
        """Read an image's name and size.

        Anchors are measured in these pixels.
        """
        return await images.summary_of(reader, image_id)

    @get("/{image_id:str}/picture", media_type=WEBP)
    async def get_image_picture(self, reader: ReaderDep, request: Request, image_id: FromPath[str]) -> bytes:
        """Look at an image, to pick its anchors.

        A WebP of all of it, upright, and scaled down to about two million pixels if it has more.
        """
        load = partial(images.decoded, request.services, reader, image_id)
        return await run_heavy(request, load, lambda decoded: preview(decoded.image))
