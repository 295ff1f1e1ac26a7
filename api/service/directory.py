"""The admin's list of campaigns."""

from datetime import UTC, datetime
from typing import Annotated

from msgspec import Meta

from api.service.cache import Cached
from api.service.host import Host
from api.service.loading import load
from api.store.directory import Founding, read_foundings
from domain.campaign import REDUCER
from domain.values import Id, Name, Value


class CampaignSummary(Value):
    """A campaign, as the admin lists it."""

    id: Id
    name: Name
    created_at: datetime
    character_count: int
    journey_count: int
    event_count: Annotated[int, Meta(description="In its whole log, secret and undone ones included.")]


async def list_campaigns(host: Host, after: str, limit: int) -> list[CampaignSummary]:
    async with host.database.connection() as connection:
        foundings = await read_foundings(connection, after, limit)
    return [await _summary(host, each) for each in foundings]


async def _summary(host: Host, founding: Founding) -> CampaignSummary:
    # Outside the cache, so that paging through every campaign evicts none that is being played.
    campaign = (
        await load(host, Cached(founding.campaign, founding.head), founding.campaign, REDUCER)
    ).views.gm
    return CampaignSummary(
        id=founding.campaign,
        name=campaign.settings.name,
        created_at=founding.at.astimezone(UTC),
        character_count=len(campaign.characters),
        journey_count=len(campaign.journeys),
        event_count=founding.head.position,
    )
