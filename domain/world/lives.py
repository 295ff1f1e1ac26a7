"""A character between journeys: their date, and their sheets as the road and the GM have left them."""

from collections.abc import Iterable, Mapping
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from domain.campaign import Campaign
from domain.games import GAMES, Game
from domain.journey.world import Place
from domain.journey.world_events import Homecomer
from domain.leaves import Path, as_object, leaves, with_value
from domain.people import Sheet
from domain.stored import decode_stored
from domain.values import Value


class SheetEdit(Value, array_like=True):
    """One value, whose `path` starts with the sheet's rules.

    It lies over the campaign's sheet at `version`, and over edits from before the players' position `since`.
    A journey's count from when the character set out, so whatever the GM changes meanwhile holds afterwards.
    """

    path: Path
    value: object
    version: int
    since: int


class Home(Value, array_like=True):
    """Where a journey on the map left a character, as they believed."""

    journey: str
    day: int
    place: Place
    since: int


class Life(Value, omit_defaults=True):
    """`journeys` are all that they have set out on, in order, and `away` those that they are still on."""

    day: int | None = None
    journeys: tuple[str, ...] = ()
    away: tuple[str, ...] = ()
    edits: tuple[SheetEdit, ...] = ()
    home: Home | None = None

    def on_day(self, day: int) -> "Life":
        """A journey that is set in the past turns nobody's date back."""
        return replace(self, day=day if self.day is None else max(self.day, day))

    def departed(self, journey: str) -> "Life":
        life = self.never_on(journey)
        return replace(life, journeys=(*life.journeys, journey), away=(*life.away, journey))

    def never_on(self, journey: str) -> "Life":
        return replace(self, journeys=_without(self.journeys, journey), away=_without(self.away, journey))

    def came_home(self, journey: str, day: int, place: Place | None, since: int) -> "Life":
        life = self if journey in self.journeys else self.departed(journey)
        is_later = life.home is None or life.home.since <= since
        home = Home(journey, day, place, since) if place and is_later else life.home
        return replace(life.on_day(day), away=_without(life.away, journey), home=home)

    def as_left(self, rules: str, who: Homecomer) -> "Life":
        """With their sheets as a journey has left them."""
        values: dict[Path, object] = {(rules, field): value for field, value in who.sheet.items()}
        return self.edited(
            values | _in_other_games(rules, who.common), who.departure.version, who.departure.since
        )

    def changed(self, rules: str, sheet: dict[str, object], version: int, since: int) -> "Life":
        """By the GM."""
        values, paths = dict(leaves(sheet, (rules,))), GAMES[rules].homecoming.common
        common = {name: values[rules, *path] for name, path in paths.items() if (rules, *path) in values}
        return self.edited(values | _in_other_games(rules, common), version, since)

    def edited(self, values: dict[Path, object], version: int, since: int) -> "Life":
        def shows(edit: SheetEdit) -> bool:
            return edit.since > since or not (edit.path in values or edit.path[:2] in values)

        added = (SheetEdit(path, value, version, since) for path, value in values.items())
        return replace(self, edits=(*filter(shows, self.edits), *added))


def _without(journeys: tuple[str, ...], journey: str) -> tuple[str, ...]:
    return tuple(each for each in journeys if each != journey)


def _in_other_games(rules: str, common: Mapping[str, object]) -> dict[Path, object]:
    return {
        (game.name, *path): common[name]
        for game in GAMES.values()
        for name, path in game.homecoming.common.items()
        if game.name != rules and name in common
    }


def sheet_of(campaign: Campaign, character: str, life: Life, game: Game) -> Sheet | None:
    """None if they have none for that game, and have never played it."""
    written = campaign.characters[character].sheet_for(game)
    lived = [edit for edit in life.edits if edit.path[0] == game.name]
    if not lived:
        return written
    fields = as_object(written or game.sheet())
    restated = _restated(campaign, character, game, fields)
    for edit in sorted((*restated, *lived), key=attrgetter("version", "since")):
        fields = with_value(fields, edit.path[1:], edit.value)
    sheet: Sheet = decode_stored(msgspec.json.encode(fields), game.sheet)
    return sheet


def _restated(
    campaign: Campaign, character: str, game: Game, fields: dict[str, object]
) -> Iterable[SheetEdit]:
    """Values that were taken out come first, since one may be back under another letter case."""
    values = dict(leaves(fields, (game.name,)))
    own = (each for each in campaign.restated.get(character, ()) if each.path[0] == game.name)
    return [
        SheetEdit(each.path, values.get(each.path, msgspec.UNSET), each.version, since=-1)
        for each in sorted(own, key=lambda each: each.path in values)
    ]
