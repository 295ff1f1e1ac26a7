"""What a caller can do now: each of the game's proposals, put to the check that the command itself meets."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, Any, Generic, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from domain.errors import Forbidden, Refused
from domain.games import AnyProspect
from domain.journey.advice import Ask, Proposal
from domain.journey.commands import Command
from domain.journey.decisions import SETTLE_DECISION
from domain.journey.play import Context
from domain.journey.ruleset import P, Rule, RuleSet
from domain.journey.state import J
from domain.journey.travel.listing import travel_proposals
from domain.journey.world import Place
from domain.journey.world_rules import world_proposals
from domain.land.aiming import AimedAt
from domain.offers.ids import NamedRule, OfferIds
from domain.offers.prospects import prospect_of
from domain.people import Actor
from domain.values import Id, Name, Value

Group = Literal["character", "company", "decision", "gm"]


class Offer(Value, kw_only=True):
    """A command, ready to send: POST `body` to `commands/{command}`, or the answers to `offers/{id}`."""

    id: Annotated[Id, Meta(description="It works until the leg, or the part of the day, moves on.")]
    command: str
    body: dict[str, object]
    label: str
    group: Group
    character: Id | None
    legal: bool
    reason: Annotated[str | None, Meta(description="Why it would be refused.")]
    cost: Annotated[str, Meta(description='What it spends, such as "1 action". Parts are joined by "; ".')]
    caution: Annotated[str, Meta(description="Why it may be a mistake, though it is legal.")]
    edits: Annotated[bool, Meta(description="It starts from present values: as it is, it changes nothing.")]
    previews: Annotated[bool, Meta(description="`POST preview` says what it would do.")]
    prospect: AnyProspect | None
    asks: tuple[Ask, ...]


class OfferFilter(AimedAt, kw_only=True):
    """An offer must meet every condition that is given."""

    character: Annotated[Name | None, Meta(description="Only this character's: an id or a name.")] = None
    group: Annotated[tuple[Group, ...], Meta(description="Only this group. Repeat it for several.")] = ()
    command: Annotated[tuple[Name, ...], Meta(description="Only this command. Repeat it for several.")] = ()
    legal: Annotated[bool | None, Meta(description="Only those that would be taken, or only the rest.")] = (
        None
    )

    def wants(self, rule: NamedRule, proposal: Proposal) -> bool:
        """All but `legal`, which takes longer to find out."""
        return (
            self.character in (None, proposal.character)
            and (not self.group or _group(rule, proposal) in self.group)
            and (not self.command or rule.name in self.command)
        )


_ALL = OfferFilter()


@dataclass(frozen=True, slots=True)
class Menu(Generic[J, P]):
    """One caller's offers in a journey, whose state is in their view. `at` aims those of its map."""

    game: RuleSet[J, P]
    journey_id: str
    journey: J
    actor: Actor
    context: Context
    at: Place | None = None

    def offers(self, wanted: OfferFilter = _ALL, *, may_report: bool) -> Iterator[Offer]:
        """Leaves out what is never this caller's to send, and says why any of the rest is not legal."""
        ids = self._ids()
        for rule, proposal in self._proposals():
            if (proposal.character and not self.actor.plays(proposal.character)) or not wanted.wants(
                rule, proposal
            ):
                continue
            try:
                reason = self._refusal(rule, proposal.command)
            except Forbidden:
                continue
            if wanted.legal in (None, reason is None):
                asks = () if reason else tuple(a for a in proposal.asks if may_report or not a.reports)
                yield offer_of(
                    replace(proposal, asks=asks),
                    rule,
                    ids.of(rule, proposal),
                    reason=reason,
                    previews=rule.preview is not None,
                    prospect=None if reason else prospect_of(rule, self.journey, proposal.command),
                )

    def find(self, offer_id: str) -> Proposal:
        """Whether it is legal, and this caller's to send, is for its rule to say."""
        return self._ids().find(offer_id, self.actor, self._proposals())

    def _ids(self) -> OfferIds:
        return OfferIds(self.journey_id, self.journey.moment, self.at)

    def _proposals(self) -> Iterator[tuple[Rule[J, Any], Proposal]]:
        game, journey, context = self.game, self.journey, self.context
        proposals = chain(
            game.propose(journey, context.recruits),
            game.propose_at(journey, context, self.at),
            world_proposals(context),
            travel_proposals(journey, context, gm=self.actor.is_gm),
        )
        return ((game.rule_for[type(each.command)], each) for each in proposals)

    def _refusal(self, rule: Rule[J, Any], command: Command) -> str | None:
        try:
            rule.admit(self.journey, command, self.actor)
        except Refused as refusal:
            return str(refusal)
        return None


def offer_of(
    proposal: Proposal,
    rule: NamedRule,
    offer_id: str,
    *,
    reason: str | None = None,
    previews: bool = False,
    prospect: AnyProspect | None = None,
) -> Offer:
    body = msgspec.to_builtins(proposal.command)
    return Offer(
        id=offer_id,
        command=rule.name,
        body=body,
        label=proposal.label,
        group=_group(rule, proposal),
        character=proposal.character,
        legal=reason is None,
        reason=reason,
        cost=proposal.cost,
        caution=proposal.caution,
        edits=proposal.edits,
        previews=previews,
        prospect=prospect,
        asks=tuple(_with_default(ask, proposal.command, body) for ask in proposal.asks),
    )


def _with_default(ask: Ask, command: Command, body: dict[str, object]) -> Ask:
    """A body leaves out what is at its default, which a form must still show."""
    default = None if ask.field in body else getattr(command, ask.field, None)
    return replace(ask, present=default) if default else ask


def _group(rule: NamedRule, proposal: Proposal) -> Group:
    if rule.name == SETTLE_DECISION:
        return "decision"
    return "gm" if rule.gm_only else "company" if proposal.character is None else "character"
