"""A hex's label, as people write them. Some can be read only in the light of the rest of their column."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from api.mapfiles.places import parse_label
from api.mapfiles.report import Remarks, quoted
from domain.errors import Invalid
from domain.land.grid import Hex, Lettering
from domain.land.labels import lettered_hex

# '0304 and ="0304" are how people keep a spreadsheet from making 304 of it.
_WRAPPING = "'=\"[]()#*:. \N{NO-BREAK SPACE}"
_PREFIX = re.compile(r"hex[\s#:_.-]*|h(?=\d{4}$)", re.IGNORECASE)
_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")
_USUAL = re.compile(r"(\d\d)(\d\d)|(\d\d\d?)\.(\d\d\d?)")
_DIGITS = re.compile(r"(\d{1,6})|(\d{3,4})\.0")
_PAIR = re.compile(r"(-?\d{1,6})(\.| ?[-,;:/_x] ?| )(-?\d{1,6})")
_LETTERED = re.compile(r"([A-Za-z]{1,2})([-. ]?)(\d{1,3})")
_GROUPED = re.compile(r"[1-9][,. ]\d{3}")
_BETWEEN: dict[str, Literal["-", ".", " "]] = {"-": "-", ".": ".", " ": " "}


def bare(cell: str) -> str:
    """`0304` for `Hex 0304` and `[[0304]]`."""
    text = cell.strip(_WRAPPING)
    if text[:1] in "Hh" and (prefix := _PREFIX.match(text)):
        text = text[prefix.end() :]
    return text if text.isascii() else text.translate(_DASHES)


def looks_like_label(cell: str) -> bool:
    """A small number does not: it is as likely to count rows."""
    text = bare(cell)
    if text.isdecimal():
        return 3 <= len(text) <= 6
    return bool(_PAIR.fullmatch(text) or _LETTERED.fullmatch(text) or parse_label(text))


class Labels:
    def __init__(self, cells: Iterable[str], letters: Literal["columns", "rows"], remarks: Remarks) -> None:
        self._cells = [cell for cell in cells if cell]
        self._remarks = remarks
        self.lettering = self._lettering(letters)

    def read(self, cell: str, where: str) -> Hex | None:
        """None if it is no label of this column's kind. Raises `Invalid` if it could be either of two."""
        if self.lettering:
            return lettered(bare(cell), self.lettering)
        if (usual := _USUAL.fullmatch(cell)) and usual[3]:
            return Hex(int(usual[3]), int(usual[4]))
        text = cell if usual else bare(cell)
        if digits := _DIGITS.fullmatch(text):
            return self._of_digits(digits[1] or digits[2], where)
        if "-" in text and self._is_signed and (signed := parse_label(text)) and signed[1] is None:
            return signed[0]
        pair = _PAIR.fullmatch(text)
        return self._of_pair(pair, where) if pair else None

    def _of_digits(self, digits: str, where: str) -> Hex | None:
        if len(digits) == 6 or (digits[0] != "0" and self._has_six_digits):
            self._remarks.add("Labels of six digits were read as three for the column, three for the row.")
            return Hex(*divmod(int(digits), 1_000))
        if len(digits) < 3 and not self._has_four_digits:
            self._remarks.add("Hexes numbered 1, 2, 3 were read as 0001, 0002, 0003: one column.", where)
        return Hex(*divmod(int(digits), 100)) if len(digits) <= 4 else None

    def _of_pair(self, pair: re.Match[str], where: str) -> Hex | None:
        col, between, row = pair.groups()
        if between != "." and len(col) == len(row) == 4:
            return None  # Two hexes, or a range of them.
        if _GROUPED.fullmatch(pair[0]) and self._has_four_digits:
            raise _unclear(pair[0], "a number with its thousands marked", where)
        if len(row) == 1 and row != "0" and between in self._may_drop_zeros:
            raise _unclear(pair[0], f"row {row}, or row {row}0 without its last 0", where)
        if len(row) == 1 and between == ".":
            self._remarks.add("A label such as 3.1 was read as column 3, row 1, and not row 10.", where)
        if len(col) == len(row) == 2 and between == "-" and self._has_four_digits:
            self._remarks.add("In a label such as 03-04, the dash was not read as a minus sign.", where)
        return Hex(int(col), int(row))

    def _lettering(self, letters: Literal["columns", "rows"]) -> Lettering | None:
        """That of most labels, so that a stray O101 is a typo."""
        found = [
            m for cell in self._cells if not cell[0].isdigit() and (m := _LETTERED.fullmatch(bare(cell)))
        ]
        if not found or len(found) < sum(map(looks_like_label, self._cells)) / 2:
            return None
        digits = max((len(each[3]) for each in found if each[3].startswith("0")), default=1)
        return Lettering(letters, _BETWEEN.get(found[0][2], ""), digits)

    @cached_property
    def _column(self) -> str:
        return "\n".join(bare(cell[:20]) for cell in self._cells)

    def _count(self, label: str) -> int:
        return len(re.findall(f"^{label}$", self._column, re.MULTILINE))

    @cached_property
    def _has_four_digits(self) -> bool:
        return self._count(r"\d{3,4}") > 0

    @cached_property
    def _has_six_digits(self) -> bool:
        """Then a shorter label has lost its first zeros."""
        return self._count(r"\d{6}") > 0 and self._count(r"\d{5,6}") > self._count(r"\d{1,4}")

    @cached_property
    def _is_signed(self) -> bool:
        """Whether labels are like `-01-02`."""
        return self._count(r"-\d\d-?\d\d") > 0

    @cached_property
    def _may_drop_zeros(self) -> list[str]:
        """The separators that a spreadsheet may have taken for a decimal point, making 3.1 of 03.10."""
        never_tens = self._count(r"-?\d+\.\d\d+") and not self._count(r"-?\d+\.\d+0")
        dots = self._has_four_digits or self._count(r"-?\d+\.0\d+") or never_tens
        return [mark for mark, doubt in ((".", dots), (",", self._count(r"-?\d+,0\d+"))) if doubt]


def lettered(text: str, lettering: Lettering) -> Hex | None:
    if not (found := _LETTERED.fullmatch(text)):
        return None
    return lettered_hex(found[1], int(found[3]), lettering)


def _unclear(text: str, reading: str, where: str) -> Invalid:
    return Invalid(
        f"{where}: {quoted(text)} is not a hex for certain: it may be {reading}."
        " Write 0304, or 100.04 in a cell formatted as text."
    )
