"""A campaign's journeys and worlds: opening, renaming and archiving them."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from domain.campaign.state import REDUCER, Campaign, Listing, WorldListing
from domain.events import Event, Prominence, PublicEvent
from domain.values import Id, Name, Value

MAX_WORLDS = 100


class JourneyPatch(Value, kw_only=True):
    """How a journey is listed. Whatever is left out stays as it is."""

    name: Name | UnsetType = UNSET
    archived: Annotated[bool, Meta(description="It leaves the list, and works as before.")] | UnsetType = (
        UNSET
    )


class WorldPatch(Value):
    """A world's new name."""

    name: Name


class JourneyOpened(PublicEvent, tag="journey_opened"):
    """The campaign has a new journey, whose own events follow."""

    prominence = Prominence.SILENT

    journey: Id
    name: str
    rules: str
    continues: Id | None
    world: Id | None = None


class WorldOpened(PublicEvent, tag="world_opened"):
    """The campaign has a new world, whose own events follow."""

    prominence = Prominence.SILENT

    world: Id
    name: str


class JourneyRelisted(PublicEvent, tag="journey_relisted"):
    """A journey was renamed, archived or brought back. Its own undo does not reach this."""

    prominence = Prominence.SILENT

    journey: Id
    name: str
    archived: bool


class WorldRenamed(PublicEvent, tag="world_renamed"):
    """A world has a new name. Its own undo does not reach this."""

    prominence = Prominence.SILENT

    world: Id
    name: str


def relist_journey(campaign: Campaign, journey: str, patch: JourneyPatch) -> Iterator[Event]:
    was = campaign.listing(journey)
    name = was.name if patch.name is UNSET else patch.name
    yield JourneyRelisted(journey, name, was.archived if patch.archived is UNSET else patch.archived)


def rename_world(campaign: Campaign, world: str, patch: WorldPatch) -> Iterator[Event]:
    campaign.world(world)
    yield WorldRenamed(world, patch.name)


@REDUCER.fold.on(JourneyOpened)
def _(campaign: Campaign, event: JourneyOpened) -> Campaign:
    listing = Listing(event.name, event.rules, event.continues, event.world)
    return replace(campaign, journeys={**campaign.journeys, event.journey: listing})


@REDUCER.fold.on(WorldOpened)
def _(campaign: Campaign, event: WorldOpened) -> Campaign:
    return replace(campaign, worlds={**campaign.worlds, event.world: WorldListing(event.name)})


@REDUCER.fold.on(JourneyRelisted)
def _(campaign: Campaign, event: JourneyRelisted) -> Campaign:
    listing = replace(campaign.journeys[event.journey], name=event.name, archived=event.archived)
    return replace(campaign, journeys={**campaign.journeys, event.journey: listing})


@REDUCER.fold.on(WorldRenamed)
def _(campaign: Campaign, event: WorldRenamed) -> Campaign:
    listing = replace(campaign.worlds[event.world], name=event.name)
    return replace(campaign, worlds={**campaign.worlds, event.world: listing})


REDUCER.narration.on(WorldOpened)(lambda _, event: f"A new world: {event.name}.")
REDUCER.narration.on(JourneyOpened)(lambda _, event: f"A new journey: {event.name}.")


@REDUCER.narration.on(JourneyRelisted)
def _(campaign: Campaign, event: JourneyRelisted) -> str:
    was = campaign.journeys[event.journey]
    changes = [f"is now called {event.name}"] if event.name != was.name else []
    if event.archived != was.archived:
        changes.append("is archived" if event.archived else "is back from the archive")
    return f"{was.name} {', and '.join(changes) or 'stays as it is'}."


@REDUCER.narration.on(WorldRenamed)
def _(campaign: Campaign, event: WorldRenamed) -> str:
    return f"{campaign.worlds[event.world].name} is now called {event.name}."
