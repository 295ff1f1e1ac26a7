"""The parts of a JSON file, with the lines that they start on."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Raw

from api.mapfiles.limits import hold_to
from api.mapfiles.text import decode as decode_text
from api.mapfiles.text import load_json
from domain.campaign.tables import MAX_TABLE_ROWS, MAX_TABLES
from domain.decoding import decode, has_field
from domain.errors import Invalid, Unreadable
from domain.values import Value

T = TypeVar("T")


class _Wrapped(Value):
    tables: list[Raw]


def opens_with(part: Raw, sign: str) -> bool:
    return memoryview(part)[0] == ord(sign)


class JsonFile:
    """Ask for lines in the file's order. A part may lie inside the one before it."""

    def __init__(self, content: bytes) -> None:
        self._content = decode_text(content).encode()
        self._at, self._line, self._rows = -1, 1, 0

    def items(self) -> list[Raw]:
        """Its tables: one, a list, or a list under `tables`."""
        whole = load_json(self._content, Raw)
        if has_field(self._content, "tables"):
            parts = self.decode(whole, _Wrapped, 1, "The file").tables
        else:
            parts = self.decode(whole, list[Raw], 1, "The file") if opens_with(whole, "[") else [whole]
        hold_to(MAX_TABLES, len(parts), "tables")
        return parts

    def line_of(self, part: Raw) -> int:
        at = self._content.find(part, self._at + 1)
        self._line += self._content.count(b"\n", max(self._at, 0), at)
        self._at = at
        return self._line

    def lines_of(self, rows: Sequence[Raw]) -> list[int]:
        self._rows += len(rows)
        hold_to(MAX_TABLE_ROWS, self._rows, "rows")
        return [self.line_of(row) for row in rows]

    @staticmethod
    def decode(part: Raw, kind: type[T], line: int, what: str) -> T:
        try:
            value: T = decode(part, kind, whole=what)
        except (Invalid, Unreadable) as error:
            raise Invalid(f"Line {line}: {error}") from None
        return value
