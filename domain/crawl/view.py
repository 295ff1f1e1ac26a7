"""A crawl as the API shows it. Its procedure never changes, and is a resource of its own."""

from typing import Annotated

from msgspec import Meta

from domain.crawl.sheets import Wayfarer
from domain.crawl.state import CrawlJourney, Headway
from domain.land.view import LandSecrets, LandView, land_secrets, land_view


class CrawlView(LandView, tag="crawl", kw_only=True):
    """A hexcrawl. Its `leg` is the day."""

    procedure: Annotated[str, Meta(description="Its name. `GET procedure` has the rest.")]
    part: str
    pace: Annotated[str | None, Meta(description="The chosen one; null if the procedure has none.")]
    held_to: Annotated[str | None, Meta(description="A slower pace that the terrain has imposed.")]
    speed: Annotated[int, Meta(description="The slowest member's, with their counters' effects.")]
    points: Annotated[int, Meta(description="The movement of this part of the day, before any forced march.")]
    points_left: int
    movement_left: Annotated[str, Meta(description='The same in words, such as "18 miles".')]
    weather_means: Annotated[tuple[str, ...], Meta(description="What today's changes, a phrase each.")]
    headway: Headway | None
    travelled_today: bool
    forced_today: int
    characters: tuple[Wayfarer, ...]
    secrets: Annotated[LandSecrets | None, Meta(description="Null for all but the GM.")]


def view(journey: CrawlJourney) -> CrawlView:
    left = journey.points_left
    return land_view(
        CrawlView,
        journey,
        procedure=journey.procedure.name,
        part=journey.part.name,
        pace=journey.pace,
        held_to=journey.held_to,
        speed=journey.speed,
        points=journey.part_points,
        points_left=left,
        movement_left=journey.points_text(left),
        weather_means=tuple(journey.weather_means(journey.weather)) if journey.weather else (),
        headway=journey.headway,
        travelled_today=journey.travelled,
        forced_today=journey.forced,
        characters=tuple(journey.characters.values()),
        secrets=land_secrets(LandSecrets, journey),
    )
