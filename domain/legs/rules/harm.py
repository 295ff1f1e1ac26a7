"""The decision that a blow or pressure opens when it gets through with no stated effect."""

from collections.abc import Iterator

from domain.errors import Refused
from domain.events import Event
from domain.journey.advice import Ask, Proposal
from domain.journey.commands import SettleDecision
from domain.journey.decisions import Settlement, propose_choice
from domain.journey.events import DecisionOpened
from domain.journey.state import Choice, Decision
from domain.journey.wording import listed
from domain.legs.crew import CrewMember, among
from domain.legs.events.crew import ArmourChanged, ConfidenceChanged, HurtChanged, ResolveChanged
from domain.legs.events.telegraphs import BlowNarrated
from domain.legs.reducer import LegPlay
from domain.legs.rules.changes import drop_deadline, drop_supplies, set_list, set_number, shift
from domain.legs.state import LegJourney
from domain.legs.steps import D2, lowered
from domain.legs.threats import Telegraph

_HURT = Choice("hurt", "A Hurt")
_BLOW = (
    Choice("armour", "Armour down a size"),
    _HURT,
    Choice("item", "A broken item"),
    Choice("supplies", "Supplies down a size"),
    Choice("deadline", "The deadline down a size"),
    Choice("narrated", "Something narrated"),
)
_PRESSURE = (Choice("confidence", "Confidence down a size"), _HURT, Choice("resolve", "1 Resolve"))


def open_harm(play: LegPlay, telegraph: Telegraph, member: CrewMember) -> Event:
    """The GM picks what a blow costs, and the player what pressure does."""
    is_blow = telegraph.target == "armour"
    decision = Decision(
        id=play.dice.new_id(f"harm from {telegraph.id}"),
        leg=play.state.leg,
        kind="blow" if is_blow else "pressure",
        owner=None if is_blow else member.id,
        prompt=f"{telegraph.text} got through to {member.name}. What does it cost?",
        choices=_BLOW if is_blow else _PRESSURE,
        subject=member.id,
    )
    return DecisionOpened(decision)


def subject_of(journey: LegJourney, decision: Decision) -> CrewMember:
    assert decision.subject, "every decision of a leg journey is about a character"
    return journey.characters[decision.subject]


def _check(journey: LegJourney, decision: Decision, command: SettleDecision) -> None:
    member = subject_of(journey, decision)
    match command.choice:
        case "armour" | "confidence" as die if getattr(member, die) == D2:
            raise Refused(f"{member.name}'s {die.capitalize()} cannot go under d2; pick another cost.")
        case "resolve" if not member.resolve:
            raise Refused(f"{member.name} has no Resolve left; pick another cost.")
        case "item" if not among(member.items, command.text):
            raise Refused(f"Name one of {member.name}'s items; they have {listed(member.items)}.")
        case "supplies" | "deadline" if journey.status == "arrived":
            raise Refused("The clocks stopped on arrival; pick another cost.")
        case "supplies" if not journey.supplies:
            raise Refused("Supplies is already out; pick another cost.")
        case "deadline" if not journey.deadline_die:
            raise Refused("No deadline is running; pick another cost.")


def _carry_out(play: LegPlay, decision: Decision, command: SettleDecision) -> Iterator[Event]:
    member = subject_of(play.state, decision)
    match command.choice:
        case "armour":
            yield set_number(ArmourChanged, member, lowered(member.armour), "telegraph_landed")
        case "confidence":
            yield set_number(ConfidenceChanged, member, lowered(member.confidence), "telegraph_landed")
        case "hurt":
            yield shift(HurtChanged, member, +1, "telegraph_landed")
        case "resolve":
            yield shift(ResolveChanged, member, -1, "telegraph_landed")
        case "item":
            yield from _break_item(member, command.text)
        case "supplies":
            yield from drop_supplies(play.state, 1, "telegraph_landed")
        case "deadline":
            yield from drop_deadline(play.state, 1, "telegraph_landed")
        case _:
            yield BlowNarrated(member.id, command.text)


def _break_item(member: CrewMember, name: str) -> Iterator[Event]:
    items = list(member.items)
    broken = items.pop([item.casefold() for item in items].index(name.casefold()))
    yield set_list(member, "items", tuple(items), "telegraph_landed")
    yield set_list(member, "broken_items", (*member.broken_items, broken), "telegraph_landed")


def _propose(journey: LegJourney, decision: Decision, choice: Choice) -> Proposal:
    items = subject_of(journey, decision).items
    if choice.value == "item" and items:
        ask = Ask(field="text", label="Item", kind="choice", choices=tuple(Choice(i, i) for i in items))
        return propose_choice(decision, choice, ask, text=items[0])
    if choice.value == "narrated":
        return propose_choice(decision, choice, Ask(field="text", label="What happens", kind="text"))
    return propose_choice(decision, choice)


HARM = Settlement(_carry_out, _check, _propose)
