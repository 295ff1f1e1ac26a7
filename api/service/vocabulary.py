"""The names and labels that a request may use, by what it is about."""

from collections.abc import Mapping

from api.service.repository import CampaignReader, LoadedJourney
from domain.campaign import Campaign
from domain.land.grid import Lettering
from domain.shorthand.vocabulary import Vocabulary, vocabulary_of
from domain.world.reading import WorldReading


def of_journey(journey: LoadedJourney) -> Vocabulary:
    return vocabulary_of(journey.state, _cast(journey.campaign))


def of_world(world: WorldReading) -> Vocabulary:
    return Vocabulary([_cast(world.campaign)], world.public.lettering)


async def of_request(
    reader: CampaignReader, path: Mapping[str, str], body: Mapping[str, object]
) -> Vocabulary:
    if "journey_id" in path:
        return of_journey(await reader.journey(path["journey_id"]))
    if "world_id" in path:
        return of_world((await reader.world(path["world_id"])).reading)
    campaign = await reader.campaign()
    return Vocabulary([_cast(campaign)], await _lettering_of_plan(reader, campaign, body))


async def _lettering_of_plan(
    reader: CampaignReader, campaign: Campaign, plan: Mapping[str, object]
) -> Lettering | None:
    """The plan is not decoded yet, so its fields may hold anything."""
    world, map_id, earlier = (plan.get(each) for each in ("world", "map", "continues"))
    if isinstance(world, str) and world in campaign.worlds:
        return (await reader.world(world)).reading.public.lettering
    if isinstance(map_id, str) and map_id.isalnum() and (hex_map := await reader.map(map_id)):
        return hex_map.lettering
    if isinstance(earlier, str) and earlier in campaign.journeys:
        return of_journey(await reader.journey(earlier)).lettering
    return None


def _cast(campaign: Campaign) -> dict[str, str]:
    return {each: profile.name for each, profile in campaign.characters.items() if not profile.retired}
