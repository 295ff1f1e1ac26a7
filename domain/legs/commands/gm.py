"""What the GM does: telegraphs, the road and its secrets, scenes, and the leg's end."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from domain.dice import Face, Faces
from domain.journey.commands import Command, Ruling
from domain.journey.travel.commands import TableFaces
from domain.legs.crew import MAX_LISTED, Names
from domain.legs.plan import Hidden, LegOptions, PushingBack, ReadAloud, Roadless, StageChallenge
from domain.legs.steps import Clock
from domain.patches import Patch
from domain.people import MAX_CHARACTERS
from domain.tables.table import MAX_ROWS
from domain.threats import Condition, Size, Sizes, StatedEffect, TelegraphTarget, Threat
from domain.values import CharacterId, Count, Id, Line, Name, Text, Value

DefenceFaces = Annotated[dict[CharacterId, Faces], Meta(max_length=MAX_CHARACTERS)]


class PlaceTelegraph(Command, kw_only=True):
    """Write a telegraph and place it.

    A blow or pressure makes one telegraph for each character that it is aimed at, and they share a source.
    Going over the leg's budget warns but never refuses.
    """

    threat: Threat


class RollOnRoadTable(Command, kw_only=True):
    """Roll on the road table, and place what comes up.

    A row that cannot apply, such as the spy with no deadline, is recorded as such and places nothing.
    """

    faces: TableFaces = None


class PickFromRoadTable(Command, kw_only=True):
    """Place a row of the road table.

    The rows are 1 river, 2 fog, 3 follower, 4 toll, 5 weather, 6 breakdown, 7 bandits and 8 spy,
    unless the journey has a table of its own.
    """

    row: Annotated[int, Meta(ge=1, le=MAX_ROWS)]


class ChangeTelegraph(Ruling, kw_only=True):
    """Change a standing telegraph.

    Whatever is left out stays as it is, within `effect` too. A number already rolled for it stands, and a
    follower returns as it first was.
    """

    telegraph: Id
    text: Name | None = None
    die: Size | None = None
    target: TelegraphTarget | None = None
    character: CharacterId | None = None
    sizes: Sizes | None = None
    effect: Annotated[Patch[StatedEffect] | None, Meta(description="Null removes it.")] | UnsetType = UNSET


class WithdrawTelegraph(Ruling, kw_only=True):
    """Take a telegraph back.

    Its steps return to the budget, an open answer to it lapses, and a follower stops returning.
    """

    telegraph: Annotated[
        Id, Meta(description="Or a follower's `source`, with or without a telegraph standing.")
    ]


class PrepareTelegraph(Ruling, kw_only=True):
    """Have a telegraph ready for a stage.

    It is secret until it is placed, as a leg opens on that stage or by `reveal-secret`.
    """

    stage: Id
    threat: Threat


class AddStage(Ruling, kw_only=True):
    """Add a stage to the way ahead.

    A hidden one must be crossed like the rest, and comes to light when the crew gets to it.
    """

    name: Name
    after: Annotated[Id | None, Meta(description="The stage that it follows. By default, the last.")] = None
    pushing_back: PushingBack = False
    roadless: Roadless = False
    hidden: Hidden = False
    challenge: StageChallenge = None
    read_aloud: ReadAloud = ""


class ChangeStage(Ruling, kw_only=True):
    """Change the current stage, or one ahead.

    Whatever is left out stays as it is. Whether a stage is walked is settled only when the leg ends.
    New text for the current stage is read out at once.
    """

    stage: Id
    name: Name | None = None
    pushing_back: bool | None = None
    roadless: bool | None = None
    challenge: StageChallenge | UnsetType = UNSET
    read_aloud: ReadAloud | None = None
    after: Annotated[Id | None, Meta(description="Moves a stage still ahead to follow this one.")] = None


class RemoveStage(Ruling, kw_only=True):
    """Remove a stage that the crew has not reached.

    Telegraphs prepared for it go with it, and facts tied to it become untied.
    """

    stage: Id


class WriteSecret(Ruling, kw_only=True):
    """Hide a fact about the road, or rewrite one.

    It is revealed by Study, by the GM, or on reaching the stage that it is tied to. Whatever a rewrite leaves
    out stays as it is.
    """

    text: Annotated[Line | None, Meta(description="A new fact needs it.")] = None
    stage: Annotated[Id | None, Meta(description="The stage to tie it to; null for none.")] | UnsetType = (
        UNSET
    )
    secret: Annotated[Id | None, Meta(description="The hidden fact to rewrite, if any.")] = None


class RevealSecret(Ruling, kw_only=True):
    """Reveal a hidden stage or fact, or place a prepared telegraph now.

    Revealing a fact does not reveal the stage that it is tied to.
    """

    secret: Id


class DiscardSecret(Ruling, kw_only=True):
    """Discard a hidden fact or a prepared telegraph.

    Players never learn that it was there.
    """

    secret: Id


class ChangeLegOptions(Ruling, kw_only=True):
    """Change a leg journey's options, from now on.

    Whatever is left out stays as it is. A new `days_per_leg` counts from the current leg, so no date moves.
    Players hear of a new road table only if its size differs.
    """

    options: Patch[LegOptions]


class PauseForScene(Command, kw_only=True):
    """Pause the journey for a fight or a meeting.

    The table runs it without Cairnway. Nobody acts until it is over, but notes, adjustments and undo work.
    """

    text: Annotated[Text, Meta(description="What the scene is.")] = ""


class Aftermath(Value, kw_only=True, omit_defaults=True):
    """How a scene left a character. Whatever is left out is unchanged."""

    aura: Count | None = None
    resolve: Count | None = None
    hurt: Count | None = None
    armour: Size | None = None
    rations: Count | None = None
    purses: Count | None = None
    items: Names | None = None
    broken_items: Names | None = None
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=MAX_LISTED)] | None = None


class ResumeAfterScene(Command, kw_only=True):
    """Pick the journey up after a scene.

    Send whatever the scene changed. Every character comes back with a d6 of Confidence.
    """

    characters: Annotated[
        dict[CharacterId, Aftermath], Meta(max_length=MAX_CHARACTERS, description="By character.")
    ] = {}
    supplies: Clock | None = None
    deadline: Clock | None = None


class EndLeg(Command, kw_only=True):
    """End the leg.

    Open rolls close, unanswered telegraphs land, defences are rolled, and a crew that found or walked the
    stage moves on. Short of arrival, conditions shrink a size, as does each clock that nobody saw to, and the
    next leg opens. A choice owed since before this leg refuses it; characters yet to act do not.
    """

    force: Annotated[bool, Meta(description="Settle each overdue decision by its first legal choice.")] = (
        False
    )
    armour: Annotated[DefenceFaces, Meta(description="Armour rolled at the table, by character.")] = {}
    confidence: Annotated[DefenceFaces, Meta(description="Confidence rolled there, by character.")] = {}
    against: Annotated[
        dict[Id, Face], Meta(max_length=500, description="Telegraphs' dice rolled there, by telegraph.")
    ] = {}
