"""The parts of a dice expression, and what each comes to."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product, repeat
from operator import add, eq, floordiv, ge, gt, le, lt, mul, sub
from typing import Protocol

OPERATIONS: Mapping[str, Callable[[int, int], int]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "/": floordiv,
    "min": min,
    "max": max,
}
COMPARISONS: Mapping[str, Callable[[int, int], bool]] = {">=": ge, ">": gt, "<=": le, "<": lt, "=": eq}

_MOST_PAIRS = 2_000


class Term(Hashable, Protocol):
    @property
    def sides(self) -> tuple[int, ...]:
        """Its dice, from left to right."""

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the most that it can come to."""

    @property
    def totals(self) -> Sequence[int]:
        """What it can come to, in order. Where those are very many, all from the least to the greatest."""

    def total(self, faces: Iterator[int]) -> int:
        """It takes a face for each of its dice."""


@dataclass(frozen=True, slots=True)
class Number:
    value: int
    sides: tuple[int, ...] = ()

    @property
    def bounds(self) -> tuple[int, int]:
        return self.value, self.value

    @property
    def totals(self) -> Sequence[int]:
        return (self.value,)

    def total(self, faces: Iterator[int]) -> int:
        return self.value


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one size. Those that are `kept`, counted from the lowest, are summed or held to a `target`."""

    sides: tuple[int, ...]
    kept: range
    target: tuple[str, int] | None = None

    @property
    def bounds(self) -> tuple[int, int]:
        count, size = len(self.kept), self.sides[0]
        if self.target is None:
            return count, count * size
        comparison, number = self.target
        hits = [COMPARISONS[comparison](face, number) for face in (1, size, max(1, min(number, size)))]
        return count * all(hits), count * any(hits)

    @property
    def totals(self) -> Sequence[int]:
        return _between(*self.bounds)

    def total(self, faces: Iterator[int]) -> int:
        kept = sorted(islice(faces, len(self.sides)))[self.kept.start : self.kept.stop]
        if self.target is None:
            return sum(kept)
        comparison, number = self.target
        return sum(COMPARISONS[comparison](face, number) for face in kept)


@dataclass(frozen=True, slots=True)
class Digits:
    """Dice that are read as the digits of one number, as in a d66."""

    sides: tuple[int, ...]

    @property
    def bounds(self) -> tuple[int, int]:
        return self.total(repeat(1)), self.total(iter(self.sides))

    @property
    def totals(self) -> Sequence[int]:
        return [self.total(iter(faces)) for faces in product(*(range(1, size + 1) for size in self.sides))]

    def total(self, faces: Iterator[int]) -> int:
        return int("".join(map(str, islice(faces, len(self.sides)))))


@dataclass(frozen=True, slots=True)
class Combined:
    """Make one with `combine`."""

    operation: str
    left: Term
    right: Term
    sides: tuple[int, ...]
    bounds: tuple[int, int]

    @property
    def totals(self) -> Sequence[int]:
        apply, ones, others = OPERATIONS[self.operation], self.left.totals, self.right.totals
        is_unbroken = self.operation in "+-" and all(
            len(each) > each[-1] - each[0] for each in (ones, others)
        )
        if is_unbroken or len(ones) * len(others) > _MOST_PAIRS:
            return _between(*self.bounds)
        return sorted({apply(one, other) for one in ones for other in others})

    def total(self, faces: Iterator[int]) -> int:
        return OPERATIONS[self.operation](self.left.total(faces), self.right.total(faces))


def combine(operation: str, left: Term, right: Term) -> Combined:
    corners = [OPERATIONS[operation](one, other) for one, other in product(left.bounds, right.bounds)]
    return Combined(operation, left, right, left.sides + right.sides, (min(corners), max(corners)))


def _between(least: int, most: int) -> range:
    return range(least, most + 1)
