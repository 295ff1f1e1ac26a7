"""The exact odds of a dice expression."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

from domain.tables.terms import OPERATIONS, Combined, Pool, Term


def cases(term: Term) -> int:
    """A bound on the work of its `distribution`. Dice of one pool count as the same in any order."""
    match term:
        case Combined():
            return cases(term.left) * cases(term.right)
        case Pool():
            return comb(term.sides[0] + len(term.sides) - 1, len(term.sides))
    return prod(term.sides)


@lru_cache(maxsize=256)
def distribution(term: Term) -> Mapping[int, int]:
    """In how many of the ways that its dice can fall it comes to each total."""
    totals = Counter[int]()
    for total, ways in _ways(term):
        totals[total] += ways
    return totals


def _ways(term: Term) -> Iterator[tuple[int, int]]:
    match term:
        case Combined():
            pairs = product(distribution(term.left).items(), distribution(term.right).items())
            return ((OPERATIONS[term.operation](a, b), m * n) for (a, m), (b, n) in pairs)
        case Pool():
            throws = combinations_with_replacement(range(1, term.sides[0] + 1), len(term.sides))
            return ((term.total(iter(faces)), _orders(faces)) for faces in throws)
    return ((total, 1) for total in term.totals)


def _orders(faces: tuple[int, ...]) -> int:
    return factorial(len(faces)) // prod(map(factorial, Counter(faces).values()))
