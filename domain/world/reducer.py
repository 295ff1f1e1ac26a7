"""What each event does to a world, and a line for chat for each of its own."""

from msgspec.structs import replace

from domain.events import Handlers
from domain.journey.events import ReasonGiven
from domain.journey.narration import reason_line, rumour_line
from domain.journey.play import Reducer
from domain.journey.travel.events import HappeningWithdrawn, WeatherOverruled
from domain.journey.travel.narration import overruled_line
from domain.journey.travel.skies import Skies
from domain.journey.wording import listed, sentence
from domain.journey.world_events import CharactersCameHome, CharactersDeparted, RumourTold, WorldEntered
from domain.land.events import HexesCharted, HexesEdited
from domain.land.narration import charted_line, cost_text, edited_line
from domain.leaves import leaves
from domain.patches import without
from domain.world import events
from domain.world.state import Member, Party, WorldState

FOLD, NARRATION = Handlers[WorldState, WorldState](), Handlers[WorldState, str]()
# A world's own record has no legs.
REDUCER = Reducer(WorldState(), FOLD, NARRATION, leg_of=lambda _: 0)


FOLD.on(events.GridSet)(lambda w, e: replace(w, has_map=True, layout=e.layout, lettering=e.lettering))
FOLD.on(events.MapReplaced)(lambda w, e: replace(w, map=e.map))
FOLD.on(events.ArtLaid)(lambda w, e: replace(w, art=e.art))
FOLD.on(events.ArtRemoved)(lambda w, e: replace(w, art=None))
FOLD.on(events.TerrainCostSet)(lambda w, e: replace(w, costs={**w.costs, e.terrain: e.cost}))
FOLD.on(events.CalendarSet)(lambda w, e: replace(w, calendar=e.calendar))
FOLD.on(events.NotePinned)(lambda w, e: replace(w, pins={**w.pins, e.pin.id: e.pin}))
FOLD.on(events.NoteUnpinned)(lambda w, e: replace(w, pins=without(w.pins, e.pin)))
FOLD.on(events.RumourWritten)(lambda w, e: replace(w, rumours={**w.rumours, e.rumour.id: e.rumour}))
FOLD.on(events.RumourDiscarded)(lambda w, e: replace(w, rumours=without(w.rumours, e.rumour)))
FOLD.on(events.CheckSet)(lambda w, e: replace(w, checks={**w.checks, e.check: e.settings}))
FOLD.on(events.CheckRemoved)(lambda w, e: replace(w, checks=without(w.checks, e.check)))
FOLD.on(events.ClimatesSet)(lambda w, e: replace(w, skies=Skies(e.seed, e.climates, w.skies.rulings)))
FOLD.on(WeatherOverruled)(
    lambda w, e: replace(w, skies=replace(w.skies, rulings=(*w.skies.rulings, e.ruling)))
)
FOLD.on(WorldEntered)(lambda w, e: replace(w, parties={**w.parties, e.journey: Party()}))


@FOLD.on(RumourTold)
def _(world: WorldState, event: RumourTold) -> WorldState:
    tellings = {**world.tellings, event.rumour: world.tellings.get(event.rumour, 0) + 1}
    return replace(world, heard={**world.heard, event.rumour: event.text}, tellings=tellings)


@FOLD.on(HappeningWithdrawn)
def _(world: WorldState, event: HappeningWithdrawn) -> WorldState:
    if event.rumour is None:
        return world
    left = world.tellings.get(event.rumour, 1) - 1
    heard = world.heard if left else without(world.heard, event.rumour)
    return replace(world, heard=heard, tellings={**world.tellings, event.rumour: left})


@FOLD.on(CharactersDeparted)
def _(world: WorldState, event: CharactersDeparted) -> WorldState:
    journey, party = event.journey, world.parties[event.journey]
    members = {who: Member(party.members.get(who, Member(event.step)).joined) for who in event.characters}
    lives = {who: world.life(who).departed(journey) for who in event.characters}
    parties = {**world.parties, journey: Party({**party.members, **members})}
    return replace(world, parties=parties, lives={**world.lives, **lives})


