"""What the crew can do about a telegraph without rolling: Defend, take the hit, or pay."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.legs.commands.crew import BuyOff, Defend, TakeHit
from domain.legs.events.crew import DefenceDeclared, PursesChanged
from domain.legs.events.telegraphs import TelegraphChanged
from domain.legs.reducer import LegPlay
from domain.legs.rules.changes import drop_supplies, shift
from domain.legs.rules.counting import require_actions
from domain.legs.rules.deeds import doer, spend_action
from domain.legs.rules.landing import stop_source
from domain.legs.rules.opposition import open_answer, require_unanswered
from domain.legs.state import LegJourney, find_telegraph
from domain.legs.threats import Telegraph
from domain.people import Actor


def interceptable(journey: LegJourney, character: str) -> list[Telegraph]:
    """What is aimed at a friend and not yet rolled against. Nobody can go hungry for someone else."""
    return [
        each
        for each in journey.telegraphs.values()
        if each.character not in (None, character) and not each.hunger and not open_answer(journey, each)
    ]


def check_defend(journey: LegJourney, command: Defend, actor: Actor) -> None:
    member = doer(journey, command.character, actor)
    if member.defending:
        raise Refused(f"{member.name} is already defending this leg.")
    require_actions(member)
    if (command.source or command.friends) and not _pulled(journey, command):
        raise Refused("There is nothing to pull: pick a threat that has a blow or pressure at a friend.")


def defend(play: LegPlay, command: Defend) -> Iterator[Event]:
    yield DefenceDeclared(command.character)
    yield spend_action(play, command.character)
    for telegraph in _pulled(play.state, command):
        pulled = replace(telegraph, character=command.character, undefended=False)
        yield TelegraphChanged(telegraph, pulled, "pulled")


def _pulled(journey: LegJourney, command: Defend) -> list[Telegraph]:
    return [
        telegraph
        for telegraph in interceptable(journey, command.character)
        if telegraph.source == command.source
        and (not command.friends or telegraph.character in command.friends)
    ]


def check_take_hit(journey: LegJourney, command: TakeHit, actor: Actor) -> None:
    doer(journey, command.character, actor)
    telegraph = find_telegraph(journey, command.telegraph)
    require_unanswered(journey, [telegraph])
    if telegraph not in interceptable(journey, command.character):
        raise Refused("Only a blow or pressure at a friend can be taken for them, and never hunger.")


def take_hit(play: LegPlay, command: TakeHit) -> Iterator[Event]:
    telegraph = play.state.telegraphs[command.telegraph]
    yield TelegraphChanged(
        telegraph, replace(telegraph, character=command.character, undefended=True), "taken"
    )


def check_buy_off(journey: LegJourney, command: BuyOff, actor: Actor) -> None:
    member, telegraph = doer(journey, command.character, actor), find_telegraph(journey, command.telegraph)
    if telegraph.price is None:
        raise Refused(f"{telegraph.text} cannot be bought off; answer it instead.")
    if telegraph.price == "purse" and not member.purses:
        raise Refused(f"{member.name} has no purse of gold to pay with.")
    if telegraph.price == "pack" and not journey.supplies:
        raise Refused("Supplies is out, so there is no pack to give up.")
    require_unanswered(journey, journey.from_source(telegraph.source))


def buy_off(play: LegPlay, command: BuyOff) -> Iterator[Event]:
    telegraph = play.state.telegraphs[command.telegraph]
    if telegraph.price == "purse":
        yield shift(PursesChanged, play.state.characters[command.character], -1, "bought_off")
    else:
        yield from drop_supplies(play.state, 1, "bought_off")
    yield from stop_source(play, telegraph.source, "bought_off")
