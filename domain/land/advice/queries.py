"""A journey's map, its picture and its overview."""

from collections.abc import Iterator
from functools import partial

from domain.journey.play import Context
from domain.journey.queries import JourneyQuery
from domain.land.advice.charts import (
    company_chart,
    company_overview,
    gm_chart,
    gm_overview,
    players_beside_gm,
)
from domain.land.art import illustrator_in
from domain.land.chart import Chart, MapMoment, MapPart, PicturePart
from domain.land.framing import framed
from domain.land.maps import HexMap
from domain.land.overview import Overview
from domain.land.picture import SVG, draw
from domain.land.state import LandJourney


def get_journey_map(journey: LandJourney, context: Context, params: MapPart) -> Chart:
    """Read a journey's map.

    Players get what the company knows, where it believes it to be. The GM gets every hex as it is now,
    with the true position and trail beside the believed ones.
    """
    centre = params.centre(journey.position)
    # Only the GM's state names the map.
    if journey.map:
        return gm_chart(journey, context.asset(journey.map, HexMap), params.radius, centre)
    return company_chart(journey, params.radius, centre)


def get_journey_map_picture(journey: LandJourney, context: Context, params: PicturePart) -> Iterator[str]:
    """Draw a journey's map.

    An SVG of the caller's map, with the company's trail. Each hex is a group with `data-col` and `data-row`.
    The root has `data-cropped` if `radius` left any hex out. For a chat, `format=png` gives it as a PNG.
    """
    params, chart = framed(params, partial(get_journey_map, journey, context))
    centre = params.centre(journey.position)
    players = players_beside_gm(journey, params.radius, centre) if journey.map else None
    return draw(chart, players, illustrator_in(context))


def get_journey_map_overview(journey: LandJourney, context: Context, params: MapMoment) -> Overview:
    """Read the whole of a journey's map, as it looks from afar.

    It has the colour of each hex of the caller's map, in two or three bytes, for a client to paint.
    """
    if journey.map:
        return gm_overview(journey, context.asset(journey.map, HexMap))
    return company_overview(journey)


MAP_QUERIES = (
    JourneyQuery("map", get_journey_map),
    JourneyQuery("map/picture", get_journey_map_picture, SVG),
    JourneyQuery("map/overview", get_journey_map_overview),
)
