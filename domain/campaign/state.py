"""A campaign: its settings, its characters and the journeys that they have set out on."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.json import encode
from msgspec.structs import replace

from domain.errors import Absent, Refused, TooLarge
from domain.events import Event, Handlers, PublicEvent
from domain.games import GAMES, AnySheet, AnySheetPatch, Game, game_of
from domain.journey.commands import Plan
from domain.journey.play import Reducer
from domain.journey.state import Status
from domain.leaves import Path, as_object, differing, leaves
from domain.patches import Patch, patched
from domain.people import Actor, Recruit, Sheet
from domain.values import Id, Name, Value

MAX_CHARACTERS = 1_000
MAX_WORLDS = 100
# Every sheet is in memory while its campaign is.
MAX_SHEET_BYTES = 64 * 2**20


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


class CharacterPatch(Patch[CharacterProfile], kw_only=True):
    """Some of a character's fields. Whatever is left out stays as it is."""

    sheets: Annotated[
        tuple[AnySheetPatch, ...],
        Meta(max_length=len(GAMES), description="Each is laid over the character's sheet for its `rules`."),
    ] = ()

    def laid_over(self, profile: CharacterProfile) -> CharacterProfile:
        sheets = {game_of(sheet).name: sheet for sheet in profile.sheets}
        for patch in self.sheets:
            game = game_of(patch)
            sheets[game.name] = patched(sheets.get(game.name) or game.sheet(), patch)
        return replace(patched(profile, replace(self, sheets=())), sheets=tuple(sheets.values()))


class Listing(Value):
    """What a campaign knows of a journey without reading it."""

    name: str
    rules: str
    continues: Id | None
    world: Id | None = None


class WorldListing(Value):
    """What a campaign knows of a world without reading it."""

    name: str


class Restated(Value, array_like=True):
    """The version of a character at which the GM last set one value of a sheet."""

    path: Annotated[Path, Meta(description="The sheet's `rules`, and then the way to the value.")]
    version: int


class JourneySummary(Value):
    """A journey, as the campaign lists it."""

    id: Id
    rules: str
    name: str
    status: Annotated[
        Status | Literal["damaged"],
        Meta(description="If `damaged`, its record cannot be read; tell the host."),
    ]
    leg: int
    version: int
    continues: Id | None
    world: Id | None = None


class Campaign(Value):
    """`versions` count how often each character has been saved, and `sheet_bytes` is their size as JSON."""

    settings: CampaignSettings = CampaignSettings(name="-")
    characters: Mapping[str, CharacterProfile] = {}
    versions: Mapping[str, int] = {}
    journeys: Mapping[str, Listing] = {}
    sheet_bytes: int = 0
    worlds: Mapping[str, WorldListing] = {}
    restated: Mapping[str, tuple[Restated, ...]] = {}

    def sheet_bytes_with(self, character: str, profile: CharacterProfile) -> int:
        was = self.characters.get(character)
        return self.sheet_bytes + len(encode(profile)) - (len(encode(was)) if was else 0)

    def character(self, character: str) -> CharacterProfile:
        if character not in self.characters:
            raise Absent("The campaign has no such character.")
        return self.characters[character]

    def game(self, journey: str) -> Game:
        if journey not in self.journeys:
            raise Absent("The campaign has no such journey.")
        return GAMES[self.journeys[journey].rules]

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

    settings: CampaignSettings


class CharacterSaved(PublicEvent, tag="character_saved"):
    """A character was added to the campaign, or rewritten. Journeys under way keep their own copy."""

    character: Id
    profile: CharacterProfile
    restated: Annotated[
        tuple[Path, ...], Meta(description="The values that this sets in the campaign's worlds too.")
    ] = ()


class JourneyOpened(PublicEvent, tag="journey_opened"):
    """The campaign has a new journey, whose own events follow."""

    journey: Id
    name: str
    rules: str
    continues: Id | None
    world: Id | None = None


class WorldOpened(PublicEvent, tag="world_opened"):
    """The campaign has a new world, whose own events follow."""

    world: Id
    name: str


REDUCER = Reducer(Campaign(), Handlers[Campaign, Campaign](), Handlers[Campaign, str](), leg_of=lambda _: 0)


@REDUCER.fold.on(CampaignConfigured)
def _(campaign: Campaign, event: CampaignConfigured) -> Campaign:
    return replace(campaign, settings=event.settings)


