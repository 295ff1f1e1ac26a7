"""A campaign's characters."""

from typing import Annotated

from litestar import Controller, Response, patch, post, put
from litestar.params import FromPath, JSONBody
from msgspec import Meta
from msgspec.structs import asdict

from api.routes.http.dependencies import Params, ReaderDep, WriterDep
from api.routes.http.guards import GM, MEMBERS
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.headers import IfMatch, IfNoneMatch, already_has, expected
from api.routes.http.paging import ById, Page
from api.routes.http.requests import Request
from api.routes.http.responses import created, not_modified
from api.service import campaigns
from api.service.repository import CampaignWriter
from api.service.versions import saved_version
from domain.campaign import Campaign, CharacterPatch, CharacterProfile
from domain.values import Id


class Character(CharacterProfile, kw_only=True):
    """One of the campaign's characters."""

    id: Id
    version: Annotated[int, Meta(description="It rises with each edit. In quotes, it serves as `If-Match`.")]


class CharacterRewrite(CharacterProfile, kw_only=True):
    """All of a character. `id` and `version` are ignored, so that what was read can be sent back."""

    id: Id | None = None
    version: int | None = None


class CharacterPage(Page[Character, str]):
    """Part of a campaign's characters, oldest first."""


class CharacterController(Controller):
    path = CAMPAIGN + "/characters"
    tags = ["Characters"]
    opt = {"about": "Characters live in the campaign. A journey copies their sheets as they join."}

    @post(guards=[GM])
    async def create_character(
        self, request: Request, writer: WriterDep, data: JSONBody[CharacterProfile]
    ) -> Response[Character]:
        """Add a character.

        A name is enough: a character with no sheet for a journey's rules gets that rule set's defaults.
        """
        made = Character(**asdict(data), id=await campaigns.create_character(writer, data), version=1)
        return created(request, made, made.id, etag=_etag(made))

    @get(guards=[MEMBERS])
    async def list_characters(self, reader: ReaderDep, params: Params[ById]) -> CharacterPage:
        """List the characters.

        Retired ones are included, and marked.
        """
        campaign = await reader.campaign()
        found = [_character(campaign, each) for each in params.among(list(campaign.characters))]
        return CharacterPage.of(found, params.limit, lambda character: character.id)

    @get("/{character_id:str}", guards=[MEMBERS])
    async def get_character(
        self, reader: ReaderDep, character_id: FromPath[str], if_none_match: IfNoneMatch = ""
    ) -> Response[Character]:
        """Read a character.

        This is the campaign's sheet. Their numbers on a journey are in that journey's state.
        """
        character = _character(await reader.campaign(), character_id)
        tag = _etag(character)
        return (
            not_modified(tag)
            if already_has(if_none_match, tag)
            else Response(character, headers={"etag": tag})
        )

    @put("/{character_id:str}", guards=[GM])
    async def update_character(
        self,
        writer: WriterDep,
        character_id: FromPath[str],
        data: JSONBody[CharacterRewrite],
        if_match: IfMatch = "",
    ) -> Response[Character]:
        """Rewrite a character whole.

        Send `If-Match`, so as not to overwrite another GM's edit. Journeys under way keep their own copy; the
        `adjust` command changes that.
        """
        return await _edit(writer, character_id, _profile(data), if_match)

    @patch("/{character_id:str}", guards=[GM])
    async def patch_character(
        self,
        writer: WriterDep,
        character_id: FromPath[str],
        data: JSONBody[CharacterPatch],
        if_match: IfMatch = "",
    ) -> Response[Character]:
        """Change some of a character's fields, or retire them.

        Whatever is left out stays as it is, in a sheet, its skills and its inventory too. A list is replaced
        whole. Journeys under way keep their own copy.
        """
        return await _edit(writer, character_id, data, if_match)


async def _edit(
    writer: CampaignWriter, who: str, change: CharacterProfile | CharacterPatch, if_match: str
) -> Response[Character]:
    character = _character(await campaigns.update_character(writer, who, change, expected(if_match)), who)
    return Response(character, headers={"etag": _etag(character)})


def _character(campaign: Campaign, who: str) -> Character:
    return Character(**asdict(campaign.character(who)), id=who, version=campaign.versions[who])


def _etag(character: Character) -> str:
    return f'"{saved_version(_profile(character), character.version).tag}"'


def _profile(character: CharacterProfile) -> CharacterProfile:
    return CharacterProfile(**{name: getattr(character, name) for name in CharacterProfile.__struct_fields__})
