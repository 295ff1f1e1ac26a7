"""What virtual tabletops install: the manifests for Foundry VTT and Owlbear Rodeo, and Foundry's module."""

import re
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from litestar import Router, get
from litestar.datastructures import CacheControlHeader, Headers

from api.routes.http.requests import Request
from domain.errors import Unreadable

WEB = Path(__file__).parents[1] / "web"
_MODULE_FILES = ("client/*.js", "foundry/*.js", "foundry/*.css")
_VERSION = version("cairnway")
_DESCRIPTION = "Overland journeys, by legs or by hexes, with their dice and their record."
_ORIGIN = re.compile(
    r"https?://(?:[\w.-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::\d{1,5})?", re.ASCII | re.IGNORECASE
)


def plugins() -> Router:
    # Each reply is made from its own request's headers, so no cache may hand it to anyone else.
    handlers = [foundry_manifest, foundry_module, owlbear_manifest]
    return Router("/", route_handlers=handlers, cache_control=CacheControlHeader(no_store=True))


@get("/foundry/module.json")
async def foundry_manifest(request: Request) -> dict[str, object]:
    return _foundry_manifest(_origin(request.headers))


@get("/foundry/module.zip", media_type="application/zip", sync_to_thread=True)
def foundry_module(request: Request) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(file for pattern in _MODULE_FILES for file in WEB.glob(pattern)):
            archive.write(file, file.relative_to(WEB))
        archive.writestr("module.json", msgspec.json.encode(_foundry_manifest(_origin(request.headers))))
    return packed.getvalue()


@get("/owlbear/manifest.json")
async def owlbear_manifest(request: Request) -> dict[str, object]:
    origin = _origin(request.headers)
    icon = f"{origin}/web/owlbear/icon.svg"
    return {
        "name": "Cairnway",
        "description": _DESCRIPTION,
        "version": _VERSION,
        "manifest_version": 1,
        "icon": icon,
        "action": {"title": "Cairnway", "icon": icon, "popover": f"{origin}/", "width": 440, "height": 720},
        "permissions": [{"name": "clipboard-write", "reason": "To copy invitations and recaps."}],
    }


def _foundry_manifest(origin: str) -> dict[str, object]:
    return {
        "id": "cairnway",
        "title": "Cairnway",
        "description": _DESCRIPTION,
        "version": _VERSION,
        "compatibility": {"minimum": "13"},
        "esmodules": ["foundry/main.js"],
        "styles": ["foundry/styles.css"],
        "manifest": f"{origin}/foundry/module.json",
        "download": f"{origin}/foundry/module.zip",
        "flags": {"cairnway": {"url": origin}},
    }


def _origin(headers: Headers) -> str:
    """Where the caller found us. No proxy need be trusted: a false header misleads only its sender."""
    scheme = headers.get("x-forwarded-proto", "http")
    host = headers.get("x-forwarded-host") or headers.get("host", "")
    # Each proxy of a chain adds its own value, and the first is the caller's.
    origin = "://".join(part.partition(",")[0].strip() for part in (scheme, host))
    if not _ORIGIN.fullmatch(origin):
        raise Unreadable("The host and scheme that this request names do not make an HTTP address.")
    return origin
