"""What comes of a character's roll."""

from typing import Annotated, ClassVar

from msgspec import Meta

from domain.events import Prominence, PublicEvent
from domain.legs.events.causes import LegCause
from domain.legs.state import ActionRoll, Purpose, Standing
from domain.legs.steps import Result
from domain.values import Id


class StandingNumberChanged(PublicEvent, tag="standing_number_changed"):
    """The way's or the deadline's number is set for the rest of the leg."""

    of: Standing
    before: int | None
    after: int | None
    cause: LegCause


class RollJudged(PublicEvent, tag="roll_judged", kw_only=True):
    """A roll's best die met the opposing number. Matching it is not enough."""

    prominence = Prominence.NEWS

    character: Id
    purpose: Purpose
    telegraph: Id | None = None
    best: int
    against: int
    result: Annotated[Result, Meta(description="A tie that the roller paid to take is a `win`.")]


class RollLeftOpen(PublicEvent, tag="roll_left_open"):
    """A roll has not won, and stays open until its decision closes."""

    prominence = Prominence.SILENT

    character: Id
    decision: Id
    roll: ActionRoll


class RollClosed(PublicEvent, tag="roll_closed"):
    """An open roll is over."""

    prominence = Prominence.SILENT

    character: Id
    decision: Id


class NoSecretFound(PublicEvent, tag="no_secret_found"):
    """A Study showed that the road hides nothing more."""

    prominence = Prominence.NEWS

    character: Id


class QuestionAnswered(PublicEvent, tag="question_answered"):
    """The GM gave the straight answer that a Study won."""

    prominence = Prominence.STORY

    character: Id
    question: str
    answer: Annotated[str, Meta(description="Empty if it was given aloud.")]


class TruthsChanged(PublicEvent, tag="truths_changed"):
    """A Scholar introduced a truth, or the GM edited the crew's truths."""

    notable: ClassVar[bool] = True

    before: tuple[str, ...]
    after: tuple[str, ...]
    cause: LegCause
