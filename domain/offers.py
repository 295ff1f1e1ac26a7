"""What a caller can do now: each of the game's proposals, put to the check that the command itself meets."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict

from domain.errors import Forbidden, Refused
from domain.games import AnyProspect
from domain.journey.advice import Ask, Proposal
from domain.journey.commands import Command
from domain.journey.decisions import SETTLE_DECISION
from domain.journey.ruleset import P, Rule, RuleSet
from domain.journey.state import J
from domain.people import Actor, Recruit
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
    cost: Annotated[str, Meta(description='What it spends, in words, such as "1 action".')]
    prospect: AnyProspect | None
    asks: tuple[Ask, ...]


def offers(
    game: RuleSet[J, P], journey: J, actor: Actor, recruits: Mapping[str, Recruit], *, may_report: bool
) -> Iterator[Offer]:
    """Leaves out what is never this caller's to send, and gives the reason for the rest that is not legal."""
    for proposal in game.propose(journey, recruits):
        rule, reason = game.rule_for[type(proposal.command)], None
        if proposal.character is not None and not actor.plays(proposal.character):
            continue
        try:
            rule.admit(journey, proposal.command, actor)
        except Forbidden:
            continue
        except Refused as refusal:
            reason = str(refusal)
        yield Offer(
            command=rule.name,
            body=msgspec.to_builtins(proposal.command),
            label=proposal.label,
            group="decision" if rule.name == SETTLE_DECISION else _group(proposal, gm_only=rule.gm_only),
            character=proposal.character,
            legal=reason is None,
            reason=reason,
            cost=proposal.cost,
            prospect=None if reason else _prospect(rule, journey, proposal.command),
            asks=() if reason else proposal.asks if may_report else _without_reports(proposal.asks),
        )


def _without_reports(asks: tuple[Ask, ...]) -> tuple[Ask, ...]:
    return tuple(ask for ask in asks if not ask.reports)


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


def _prospect(rule: Rule[J, Any], journey: J, command: Command) -> AnyProspect | None:
    found = rule.prospect(journey, command) if rule.prospect else None
    return AnyProspect(**asdict(found)) if found else None
