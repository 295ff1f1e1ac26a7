"""What the map's events do to any journey on one."""

from msgspec.structs import replace

from domain.events import Handlers
from domain.journey.fold import shared_fold
from domain.land import events
from domain.land.layers import Layer, with_layers
from domain.land.state import L


def with_charted(journey: L, event: events.Charting) -> L:
    return replace(journey, known=journey.known.put(event.charted))


def with_step(journey: L, event: events.HexEntered, **changes: object) -> L:
    """`changes` are the game's own, such as the points that are left."""
    known, trail = journey.known.put(event.charted), journey.trail.then(event.hex)
    return replace(journey, position=event.hex, known=known, trail=trail, **changes)


def land_fold(kind: type[L]) -> Handlers[L, L]:
    """The start of the fold of a game on a map."""
    fold = shared_fold(kind)

    @fold.on(events.BearingsGiven)
    def _(journey: L, event: events.BearingsGiven) -> L:
        trail = journey.trail.retraced(event.trail_kept, event.retraced)
        return replace(journey, position=event.after, trail=trail, astray=None)

    @fold.on(events.CompanyGotLost)
    def _(journey: L, event: events.CompanyGotLost) -> L:
        return replace(journey, astray=replace(journey.truth, turn=event.turn, result=event.result))

    @fold.on(events.VeeringStopped)
    def _(journey: L, event: events.VeeringStopped) -> L:
        return replace(
            journey, astray=replace(journey.truth, turn=0, result=None) if event.still_lost else None
        )

    @fold.on(events.CompanyStrayed)
    def _(journey: L, event: events.CompanyStrayed) -> L:
        astray = journey.truth
        return replace(
            journey, astray=replace(astray, position=event.hex, trail=astray.trail.then(event.hex))
        )

    @fold.on(events.MapMisdrawn)
    def _(journey: L, event: events.MapMisdrawn) -> L:
        astray = journey.truth
        return replace(journey, astray=replace(astray, corrections=astray.corrections.put(event.corrections)))

    fold.on(events.TerrainCostLearned)(lambda j, e: replace(j, costs=j.costs | {e.terrain: e.after}))
    fold.on(events.SecretCostChanged)(
        lambda j, e: replace(j, secret_costs=j.secret_costs | {e.terrain: e.after})
    )
    fold.on(events.CompanyMoved)(
        lambda j, e: replace(j, position=e.after, trail=j.trail.then(e.after), astray=None)
    )
    fold.on(events.DestinationChanged)(lambda j, e: replace(j, destination=e.after))
    fold.on(events.SecretDestinationChanged)(lambda j, e: replace(j, secret_destination=e.after))
    fold.on(events.DestinationReached)(lambda j, e: replace(j, status="arrived", encounter=None))
    fold.on(events.EncounterBegun)(lambda j, e: replace(j, status="paused", encounter=e.text))
    fold.on(events.EncounterEnded)(
        lambda j, e: replace(j, status="underway", encounter=None, stopped_by=None)
    )
    fold.on(events.BoatsChanged)(lambda j, e: replace(j, has_boat=e.has_boat, boats=e.boats))
    fold.on(events.BoatsMisplaced)(lambda j, e: replace(j, astray=replace(j.truth, boats=e.boats)))
    fold.on(events.MapLaid)(lambda j, e: replace(j, map=e.map))
    fold.on(events.HexesPainted)(lambda j, e: replace(j, paint=j.paint.put(e.painted)))
    fold.on(events.HexesEdited)(
        lambda j, e: replace(j, edits=with_layers(j.edits, (Layer(edit, e.over) for edit in e.edits)))
    )
    fold.on(events.KeyRead)(lambda j, e: replace(j, last_key=e.key))
    fold.on(events.HexesCharted)(with_charted)
    fold.on(events.StepHalted)(with_charted)
    return fold
