"""The odds and the cost of a command that has not been sent."""

from typing import Any

from msgspec.structs import asdict

from domain.errors import Refused
from domain.games import AnyProspect
from domain.journey.advice import Consequence
from domain.journey.commands import Command
from domain.journey.ruleset import P, Rule, RuleSet
from domain.journey.state import J
from domain.people import Actor


def prospect(game: RuleSet[J, P], journey: J, command: Command, actor: Actor) -> AnyProspect:
    """The odds of a command that would be accepted now."""
    rule = game.rule_for[type(command)]
    rule.admit(journey, command, actor)
    found = prospect_of(rule, journey, command)
    if not found:
        raise Refused(f"This {rule.name} rolls no dice of a character's, so it has no odds.")
    return found


def preview(game: RuleSet[J, P], journey: J, command: Command, actor: Actor) -> list[Consequence]:
    """What a command that would be accepted now would do, with its losses first."""
    rule = game.rule_for[type(command)]
    rule.admit(journey, command, actor)
    found = rule.preview(journey, command) if rule.preview else ()
    return sorted(found, key=lambda each: not each.loss)


def prospect_of(rule: Rule[J, Any], journey: J, command: Command) -> AnyProspect | None:
    found = rule.prospect(journey, command) if rule.prospect else None
    return AnyProspect(**asdict(found)) if found else None
