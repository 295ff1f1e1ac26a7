"""The events that all games record."""

from typing import Annotated, ClassVar

from msgspec import Meta

from domain.dice import Die, Roll, Source
from domain.events import Event, Prominence, PublicEvent
from domain.journey.state import Choice, Decision, Presence
from domain.values import Id, Value


class Step(Value):
    """One term in how a roll was counted."""

    label: str
    count: int


class DiceEvent(Event, kw_only=True):
    """Any event that records dice. The statistics count them all."""

    throw: Annotated[Id, Meta(description="Stays the same when an amendment records these dice again.")]
    label: Annotated[str, Meta(description='What they were thrown for, such as "Find the way".')]
    character: Annotated[Id | None, Meta(description="Whose dice; null for the world's.")] = None
    dice: tuple[Die, ...]
    source: Source


class SecretDiceRolled(DiceEvent, tag="secret_dice_rolled", kw_only=True):
    """Dice were thrown where players cannot see. What came of them is in the events that follow."""


class DiceRolled(DiceEvent, tag="dice_rolled", kw_only=True):
    """Dice were thrown. What came of them is in the events that follow."""

    public: ClassVar[bool] = True

    steps: Annotated[
        tuple[Step, ...], Meta(description="How the steps that made the dice were counted.")
    ] = ()
    modifier: Annotated[int, Meta(description="What is added to the faces' sum, in a summed check.")] = 0
    house_rule: Annotated[bool, Meta(description="The way of rolling is ours, not the book's.")] = False


def rolled(
    roll: Roll,
    label: str,
    character: str | None = None,
    *,
    steps: tuple[Step, ...] = (),
    modifier: int = 0,
    house_rule: bool = False,
) -> DiceRolled:
    return DiceRolled(
        throw=roll.id,
        label=label,
        character=character,
        dice=roll.dice,
        source=roll.source,
        steps=steps,
        modifier=modifier,
        house_rule=house_rule,
    )


def rolled_in_secret(roll: Roll, label: str, character: str | None = None) -> SecretDiceRolled:
    return SecretDiceRolled(
        throw=roll.id, label=label, character=character, dice=roll.dice, source=roll.source
    )


class Noted(PublicEvent, tag="noted"):
    """Someone added a line of narration."""

    notable: ClassVar[bool] = True

    text: str


class SecretNoted(Event, tag="secret_noted"):
    """The GM wrote a note that players never see."""

    notable: ClassVar[bool] = True

    text: str


class ReasonGiven(Event, tag="reason_given"):
    """The GM's reason for the other events of the same commit."""

    notable: ClassVar[bool] = True

    reason: str


class PresenceChanged(PublicEvent, tag="presence_changed"):
    """A character sat out, left or came back."""

    prominence = Prominence.NEWS

    character: Id
    presence: Presence


class DecisionOpened(PublicEvent, tag="decision_opened"):
    """Someone owes a choice."""

    prominence = Prominence.STORY

    decision: Decision


class DecisionClosed(PublicEvent, tag="decision_closed"):
    """A decision is no longer open. The events that follow carry the choice out."""

    decision: Id
    choice: Annotated[Choice | None, Meta(description="Null if it lapsed.")] = None


class JourneyEnded(PublicEvent, tag="journey_ended"):
    """The GM ended the journey, or abandoned it."""

    notable: ClassVar[bool] = True

    abandoned: bool