@REDUCER.fold.on(CharacterSaved)
def _(campaign: Campaign, event: CharacterSaved) -> Campaign:
    who, restated = event.character, campaign.restated
    version = campaign.versions.get(who, 0) + 1
    if paths := set(event.restated):
        earlier = (each for each in restated.get(who, ()) if each.path not in paths)
        restated = {**restated, who: (*earlier, *(Restated(path, version) for path in event.restated))}
    return replace(
        campaign,
        characters={**campaign.characters, who: event.profile},
        versions={**campaign.versions, who: version},
        restated=restated,
        sheet_bytes=campaign.sheet_bytes_with(who, event.profile),
    )


@REDUCER.fold.on(JourneyOpened)
def _(campaign: Campaign, event: JourneyOpened) -> Campaign:
    listing = Listing(event.name, event.rules, event.continues, event.world)
    return replace(campaign, journeys={**campaign.journeys, event.journey: listing})


@REDUCER.fold.on(WorldOpened)
def _(campaign: Campaign, event: WorldOpened) -> Campaign:
    return replace(campaign, worlds={**campaign.worlds, event.world: WorldListing(event.name)})


REDUCER.narration.on(WorldOpened)(lambda _, event: f"A new world: {event.name}.")
REDUCER.narration.on(CampaignConfigured)(lambda _, event: f"The campaign is {event.settings.name}.")
REDUCER.narration.on(JourneyOpened)(lambda _, event: f"A new journey: {event.name}.")


@REDUCER.narration.on(CharacterSaved)
def _(campaign: Campaign, event: CharacterSaved) -> str:
    known = event.character in campaign.characters
    return f"{event.profile.name} {'is updated' if known else 'joins the campaign'}."


def save_character(
    campaign: Campaign, character: str, profile: CharacterProfile, patches: Iterable[AnySheetPatch] = ()
) -> Iterator[Event]:
    """A value that `patches` name counts as set, even if the campaign's sheet had it already."""
    if character not in campaign.characters and len(campaign.characters) >= MAX_CHARACTERS:
        raise Refused(f"A campaign holds at most {MAX_CHARACTERS:,} characters.")
    if campaign.sheet_bytes_with(character, profile) > max(MAX_SHEET_BYTES, campaign.sheet_bytes):
        raise TooLarge(
            f"A campaign's characters may come to {MAX_SHEET_BYTES // 2**20} MiB; shorten some sheets."
        )
    if len({type(sheet) for sheet in profile.sheets}) < len(profile.sheets):
        raise Refused("A character has one sheet for each rule set; merge the two.")
    for other_id, other in campaign.characters.items():
        if profile.vtt_id and other.vtt_id == profile.vtt_id and other_id != character:
            raise Refused(f"{other.name} already has that vtt_id; change them instead.")
    before = campaign.characters.get(character) if campaign.worlds else None
    yield CharacterSaved(character, profile, _restated(before, profile, patches) if before else ())


def _restated(
    before: CharacterProfile, after: CharacterProfile, patches: Iterable[AnySheetPatch]
) -> tuple[Path, ...]:
    old, new = (
        {name: as_object(each.sheet_for(game) or game.sheet()) for name, game in GAMES.items()}
        for each in (before, after)
    )
    named = leaves({game_of(patch).name: as_object(patch) for patch in patches})
    return tuple(dict.fromkeys((*differing({**old}, {**new}), *(path for path, _ in named))))


@dataclass(frozen=True, slots=True, eq=False)
class Roster(Mapping[str, Recruit]):
    """A campaign's characters as one game meets them. Made for every command, so it copies nothing."""

    campaign: Campaign
    game: Game
    with_retired: bool = False
    in_world: Callable[[Recruit], Recruit] | None = None

    def __getitem__(self, character: str) -> Recruit:
        profile = self.campaign.characters[character]
        if profile.retired and not self.with_retired:
            raise KeyError(character)
        recruit = Recruit(character, profile.name, profile.vtt_id, profile.sheet_for(self.game))
        return self.in_world(recruit) if self.in_world else recruit

    def __iter__(self) -> Iterator[str]:
        characters = self.campaign.characters
        return (who for who in characters if self.with_retired or not characters[who].retired)

    def __len__(self) -> int:
        return sum(1 for _ in self)
