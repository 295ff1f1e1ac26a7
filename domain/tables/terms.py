"""The parts of a dice expression, and what each comes to."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product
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


class Term(Protocol):
    @property
    def sides(self) -> tuple[int, ...]:
        """Its dice, from left to right."""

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
    def totals(self) -> Sequence[int]:
        count = len(self.kept)
        return range(count + 1) if self.target else range(count, count * self.sides[0] + 1)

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
    totals: Sequence[int]

    def total(self, faces: Iterator[int]) -> int:
        return OPERATIONS[self.operation](self.left.total(faces), self.right.total(faces))


def combine(operation: str, left: Term, right: Term) -> Combined:
    apply, ones, others = OPERATIONS[operation], left.totals, right.totals
    totals: Sequence[int]
    if len(ones) * len(others) <= _MOST_PAIRS:
        totals = sorted({apply(one, other) for one in ones for other in others})
    else:
        corners = [apply(one, other) for one in (ones[0], ones[-1]) for other in (others[0], others[-1])]
        totals = range(min(corners), max(corners) + 1)
    return Combined(operation, left, right, left.sides + right.sides, totals)
