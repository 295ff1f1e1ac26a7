"""The table page. Its files' addresses hold a digest of them all, so a browser fetches each only once."""

from functools import lru_cache
from hashlib import sha256
from pathlib import Path, PurePath
from time import monotonic

from litestar import Response
from litestar.params import FromPath
from msgspec import Struct, msgpack

from api.routes.http.handlers import get
from api.routes.plugins import WEB
from domain.errors import Absent

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; object-src 'none'"
_FOR_GOOD = "max-age=31536000, immutable"


class Edition(Struct, frozen=True):
    digest: str
    files: dict[str, bytes]


def read_edition(web: Path) -> Edition:
    paths = (path for folder in ("client", "table") for path in sorted((web / folder).rglob("[!.]*")))
    served = (path for path in paths if path.suffix in _MEDIA_TYPES)
    files = {path.relative_to(web).as_posix(): path.read_bytes() for path in served}
    return Edition(sha256(msgpack.encode(files)).hexdigest()[:16], files)


@lru_cache(maxsize=1)
def _edition_at(second: int) -> Edition:
    """Read anew each second, so that a reload shows an edit."""
    return read_edition(WEB)


@get("/", media_type="text/html", sync_to_thread=True)
def table_page() -> Response[str]:
    digest = _edition_at(int(monotonic())).digest
    html = (WEB / "table" / "index.html").read_text("utf-8").replace('"web/', f'"page/{digest}/')
    return Response(html, headers={"content-security-policy": _POLICY, "cache-control": "no-cache"})


@get("/page/{digest:str}/{file:path}")
async def table_file(digest: FromPath[str], file: FromPath[PurePath]) -> Response[bytes]:
    edition = _edition_at(int(monotonic()))
    content = edition.files.get(file.as_posix().removeprefix("/"))
    if content is None:
        raise Absent("There is nothing at this path.")
    # During an upgrade, the page may have come from an instance of another release.
    kept = _FOR_GOOD if digest == edition.digest else "no-store"
    return Response(content, media_type=_MEDIA_TYPES[file.suffix], headers={"cache-control": kept})
