"""Responses that Litestar has no word for."""

from typing import Any, TypeVar, cast

import msgspec
from litestar import Request, Response
from litestar.status_codes import HTTP_304_NOT_MODIFIED

T = TypeVar("T")


def encoded(value: T) -> Response[T]:
    """Call it in a thread for a large value, which Litestar would encode on the event loop."""
    return Response(cast("T", msgspec.json.encode(value)))


def created(request: Request[Any, Any, Any], value: T, new_id: str, **headers: str) -> Response[T]:
    """For a POST to a collection."""
    return Response(value, headers={"location": f"{request.scope['path']}/{new_id}", **headers})


def not_modified(etag: str) -> Response[Any]:
    return Response(None, status_code=HTTP_304_NOT_MODIFIED, headers={"etag": etag})


def attachment(filename: str) -> dict[str, str]:
    """The name is ours, never a user's."""
    return {"content-disposition": f'attachment; filename="{filename}"'}
