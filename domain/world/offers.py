"""What a caller can do to a world, ready to send."""

from collections.abc import Iterator
from typing import Any

from domain.describing import shortened
from domain.journey.adjustments import ruling
from domain.journey.advice import Ask, Proposal
from domain.journey.state import Choice
from domain.journey.world import Place
from domain.journey.world_rules import ASK_DAYS, rumour_proposals
from domain.land.advice.map_proposals import ASK_HEX, land_proposals
from domain.land.grid import Hex
from domain.land.ground import Land
from domain.offers.ids import OfferIds, aim_of
from domain.offers.listing import Offer, offer_of
from domain.people import Actor
from domain.world import commands
from domain.world.reading import WorldReading
from domain.world.rules.desk import WorldRule
from domain.world.rules.land import may_unpin
from domain.world.rules.listing import RULE_FOR
from domain.world.state import WorldState

_NOTE = Ask(field="text", label="Note, which everyone reads", kind="text", required=True, long=True)
_COST = Ask(field="cost", label="Travel points (empty is impassable)", kind="number", clearable=True)
_RUMOUR = (
    Ask(field="text", label="What is said", kind="text", required=True, long=True),
    Ask(field="true", label="It is true", kind="flag"),
    Ask(field="notes", label="Your notes, which players never see", kind="text", long=True),
)


def world_offers(world: WorldReading, actor: Actor, land: Land | None, at: Place | None) -> Iterator[Offer]:
    """Those of the map come only with a hex to aim them at, and for the GM its land."""
    ids = OfferIds(world.mark.world, at=at)
    for rule, proposal in _with_rules(world, actor, land, at):
        yield offer_of(proposal, rule, ids.of(rule, proposal))


def find_world_offer(world: WorldReading, actor: Actor, land: Land | None, offer_id: str) -> Proposal:
    at = aim_of(offer_id)
    return OfferIds(world.mark.world, at=at).find(offer_id, actor, _with_rules(world, actor, land, at))


def _with_rules(
    world: WorldReading, actor: Actor, land: Land | None, at: Place | None
) -> Iterator[tuple[WorldRule[Any], Proposal]]:
    proposals = _proposals(world, actor, land, Hex(*at) if at else None) if actor.role != "spectator" else ()
    return ((RULE_FOR[type(each.command)], each) for each in proposals)


def _proposals(world: WorldReading, actor: Actor, land: Land | None, at: Hex | None) -> Iterator[Proposal]:
    state = world.state(gm=actor.is_gm)
    if at and state.has_map:
        yield from _pinning(state, actor, at)
    if at and land:
        yield from land_proposals(state, land, at)
        if tile := land.tile(at):
            command = commands.SetTerrainCost(terrain=tile.terrain, cost=state.cost_of(tile.terrain))
            yield ruling(command, f"Set the cost of {tile.terrain}", _COST, edits=True)
    if actor.is_gm:
        yield Proposal(
            command=commands.WriteRumour(text="…", true=True), label="Write a rumour", asks=_RUMOUR
        )
        yield from rumour_proposals(world)
        yield from _passing_time(world)


def _pinning(state: WorldState, actor: Actor, at: Hex) -> Iterator[Proposal]:
    yield Proposal(command=commands.PinNote(hex=at, text="…"), label="Pin a note", asks=(ASK_HEX, _NOTE))
    for pin in state.pins.values():
        if pin.hex == at and may_unpin(actor, pin):
            yield Proposal(command=commands.UnpinNote(pin=pin.id), label=f"Unpin: {shortened(pin.text, 40)}")


def _passing_time(world: WorldReading) -> Iterator[Proposal]:
    at_home = tuple(Choice(who, world.campaign.characters[who].name) for who in world.at_home())
    if at_home:
        command = commands.PassTimeAtHome(days=1, characters=tuple(each.value for each in at_home))
        whose = Ask(field="characters", label="For whom", kind="choices", choices=at_home)
        yield ruling(command, "Move the date on", ASK_DAYS, whose)
        calendar = world.public.calendar
        months = tuple(Choice(str(number), month.name) for number, month in enumerate(calendar.months, 1))
        date = calendar.describe(world.first_day_for(world.at_home())).date
        asks = (
            Ask(field="date.day", label="Day", kind="number"),
            Ask(field="date.month", label="Month", kind="number", choices=months),
            Ask(field="date.year", label="Year", kind="number"),
        )
        yield ruling(
            commands.SetDate(date=date, characters=command.characters), "Correct the date", *asks, whose
        )
