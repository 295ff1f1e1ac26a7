"""Undo, redo and amendment."""

from litestar import Controller, Response, post
from litestar.params import FromPath, JSONBody

from api.routes.http.dependencies import ReaderDep, WriterDep
from api.routes.http.guards import GM
from api.routes.http.handlers import JOURNEY
from api.routes.http.headers import IfMatch, expected
from api.routes.http.journey_replies import CommandResult, command_result
from api.service import revisions
from api.service.revisions import DryRun
from domain.timeline.amending.requests import Amendment
from domain.timeline.undo import Redo, Undo


class RevisionController(Controller):
    path = JOURNEY
    guards = [GM]
    tags = ["Changing the past"]
    opt = {"about": "Undo, redo and amendment are appended; what they replace stays, marked."}

    @post("/undo", status_code=200)
    async def undo(
        self, writer: WriterDep, journey_id: FromPath[str], data: JSONBody[Undo], if_match: IfMatch = ""
    ) -> Response[CommandResult]:
        """Undo the last command, or go back to the opening of a leg.

        A command's events go together, and so does a whole amendment. It works on an ended journey too. The
        `undone` event says what players had already seen, and which later journeys started from this one.
        """
        return await command_result(await revisions.revise(writer, journey_id, data, expected(if_match)))

    @post("/undo/dry-run", status_code=200, opt={"errors": [409]})
    async def dry_run_undo(
        self, reader: ReaderDep, journey_id: FromPath[str], data: JSONBody[Undo]
    ) -> DryRun:
        """See what an undo would change.

        It names each command that would be taken back, with its author, and writes nothing.
        """
        return await revisions.dry_run(reader, journey_id, data)

    @post("/redo", status_code=200)
    async def redo(
        self, writer: WriterDep, journey_id: FromPath[str], data: JSONBody[Redo], if_match: IfMatch = ""
    ) -> Response[CommandResult]:
        """Redo the last undo.

        The same events stand again, with the same dice and ids. It works until something new is played.
        """
        return await command_result(await revisions.revise(writer, journey_id, data, expected(if_match)))

    @post("/redo/dry-run", status_code=200, opt={"errors": [409]})
    async def dry_run_redo(
        self, reader: ReaderDep, journey_id: FromPath[str], data: JSONBody[Redo]
    ) -> DryRun:
        """See what a redo would change.

        It names each command that would come back, and writes nothing.
        """
        return await revisions.dry_run(reader, journey_id, data)

    @post("/amend", status_code=200)
    async def amend(
        self, writer: WriterDep, journey_id: FromPath[str], data: JSONBody[Amendment], if_match: IfMatch = ""
    ) -> Response[CommandResult]:
        """Replace, remove or insert past commands, and keep what came after.

        Every later command is played again with the dice and ids that it drew. It applies whole or not at
        all: while any conflict is unsettled, the reply is a 409 that lists them. Any die that it rolled
        stands for the next try. One undo takes it all back. The reply has the `amended` event; the replayed
        events are in the record and the stream.
        """
        return await command_result(await revisions.revise(writer, journey_id, data, expected(if_match)))

    @post("/amend/dry-run", status_code=200, opt={"errors": [409]})
    async def dry_run_amend(
        self, reader: ReaderDep, journey_id: FromPath[str], data: JSONBody[Amendment]
    ) -> DryRun:
        """See what an amendment would change, and its conflicts.

        It rolls nothing and writes nothing. Settle each conflict in `resolutions`, and ask again.
        """
        return await revisions.dry_run(reader, journey_id, data)
