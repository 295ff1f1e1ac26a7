"""Writing only if nothing has changed since the caller read it."""

from collections.abc import Container

from api.service.errors import Stale
from domain.values import Value


class Expected(Value):
    """The versions that a caller will accept. A journey's are numbered apart for the GM and for players."""

    gm: Container[int]
    public: Container[int]


def require_version(what: str, version: int, expected: Expected | None, *, gm: bool) -> None:
    if expected and version not in (expected.gm if gm else expected.public):
        raise Stale(f"{what} is at version {version}, not the one that you had; look again.")
