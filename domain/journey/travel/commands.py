"""Dice, tables, and the GM's word on checks and weather. Every game takes these."""

from typing import Annotated

from msgspec import Meta

from domain.dice import AnyFaces
from domain.journey.commands import Command, Ruling
from domain.tables.notation import Notation
from domain.values import CharacterId, Id, Name, NameOrNothing, ShortName

TableFaces = Annotated[
    AnyFaces | None,
    Meta(
        description="Reported dice, one number for each: the table's own, and then any that its row rolls. "
        "The service rolls the rest. A d66 is two dice, and a table of weights rolls one of their sum."
    ),
]
Secret = Annotated[bool, Meta(description="Players learn nothing of it. Only the GM rolls in secret.")]
WhichResult = Annotated[
    Id | None,
    Meta(description="One of the state's `results`. By default the one that paused it, or the latest."),
]
WeatherName = Annotated[
    ShortName | None, Meta(description="A kind of weather in the climate there. Null leaves it to the dice.")
]


class RollDice(Command, kw_only=True):
    """Roll any dice.

    It changes nothing, and is taken at any time. The dice count in the statistics, and an amendment keeps
    them.
    """

    dice: Notation
    faces: Annotated[
        AnyFaces | None,
        Meta(description="Reported dice, one number for each, from the left. A d66 is two, and a d100 one."),
    ] = None
    secret: Secret = False
    label: Annotated[NameOrNothing, Meta(description="What they are for.")] = ""
    character: Annotated[CharacterId | None, Meta(description="Whose dice they are.")] = None


class RollOnTable(Command, kw_only=True):
    """Roll on one of the campaign's tables.

    Unless it is secret, players see the table's name, its dice and the row's `text`, and in a leg journey
    the row's telegraph is placed. Its `notes` are always the GM's alone, and so is all of a row whose
    `effect` is `tell_gm` or `lost`.
    """

    table: Annotated[Name, Meta(description="Its id, or its name.")]
    faces: TableFaces = None
    secret: Secret = False


class VetoResult(Ruling, kw_only=True):
    """Set a check's result aside.

    Its encounter ends, its telegraph or rumour is withdrawn, or the company stops veering. Players who were
    told of it hear that it is set aside. A march that it stopped can go on.
    """

    result: WhichResult = None


class RerollResult(Ruling, kw_only=True):
    """Set a check's result aside, and roll on its table again.

    The check's own chance is not rolled again, and the record keeps both results.
    """

    result: WhichResult = None
    faces: TableFaces = None


class SetWeather(Ruling, kw_only=True):
    """Overrule today's weather, where the party truly is.

    It holds for every party that shares that region and day, and tomorrow's follows from it. A march that is
    under way keeps its points.
    """

    weather: WeatherName
