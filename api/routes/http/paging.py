"""Lists, a page at a time."""

from collections.abc import Callable, Sequence
from typing import Annotated, Generic, Self, TypeVar

from msgspec import Meta

from domain.values import Id, Value

T = TypeVar("T")
K = TypeVar("K")
Limit = Annotated[int, Meta(ge=1, le=1_000, description="How many to give at most.")]


class Page(Value, Generic[T, K]):
    """Part of a list."""

    items: Sequence[T]
    next: Annotated[K | None, Meta(description="The following page's `after`; null on the last page.")]

    @classmethod
    def of(cls, found: Sequence[T], limit: int, cursor: Callable[[T], K]) -> Self:
        """`found` holds one more than `limit` if another page follows."""
        return cls(found[:limit], cursor(found[limit - 1]) if len(found) > limit else None)


class ById(Value, kw_only=True):
    """The query of a list whose things have ids."""

    after: Annotated[Id | None, Meta(description="The previous page's `next`.")] = None
    limit: Limit = 100

    def among(self, ids: Sequence[str]) -> Sequence[str]:
        """This page's ids, and one more if another page follows."""
        start = 0 if self.after is None else ids.index(self.after) + 1 if self.after in ids else len(ids)
        return ids[start : start + self.limit + 1]
