"""All that a campaign's own stream comes to."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.json import encode
from msgspec.structs import replace

from domain.errors import Absent, Refused
from domain.events import Handlers, Prominence, PublicEvent
from domain.games import GAMES, AnyPlan, AnySheet, Game, game_of
from domain.journey.commands import Plan
from domain.journey.play import Reducer
from domain.leaves import Path
from domain.people import Actor, Sheet
from domain.tables.library import Library
from domain.values import Id, Name, Value


class CampaignSettings(Value, kw_only=True):
    """What a GM chooses for a campaign."""

    name: Name
    reported_dice: Annotated[
        Literal["gm", "anyone", "nobody"], Meta(description="Who may report physical or VTT dice.")
    ] = "gm"

    def takes_reports_from(self, actor: Actor) -> bool:
        return self.reported_dice == "anyone" or (self.reported_dice == "gm" and actor.is_gm)


class CharacterProfile(Value, kw_only=True):
    """A character as the campaign keeps them. A journey copies their sheet when they join it."""

    name: Name
    vtt_id: Annotated[Name | None, Meta(description="The VTT's own id, unique in the campaign.")] = None
    sheets: Annotated[
        tuple[AnySheet, ...],
        Meta(max_length=len(GAMES), description="One for each rule set; without it, that set's defaults."),
    ] = ()
    retired: Annotated[bool, Meta(description="A retired character joins no more journeys.")] = False

    def sheet_for(self, game: Game) -> Sheet | None:
        return next((sheet for sheet in self.sheets if game_of(sheet) is game), None)


class Listing(Value):
    """What a campaign knows of a journey without reading it."""

    name: str
    rules: str
    continues: Id | None
    world: Id | None = None
    archived: bool = False


class WorldListing(Value):
    """What a campaign knows of a world without reading it."""

    name: str


class Restated(Value, array_like=True):
    """The version of a character at which the GM last set one value of a sheet."""

    path: Annotated[Path, Meta(description="The sheet's `rules`, and then the way to the value.")]
    version: int


class Draft(Value):
    """A plan that the GM has saved. `version` counts its saves, and `size` is its bytes as JSON."""

    plan: AnyPlan
    version: int
    size: int


class Campaign(Value):
    """`versions` count how often each character has been saved, and `sheet_bytes` is their size as JSON."""

    settings: CampaignSettings = CampaignSettings(name="-")
    characters: Mapping[str, CharacterProfile] = {}
    versions: Mapping[str, int] = {}
    journeys: Mapping[str, Listing] = {}
    sheet_bytes: int = 0
    worlds: Mapping[str, WorldListing] = {}
    restated: Mapping[str, tuple[Restated, ...]] = {}
    # The players' campaign has none of these.
    drafts: Mapping[str, Draft] = {}
    library: Library = Library()

    def sheet_bytes_with(self, character: str, profile: CharacterProfile) -> int:
        was = self.characters.get(character)
        return self.sheet_bytes + len(encode(profile)) - (len(encode(was)) if was else 0)

    def character(self, character: str) -> CharacterProfile:
        if character not in self.characters:
            raise Absent("The campaign has no such character.")
        return self.characters[character]

    def listing(self, journey: str) -> Listing:
        if journey not in self.journeys:
            raise Absent("The campaign has no such journey.")
        return self.journeys[journey]

    def game(self, journey: str) -> Game:
        return GAMES[self.listing(journey).rules]

    def draft(self, plan: str) -> Draft:
        if plan not in self.drafts:
            raise Absent("The campaign has no such plan.")
        return self.drafts[plan]

    def world(self, world: str) -> WorldListing:
        if world not in self.worlds:
            raise Absent("The campaign has no such world.")
        return self.worlds[world]

    def world_for(self, plan: Plan) -> str | None:
        """The one that a journey would be in. What it continues must be known to exist."""
        earlier = self.journeys[plan.continues] if plan.continues else None
        if plan.world and plan.world not in self.worlds:
            raise Refused("The campaign has no such world; make it first.")
        if earlier and plan.world not in (None, earlier.world):
            raise Refused(f"{earlier.name} is not in that world, so a journey there cannot continue it.")
        return earlier.world if earlier else plan.world

    def is_of_a_world(self, stream: str) -> bool:
        return stream in self.worlds or (stream in self.journeys and self.journeys[stream].world is not None)

    def streams_of(self, world: str) -> tuple[str, ...]:
        """Its own, and its journeys'."""
        return (world, *(journey for journey, listing in self.journeys.items() if listing.world == world))

    def sequels(self, journey: str) -> tuple[str, ...]:
        return tuple(later for later, listing in self.journeys.items() if listing.continues == journey)


class CampaignConfigured(PublicEvent, tag="campaign_configured"):
    """The campaign was founded, or its settings changed."""

    prominence = Prominence.SILENT

    settings: CampaignSettings


REDUCER = Reducer(Campaign(), Handlers[Campaign, Campaign](), Handlers[Campaign, str](), leg_of=lambda _: 0)


@REDUCER.fold.on(CampaignConfigured)
def _(campaign: Campaign, event: CampaignConfigured) -> Campaign:
    return replace(campaign, settings=event.settings)


REDUCER.narration.on(CampaignConfigured)(lambda _, event: f"The campaign is {event.settings.name}.")
