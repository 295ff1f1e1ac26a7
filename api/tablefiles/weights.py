"""Weights as people write them: `3`, `0.5` or `25%`."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm

from api.mapfiles.report import quoted
from api.tablefiles.drafts import Drafts, Entry
from domain.errors import Invalid

_WEIGHT = re.compile(r"([0-9]{1,9}(?:[.,][0-9]{1,9})?|\.[0-9]{1,9})\s?%?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_FINEST = 1_000


def is_weight(cell: str) -> bool:
    return _WEIGHT.fullmatch(cell) is not None


def add_weighted(drafts: Drafts, name: str, line: int, rows: Sequence[tuple[str, Entry]]) -> None:
    """Fractions are scaled up to whole numbers."""
    shares = list(_shares(drafts, name, rows))
    scale = min(lcm(*{share.denominator for share, _ in shares}), _FINEST)
    drafts.weighted(name, line, [(max(1, round(share * scale)), entry) for share, entry in shares])


def _shares(
    drafts: Drafts, name: str, rows: Sequence[tuple[str, Entry]]
) -> Iterator[tuple[Fraction | int, Entry]]:
    for cell, entry in rows:
        if entry is rows[-1][1] and entry.text.lower().rstrip(":") in ("total", "sum") and len(rows) > 1:
            drafts.remarks.add("skipped", entry.line, name, "It looks like the sum of the weights.")
        elif share := _share(cell or "1", entry.line):
            yield share, entry
        else:
            drafts.remarks.add("skipped", entry.line, name, "It weighs 0, so it would never come up.")


def _share(cell: str, line: int) -> Fraction | int:
    if not (found := _WEIGHT.fullmatch(cell)):
        raise Invalid(f"Line {line}: {quoted(cell)} is not a weight. Write a number, such as 3.")
    if _THOUSANDS.fullmatch(cell):
        raise Invalid(
            f"Line {line}: the weight {cell} could be thousands or a fraction. Write a whole number."
        )
    return int(found[1]) if found[1].isdigit() else Fraction(found[1].replace(",", "."))
