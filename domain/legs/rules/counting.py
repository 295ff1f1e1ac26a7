"""How a roll's steps are counted, what they cost, and the dice that they make."""

from collections.abc import Iterator, Sequence

from domain.dice import dice_text
from domain.errors import Refused
from domain.journey.events import Step
from domain.journey.state import find_present
from domain.journey.wording import listed
from domain.legs.commands.rolls import Attempt
from domain.legs.crew import CrewMember, Effort, SetAction, among, named
from domain.legs.state import LegJourney
from domain.legs.steps import MAX_STEPS, dice_for, steps_in
from domain.values import Value


class Cost(Value):
    """What one character puts into a roll."""

    character: str
    actions: int
    aura: int


class Pool(Value):
    """A roll before it is thrown. The roller's cost comes first; `shortfall` made it up to one step."""

    steps: tuple[Step, ...]
    dice: tuple[int, ...]
    costs: tuple[Cost, ...]
    shortfall: int


def pool_for(journey: LegJourney, attempt: Attempt) -> Pool:
    """Refuses whatever does not add up, or cannot be paid for."""
    efforts = [attempt, *attempt.joined_by, *_help_taken_up(journey, attempt)]
    steps = [*count_efforts(journey, efforts), *_truths(journey, attempt.truths)]
    total = sum(step.count for step in steps)
    if shortfall := max(0, 1 - total):
        steps.append(Step("Never under one step", shortfall))
    if total > MAX_STEPS:
        raise Refused(f"A roll has at most {MAX_STEPS} steps, not {total}; leave something out.")
    dice = _shared_out(total + shortfall, attempt.dice, len(efforts))
    return Pool(tuple(steps), dice, costs(journey, efforts), shortfall)


def count_efforts(journey: LegJourney, efforts: Sequence[Effort]) -> Iterator[Step]:
    counted: dict[str, set[tuple[str, str]]] = {}
    for effort in efforts:
        member = find_present(journey.characters, effort.character)
        count = _StepCount(member, counted.setdefault(member.id, set()))
        yield Step(f"{member.name}'s action", 1)
        yield from count.set_action(effort)
        yield from count.brought_in(journey, effort)
        yield from count.conditions(effort)


def costs(journey: LegJourney, efforts: Sequence[Effort]) -> tuple[Cost, ...]:
    by_character: dict[str, list[int]] = {}
    for effort in efforts:
        by_character.setdefault(effort.character, []).append(len(effort.bring_in))
    found = []
    for who, brought_in in by_character.items():
        member, actions, aura = journey.characters[who], len(brought_in), sum(brought_in)
        require_actions(member, actions)
        if aura > member.aura:
            raise Refused(f"{member.name} has {member.aura} Aura, and bringing that in costs {aura}.")
        found.append(Cost(who, actions, aura))
    return tuple(found)


def require_actions(member: CrewMember, actions: int = 1) -> None:
    if member.actions < actions:
        lack = (
            f"has only {member.actions} of {actions} actions" if member.actions else "has used their action"
        )
        remedy = "1 Resolve buys another" if member.resolve else "the next leg brings another"
        raise Refused(f"{member.name} {lack}; {remedy}.")


class _StepCount:
    """One character's steps in a roll. Each thing counts once, however many actions they put in."""

    def __init__(self, member: CrewMember, counted: set[tuple[str, str]]) -> None:
        self.member = member
        self.counted = counted

    def set_action(self, effort: Effort) -> Iterator[Step]:
        chosen = self._chosen(effort)
        for line in effort.leave_out:
            if not chosen or chosen.steps or not among(chosen.lines, line):
                raise Refused(f"{line} is not a line of the chosen set action, so it cannot be left out.")
        if not chosen or not self._is_new("set action", chosen.name):
            return
        if chosen.steps:
            yield Step(chosen.name, chosen.steps - 1)
            return
        for line in chosen.lines:
            fits = not among(effort.leave_out, line) and not self.member.is_broken(line)
            if fits and self._is_new("line", line):
                yield Step(line, 1)

    def brought_in(self, journey: LegJourney, effort: Effort) -> Iterator[Step]:
        name = self.member.name
        for thing in effort.bring_in:
            resource = named(journey.resources, thing)
            if resource and resource.left_behind:
                raise Refused(f"{resource.name} was left behind, and cannot be brought in.")
            if resource and self.member.id not in resource.users:
                raise Refused(f"{resource.name} helps only those who are using it, and {name} is not.")
            if self.member.is_broken(thing):
                raise Refused(f"{name}'s {thing} is broken, and cannot be brought in.")
            if not self._is_new("line", thing):
                raise Refused(f"{thing} already counts in this roll, and a line counts once; save the Aura.")
            yield Step(f"{thing} (1 Aura)", 1)

    def conditions(self, effort: Effort) -> Iterator[Step]:
        for name in effort.conditions:
            condition = named(self.member.conditions, name)
            if not condition:
                raise Refused(f"{self.member.name} has no condition called {name}.")
            if self._is_new("condition", name):
                yield Step(f"{condition.name} (condition)", 1 if condition.helps else -1)

    def _chosen(self, effort: Effort) -> SetAction | None:
        if effort.set_action is None:
            return None
        if chosen := named(self.member.set_actions, effort.set_action):
            return chosen
        known = listed(each.name for each in self.member.set_actions)
        raise Refused(f"{self.member.name} has no set action called {effort.set_action}; they have {known}.")

    def _is_new(self, kind: str, name: str) -> bool:
        key = kind, name.casefold()
        is_new = key not in self.counted
        self.counted.add(key)
        return is_new


def _help_taken_up(journey: LegJourney, attempt: Attempt) -> Iterator[Effort]:
    for who in dict.fromkeys(attempt.helpers):
        helper, offer = find_present(journey.characters, who), journey.help_offered.get(who)
        if not offer or offer.to != attempt.character:
            raise Refused(f"{helper.name} has not offered to help with this; ask their player to offer.")
        yield offer.effort


def _truths(journey: LegJourney, truths: Sequence[str]) -> Iterator[Step]:
    for truth in truths:
        if not among(journey.truths, truth):
            raise Refused(f"{truth} is not one of the crew's truths; it has {listed(journey.truths)}.")
    yield from (Step(f"{truth} (truth)", 1) for truth in journey.truths if truths and among(truths, truth))


def _shared_out(steps: int, wanted: tuple[int, ...], actions: int) -> tuple[int, ...]:
    usual = dice_for(steps)
    if not wanted:
        return usual
    if (shared := sum(map(steps_in, wanted))) != steps:
        raise Refused(
            f"The roll has {steps} steps, and {dice_text(wanted)} is {shared}; share out just those."
        )
    if len(wanted) > (most := len(usual) + actions):
        raise Refused(f"Each action allows one extra die, so this roll can have {most} dice at most.")
    return wanted
