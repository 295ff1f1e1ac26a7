"""The admin's list of campaigns."""

from datetime import UTC, datetime
from typing import Annotated

from msgspec import Meta

from api.service.quota import Quota, quota_of
from api.service.services import Services
from api.store.directory import Founding, read_foundings
from domain.campaign import Campaign, CampaignSettings
from domain.errors import Damaged
from domain.values import Id, Name, Value

_DAMAGED = Campaign(CampaignSettings(name="(damaged: run cairnway verify)"))


class CampaignSummary(Value):
    """A campaign, as the admin lists it."""

    id: Id
    name: Name
    created_at: datetime
    character_count: int
    journey_count: int
    event_count: Annotated[int, Meta(description="In its whole log, secret and undone ones included.")]
    storage: Quota


async def list_campaigns(services: Services, after: str, limit: int) -> list[CampaignSummary]:
    async with services.database.connection() as connection:
        foundings = await read_foundings(connection, after, limit)
    return [await _summary(services, each) for each in foundings]


async def _summary(services: Services, founding: Founding) -> CampaignSummary:
    try:
        campaign = await services.repository.read_uncached(founding.campaign, founding.head)
    except Damaged:
        campaign = _DAMAGED
    return CampaignSummary(
        id=founding.campaign,
        name=campaign.settings.name,
        created_at=founding.at.astimezone(UTC),
        character_count=len(campaign.characters),
        journey_count=len(campaign.journeys),
        event_count=founding.head.position,
        storage=quota_of(founding.head, services.settings.quota_mib),
    )
