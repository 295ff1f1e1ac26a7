"""Names that every game shares with the others. One that meant two things would break the first game's."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class Clash(Exception):
    """A game does not fit in with the rest, so the service does not start."""


def by_name(what: str, named: Iterable[tuple[str, T]]) -> dict[str, T]:
    """The same thing may come under its name any number of times, as a shared command does."""
    found: dict[str, T] = {}
    for name, thing in named:
        if found.setdefault(name, thing) != thing:
            raise Clash(
                f"Two {what} are called {name}: {named_in_full(found[name])} and {named_in_full(thing)}."
            )
    return found


def named_in_full(thing: object) -> str:
    name = getattr(thing, "__qualname__", None)
    return f"{thing.__module__}.{name}" if name else str(thing)