@FOLD.on(CharactersCameHome)
def _(world: WorldState, event: CharactersCameHome) -> WorldState:
    journey, members, lives = event.journey, dict(world.parties[event.journey].members), dict(world.lives)
    for homecomer in event.characters:
        who = homecomer.character
        member, life = members.get(who, Member(event.step)), world.life(who).as_left(event.rules, homecomer)
        if event.called_off:
            lives[who] = life.never_on(journey)
        elif member.left is None:
            place = (event.place[0], event.place[1]) if event.place else None
            lives[who] = life.came_home(journey, event.day, place, homecomer.departure.since)
        else:  # They have not been where the party has since.
            lives[who] = life
        is_leaving = member.left is None and not event.over
        members[who] = replace(member, left=event.step) if is_leaving else member
    return replace(world, parties={**world.parties, journey: Party(members, event.over)}, lives=lives)


@FOLD.on(events.CharacterChanged)
def _(world: WorldState, event: events.CharacterChanged) -> WorldState:
    life = world.life(event.character).changed(event.rules, event.sheet, event.version, event.since)
    return replace(world, lives={**world.lives, event.character: life})


@FOLD.on(events.TimePassedAtHome)
def _(world: WorldState, event: events.TimePassedAtHome) -> WorldState:
    lives = {who: world.life(who).on_day(event.day) for who in event.characters}
    return replace(world, lives={**world.lives, **lives})


@FOLD.on(events.DateSet)
def _(world: WorldState, event: events.DateSet) -> WorldState:
    lives = {who: replace(world.life(who), day=event.day) for who in event.characters}
    return replace(world, lives={**world.lives, **lives})


NARRATION.on(events.DateSet)(
    lambda w, e: f"The GM corrects the date of {listed(e.names)}: {w.calendar.text_of(e.day)}."
)
NARRATION.on(events.WorldMade)(lambda w, e: "The world is made.")
NARRATION.on(events.GridSet)(lambda w, e: "The world has a grid of hexes.")
NARRATION.on(events.MapReplaced)(lambda w, e: f"The GM lays out {'another' if w.map else 'the'} map.")
NARRATION.on(events.ArtLaid)(lambda w, e: "The GM lays art under the grid.")
NARRATION.on(events.ArtRemoved)(lambda w, e: "The art comes out from under the grid.")
NARRATION.on(events.TerrainCostSet)(lambda w, e: f"A hex of {e.terrain} {cost_text(e.cost)}.")
NARRATION.on(events.CalendarSet)(lambda w, e: f"The calendar now starts on {e.calendar.text_of(0)}.")
NARRATION.on(events.NotePinned)(lambda w, e: f"Pinned to {w.label(e.pin.hex)}: {e.pin.text}")
NARRATION.on(events.NoteUnpinned)(lambda w, e: f"A note comes off {w.label(w.pins[e.pin].hex)}.")
NARRATION.on(events.RumourWritten)(lambda w, e: f"A rumour to hand out: {e.rumour.text}")
NARRATION.on(events.RumourDiscarded)(lambda w, e: f"Discarded: {w.rumours[e.rumour].text}")
NARRATION.on(events.CheckSet)(
    lambda w, e: (
        f"The GM {'rewrites' if e.check in w.checks else 'adds'} a check: {sentence(e.settings.name)}"
    )
)
NARRATION.on(events.CheckRemoved)(lambda w, e: f"The GM removes a check: {sentence(w.checks[e.check].name)}")
NARRATION.on(events.ClimatesSet)(
    lambda w, e: f"The world's climates: {listed(climate.name for climate in e.climates)}."
)
NARRATION.on(WeatherOverruled)(overruled_line)
NARRATION.on(RumourTold)(rumour_line)
NARRATION.on(HexesCharted)(charted_line)
NARRATION.on(HexesEdited)(edited_line)
NARRATION.on(ReasonGiven)(lambda w, e: reason_line(e.reason))
NARRATION.on(events.TimePassedAtHome)(
    lambda w, e: f"For {listed(e.names)}, it is {w.calendar.text_of(e.day)}."
)


@NARRATION.on(events.CharacterChanged)
def _(world: WorldState, event: events.CharacterChanged) -> str:
    values = (
        f"{path[-1].replace('_', ' ')} to {value}"
        if isinstance(value, int | str)
        else path[-1].replace("_", " ")
        for path, value in leaves(event.sheet)
    )
    return f"The GM changes {event.name}'s {listed(values, none='sheet')}."
