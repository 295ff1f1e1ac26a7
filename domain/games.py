"""The rule sets that the service plays: the `GAME` of each folder here that has a `ruleset.py`."""

from collections.abc import Iterable, Iterator
from functools import reduce
from importlib import import_module
from operator import or_
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any, TypeAlias

import msgspec
from msgspec.structs import FieldInfo, fields

import domain
from domain.clashes import Clash, by_name, named_in_full
from domain.journey.advice import Prospect
from domain.journey.commands import Plan
from domain.journey.ruleset import Rule, RuleSet
from domain.journey.state import JourneyView
from domain.patches import Patch
from domain.people import Sheet

# The service treats every game alike, so it knows none of their own types.
Game: TypeAlias = RuleSet[Any, Any]


def _has_ruleset(package: str) -> bool:
    """Without importing it, since one that is no game may import this module."""
    folders = [f"{root}/{package.removeprefix('domain.')}" for root in domain.__path__]
    return any(module.name == "ruleset" for module in iter_modules(folders))


def _find_games() -> Iterator[Game]:
    for folder in iter_modules(domain.__path__, "domain."):
        ruleset = f"{folder.name}.ruleset"
        if folder.ispkg and ruleset != RuleSet.__module__ and _has_ruleset(folder.name):
            game = getattr(import_module(ruleset), "GAME", None)
            if not isinstance(game, RuleSet):
                raise Clash(f"{ruleset} needs a RuleSet called GAME.")
            if silent := game.reducer.fold.keys() - game.reducer.narration.keys():
                raise Clash(f"{named_in_full(silent.pop())} needs a line of narration.")
            for kind in (game.sheet, game.plan, game.view_type):
                if kind.__struct_config__.tag != game.name:
                    raise Clash(
                        f'{named_in_full(kind)} needs tag="{game.name}", which is the name of its game.'
                    )
            yield game


def _commands(games: Iterable[Game]) -> dict[str, Rule[Any, Any]]:
    """One route serves a command in every game that has it, so they must agree on its body and callers."""
    rules = [rule for game in games for rule in game.rules]
    by_name("commands", ((rule.name, rule.command) for rule in rules))
    by_name("commands", ((rule.name, "the GM's" if rule.gm_only else "the players'") for rule in rules))
    by_name("schemas", ((rule.command.__name__, f"the body of {rule.name}") for rule in rules))
    return {rule.name: rule for rule in rules}


_FOUND = sorted(_find_games(), key=lambda game: game.place)
by_name("games", ((game.name, game.plan) for game in _FOUND))

GAMES: dict[str, Game] = {game.name: game for game in _FOUND}
COMMANDS = _commands(_FOUND)


def union(kinds: Iterable[type]) -> object:
    return reduce(or_, kinds)


def game_of(value: "Plan | Sheet | AnySheetPatch | JourneyView") -> Game:
    return GAMES[str(value.__struct_config__.tag)]


def _merged_prospect() -> type:
    """With every game's own fields, so that a client reads them all as one type."""
    added: list[FieldInfo] = [field for game in _FOUND for field in fields(game.prospect_type)]
    if lacking := {field.name for field in added if field.required} - set(Prospect.__struct_fields__):
        raise Clash(f"A prospect's {min(lacking)} needs a default, for the games that do not have it.")
    merged = by_name("fields of a prospect", ((field.name, (field.type, field.default)) for field in added))
    return msgspec.defstruct(
        Prospect.__name__,
        [(name, kind, default) for name, (kind, default) in merged.items()],
        bases=(Prospect,),
        namespace={"__doc__": Prospect.__doc__},
        kw_only=True,
    )


# To the type checker these are their base classes; to msgspec, they are made of every game's own.
if TYPE_CHECKING:
    AnySheet: TypeAlias = Sheet
    AnySheetPatch: TypeAlias = Patch[Sheet]
    AnyPlan: TypeAlias = Plan
    AnyView: TypeAlias = JourneyView
    AnyProspect: TypeAlias = Prospect
else:
    AnySheet = union(game.sheet for game in _FOUND)
    AnySheetPatch = union(Patch[game.sheet] for game in _FOUND)
    AnyPlan = union(game.plan for game in _FOUND)
    AnyView = union(game.view_type for game in _FOUND)
    AnyProspect = _merged_prospect()
