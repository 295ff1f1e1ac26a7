"""What a caller can do now: each of the game's proposals, put to the check that the command itself meets."""

from collections.abc import Iterator
from itertools import chain
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from domain.errors import Forbidden, Refused
from domain.games import AnyProspect
from domain.journey.advice import Ask, Consequence, Proposal
from domain.journey.commands import Command
from domain.journey.decisions import SETTLE_DECISION
from domain.journey.play import Context
from domain.journey.ruleset import P, Rule, RuleSet
from domain.journey.state import J
from domain.journey.travel.listing import travel_proposals
from domain.journey.world import Place
from domain.journey.world_rules import world_proposals
from domain.people import Actor
from domain.values import Id, Value


class Offer(Value, kw_only=True):
    """A command, ready to send: POST `body` to `commands/{command}`."""

    command: str
    body: dict[str, object]
    label: str
    group: Literal["character", "company", "decision", "gm"]
    character: Id | None
    legal: bool
    reason: Annotated[str | None, Meta(description="Why it would be refused.")]
    cost: Annotated[str, Meta(description='What it spends, such as "1 action". Parts are joined by "; ".')]
    caution: Annotated[str, Meta(description="Why it may be a mistake, though it is legal.")]
    edits: Annotated[bool, Meta(description="It starts from present values: as it is, it changes nothing.")]
    previews: Annotated[bool, Meta(description="`POST preview` says what it would do.")]
    prospect: AnyProspect | None
    asks: tuple[Ask, ...]


def offers(
    game: RuleSet[J, P],
    journey: J,
    actor: Actor,
    context: Context,
    *,
    may_report: bool,
    at: Place | None = None,
) -> Iterator[Offer]:
    """Leaves out what is never this caller's to send, and gives the reason for the rest that is not legal."""
    own = chain(game.propose(journey, context.recruits), game.propose_at(journey, context, at))
    for proposal in chain(own, world_proposals(context), travel_proposals(journey, context, gm=actor.is_gm)):
        rule, reason = game.rule_for[type(proposal.command)], None
        if proposal.character is not None and not actor.plays(proposal.character):
            continue
        try:
            rule.admit(journey, proposal.command, actor)
        except Forbidden:
            continue
        except Refused as refusal:
            reason = str(refusal)
        yield offer_of(
            replace(
                proposal,
                asks=() if reason else tuple(a for a in proposal.asks if may_report or not a.reports),
            ),
            rule.name,
            gm_only=rule.gm_only,
            reason=reason,
            previews=rule.preview is not None,
            prospect=None if reason else _prospect(rule, journey, proposal.command),
        )


def offer_of(
    proposal: Proposal,
    command: str,
    *,
    gm_only: bool,
    reason: str | None = None,
    previews: bool = False,
    prospect: AnyProspect | None = None,
) -> Offer:
    body = msgspec.to_builtins(proposal.command)
    return Offer(
        command=command,
        body=body,
        label=proposal.label,
        group="decision" if command == SETTLE_DECISION else _group(proposal, gm_only=gm_only),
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


def _group(proposal: Proposal, *, gm_only: bool) -> Literal["character", "company", "gm"]:
    return "gm" if gm_only else "company" if proposal.character is None else "character"


def prospect(game: RuleSet[J, P], journey: J, command: Command, actor: Actor) -> AnyProspect:
    """The odds of a command that would be accepted now."""
    rule = game.rule_for[type(command)]
    rule.admit(journey, command, actor)
    found = _prospect(rule, journey, command)
    if not found:
        raise Refused(f"This {rule.name} rolls no dice of a character's, so it has no odds.")
    return found


def preview(game: RuleSet[J, P], journey: J, command: Command, actor: Actor) -> list[Consequence]:
    """What a command that would be accepted now would do, with its losses first."""
    rule = game.rule_for[type(command)]
    rule.admit(journey, command, actor)
    found = rule.preview(journey, command) if rule.preview else ()
    return sorted(found, key=lambda each: not each.loss)


def _prospect(rule: Rule[J, Any], journey: J, command: Command) -> AnyProspect | None:
    found = rule.prospect(journey, command) if rule.prospect else None
    return AnyProspect(**asdict(found)) if found else None
