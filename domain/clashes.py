"""Names that every game shares with the others. One that meant two things would break the first game's."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class Clash(Exception):
    """The service does not start."""


def by_name(what: str, named: Iterable[tuple[str, T]]) -> dict[str, T]:
    """The same thing may come under its name any number of times, as a shared command does."""
    found: dict[str, T] = {}
    for name, thing in named:
        if found.setdefault(name, thing) != thing:
            raise Clash(f"Two {what} are called {name}: {found[name]} and {thing}. Rename one of them.")
    return found
