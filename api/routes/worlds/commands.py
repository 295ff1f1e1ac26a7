"""A world's own record: its commands, and undoing them."""

from typing import Any

from litestar import Controller, Router, post
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath, JSONBody

from api.routes.events import EventQuery, events_of
from api.routes.http.dependencies import Params, ReaderDep, WriterDep
from api.routes.http.guards import GM, MEMBERS, PLAYERS
from api.routes.http.handlers import WORLD, get, specialised
from api.routes.http.headers import IfMatch, expected
from api.routes.http.journey_replies import EventPage, WireEvent, reply_events
from api.service import worlds
from api.service.repository import Written
from api.service.worlds import WorldDryRun
from domain.journey.commands import Command, Ruling
from domain.timeline.undo import Redo, Undo
from domain.values import Value
from domain.world.rules.desk import WorldRule
from domain.world.rules.listing import RULE_FOR
from domain.world.views import WorldView


class WorldResult(Value):
    """What a command did, and the world as it is now, in the caller's view."""

    events: list[WireEvent]
    state: WorldView


class UndoInWorld(Ruling, kw_only=True):
    """Takes back the last command of a world's own record."""


def world_commands() -> Router:
    about = "For a world between journeys. The commands of its map take the bodies that they take in one."
    handlers = [_handler(rule) for rule in RULE_FOR.values()]
    return Router(
        WORLD + "/commands", route_handlers=handlers, tags=["Commands: worlds"], opt={"about": about}
    )


def _handler(rule: WorldRule[Any]) -> HTTPRouteHandler:
    async def send(
        writer: WriterDep, world_id: FromPath[str], data: JSONBody[Command], if_match: IfMatch = ""
    ) -> WorldResult:
        return await world_result(await worlds.send(writer, world_id, data, expected(if_match)))

    name = f"{rule.name.replace('-', '_')}_in_world"
    handler = specialised(send, name, rule.command.__doc__, {"data": rule.command})
    return post(rule.name, status_code=200, guards=[GM if rule.gm_only else PLAYERS])(handler)


class WorldRecordController(Controller):
    path = WORLD
    tags = ["A world's record"]
    opt = {"about": "What was done to a world itself. What its journeys did is undone in those journeys."}

    @get("/events", guards=[MEMBERS])
    async def list_world_events(
        self, reader: ReaderDep, world_id: FromPath[str], params: Params[EventQuery]
    ) -> EventPage:
        """Read a world's own record.

        It is like a journey's, but has no legs.
        """
        return await events_of(reader, await reader.world_record(world_id), params)

    @post("/undo", status_code=200, guards=[GM])
    async def undo_in_world(
        self, writer: WriterDep, world_id: FromPath[str], data: JSONBody[UndoInWorld], if_match: IfMatch = ""
    ) -> WorldResult:
        """Undo a world's last command.

        Journeys keep whatever they have already drawn from it.
        """
        return await world_result(
            await worlds.revise(writer, world_id, Undo(reason=data.reason), expected(if_match))
        )

    @post("/undo/dry-run", status_code=200, guards=[GM], opt={"errors": [409]})
    async def dry_run_undo_in_world(
        self, reader: ReaderDep, world_id: FromPath[str], data: JSONBody[UndoInWorld]
    ) -> WorldDryRun:
        """See what a world's undo would take back.

        It writes nothing.
        """
        return await worlds.dry_run(reader, world_id, Undo())

    @post("/redo", status_code=200, guards=[GM])
    async def redo_in_world(
        self, writer: WriterDep, world_id: FromPath[str], data: JSONBody[Redo], if_match: IfMatch = ""
    ) -> WorldResult:
        """Redo a world's last undo.

        It works until the world takes a new command.
        """
        return await world_result(await worlds.revise(writer, world_id, data, expected(if_match)))

    @post("/redo/dry-run", status_code=200, guards=[GM], opt={"errors": [409]})
    async def dry_run_redo_in_world(
        self, reader: ReaderDep, world_id: FromPath[str], data: JSONBody[Redo]
    ) -> WorldDryRun:
        """See what a world's redo would bring back.

        It writes nothing.
        """
        return await worlds.dry_run(reader, world_id, data)


async def world_result(written: Written) -> WorldResult:
    record = await written.reader.world_record(written.commits[0].stream)
    return WorldResult(reply_events(written, record), record.view())
