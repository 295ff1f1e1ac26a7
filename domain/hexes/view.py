"""A hex journey as the API shows it."""

from typing import Annotated

from msgspec import Meta

from domain.hexes.options import HexOptions
from domain.hexes.sheets import Benefit, Companion
from domain.hexes.state import HexJourney, PartOfDay, TravelAction
from domain.land.view import LandSecrets, LandView, land_secrets, land_view
from domain.values import Id


class HexSecrets(LandSecrets, kw_only=True):
    """What only the GM knows."""

    exhausted: Annotated[tuple[Id, ...], Meta(description="The characters whose endurance is 0.")]


class HexJourneyView(LandView, tag="hexes", kw_only=True):
    """A hex journey. Its `leg` is the day."""

    part: PartOfDay
    action: Annotated[TravelAction | None, Meta(description="Null until the company begins one.")]
    marches_today: int
    scouted_today: tuple[Benefit, ...]
    scouted_tomorrow: tuple[Benefit, ...]
    characters: tuple[Companion, ...]
    options: HexOptions
    secrets: Annotated[HexSecrets | None, Meta(description="Null for all but the GM.")]


def view(journey: HexJourney) -> HexJourneyView:
    return land_view(
        HexJourneyView,
        journey,
        part=journey.part,
        action=journey.action,
        marches_today=journey.marches_today,
        scouted_today=journey.scouted_today,
        scouted_tomorrow=journey.scouted_tomorrow,
        characters=tuple(journey.characters.values()),
        options=journey.options,
        secrets=_secrets(journey),
    )


def _secrets(journey: HexJourney) -> HexSecrets | None:
    exhausted = tuple(who.id for who in journey.characters.values() if not who.endurance)
    return land_secrets(HexSecrets, journey, exhausted=exhausted)
