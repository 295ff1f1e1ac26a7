"""Commands: a handler for each rule of each game."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from litestar import Response, Router, post
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath, JSONBody

from api.routes.http.dependencies import WriterDep
from api.routes.http.guards import GM, PLAYERS
from api.routes.http.handlers import JOURNEY, specialised
from api.routes.http.headers import IfMatch, expected
from api.routes.http.journey_replies import CommandResult, command_result
from api.service import journeys
from domain.describing import either, joined
from domain.games import COMMANDS, GAMES
from domain.journey.commands import Command
from domain.journey.ruleset import Rule

_SHARED = ("Commands: any journey", "What a table needs beside the book, in every game.")


def command_routers() -> Iterator[Router]:
    """One for the commands of every game, and one for those of each game or set of games."""
    headings: defaultdict[tuple[str, str], list[HTTPRouteHandler]] = defaultdict(list, {_SHARED: []})
    for rule in COMMANDS.values():
        games = [game.name for game in GAMES.values() if rule.command in game.rule_for]
        quoted = either(f'"{name}"' for name in games)
        own = (f"Commands: {joined(games, 'and')}", f"For journeys whose `rules` is {quoted}.")
        headings[_SHARED if len(games) == len(GAMES) else own].append(_handler(rule))
    for (tag, about), handlers in headings.items():
        yield Router(JOURNEY + "/commands", route_handlers=handlers, tags=[tag], opt={"about": about})


def _handler(rule: Rule[Any, Any]) -> HTTPRouteHandler:
    async def send(
        writer: WriterDep, journey_id: FromPath[str], data: JSONBody[Command], if_match: IfMatch = ""
    ) -> Response[CommandResult]:
        return await command_result(
            await journeys.send(writer, journey_id, rule.name, data, expected(if_match))
        )

    handler = specialised(send, rule.name.replace("-", "_"), rule.command.__doc__, {"data": rule.command})
    return post(rule.name, status_code=200, guards=[GM if rule.gm_only else PLAYERS])(handler)
