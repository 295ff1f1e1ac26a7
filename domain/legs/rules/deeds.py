"""What the crew does without dice."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.journey.ruleset import require_member, require_player_of
from domain.journey.state import find_character, find_present
from domain.journey.wording import listed
from domain.legs.commands import crew as commands
from domain.legs.crew import CrewMember, Effort, Help, PartyResource, named
from domain.legs.events import crew as events
from domain.legs.reducer import LegPlay
from domain.legs.rules.changes import set_number, shift
from domain.legs.rules.counting import costs, count_efforts, require_actions
from domain.legs.rules.landing import set_supplies
from domain.legs.state import LegJourney
from domain.legs.steps import D6, D12, raised
from domain.people import Actor


def doer(journey: LegJourney, character: str, actor: Actor) -> CrewMember:
    """The character, if this caller may have them do anything."""
    require_player_of(journey, character, actor)
    return find_present(journey.characters, character)


def spend_action(play: LegPlay, character: str) -> Event:
    return shift(events.ActionsChanged, play.state.characters[character], -1, "action")


def check_offer_help(journey: LegJourney, command: commands.OfferHelp, actor: Actor) -> None:
    doer(journey, command.character, actor)
    if find_present(journey.characters, command.to).id == command.character:
        raise Refused(
            "Help is for a friend. To put a second action into one's own roll, join it to the roll."
        )
    list(count_efforts(journey, [command]))
    costs(journey, [command])


def offer_help(play: LegPlay, command: commands.OfferHelp) -> Iterator[Event]:
    effort = Effort(**{field: getattr(command, field) for field in Effort.__struct_fields__})
    yield events.HelpOffered(command.character, Help(command.to, effort))


def check_withdraw_help(journey: LegJourney, command: commands.WithdrawHelp, actor: Actor) -> None:
    member = doer(journey, command.character, actor)
    if member.id not in journey.help_offered:
        raise Refused(f"{member.name} has no offer of help standing.")


def withdraw_help(play: LegPlay, command: commands.WithdrawHelp) -> Iterator[Event]:
    yield events.HelpEnded(command.character, taken_up=False)


def check_hold(journey: LegJourney, command: commands.HoldAction, actor: Actor) -> None:
    member = doer(journey, command.character, actor)
    if member.holding:
        raise Refused(f"{member.name} is already holding an action, and can keep only one.")
    require_actions(member)


def hold(play: LegPlay, command: commands.HoldAction) -> Iterator[Event]:
    yield events.ActionHeld(command.character)
    yield shift(events.ActionsChanged, play.state.characters[command.character], -1, "held")


def check_buy_action(journey: LegJourney, command: commands.BuyAction, actor: Actor) -> None:
    member = doer(journey, command.character, actor)
    if command.paying == "resolve" and not member.resolve:
        raise Refused(f"{member.name} has no Resolve left to buy an action with.")
    if command.paying == "confidence" and member.confidence != D12:
        raise Refused(f"Only a d12 Confidence buys an action, and {member.name}'s is a d{member.confidence}.")


def buy_action(play: LegPlay, command: commands.BuyAction) -> Iterator[Event]:
    member = play.state.characters[command.character]
    if command.paying == "resolve":
        yield shift(events.ResolveChanged, member, -1, "bought_action")
    else:
        yield set_number(events.ConfidenceChanged, member, D6, "bought_action")
    yield shift(events.ActionsChanged, member, +1, "bought_action")


def check_take_breath(journey: LegJourney, command: commands.TakeBreath, actor: Actor) -> None:
    member = doer(journey, command.character, actor)
    require_actions(member)
    if member.confidence >= D6:
        raise Refused(
            f"A breath raises Confidence only to d6, and {member.name}'s is a d{member.confidence}."
        )


def take_breath(play: LegPlay, command: commands.TakeBreath) -> Iterator[Event]:
    member = play.state.characters[command.character]
    yield spend_action(play, member.id)
    yield set_number(events.ConfidenceChanged, member, raised(member.confidence), "took_breath")


def check_improvise(journey: LegJourney, command: commands.Improvise, actor: Actor) -> None:
    require_actions(doer(journey, command.character, actor))


def improvise(play: LegPlay, command: commands.Improvise) -> Iterator[Event]:
    yield events.ActionImprovised(command.character, command.text)
    yield spend_action(play, command.character)


def check_rations(journey: LegJourney, command: commands.CrossOffRations, actor: Actor) -> None:
    member = doer(journey, command.character, actor)
    if not member.rations:
        raise Refused(f"{member.name} has no Rations to cross off.")
    if journey.supplies == D12:
        raise Refused("Supplies is at d12 and can go no higher; keep the Rations for later.")


def cross_off_rations(play: LegPlay, command: commands.CrossOffRations) -> Iterator[Event]:
    journey = play.state
    yield shift(events.RationsCarriedChanged, journey.characters[command.character], -1, "rations")
    yield from set_supplies(journey, raised(journey.supplies), "rations")


def check_use_resource(journey: LegJourney, command: commands.UseResource, actor: Actor) -> None:
    member, resource = doer(journey, command.character, actor), _resource(journey, command.resource)
    if (member.id in resource.users) == command.using:
        raise Refused(f"{member.name} is {'already' if command.using else 'not'} using {resource.name}.")


def use_resource(play: LegPlay, command: commands.UseResource) -> Iterator[Event]:
    resource = _resource(play.state, command.resource)
    others = tuple(who for who in resource.users if who != command.character)
    users = (*others, command.character) if command.using else others
    yield events.PartyResourceChanged(resource, replace(resource, users=users), "action")


def check_marching_order(journey: LegJourney, command: commands.SetMarchingOrder, actor: Actor) -> None:
    require_member(journey, actor, "change the marching order")
    for who in command.order:
        find_character(journey.characters, who)


def set_marching_order(play: LegPlay, command: commands.SetMarchingOrder) -> Iterator[Event]:
    before = play.state.marching_order
    yield events.MarchingOrderChanged(before, tuple(dict.fromkeys(command.order + before)), "action")


def _resource(journey: LegJourney, name: str) -> PartyResource:
    kept = [resource for resource in journey.resources if not resource.left_behind]
    if resource := named(kept, name):
        return resource
    raise Refused(f"The crew has no {name} with it; it has {listed(resource.name for resource in kept)}.")
