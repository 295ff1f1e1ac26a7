"""Who is at the table: the callers, and the characters that they play."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.values import Id, Name, Value

# On one journey.
MAX_CHARACTERS = 24

Role = Literal["gm", "player", "spectator"]


class Actor(Value):
    """The holder of a token."""

    id: Id
    name: Name
    role: Role
    characters: Annotated[tuple[Id, ...], Meta(description="The characters that a player acts for.")] = ()

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def plays(self, character: str) -> bool:
        return self.is_gm or character in self.characters


class Author(Value):
    """Who sent a command."""

    id: Id
    name: str
    role: Role


def author_of(actor: Actor) -> Author:
    return Author(actor.id, actor.name, actor.role)


class Sheet(Value, tag_field="rules"):
    """A character's numbers under one rule set. Every field has a default, so a name is enough to play."""


class Recruit(Value):
    """A campaign's character as a journey meets them, with their sheet for its rules if they have one.

    In a world, the sheet is as their last journey left it, and `away` names any other that they are on.
    `changed` is the players' position, and the character's version, at which that sheet last changed.
    """

    id: Id
    name: Name
    vtt_id: Name | None = None
    sheet: Sheet | None = None
    version: int = 0
    away: str | None = None
    changed: tuple[int, int] = (0, 0)
