"""What the API shows of any journey on a map. The map is a resource of its own, so this stays small."""

from typing import Annotated, Any, TypeVar

from msgspec import Meta

from domain.journey.state import JourneyView
from domain.land.grid import Hex, Layout, Lettering
from domain.land.state import LandJourney
from domain.land.tiles import HexKey
from domain.values import Id, Value


class Surroundings(Value):
    """The hex that the company is in, as it finds it."""

    terrain: str | None
    water: Annotated[bool, Meta(description="There is water to fish in.")]
    wood: Annotated[bool, Meta(description="Wood abounds, so torches need no material.")]


class LandSecrets(Value, kw_only=True):
    """What only the GM knows."""

    map: Id
    lost: bool
    turn: Annotated[int, Meta(description="Hexsides clockwise that each step off a road is turned.")]
    true_position: Hex
    key: Annotated[HexKey, Meta(description="Of the hex that the company is truly in.")]
    secret_destination: Hex | None
    true_boats: Annotated[tuple[Hex, ...], Meta(description="Where the state's `boats` really lie.")]


class LandView(JourneyView, kw_only=True):
    encounter: Annotated[str | None, Meta(description="What the journey is paused for.")]
    layout: Layout
    lettering: Annotated[Lettering | None, Meta(description="Null if the hexes are numbered.")]
    position: Annotated[Hex, Meta(description="Where the company believes that it is.")]
    here: Surroundings
    destination: Hex | None
    has_boat: Annotated[bool, Meta(description="The company has a boat with it.")]
    boats: Annotated[tuple[Hex, ...], Meta(description="Where it believes that its other boats lie.")]


V = TypeVar("V", bound=LandView)
S = TypeVar("S", bound=LandSecrets)


def land_view(kind: type[V], journey: LandJourney, **own: Any) -> V:
    here = journey.here
    return kind(
        name=journey.name,
        status=journey.status,
        leg=journey.leg,
        decisions=journey.decisions,
        encounter=journey.encounter if journey.status == "paused" else None,
        layout=journey.layout,
        lettering=journey.lettering,
        position=journey.position,
        here=Surroundings(here.terrain, bool(here.water), bool(here.wood)),
        destination=journey.destination,
        has_boat=journey.has_boat,
        boats=journey.boats,
        **own,
    )


def land_secrets(kind: type[S], journey: LandJourney, **own: Any) -> S | None:
    """None for a player's state."""
    if journey.map is None:
        return None
    return kind(
        map=journey.map,
        lost=journey.astray is not None,
        turn=journey.truth.turn,
        true_position=journey.true_position,
        key=journey.key,
        secret_destination=journey.secret_destination,
        true_boats=journey.true_boats,
        **own,
    )
