"""Founding a campaign, and what its GM changes in it."""

from collections.abc import Callable, Iterable

from api.service import chance
from api.service.credentials import Idempotency, digest
from api.service.repository import CampaignReader, CampaignWriter, PendingAppend, Written
from api.service.versions import Expected, require_version, saved_version
from api.store.appending import append_one
from api.store.database import Database
from api.store.erase import erase_campaign
from api.store.heads import create_head
from api.store.receipts import find_receipt
from api.store.tokens import insert_token
from domain.campaign import (
    REDUCER,
    Campaign,
    CampaignConfigured,
    CampaignSettings,
    CharacterPatch,
    CharacterProfile,
    save_character,
)
from domain.campaign.listings import JourneyPatch, WorldPatch, relist_journey, rename_world
from domain.dice import Dice
from domain.events import Event
from domain.journey.play import Context, Play
from domain.people import Member
from domain.timeline.commits import Call, call_of
from domain.timeline.projection import Projection


async def found(
    database: Database, idempotency: Idempotency, settings: CampaignSettings, gm_name: str
) -> tuple[str, str]:
    """The new campaign's id, and its first GM's token."""
    campaign = idempotency.id("campaign")
    token, gm = idempotency.token(campaign), Member(idempotency.id("token"), gm_name, "gm")
    call = call_of("create-campaign", settings)
    async with database.transaction() as connection:
        if head := await create_head(connection, campaign):
            pending = PendingAppend(head, gm.as_actor())
            record(pending, campaign, None, call, [CampaignConfigured(settings)])
            await insert_token(connection, campaign, gm, digest(token))
            await append_one(connection, pending.encode(campaign, idempotency.receipt))
        elif idempotency.receipt:
            await find_receipt(connection, campaign, idempotency.receipt)
    return campaign, token


async def erase(database: Database, campaign: str) -> None:
    async with database.transaction() as connection:
        await erase_campaign(connection, campaign)


async def configure(writer: CampaignWriter, settings: CampaignSettings) -> None:
    await change(writer, call_of("update-campaign", settings), lambda _: [CampaignConfigured(settings)])


async def create_character(writer: CampaignWriter, profile: CharacterProfile) -> str:
    character, call = writer.idempotency.id("character"), call_of("create-character", profile)
    await change(writer, call, lambda campaign: save_character(campaign, character, profile))
    return character


async def update_character(
    writer: CampaignWriter,
    character: str,
    edit: CharacterProfile | CharacterPatch,
    expected: Expected | None,
) -> Campaign:
    """Gives the campaign as that left it."""

    def events_of(campaign: Campaign) -> Iterable[Event]:
        before = campaign.character(character)
        if expected is not None:
            require_version(before.name, saved_version(before, campaign.versions[character]), expected)
        if isinstance(edit, CharacterPatch):
            return save_character(campaign, character, edit.laid_over(before), edit.sheets)
        return save_character(campaign, character, edit)

    return await (await change(writer, call_of("update-character", edit), events_of)).campaign()


async def change_journey(writer: CampaignWriter, journey: str, patch: JourneyPatch) -> Written:
    call = call_of("change-journey", patch)
    return await change(writer, call, lambda campaign: relist_journey(campaign, journey, patch))


async def change_world(writer: CampaignWriter, world: str, patch: WorldPatch) -> Written:
    call = call_of("change-world", patch)
    return await change(writer, call, lambda campaign: rename_world(campaign, world, patch))


def record(
    pending: PendingAppend,
    campaign: str,
    before: Projection[Campaign] | None,
    call: Call,
    events: Iterable[Event],
) -> None:
    """Adds a commit to the campaign's own stream."""
    dice = Dice(chance.throw, chance.mint, may_report=False)
    play = Play(REDUCER, before.views if before else REDUCER.start, dice, Context())
    play.record(events)
    pending.add(campaign, before, call, play)


async def change(
    writer: CampaignWriter, call: Call, events_of: Callable[[Campaign], Iterable[Event]]
) -> Written:
    """A write to the campaign's own stream alone, decided on the GM's view of it."""

    async def decide(reader: CampaignReader, pending: PendingAppend) -> None:
        before = await reader.campaign_projection()
        record(pending, reader.id, before, call, events_of(before.views.gm))

    return await writer.write(decide)
