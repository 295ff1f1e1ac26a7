"""A journey's map, for each audience. The players' is made without the uploaded map."""

from typing import TypeVar

from msgspec.structs import replace

from domain.land.chart import Chart
from domain.land.charting import Crop, known_chart, known_overview, true_chart, true_overview
from domain.land.grid import Hex
from domain.land.maps import HexMap
from domain.land.overview import Overview
from domain.land.state import LandJourney

D = TypeVar("D", Chart, Overview)


def company_chart(journey: LandJourney, radius: int | None = None, centre: Hex | None = None) -> Chart:
    """What the company knows, where it believes it to be."""
    chart = _with_company(known_chart(journey, Crop(radius, centre, {journey.position})), journey)
    return replace(chart, boats=_hexes_with_boats(journey, journey.position, journey.boats))


def players_beside_gm(journey: LandJourney, radius: int | None, centre: Hex | None) -> Chart:
    """The company's chart, of the same hexes as the GM's."""
    return _with_company(known_chart(journey, _gm_crop(journey, radius, centre)), journey)


def gm_chart(
    journey: LandJourney, base: HexMap, radius: int | None = None, centre: Hex | None = None
) -> Chart:
    """Everything, where it truly is, marked with what the company has learned of it."""
    chart = true_chart(journey, journey.land_over(base), _gm_crop(journey, radius, centre))
    boats = _hexes_with_boats(journey, journey.true_position, journey.true_boats)
    return replace(_with_truth(chart, journey), boats=boats)


def company_overview(journey: LandJourney) -> Overview:
    return _with_company(known_overview(journey), journey)


def gm_overview(journey: LandJourney, base: HexMap) -> Overview:
    return _with_truth(true_overview(journey, journey.land_over(base)), journey)


def _gm_crop(journey: LandJourney, radius: int | None, centre: Hex | None) -> Crop:
    return Crop(radius, centre, {journey.position, journey.true_position})


def _hexes_with_boats(journey: LandJourney, position: Hex, others: tuple[Hex, ...]) -> tuple[Hex, ...]:
    return tuple(dict.fromkeys((position,) * journey.has_boat + others))


def _with_company(drawn: D, journey: LandJourney) -> D:
    return replace(
        drawn, position=journey.position, trail=journey.trail.since(0), destination=journey.destination
    )


def _with_truth(drawn: D, journey: LandJourney) -> D:
    return replace(
        _with_company(drawn, journey),
        destination=journey.true_destination,
        true_position=journey.true_position,
        true_trail=journey.true_trail,
    )
