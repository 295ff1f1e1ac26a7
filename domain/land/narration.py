"""A line for chat for each event about the map."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from domain.describing import shortened
from domain.events import Handlers
from domain.journey.narration import names_of, shared_narration
from domain.journey.wording import counted, listed
from domain.land import events
from domain.land.atlas import Placed
from domain.land.chart import Rumour
from domain.land.grid import Hex
from domain.land.knowledge import KnownHex, KnownLand
from domain.land.state import L, LandJourney, travel_points
from domain.land.tiles import BLANK

_LINES = Handlers[LandJourney, str]()

_FEW = 4  # More than this are counted, not named.
_KEY_LINE = 240  # Characters. The event has the whole key.

_CHARTED = {
    "seen": "The company looks about, and charts {}.",
    "revealed": "The GM reveals {}.",
    "corrected": "The company corrects {} on its map.",
    "inherited": "The company already knows {}.",
}


def land_narration(kind: type[L]) -> Handlers[L, str]:
    """The start of the narration of a game on a map."""
    narration = shared_narration(kind)
    narration.update(_LINES)
    return narration


def _hexes(journey: KnownLand, hexes: Sequence[Placed]) -> str:
    if len(hexes) > _FEW:
        return f"{len(hexes):,} hexes"
    return listed((journey.label(each.hex) for each in hexes), none="nothing new")


def _place(journey: KnownLand, at: Hex | None) -> str:
    return journey.label(at) if at else "none"


def cost_text(points: int | None, in_words: Callable[[int], str] = travel_points) -> str:
    return "cannot be entered" if points is None else f"costs {in_words(points)}"


def charted_line(journey: KnownLand, event: events.HexesCharted) -> str:
    if event.cause == "rumoured":
        return (
            " ".join(_talk_of(journey, known) for known in event.charted) or "The rumours stay as they were."
        )
    line = _CHARTED[event.cause].format(_hexes(journey, event.charted))
    if event.cause in ("revealed", "seen"):
        line += points_line("New on the map:", journey, event.charted)
    return line


def points_line(opening: str, journey: KnownLand, charted: Iterable[KnownHex]) -> str:
    points = [point for known in charted if known.points for point in _new_points(journey, known)]
    if not points:
        return ""
    return f" {opening} {listed(points) if len(points) <= _FEW else f'{len(points):,} points of interest'}."


def _new_points(journey: KnownLand, known: KnownHex) -> list[str]:
    before = journey.knows(known.hex).points
    return [point.name for point in known.points if point not in before]


def _talk_of(journey: KnownLand, known: KnownHex) -> str:
    said = _new_points(journey, known)
    if known.rumour and known.rumour != journey.knows(known.hex).rumour:
        said += _rumoured(known.rumour)
    if not said:
        return f"The talk of {journey.label(known.hex)} comes to nothing."
    return f"Rumour tells of {listed(said)} at {journey.label(known.hex)}."


def _rumoured(rumour: Rumour) -> Iterator[str]:
    if rumour.terrain:
        yield rumour.terrain
    if rumour.roads:
        yield f"a road {listed(rumour.roads)}"
    for thing, there in (("water", rumour.water), ("wood", rumour.wood)):
        if there is not None:
            yield thing if there else f"no {thing}"


def edited_line(chart: KnownLand, event: events.HexesEdited) -> str:
    edit, where = event.edits[0], _hexes(chart, list({each.hex: each for each in event.edits}.values()))
    if edit.point_erased:
        return f"{edit.point_erased} is gone from {where}."
    if point := edit.point:
        said = " ".join(f"{point.description or ''} {point.notes or ''}".split())
        brief = f"now {point.visibility}." if point.visibility else "nothing is written."
        return f"{point.name} at {where}: {shortened(said, _KEY_LINE) or brief}"
    if edit.notes is not None:
        return f"The notes of {where}: {shortened(' '.join(edit.notes.split()), _KEY_LINE) or 'none.'}"
    made = listed(filter(None, (edit.terrain, edit.region)), none="")
    return f"Repainted: {where}{f', as {made}' if made else ''}."


@_LINES.on(events.EncounterBegun)
def _(journey: LandJourney, event: events.EncounterBegun) -> str:
    watch = f", with {names_of(journey, event.watch)} on watch" if event.interrupts == "rest" else ""
    return f"An encounter interrupts the {event.interrupts or 'journey'}{watch}. {event.text}".rstrip()


@_LINES.on(events.HexEntered)
def _(journey: LandJourney, event: events.HexEntered) -> str:
    way = "goes by boat" if event.by_boat else "follows the road" if event.by_road else "goes"
    over = f" over the {listed(event.crossed)}" if event.crossed else ""
    there = f"{event.terrain} at {journey.label(event.hex)}"
    line = f"The company {way} {event.direction}{over} into {there} ({journey.paid_text(event)})."
    return line + points_line("It comes upon", journey, event.charted)


@_LINES.on(events.StepHalted)
def _(journey: LandJourney, event: events.StepHalted) -> str:
    if event.cost is None:
        by = f" by {obstacle}" if (obstacle := obstacle_of(journey, event)) else ""
        return f"The way {event.direction} is blocked{by} at {journey.label(event.hex)}."
    over = f" over the {listed(event.barriers)}" if event.barriers else ""
    there = f"the {event.terrain} at {journey.label(event.hex)}{over}"
    return f"Entering {there} costs {journey.points_text(event.cost)}, more than is left."


def obstacle_of(journey: LandJourney, halt: events.StepHalted) -> str | None:
    if barrier := journey.crossings.blocking(halt.barriers):
        return f"a {barrier}"
    return None if halt.terrain == BLANK else halt.terrain


@_LINES.on(events.BoatsChanged)
def _(journey: LandJourney, event: events.BoatsChanged) -> str:
    if event.cause == "left":
        return f"The boat stays behind at {journey.label(event.boats[-1])}."
    if event.cause == "found":
        return "The company takes up the boat that lies here."
    places = listed(map(journey.label, dict.fromkeys(event.boats)))
    others = f" {'Boats lie' if event.boats[1:] else 'A boat lies'} at {places}." if event.boats else ""
    return f"The company has {'a' if event.has_boat else 'no'} boat with it.{others}"


@_LINES.on(events.BearingsGiven)
def _(journey: LandJourney, event: events.BearingsGiven) -> str:
    belief = "as it thought" if event.before == event.after else f"not {journey.label(event.before)}"
    return f"The company gets its bearings: it is at {journey.label(event.after)}, {belief}."


@_LINES.on(events.CompanyGotLost)
def _(journey: LandJourney, event: events.CompanyGotLost) -> str:
    if event.turn in (1, 5):
        side = "right" if event.turn == 1 else "left"
        return f"The company is lost: each step off a road veers to the {side}, until it gets its bearings."
    return f"The company is lost: each step off a road turns {counted(event.turn, 'hexside')} clockwise."


@_LINES.on(events.VeeringStopped)
def _(journey: LandJourney, event: events.VeeringStopped) -> str:
    return "It veers no more, but needs its bearings." if event.still_lost else "The company is not lost."


@_LINES.on(events.KeyRead)
def _(journey: LandJourney, event: events.KeyRead) -> str:
    key = event.key
    places = listed((f"{point.name} ({point.visibility})" for point in key.points), none="")
    notes = (key.notes, *(f"{point.name}: {point.notes}" for point in key.points if point.notes))
    said = " ".join(" ".join((places and f"{places}.", *notes)).split()) or "nothing is written."
    region = f", in {key.region}" if key.region else ""
    return f"The key of {journey.label(key.hex)}{region}: {shortened(said, _KEY_LINE)}"


_LINES.on(events.HexesCharted)(charted_line)
_LINES.on(events.HexesEdited)(edited_line)
_LINES.on(events.TerrainCostLearned)(
    lambda j, e: f"A hex of {e.terrain} {cost_text(e.after, j.points_text)}."
)
_LINES.on(events.SecretCostChanged)(
    lambda j, e: f"A hex of {e.terrain}, not yet met, {cost_text(e.after, j.points_text)}."
)
_LINES.on(events.CompanyMoved)(lambda j, e: f"The GM moves the company to {j.label(e.after)}.")
_LINES.on(events.DestinationChanged)(lambda j, e: f"The company's destination: {_place(j, e.after)}.")
_LINES.on(events.SecretDestinationChanged)(lambda j, e: f"The secret destination: {_place(j, e.after)}.")
_LINES.on(events.DestinationReached)(lambda j, e: f"The company reaches its destination on day {j.leg}.")
_LINES.on(events.ChartShared)(lambda j, e: "What the company has charted goes onto the shared chart.")
_LINES.on(events.MapLaid)(lambda j, e: "The GM lays out the map.")
_LINES.on(events.HexesPainted)(lambda j, e: f"Repainted: {_hexes(j, e.painted)}.")
_LINES.on(events.CompanyStrayed)(lambda j, e: f"The company is really at {j.label(e.hex)}.")
_LINES.on(events.MapMisdrawn)(lambda j, e: f"Bearings would settle {_hexes(j, e.corrections)} on its map.")
_LINES.on(events.DayDawned)(lambda j, e: f"Day {e.day} dawns.")
_LINES.on(events.EncounterEnded)(lambda j, e: "The encounter is over, and the journey goes on.")
_LINES.on(events.BoatsMisplaced)(
    lambda j, e: f"Where its boats really lie: {listed(map(j.label, e.boats), none='it has left none')}."
)
