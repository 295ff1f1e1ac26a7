"""A world's calendar and rumours, and its characters between journeys."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.campaign import Campaign
from domain.errors import Refused
from domain.events import Event
from domain.games import game_of
from domain.journey.commands import TellRumour
from domain.journey.world_events import RumourTold
from domain.journey.world_rules import day_after, rumour_text
from domain.leaves import as_object
from domain.patches import given, patched
from domain.world import commands, events
from domain.world.lives import sheet_of
from domain.world.rules.desk import Desk

MAX_RUMOURS = 2_000


def set_calendar(desk: Desk, command: commands.SetCalendar) -> Iterator[Event]:
    command.calendar.check()
    yield events.CalendarSet(command.calendar)


def write_rumour(desk: Desk, command: commands.WriteRumour) -> Iterator[Event]:
    rumours = desk.state.rumours
    if command.rumour:
        rumour_text(desk.world.rumours(), command.rumour)
        before = rumours[command.rumour]
    elif command.text is None:
        raise Refused("A new rumour needs its text.")
    elif len(rumours) >= MAX_RUMOURS:
        raise Refused(f"A world holds at most {MAX_RUMOURS:,} rumours; discard some first.")
    else:
        before = events.WrittenRumour(desk.play.dice.new_id("rumour"), "", true=True, notes="")
    text, notes = given(command.text, before.text), given(command.notes, before.notes)
    yield events.RumourWritten(replace(before, text=text, true=given(command.true, before.true), notes=notes))


def discard_rumour(desk: Desk, command: commands.DiscardRumour) -> Iterator[Event]:
    rumour_text(desk.world.rumours(), command.rumour)
    yield events.RumourDiscarded(command.rumour)


def tell_rumour(desk: Desk, command: TellRumour) -> Iterator[Event]:
    yield RumourTold(command.rumour, rumour_text(desk.world.rumours(), command.rumour))


def change_character(desk: Desk, command: commands.ChangeCharacter) -> Iterator[Event]:
    campaign, who, game = desk.world.campaign, command.character, game_of(command.sheet)
    name = _name_of(campaign, who)
    patched(sheet_of(campaign, who, desk.state.life(who), game) or game.sheet(), command.sheet)
    yield events.CharacterChanged(
        character=who,
        name=name,
        rules=game.name,
        sheet=as_object(command.sheet),
        since=desk.world.mark.public_position,
        version=campaign.versions[who],
    )


def pass_time(desk: Desk, command: commands.PassTimeAtHome) -> Iterator[Event]:
    world, party = desk.world, _at_home(desk, command.characters)
    days, latest = {who: world.day_for(who) for who in party}, world.first_day_for(party)
    # Those who are behind may be brought level with the rest.
    earliest = min((day for day in days.values() if day is not None), default=latest)
    day = day_after(world, earliest if command.until else latest, command)
    behind = tuple(who for who in party if given(days[who], day - 1) < day)
    yield events.TimePassedAtHome(characters=behind, names=tuple(party[who] for who in behind), day=day)


def set_date(desk: Desk, command: commands.SetDate) -> Iterator[Event]:
    party, day = _at_home(desk, command.characters), desk.world.day_of(command.date)
    yield events.DateSet(characters=tuple(party), names=tuple(party.values()), day=day)


def _at_home(desk: Desk, named: Iterable[str] | None) -> dict[str, str]:
    """Their names, by id."""
    party = {who: _name_of(desk.world.campaign, who) for who in named or desk.world.at_home()}
    if not party:
        raise Refused("Nobody is between journeys; a party on the road has its date moved in its journey.")
    for who, name in party.items():
        if desk.state.life(who).away:
            raise Refused(f"{name} is on the road, so their date is moved in their journey.")
    return party


def _name_of(campaign: Campaign, character: str) -> str:
    if character not in campaign.characters:
        raise Refused("The campaign has no such character; add them to it first.")
    return campaign.characters[character].name
