"""What a browser opens: the API's documentation and the table page. They load nothing from elsewhere."""

from importlib.util import find_spec
from pathlib import Path

from litestar import Router
from litestar.datastructures import CacheControlHeader
from litestar.handlers import HTTPRouteHandler
from litestar.response import File, Redirect
from litestar.response.file import ASGIFileResponse, async_file_iterator
from litestar.static_files import create_static_files_router
from litestar.types import ASGIApp

from api.routes.http.authentication import limit_files
from api.routes.http.downloads import SLICE
from api.routes.http.handlers import get
from api.routes.http.requests import Request
from api.routes.plugins import WEB, plugins
from api.routes.table_page import table_file, table_page

DOCUMENT = Path(__file__).parents[2] / "openapi" / "openapi.json"

_DOCS_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


def pages() -> Router:
    revalidate = CacheControlHeader(no_cache=True)
    handlers: list[HTTPRouteHandler | Router] = [
        table_page,
        table_file,
        _page("/docs", WEB / "docs" / "index.html", "text/html", _DOCS_POLICY),
        _page("/openapi.json", DOCUMENT, "application/json", "default-src 'none'"),
        create_static_files_router(
            "/web", [WEB], name="web", cache_control=revalidate, after_request=_in_slices
        ),
        create_static_files_router(
            "/swagger-ui", [_swagger_ui()], name="swagger-ui", after_request=_in_slices
        ),
        plugins(),
    ]
    return Router(
        "/",
        route_handlers=handlers,
        guards=[limit_files],
        include_in_schema=False,
        opt={"exclude_from_auth": True},
    )


def _page(path: str, file: Path, media_type: str, policy: str) -> HTTPRouteHandler:
    async def send(request: Request) -> File | Redirect:
        # Its links are relative, so after a slash they would all be wrong.
        if request.scope["raw_path"].endswith(b"/"):
            return Redirect(path, status_code=308)
        headers = {"content-security-policy": policy}
        return File(
            file, media_type=media_type, content_disposition_type="inline", headers=headers, chunk_size=SLICE
        )

    return get(path, media_type=media_type)(send)


async def _in_slices(response: ASGIApp) -> ASGIApp:
    """Litestar would hold a mebibyte or two for each reader, and its router has no option for that."""
    if isinstance(response, ASGIFileResponse):
        response.chunk_size = SLICE
        response.iterator = async_file_iterator(response.file_path, SLICE, response.adapter)
    return response


def _swagger_ui() -> Path:
    # Only the package's files are wanted, and importing it would load every framework that it supports.
    spec = find_spec("swagger_ui")
    assert spec and spec.origin
    return Path(spec.origin).parent / "static"
