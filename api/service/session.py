"""Who is asking."""

from collections.abc import Set
from typing import get_args

from domain.people import Actor, Role
from domain.values import Value


class Session(Value):
    """The holder of one of a campaign's tokens, for one request.

    `roles` are those that the request was let in for. Whenever the repository checks the token again, the
    actor must still have one of them. `acting_as` names the member whose rights and view the holder has
    taken, and who is then the `actor`.
    """

    campaign: str
    token_hash: str
    actor: Actor
    as_player: bool = False
    acting_as: str | None = None
    roles: Set[str] = frozenset(get_args(Role))

    @property
    def gm(self) -> bool:
        """Whether they see secrets."""
        return self.actor.is_gm and not self.as_player
