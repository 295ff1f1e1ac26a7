"""Undo, redo and amendment."""

from api.routes.commands import decode_call
from api.routes.http.journey_replies import CommandResult, command_result
from api.routes.http.operations import GM, JOURNEY, Routes, Traits
from api.routes.http.replies import Reply, ok
from api.routes.http.visits import Visit
from api.service import revisions
from api.service.revisions import DryRun
from domain.timeline.amending.requests import Amendment
from domain.timeline.commits import Call, call_of
from domain.timeline.revising import RevisionRequest
from domain.timeline.undo import Redo, Undo

routes = Routes(
    "Changing the past", "Undo, redo and amendment are appended; what they replace stays, marked."
)

_WRITES = Traits(appends=True, idempotent=True, versioned=True)


@routes.add("POST", JOURNEY + "/undo", GM, CommandResult, **_WRITES)
async def undo(visit: Visit, body: Undo) -> Reply:
    """Undo the last command, or go back to the opening of a leg.

    A command's events go together, and so does a whole amendment. It works on an ended journey too. The
    `undone` event says what players had already seen, and which later journeys started from this one.
    """
    return await _revise(visit, body)


@routes.add("POST", JOURNEY + "/undo/dry-run", GM, DryRun, errors=(409,))
async def dry_run_undo(visit: Visit, body: Undo) -> Reply:
    """See what an undo would change.

    It names each command that would be taken back, with its author, and writes nothing.
    """
    return ok(await revisions.dry_run(visit.seat, visit.path["journey_id"], body))


@routes.add("POST", JOURNEY + "/redo", GM, CommandResult, **_WRITES)
async def redo(visit: Visit, body: Redo) -> Reply:
    """Redo the last undo.

    The same events stand again, with the same dice and ids. It works until something new is played.
    """
    return await _revise(visit, body)


@routes.add("POST", JOURNEY + "/redo/dry-run", GM, DryRun, errors=(409,))
async def dry_run_redo(visit: Visit, body: Redo) -> Reply:
    """See what a redo would change.

    It names each command that would come back, and writes nothing.
    """
    return ok(await revisions.dry_run(visit.seat, visit.path["journey_id"], body))


@routes.add("POST", JOURNEY + "/amend", GM, CommandResult, **_WRITES)
async def amend(visit: Visit, body: Amendment) -> Reply:
    """Replace, remove or insert past commands, and keep what came after.

    Every later command is played again with the dice and ids that it drew. It applies whole or not at all:
    while any conflict is unsettled, the reply is a 409 that lists them. Any die that it rolled stands for
    the next try. One undo takes it all back.
    The reply has the `amended` event; the replayed events are in the record and the stream.
    """
    return await _revise(visit, await _checked(visit, body))


@routes.add("POST", JOURNEY + "/amend/dry-run", GM, DryRun, errors=(409,))
async def dry_run_amend(visit: Visit, body: Amendment) -> Reply:
    """See what an amendment would change, and its conflicts.

    It rolls nothing and writes nothing. Settle each conflict in `resolutions`, and ask again.
    """
    return ok(await revisions.dry_run(visit.seat, visit.path["journey_id"], await _checked(visit, body)))


async def _revise(visit: Visit, change: RevisionRequest) -> Reply:
    journey, expected = visit.path["journey_id"], visit.expected_versions()
    return await command_result(
        visit, await revisions.revise(visit.seat, visit.intent(), journey, change, expected)
    )


async def _checked(visit: Visit, amendment: Amendment) -> Amendment:
    """With its calls validated, and written as the log would have them."""
    await visit.seat.confirm()
    game = (await visit.seat.campaign()).game(visit.path["journey_id"])

    def check(call: Call, pointer: str) -> Call:
        return call_of(call.command, decode_call(game, call, pointer))

    return amendment.with_calls(check)
