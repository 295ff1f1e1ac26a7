"""An offer's id is worked out from the offer, so nothing is stored, and it is the same for every caller.

It has `g` if the offer is the GM's, a hash of the moment, a hash of the command, and any hex aimed at.
"""

import re
from collections.abc import Iterable
from hashlib import blake2b
from typing import Protocol

import msgspec

from domain.errors import Absent, Forbidden, Refused
from domain.journey.advice import Proposal
from domain.journey.world import Place
from domain.land.grid import FARTHEST
from domain.leaves import as_object
from domain.offers.bodies import put
from domain.people import Actor

_ID = re.compile(r"(?P<gm>g?)(?P<moment>[0-9a-f]{6})[0-9a-f]{14}(?P<aim>[0-9a-f]{11})?")
_SPAN = 2 * FARTHEST + 1


class NamedRule(Protocol):
    """A journey's or a world's."""

    @property
    def name(self) -> str: ...

    @property
    def gm_only(self) -> bool: ...


class OfferIds:
    """Those of one journey or world, for as long as it is at this `moment`."""

    def __init__(self, stream: str, moment: str = "", at: Place | None = None) -> None:
        self._moment = blake2b(f"{stream} {moment}".encode(), digest_size=3).hexdigest()
        self._aim = f"{(at[0] + FARTHEST) * _SPAN + at[1] + FARTHEST:011x}" if at else ""

    def of(self, rule: NamedRule, proposal: Proposal) -> str:
        digest = blake2b(msgspec.json.encode((rule.name, _settled_part(proposal))), digest_size=7).hexdigest()
        return f"{'g' * rule.gm_only}{self._moment}{digest}{self._aim}"

    def find(self, offer_id: str, actor: Actor, proposals: Iterable[tuple[NamedRule, Proposal]]) -> Proposal:
        """A player is refused the GM's before any is looked at, since guessing one must confirm no secret."""
        parts = _parts(offer_id)
        if parts["gm"] and not actor.is_gm:
            raise Forbidden("That offer is the GM's.")
        if parts["moment"] != self._moment:
            raise Refused("That offer was for another moment of play; ask for the offers again.")
        for rule, proposal in proposals:
            if self.of(rule, proposal) == offer_id:
                return proposal
        raise Refused("That is no longer on offer; ask for the offers again.")


def aim_of(offer_id: str) -> Place | None:
    if not (aim := _parts(offer_id)["aim"]):
        return None
    col, row = divmod(int(aim, 16) % _SPAN**2, _SPAN)
    return col - FARTHEST, row - FARTHEST


def _settled_part(proposal: Proposal) -> object:
    """A placeholder, such as the first idle ally, changes as others act, and the offer is still the same."""
    if not (open_asks := [ask for ask in proposal.asks if ask.required]):
        return proposal.command
    body = as_object(proposal.command)
    for ask in open_asks:
        put(body, ask.field, ask.label)
    return body


def _parts(offer_id: str) -> re.Match[str]:
    if not (parts := _ID.fullmatch(offer_id)):
        raise Absent("That is not an offer's id.")
    return parts
