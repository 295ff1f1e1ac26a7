"""A campaign's characters."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from api.routes.http.operations import CAMPAIGN, GM, MEMBERS, Routes, Traits
from api.routes.http.replies import ById, Page, Reply, created, not_modified, ok, page
from api.routes.http.visits import Visit
from api.service import campaigns
from domain.campaign import Campaign, CharacterPatch, CharacterProfile
from domain.values import Id

CHARACTERS = CAMPAIGN + "/characters"
CHARACTER = CHARACTERS + "/{character_id}"

routes = Routes("Characters", "Characters live in the campaign. A journey copies their sheets as they join.")

_EDITS = Traits(appends=True, idempotent=True, versioned=True)


class Character(CharacterProfile, kw_only=True):
    """One of the campaign's characters."""

    id: Id
    version: Annotated[int, Meta(description="It rises with each edit. In quotes, it is the ETag.")]


class CharacterRewrite(CharacterProfile, kw_only=True):
    """All of a character. `id` and `version` are ignored, so that what was read can be sent back."""

    id: Id | None = None
    version: int | None = None


class CharacterPage(Page[Character, str]):
    """Part of a campaign's characters, oldest first."""


@routes.add("POST", CHARACTERS, GM, Character, status=201, appends=True, idempotent=True)
async def create_character(visit: Visit, body: CharacterProfile) -> Reply:
    """Add a character.

    A name is enough: a character with no sheet for a journey's rules gets that rule set's defaults.
    """
    character = await campaigns.create_character(visit.seat, visit.intent(), body)
    made = Character(**asdict(body), id=character, version=1)
    location = CHARACTER.format(**visit.path, character_id=character)
    return created(made, location, [(b"etag", _etag(made))])


@routes.add("GET", CHARACTERS, MEMBERS, CharacterPage)
async def list_characters(visit: Visit, query: ById) -> Reply:
    """List the characters.

    Retired ones are included, and marked.
    """
    campaign = await visit.seat.campaign()
    found = [_character(campaign, each) for each in query.among(list(campaign.characters))]
    return ok(page(found, query.limit, lambda character: character.id))


@routes.add("GET", CHARACTER, MEMBERS, Character, versioned=True)
async def get_character(visit: Visit) -> Reply:
    """Read a character.

    This is the campaign's sheet. Their numbers on a journey are in that journey's state.
    """
    character = _character(await visit.seat.campaign(), visit.path["character_id"])
    tag = _etag(character)
    return not_modified(tag) if visit.already_has(tag) else ok(character, [(b"etag", tag)])


@routes.add("PUT", CHARACTER, GM, Character, **_EDITS)
async def update_character(visit: Visit, body: CharacterRewrite) -> Reply:
    """Rewrite a character whole.

    Send `If-Match`, so as not to overwrite another GM's edit. Journeys under way keep their own copy; the
    `adjust` command changes that.
    """
    fields = {name: getattr(body, name) for name in CharacterProfile.__struct_fields__}
    return await _edit(visit, CharacterProfile(**fields))


@routes.add("PATCH", CHARACTER, GM, Character, **_EDITS)
async def patch_character(visit: Visit, body: CharacterPatch) -> Reply:
    """Change some of a character's fields, or retire them.

    Whatever is left out stays as it is, in a sheet, its skills and its inventory too. A list is replaced
    whole. Journeys under way keep their own copy.
    """
    return await _edit(visit, body)


async def _edit(visit: Visit, change: CharacterProfile | CharacterPatch) -> Reply:
    who, expected = visit.path["character_id"], visit.expected_versions()
    campaign = await campaigns.update_character(visit.seat, visit.intent(), who, change, expected)
    character = _character(campaign, who)
    return ok(character, [(b"etag", _etag(character))])


def _character(campaign: Campaign, who: str) -> Character:
    return Character(**asdict(campaign.character(who)), id=who, version=campaign.versions[who])


def _etag(character: Character) -> bytes:
    return b'"%d"' % character.version
