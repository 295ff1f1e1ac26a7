"""The rule sets that the service plays. A new one is a folder beside theirs and an entry here."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any, TypeAlias

from domain.hexes.ruleset import HEXES
from domain.journey.commands import Plan
from domain.journey.ruleset import RuleSet
from domain.journey.state import JourneyView
from domain.legs.ruleset import LEGS
from domain.patches import Patch
from domain.people import Sheet

# The service treats every game alike, so it knows none of their own types.
Game: TypeAlias = RuleSet[Any, Any]

GAMES: dict[str, Game] = {game.name: game for game in (LEGS, HEXES)}


def union(kinds: Iterable[type]) -> object:
    return reduce(or_, kinds)


def game_of(value: "Plan | Sheet | AnySheetPatch | JourneyView") -> Game:
    return GAMES[str(value.__struct_config__.tag)]


# To the type checker these are their base classes; to msgspec, tagged unions of every game's own.
if TYPE_CHECKING:
    AnySheet: TypeAlias = Sheet
    AnySheetPatch: TypeAlias = Patch[Sheet]
    AnyPlan: TypeAlias = Plan
    AnyView: TypeAlias = JourneyView
else:
    AnySheet = union(game.sheet for game in GAMES.values())
    AnySheetPatch = union(Patch[game.sheet] for game in GAMES.values())
    AnyPlan = union(game.plan for game in GAMES.values())
    AnyView = union(game.view_type for game in GAMES.values())
