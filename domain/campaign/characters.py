"""Saving a campaign's characters, and how a game meets them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.campaign.state import REDUCER, Campaign, CharacterProfile, Restated
from domain.errors import Refused, TooLarge
from domain.events import Event, Prominence, PublicEvent
from domain.games import GAMES, AnySheetPatch, Game, game_of
from domain.leaves import Path, as_object, differing, leaves
from domain.patches import Patch, patched
from domain.people import Recruit
from domain.values import Id

MAX_CHARACTERS = 1_000
# Every sheet is in memory while its campaign is.
MAX_SHEET_BYTES = 64 * 2**20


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


class CharacterSaved(PublicEvent, tag="character_saved"):
    """A character was added to the campaign, or rewritten. Journeys under way keep their own copy."""

    prominence = Prominence.SILENT

    character: Id
    profile: CharacterProfile
    restated: Annotated[
        tuple[Path, ...], Meta(description="The values that this sets in the campaign's worlds too.")
    ] = ()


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
