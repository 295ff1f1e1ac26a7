"""Armour against blows and Confidence against pressure, at the leg's end."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from domain.events import Event
from domain.journey.events import rolled
from domain.legs.commands.gm import EndLeg
from domain.legs.crew import CrewMember
from domain.legs.events.crew import ConfidenceChanged
from domain.legs.reducer import LegPlay
from domain.legs.rules.attempts import roll_opposing_die
from domain.legs.rules.changes import bring_to
from domain.legs.rules.landing import land, stop
from domain.legs.state import LegJourney
from domain.legs.steps import raised
from domain.legs.threats import Telegraph
from domain.values import Value

_KINDS: tuple[Literal["armour", "confidence"], ...] = ("armour", "confidence")


class Defence(Value):
    """One character's Armour or Confidence, and the telegraphs that it must stop."""

    member: CrewMember
    kind: Literal["armour", "confidence"]
    telegraphs: tuple[Telegraph, ...]

    @property
    def dice(self) -> tuple[int, ...]:
        die: int = getattr(self.member, self.kind)
        return (die,) * (len(self.telegraphs) if self.member.defending else 1)


def defences(journey: LegJourney) -> Iterator[Defence]:
    defended = [telegraph for telegraph in journey.telegraphs.values() if not telegraph.undefended]
    for member in journey.characters.values():
        for kind in _KINDS:
            if faced := tuple(t for t in defended if t.character == member.id and t.target == kind):
                yield Defence(member, kind, faced)


def roll_defences(play: LegPlay, command: EndLeg) -> Iterator[Event]:
    due = list(defences(play.state))
    _require_all_used(play, command, due)
    for defence in due:
        yield from _roll(play, defence, command)
    for telegraph in play.state.telegraphs.values():
        yield from land(play, telegraph, "undefended")
    yield from gain_confidence(play.state)


def gain_confidence(journey: LegJourney) -> Iterator[Event]:
    for who in journey.withstood_pressure:
        if who not in journey.felt_pressure:
            member = journey.characters[who]
            yield from bring_to(ConfidenceChanged, member, raised(member.confidence), "withstood_pressure")


def _roll(play: LegPlay, defence: Defence, command: EndLeg) -> Iterator[Event]:
    who, kind = defence.member.id, defence.kind
    thrown = play.dice.roll(f"{kind} of {who}", defence.dice, getattr(command, kind).get(who))
    yield rolled(thrown, kind.capitalize(), who)
    attacks = {}
    for each in defence.telegraphs:
        reported = command.against.get(each.id)
        attacks[each.id] = yield from roll_opposing_die(
            play, f"against {each.id}", each.text, each.die, reported
        )
    # One roll faces them all, unless the character is defending and has one for each.
    stopped = _stopped(thrown.faces * (len(attacks) // len(thrown.faces)), attacks)
    for each in defence.telegraphs:
        yield from stop(play, each, "defended") if each.id in stopped else land(play, each, "defence_beaten")


def _stopped(faces: Sequence[int], attacks: Mapping[str, int]) -> set[str]:
    """Each face, lowest first, meets the weakest attack left if it can stop it. No pairing stops more."""
    weakest_first = sorted(attacks, key=attacks.__getitem__)
    count = 0
    for face in sorted(faces):
        count += face >= attacks[weakest_first[count]]
    return set(weakest_first[:count])


def _require_all_used(play: LegPlay, command: EndLeg, due: Sequence[Defence]) -> None:
    crew, telegraphs = play.state.characters, play.state.telegraphs
    for kind in _KINDS:
        reported = getattr(command, kind)
        for who in sorted(reported.keys() - {each.member.id for each in due if each.kind == kind}):
            name = crew[who].name if who in crew else "Someone who is not on this journey"
            why = f"{name} has no {kind} roll to make; leave their faces out."
            play.dice.refuse_report(f"{kind} of {who}", reported[who], why)
    for idle in sorted(
        command.against.keys() - {telegraph.id for each in due for telegraph in each.telegraphs}
    ):
        text = telegraphs[idle].text if idle in telegraphs else "A telegraph that is not in play"
        why = f"{text} meets no defence, so it is not rolled; leave its face out."
        play.dice.refuse_report(f"against {idle}", (command.against[idle],), why)
