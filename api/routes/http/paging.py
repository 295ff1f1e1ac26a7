"""Lists, a page at a time."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Annotated, Generic, Self, TypeVar, cast

from msgspec import Meta, Raw
from msgspec.json import encode

from domain.values import Id, Value

T = TypeVar("T")
K = TypeVar("K")
F = TypeVar("F")

PAGE_BYTES = 2**20

Limit = Annotated[
    int, Meta(ge=1, le=1_000, description="How many to give at most. Past 1 MiB, a page has fewer.")
]


class Page(Value, Generic[T, K]):
    """Part of a list."""

    items: Sequence[T]
    next: Annotated[K | None, Meta(description="The following page's `after`; null on the last page.")]

    @classmethod
    def of(
        cls,
        found: Iterable[F],
        limit: int,
        cursor: Callable[[F], K],
        shown: Callable[[F], object] = lambda each: each,
    ) -> Self:
        """It takes from `found` until the page is full, and one more to learn if another follows."""
        items: list[Raw] = []
        size, last = 0, None
        for each in found:
            if len(items) == limit or size >= PAGE_BYTES:
                return cls(cast("list[T]", items), last)
            items.append(Raw(encode(shown(each))))
            size, last = size + len(items[-1]), cursor(each)
        return cls(cast("list[T]", items), None)


class ById(Value, kw_only=True):
    """The query of a list whose things have ids."""

    after: Annotated[Id | None, Meta(description="The previous page's `next`.")] = None
    limit: Limit = 100

    def among(self, ids: Sequence[str], wanted: Callable[[str], bool] | None = None) -> Sequence[str]:
        """This page's ids, and one more if another page follows. `after` need not be `wanted` itself."""
        start = 0 if self.after is None else ids.index(self.after) + 1 if self.after in ids else len(ids)
        return list(islice(filter(wanted, ids[start:]), self.limit + 1))
