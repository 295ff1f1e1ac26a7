"""Who is at the table: the callers, and the characters that they play."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.values import IN_WORDS, Id, Name, Value

# On one journey.
MAX_CHARACTERS = 24

Role = Literal["gm", "player", "spectator"]

# It goes in a header.
_ChatId = Annotated[
    str,
    Meta(pattern=r"^[!-~]+\Z", max_length=200, extra={IN_WORDS: "1 to 200 ASCII characters, with no spaces"}),
]
ChatId = Annotated[
    _ChatId | None,
    Meta(description="Their id in a chat, such as a Discord user id, for a bot to act as them."),
]


class Person(Value):
    """Someone with a place at the table."""

    id: Id
    name: Name
    role: Role
    characters: Annotated[tuple[Id, ...], Meta(description="The characters that a player acts for.")] = ()

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"


class Agent(Value):
    """The holder of a GM's token, such as a bot, who acts as someone else."""

    id: Id
    name: str


class Actor(Person):
    """Whose rights and view a request has."""

    via: Agent | None = None

    def plays(self, character: str) -> bool:
        return self.is_gm or character in self.characters


class Member(Person):
    """The holder of a token."""

    chat_id: ChatId = None

    def as_actor(self, via: Agent | None = None) -> Actor:
        return Actor(self.id, self.name, self.role, self.characters, via)


class Author(Value):
    """Who sent a command."""

    id: Id
    name: str
    role: Role
    via: Annotated[Agent | None, Meta(description="Who sent it for them, by `Cairnway-Acting-As`.")] = None


def author_of(actor: Actor) -> Author:
    return Author(actor.id, actor.name, actor.role, actor.via)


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
