"""The actions that roll dice."""

from typing import Annotated

from msgspec import Meta

from domain.dice import Face, Faces
from domain.journey.commands import Command
from domain.legs.crew import Characters, Effort, Lines
from domain.people import MAX_CHARACTERS
from domain.threats import Size
from domain.values import CharacterId, Id, Line, Name


class Attempt(Effort, Command, kw_only=True, omit_defaults=True):
    """An action that rolls. `character` is the roller."""

    truths: Annotated[Lines, Meta(description="The crew's truths that fit: a free step each.")] = ()
    helpers: Annotated[
        Characters, Meta(description="Friends whose `offer-help` to the roller is taken up, in a combo.")
    ] = ()
    joined_by: Annotated[
        tuple[Effort, ...],
        Meta(max_length=MAX_CHARACTERS, description="More actions in a combo, of characters that you play."),
    ] = ()
    dice: Annotated[
        tuple[Size, ...],
        Meta(
            max_length=100, description="Other dice of the same total steps. Each action allows one more die."
        ),
    ] = ()
    accept_miss: Annotated[bool, Meta(description="Close the roll at once if it does not win.")] = False
    faces: Annotated[Faces | None, Meta(description="The roller's dice, if rolled at the table.")] = None
    against: Annotated[Face | None, Meta(description="The opposing die, if rolled at the table.")] = None


class FindWay(Attempt, kw_only=True):
    """Find the way.

    Beat the way's number, which is thrown once a leg, and the crew moves on when the leg ends, unless the
    day is lost. A second win gains no second stage.
    """


class FeedCrew(Attempt, kw_only=True):
    """Feed the crew.

    Beat the way's number, and Supplies does not shrink when the leg ends. If it is out, it comes back as a
    d2 and nobody goes hungry. A miss costs only the action.
    """


class StudyRoad(Attempt, kw_only=True):
    """Study the road.

    Beat the way's number to choose among the next secret, a straight answer from the GM and, for a
    Scholar, a truth that the whole crew can use.
    """


class SlowDeadline(Attempt, kw_only=True):
    """Slow what is behind the crew.

    Beat the deadline's number, which is thrown once a leg, and its die grows a size (d12 is the largest).
    Even a miss keeps it from shrinking this leg, unless the option `deadline_needs_win` is on.
    """


class KeepWatch(Attempt, kw_only=True):
    """Answer a telegraph, whatever it is aimed at.

    Beat its die and it is gone. Otherwise it lands as the roll closes, and its target rolls no defence.
    Hunger cannot be answered this way.
    """

    telegraph: Id
    also_at: Annotated[
        tuple[Id, ...],
        Meta(max_length=99, description="Telegraphs for the second die onward. The rest go at `telegraph`."),
    ] = ()
    against_others: Annotated[
        Faces | None, Meta(description="The other telegraphs' dice, if rolled at the table, as first named.")
    ] = None


class DriveOff(Attempt, kw_only=True):
    """Drive off bandits, or any threat that has a Challenge.

    One action against the Challenge. A win ends every telegraph from that source; a miss lands the one that
    is aimed at the roller.
    """

    telegraph: Annotated[Id, Meta(description="Any telegraph from the source.")]


class BreakCondition(Attempt, kw_only=True):
    """Rid anyone in the crew of a condition.

    Rolls against the condition's die. A win removes it.
    """

    condition: Name
    friend: Annotated[CharacterId | None, Meta(description="Who has it, if not the roller.")] = None


class ImproviseRoll(Attempt, kw_only=True):
    """Try anything else that needs a roll.

    Rolls against a die that the table agrees on. The GM applies whatever comes of it.
    """

    text: Annotated[Line, Meta(description="What they try.")]
    opposing_die: Size
