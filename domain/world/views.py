"""A world as the API shows it. Its map is a resource of its own, so this stays small."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from domain.journey.dates import CalendarDay
from domain.land.art import Art
from domain.land.grid import Layout, Lettering
from domain.values import Id, Value
from domain.world.parties import PartyView, parties
from domain.world.reading import WorldReading


class WorldSecrets(Value):
    """What only the GM knows of a world."""

    map: Id | None
    art: Art | None


class WorldView(Value, kw_only=True):
    """A world: its date, and where every party is."""

    id: Id
    name: str
    version: Annotated[int, Meta(description="The position of the latest event of its own record.")]
    date: Annotated[CalendarDay, Meta(description="The latest that any party has reached.")]
    layout: Annotated[Layout | None, Meta(description="Null if it has no map.")]
    lettering: Annotated[Lettering | None, Meta(description="Null if the hexes are numbered.")]
    parties: tuple[PartyView, ...]
    secrets: Annotated[WorldSecrets | None, Meta(description="Null for all but the GM.")]


class RumourView(Value, kw_only=True):
    """A rumour. Players get those that they have heard, as they heard them."""

    id: Id
    text: str
    heard: Annotated[bool, Meta(description="False again once the GM has reworded it.")]
    true: Annotated[bool | None, Meta(description="Null for players, and for one that was discarded.")] = None
    notes: Annotated[str | None, Meta(description="Null likewise.")] = None


def view(world: WorldReading, version: int, *, gm: bool) -> WorldView:
    state = world.public
    return WorldView(
        id=world.mark.world,
        name=world.campaign.world(world.mark.world).name,
        version=version,
        date=state.calendar.describe(world.today),
        layout=state.layout if state.has_map else None,
        lettering=state.lettering,
        parties=tuple(parties(world, gm=gm)),
        secrets=WorldSecrets(world.secret.map, world.secret.art) if gm else None,
    )


def rumours(world: WorldReading, *, gm: bool) -> Iterator[RumourView]:
    heard, written = world.public.heard, world.secret.rumours if gm else {}
    for each in written.values():
        yield RumourView(
            id=each.id, text=each.text, heard=world.has_heard(each.id), true=each.true, notes=each.notes
        )
    yield from (
        RumourView(id=key, text=text, heard=True) for key, text in heard.items() if key not in written
    )
