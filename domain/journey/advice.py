"""What a rule set tells a client that knows no rules: what to do, at what odds, and what is coming."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.journey.commands import Command
from domain.journey.state import Choice
from domain.values import Id, Value

Chance = Annotated[float, Meta(ge=0, le=1)]


class Odds(Value):
    """The chances of a roll. They add up to 1."""

    win: Chance
    tie: Chance
    lose: Chance


class Outcome(Value):
    """The chance of one named result, such as a triumph."""

    label: str
    chance: Chance


class Prospect(Value, kw_only=True):
    """How a proposed roll is likely to go."""

    roll: Annotated[str, Meta(description='The roll in words, such as "d6 against the way\'s 4".')]
    odds: Odds
    outcomes: Annotated[tuple[Outcome, ...], Meta(description="Finer results, where there are any.")] = ()


class Ask(Value, kw_only=True, omit_defaults=True):
    """A field of an offer's body that the user may fill in or change."""

    field: Annotated[str, Meta(description="Its name in the body; dotted if it is nested.")]
    label: str
    kind: Annotated[
        Literal["text", "texts", "number", "numbers", "flag", "choice", "choices", "hex"],
        Meta(description="A plural takes a list."),
    ]
    choices: Annotated[
        tuple[Choice, ...],
        Meta(
            description="For `text` and `texts`, suggestions. For `number`, all that it takes, such as dice."
        ),
    ] = ()
    required: Annotated[bool, Meta(description="The body has a placeholder to replace.")] = False
    clearable: Annotated[bool, Meta(description="Left empty, it is sent as null.")] = False
    clears: Annotated[str, Meta(description="Another field, to send as null if this one is emptied.")] = ""
    reports: Annotated[bool, Meta(description="It reports what was rolled at the table.")] = False
    long: Annotated[bool, Meta(description="Its text may run to paragraphs.")] = False
    ordered: Annotated[bool, Meta(description="The order in which its choices are picked matters.")] = False
    group: Annotated[str, Meta(description="A heading to fold it under, as most users leave it alone.")] = ""
    present: Annotated[
        object, Meta(description="What holds while the body leaves it out. Show it, and send only a change.")
    ] = None
    presents: Annotated[
        dict[str, dict[str, object]],
        Meta(description="It picks what to edit. For each choice, the present values of other fields."),
    ] = {}


MORE = "More options"


def ask_which(field: str, label: str, choices: tuple[Choice, ...]) -> Ask:
    """For what an offer acts on, where its label does not say, so that a bare id never picks for its user."""
    return Ask(field=field, label=label, kind="choice", choices=choices, required=True)


class Proposal(Value, kw_only=True):
    """A command worth considering. Whether it is legal is for its rule's own check to say."""

    command: Command
    label: str
    character: Id | None = None
    cost: str = ""
    caution: str = ""
    edits: bool = False
    asks: tuple[Ask, ...] = ()


class Waiting(Value):
    """Someone that the table is waiting for."""

    character: Annotated[Id | None, Meta(description="Null for the GM, or for the company as a whole.")]
    text: str
    actions_left: int = 0


class Consequence(Value):
    """Something that a command, or the end of the leg or day, would do or leave undone."""

    kind: Annotated[str, Meta(description="A stable name, such as `supplies_step_down`.")]
    text: str
    character: Id | None = None
    loss: Annotated[bool, Meta(description="It does harm, so ask the user before going ahead.")] = False
