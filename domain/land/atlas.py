"""Collections that grow with a journey, but cost the same to add to however large they are.

A state is never changed in place, so both are kept in small pieces, and an addition copies only its own.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, takewhile
from typing import Generic, Protocol, TypeVar

from domain.chunked import CHUNK, Chunked
from domain.land.grid import Hex
from domain.values import Value


class Placed(Protocol):
    @property
    def hex(self) -> Hex: ...


P = TypeVar("P", bound=Placed)


class Atlas(Value, Generic[P]):
    """One entry for each of some hexes: in regions of 64 by 64, made of pages of 8 by 8."""

    regions: dict[int, dict[int, dict[int, P]]] = {}
    size: int = 0

    def get(self, at: Hex) -> P | None:
        if not self.regions:
            return None
        region, page, line = _address(at)
        try:
            return self.regions[region][page].get(line)
        except KeyError:
            return None

    def put(self, entries: Iterable[P]) -> "Atlas[P]":
        changes: dict[int, dict[int, dict[int, P]]] = {}
        for entry in entries:
            region, page, line = _address(entry.hex)
            changes.setdefault(region, {}).setdefault(page, {})[line] = entry
        if not changes:
            return self
        regions, size = dict(self.regions), self.size
        for region, pages in changes.items():
            old = regions.get(region, {})
            regions[region] = old | {page: old.get(page, {}) | lines for page, lines in pages.items()}
            size += sum(len(regions[region][page]) - len(old.get(page, ())) for page in pages)
        return Atlas(regions, size)

    def differing(self, other: "Atlas[P]") -> set[Hex]:
        """Where their entries differ. Pages that are alike are passed over whole."""
        return {
            entry.hex
            for one, another in ((self, other), (other, self))
            for region, pages in one.regions.items()
            for page, lines in pages.items()
            if lines != (others := another.regions.get(region, {}).get(page, {}))
            for line, entry in lines.items()
            if entry != others.get(line)
        }

    def entries(self) -> Iterator[P]:
        for pages in self.regions.values():
            for lines in pages.values():
                yield from lines.values()


def _address(at: Hex) -> tuple[int, int, int]:
    col, row = at.col, at.row
    return (col >> 6 << 16) + (row >> 6), (col & 56) | (row >> 3 & 7), (col & 7) << 3 | row & 7


class Trail(Chunked[Hex]):
    """Hexes in the order that they were entered."""

    def since(self, length: int) -> tuple[Hex, ...]:
        """What was added after the trail had this length."""
        chunk, within = divmod(length, CHUNK)
        return tuple(chain(*(*self.chunks, self.latest)[chunk:]))[within:]

    def retraced(self, kept: int, hexes: Iterable[Hex]) -> "Trail":
        """The first `kept` hexes, and then these."""
        chunk, within = divmod(kept, CHUNK)
        return Trail((*self.chunks, self.latest)[:chunk], self.since(kept - within)[:within]).then(*hexes)


def steps_in_common(one: Iterable[Hex], other: Iterable[Hex]) -> int:
    """How many hexes two ways share before they part."""
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))
