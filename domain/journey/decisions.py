"""Open decisions: a choice that one person owes while the others play on."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic

from msgspec.structs import replace

from domain.describing import either
from domain.errors import Forbidden, Refused
from domain.events import Event
from domain.journey.advice import Ask, Proposal, Waiting
from domain.journey.commands import SettleDecision
from domain.journey.events import DecisionClosed
from domain.journey.narration import decision_line
from domain.journey.play import Play
from domain.journey.ruleset import Rule, require_player_of
from domain.journey.state import UNDERWAY, Choice, Decision, J, Journey, Status, find_decision
from domain.people import Actor

SETTLE_DECISION = "settle-decision"


def _any_choice(journey: Journey, decision: Decision, command: SettleDecision) -> None:
    """The check of a decision whose choices all stay legal."""


def _as_it_stands(journey: Journey, decision: Decision, choice: Choice) -> Proposal:
    return propose_choice(decision, choice)


def propose_choice(decision: Decision, choice: Choice, *asks: Ask, text: str = "") -> Proposal:
    command = SettleDecision(decision=decision.id, choice=choice.value, text=text)
    return Proposal(command=command, label=choice.label, character=decision.owner, asks=asks)


@dataclass(frozen=True, slots=True)
class Settlement(Generic[J]):
    """How one kind of decision is settled. `carry_out` runs once the decision has closed."""

    carry_out: Callable[[Play[J], Decision, SettleDecision], Iterable[Event]]
    check: Callable[[J, Decision, SettleDecision], None] = _any_choice
    propose: Callable[[J, Decision, Choice], Proposal] = _as_it_stands


@dataclass(frozen=True, slots=True)
class Decisions(Generic[J]):
    """A rule set's kinds of decision, by `Decision.kind`."""

    kinds: Mapping[str, Settlement[J]]

    @property
    def rule(self) -> Rule[J, SettleDecision]:
        during: frozenset[Status] = UNDERWAY | {"arrived"}
        return Rule(
            SETTLE_DECISION, SettleDecision, self.settle, self.check, during=during, spell_out=_by_value
        )

    def check(self, journey: J, command: SettleDecision, actor: Actor) -> None:
        decision = find_decision(journey, command.decision)
        if decision.owner is not None:
            require_player_of(journey, decision.owner, actor)
        elif not actor.is_gm:
            raise Forbidden("That choice is the GM's.")
        _choice(journey, decision, command.choice)
        self.kinds[decision.kind].check(journey, decision, command)

    def settle(self, play: Play[J], command: SettleDecision) -> Iterator[Event]:
        decision = find_decision(play.state, command.decision)
        yield DecisionClosed(decision.id, _choice(play.state, decision, command.choice))
        yield from self.kinds[decision.kind].carry_out(play, decision, command)

    def force(self, play: Play[J], decision: Decision) -> Iterator[Event]:
        """Takes the first legal choice; with none, the decision lapses."""
        for choice in decision.choices:
            command = SettleDecision(decision=decision.id, choice=choice.value)
            try:
                self.kinds[decision.kind].check(play.state, decision, command)
            except Refused:
                continue
            yield from self.settle(play, command)
            return
        yield DecisionClosed(decision.id)

    def proposals(self, journey: J) -> Iterator[Proposal]:
        for decision in journey.decisions:
            for choice in decision.choices:
                yield self.kinds[decision.kind].propose(journey, decision, choice)


def owed(journey: Journey) -> Iterator[Waiting]:
    for decision in journey.decisions:
        yield Waiting(decision.owner, decision_line(journey, decision))


def _by_value(journey: Journey, command: SettleDecision) -> SettleDecision:
    """People type what they are shown, such as an ally's name."""
    choices = [
        each for decision in journey.decisions if decision.id == command.decision for each in decision.choices
    ]
    labelled = [each.value for each in choices if each.label.casefold() == command.choice.casefold()]
    if len(labelled) != 1 or any(each.value == command.choice for each in choices):
        return command
    return replace(command, choice=labelled[0])


def _choice(journey: Journey, decision: Decision, value: str) -> Choice:
    for choice in decision.choices:
        if choice.value == value:
            return choice
    offered = (each.label if each.value in journey.characters else each.value for each in decision.choices)
    raise Refused(f"That is not a choice here; pick {either(offered)}.")
