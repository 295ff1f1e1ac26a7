"""The small types of a procedure. Their limits bound a command's work, so they hold in an import too."""

from collections.abc import Iterable
from typing import Annotated, Protocol, TypeVar

from msgspec import Meta

from domain.describing import either
from domain.errors import Refused
from domain.tables.table import name_key
from domain.values import EVEN_IN_STORAGE, ShortName

MAX_AMOUNT = 9_999


def between(least: int, most: int) -> Meta:
    return Meta(ge=least, le=most, extra=EVEN_IN_STORAGE)


def up_to(most: int, least: int = 0) -> Meta:
    return Meta(min_length=least, max_length=most, extra=EVEN_IN_STORAGE)


Amount = Annotated[int, between(0, MAX_AMOUNT)]
Positive = Annotated[int, between(1, MAX_AMOUNT)]
Shift = Annotated[int, between(-MAX_AMOUNT, MAX_AMOUNT)]
Names = Annotated[tuple[ShortName, ...], up_to(24)]
Amounts = Annotated[dict[ShortName, Amount], up_to(24)]


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def named(things: Iterable[N], name: str, kind: str) -> N:
    """Letter case does not matter."""
    for thing in (things := tuple(things)):
        if thing.name == name or name_key(thing.name) == name_key(name):
            return thing
    others = f"pick {either(thing.name for thing in things)}" if things else "it has none at all"
    raise Refused(f'This procedure has no {kind} called "{name}"; {others}.')
