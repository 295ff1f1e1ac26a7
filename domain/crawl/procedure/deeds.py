"""What is rolled and done in a procedure: its rules, which come by themselves, and its activities."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from domain.crawl.procedure.effects import Conditions, Effect, Effects
from domain.crawl.procedure.words import Positive, Shift, up_to
from domain.tables.notation import Notation
from domain.values import ShortName, Text, Value

Trigger = Literal["dawn", "part", "step", "hex", "forced_march", "part_end", "day_end"]

COMPANY = "company"
EACH = "each"


class CheckShift(Value, kw_only=True, omit_defaults=True):
    """What changes a check, at times. Of several with `dice`, the last counts."""

    when: Conditions
    dice: Notation | None = None
    modifier: Shift = 0
    target: Shift = 0


class ProcedureCheck(Value, kw_only=True):
    """Dice and a modifier against a target. The margin is the total less the target."""

    dice: Notation
    skill: Annotated[ShortName | None, Meta(description="Its modifier on the sheet is added.")] = None
    modifier: Shift = 0
    target: Annotated[Shift | ShortName, Meta(description="A number, or one of the terrain's `numbers`.")]
    per_forced_march: Annotated[Shift, Meta(description="To the target, for each today.")] = 0
    under: Annotated[bool, Meta(description="Low is better: the margin is the target less the total.")] = (
        False
    )
    peril: Annotated[bool, Meta(description="Meeting the target is bad news.")] = False
    naturals: Annotated[bool, Meta(description="The dice's best and worst move the result a band.")] = False
    shifts: Annotated[tuple[CheckShift, ...], up_to(8)] = ()
    house_rule: Annotated[bool, Meta(description="Its dice are labelled so.")] = False


class ResultBand(Value, kw_only=True):
    """One result of a check."""

    name: ShortName
    margin: Annotated[Shift | None, Meta(description="The least that gives it. The first has none.")] = None
    effects: Effects = ()


class ProcedureDeed(Value, kw_only=True):
    name: ShortName
    text: Text = ""
    house_rule: Annotated[Text, Meta(description="Whatever in it is not the book's.")] = ""
    who: ShortName
    when: Conditions | None = None
    effects: Annotated[Effects, Meta(description="They come first, and need no check.")] = ()
    check: ProcedureCheck | None = None
    bands: Annotated[tuple[ResultBand, ...], up_to(8), Meta(description="By rising margin.")] = ()

    @property
    def is_personal(self) -> bool:
        return self.who != COMPANY

    def every_effect(self) -> Iterator[Effect]:
        yield from self.effects
        yield from (effect for band in self.bands for effect in band.effects)


class ProcedureRule(ProcedureDeed, kw_only=True):
    """Something that happens by itself."""

    at: Annotated[tuple[Trigger, ...], up_to(7, least=1)]
    who: Annotated[
        ShortName,
        Meta(description="`each` character; the `company`, for which its best rolls; or those in a role."),
    ] = EACH
    daily: Annotated[bool, Meta(description="Its check is made once a day, at the first chance.")] = False
    secret: Annotated[bool, Meta(description="Only the GM sees its dice, its result and its notes.")] = False


class ProcedureActivity(ProcedureDeed, kw_only=True):
    """Something that can be chosen. Unless it costs points, each doer has one in a part of the day."""

    who: Literal["character", "company"] = "character"
    takes: Annotated[
        Positive | Literal["terrain", "part"] | None,
        Meta(
            description="Points; as many as this hex costs to enter; the whole part of the day; or no time."
        ),
    ] = None


class TravelRole(Value, kw_only=True):
    """A job that a character keeps from day to day. They have one at most."""

    name: ShortName
    text: Text = ""
    most: Annotated[Positive | None, Meta(description="How many can have it.")] = None
    by_gm: Annotated[bool, Meta(description="Only the GM can give it.")] = False
    needed: Annotated[bool, Meta(description="If nobody has it, its rules fall to whoever is best.")] = False
    activity: Annotated[
        ShortName | None, Meta(description="They take it as each part of the day ends, if they still can.")
    ] = None
