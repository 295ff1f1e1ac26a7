"""A sequence that costs about the same to add to however long it is."""

from collections.abc import Iterator
from itertools import chain
from typing import Generic, Self, TypeVar

from domain.values import Value

T = TypeVar("T")

CHUNK = 64


class Chunked(Value, Generic[T], array_like=True):
    """A state is never changed in place, so it is kept in pieces, and an addition copies only the last."""

    chunks: tuple[tuple[T, ...], ...] = ()
    latest: tuple[T, ...] = ()

    @property
    def length(self) -> int:
        return len(self.chunks) * CHUNK + len(self.latest)

    def then(self, *items: T) -> Self:
        chunks, latest = self.chunks, self.latest + items
        while len(latest) > CHUNK:
            chunks, latest = (*chunks, latest[:CHUNK]), latest[CHUNK:]
        return type(self)(chunks, latest)

    def __iter__(self) -> Iterator[T]:
        return chain(*self.chunks, self.latest)

    def __reversed__(self) -> Iterator[T]:
        return chain(reversed(self.latest), chain.from_iterable(map(reversed, reversed(self.chunks))))
