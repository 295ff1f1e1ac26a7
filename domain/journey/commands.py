"""What a command is, and the commands that all games take."""

from typing import Annotated

from msgspec import Meta

from domain.dice import Faces
from domain.journey.dates import Date
from domain.people import MAX_CHARACTERS
from domain.values import CharacterId, Id, Line, Name, Text, Value

MAX_DAYS_PASSED = 100_000

EvenIfAway = Annotated[
    bool, Meta(description="In a world, confirms taking someone who is on another journey.")
]
Party = Annotated[tuple[CharacterId, ...], Meta(min_length=1, max_length=MAX_CHARACTERS)]
Reason = Annotated[Text, Meta(description="Why. Kept in the record, for the GM alone.")]
AnyValue = bool | int | Text | Annotated[tuple[Name, ...], Meta(max_length=100)] | None


class Command(Value, kw_only=True, omit_defaults=True):
    """A request to the game. A subclass's docstring is its summary, then the rule that it carries out."""


class Ruling(Command, kw_only=True):
    """A command by which the GM overrides the game."""

    reason: Reason = ""


class Plan(Command, kw_only=True, tag_field="rules"):
    """What a journey starts from."""

    name: Name
    characters: Annotated[
        Party | None,
        Meta(
            description="Who goes, in order. By default whoever finished `continues`, or else everyone; "
            "but nobody who is on the road in `world`."
        ),
    ] = None
    continues: Annotated[
        Id | None, Meta(description="A finished journey under the same rules, to start as it left things.")
    ] = None
    world: Annotated[
        Id | None, Meta(description="The world that it is in; by default, that of `continues`.")
    ] = None
    date: Annotated[
        Date | None, Meta(description="In a world. By default, the latest of its characters'.")
    ] = None
    even_if_away: EvenIfAway = False


class Note(Command, kw_only=True):
    """Add a line of narration.

    It changes nothing, and is taken at any time, even after the end. Only the GM may write a secret one.
    """

    text: Line
    secret: bool = False


class Join(Ruling, kw_only=True):
    """Bring a campaign's character onto the journey.

    A newcomer's sheet is copied from the campaign. Someone who left comes back as they were. In a world,
    both come as their last journey, and the GM since, have left them.
    """

    character: CharacterId
    even_if_away: EvenIfAway = False


class SitOut(Command, kw_only=True):
    """Have a character sit out.

    Until they rejoin, they take no actions, nothing is aimed at them and nobody waits for them.
    """

    character: CharacterId


class Rejoin(Command, kw_only=True):
    """Bring back a character who was sitting out.

    They come back as they were, without regaining anything that they had spent.
    """

    character: CharacterId


class Leave(Ruling, kw_only=True):
    """Take a character off the journey.

    They stay in the state, marked `left`, and nobody waits for them.
    """

    character: CharacterId


class SettleDecision(Command, kw_only=True):
    """Make a choice that is open.

    The state lists open decisions with their owners and choices. The GM may settle anyone's.
    """

    decision: Id
    choice: Annotated[Name, Meta(description="The `value`, or the `label`, of one of its choices.")]
    text: Annotated[Text, Meta(description="Words that the choice needs: a truth, an answer, an item.")] = ""
    faces: Annotated[Faces | None, Meta(description="Reported dice, where the choice rolls any.")] = None


class Adjust(Ruling, kw_only=True):
    """Set a value by hand.

    The GM's offers list each field that can be set, and the rules pages say what each takes.
    """

    field: Name
    character: Annotated[
        CharacterId | None, Meta(description="Whose value it is, if it is a character's.")
    ] = None
    key: Annotated[Name | None, Meta(description="Which one, in a field of many: an item, a skill.")] = None
    value: AnyValue


class EndJourney(Ruling, kw_only=True):
    """End or abandon the journey.

    Notes, adjustments and undo still work afterwards.
    """

    abandoned: bool = False


class PassTime(Ruling, kw_only=True):
    """Move the party's date on.

    It is for a journey in a world, and changes nothing else: nobody eats or rests. After the journey's end,
    it moves the date on which its characters next set out.
    """

    days: Annotated[int, Meta(ge=1, le=MAX_DAYS_PASSED)] | None = None
    until: Annotated[Date | None, Meta(description="In place of `days`.")] = None


class TellRumour(Command, kw_only=True):
    """Hand out one of the world's rumours.

    Every player hears its text, and nothing of whether it is true.
    """

    rumour: Id
