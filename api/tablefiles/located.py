"""The parts of a JSON file, with the lines that they start on."""

from typing import TypeVar

from msgspec import Raw

from domain.decoding import decode
from domain.errors import Invalid, Unreadable

T = TypeVar("T")


class Locator:
    """Ask in the file's order. A part may lie inside the one before it."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self._at, self._line = -1, 1

    def line_of(self, part: Raw) -> int:
        at = self._content.find(part, self._at + 1)
        self._line += self._content.count(b"\n", max(self._at, 0), at)
        self._at = at
        return self._line


def decode_part(part: Raw, kind: type[T], line: int, what: str) -> T:
    try:
        value: T = decode(part, kind, whole=what)
    except (Invalid, Unreadable) as error:
        raise Invalid(f"Line {line}: {error}") from None
    return value
