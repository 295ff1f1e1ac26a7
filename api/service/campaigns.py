"""Founding a campaign, and what its GM changes in it."""

from collections.abc import Callable, Iterable

from api.service import chance
from api.service.credentials import Intent, digest
from api.service.host import Host
from api.service.seats import Seat
from api.service.writing import Draft, Expected, Written, require_version, write
from api.store.appending import append_all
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
from domain.dice import Dice
from domain.events import Event
from domain.journey.play import Play, World
from domain.people import Actor
from domain.timeline.commits import Call, call_of
from domain.timeline.projection import Projection


async def found(host: Host, intent: Intent, settings: CampaignSettings, gm_name: str) -> tuple[str, str]:
    """The new campaign's id, and its first GM's token."""
    campaign = intent.id("campaign")
    token, gm = intent.token(campaign), Actor(intent.id("token"), gm_name, "gm")
    call = call_of("create-campaign", settings)
    async with host.database.transaction() as connection:
        if head := await create_head(connection, campaign):
            draft = Draft(head, gm)
            record(draft, campaign, None, call, [CampaignConfigured(settings)])
            await insert_token(connection, campaign, gm, digest(token))
            await append_all(connection, [draft.append(campaign, intent.receipt)])
        elif intent.receipt:
            await find_receipt(connection, campaign, intent.receipt)
    return campaign, token


async def configure(seat: Seat, intent: Intent, settings: CampaignSettings) -> None:
    await _change(
        seat, intent, call_of("update-campaign", settings), lambda _: [CampaignConfigured(settings)]
    )


async def create_character(seat: Seat, intent: Intent, profile: CharacterProfile) -> str:
    character, call = intent.id("character"), call_of("create-character", profile)
    await _change(seat, intent, call, lambda campaign: save_character(campaign, character, profile))
    return character


async def update_character(
    seat: Seat, intent: Intent, character: str, change: CharacterProfile | CharacterPatch, expected: Expected
) -> Campaign:
    """Gives the campaign as that left it."""

    def decide(campaign: Campaign) -> Iterable[Event]:
        before = campaign.character(character)
        require_version(before.name, campaign.versions[character], expected)
        after = change.laid_over(before) if isinstance(change, CharacterPatch) else change
        return save_character(campaign, character, after)

    return await (await _change(seat, intent, call_of("update-character", change), decide)).campaign(seat)


def record(
    draft: Draft, campaign: str, before: Projection[Campaign] | None, call: Call, events: Iterable[Event]
) -> None:
    """Adds a commit to the campaign's own stream."""
    dice = Dice(chance.throw, chance.mint, may_report=False)
    play = Play(REDUCER, before.views if before else REDUCER.start, dice, World())
    play.record(events)
    draft.add(campaign, before, call, play)


async def _change(
    seat: Seat, intent: Intent, call: Call, decide: Callable[[Campaign], Iterable[Event]]
) -> Written:
    async def compose(draft: Draft) -> None:
        before = await seat.campaign_projection()
        record(draft, seat.cached.id, before, call, decide(before.views.gm))

    return await write(seat, intent.receipt, compose)
