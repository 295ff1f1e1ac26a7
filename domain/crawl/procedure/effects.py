"""When something in a procedure applies, and all that it can do."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.crawl.procedure.words import Amount, Amounts, Names, Positive, Shift, between, up_to
from domain.tables.notation import Notation
from domain.tables.table import Effect as Outcome
from domain.values import Line, Name, ShortName, Value


class Conditions(Value, kw_only=True, omit_defaults=True):
    """All that are given must hold. They read only what the company knows."""

    terrain: Annotated[Names, Meta(description="It is in one of these.")] = ()
    road: Annotated[bool | None, Meta(description="The step follows a road, or else the hex has one.")] = None
    boat: Annotated[bool | None, Meta(description="The step is by boat, or else it has one with it.")] = None
    river: bool | None = None
    water: Annotated[bool | None, Meta(description="There is water in the hex, or next to it.")] = None
    weather: Names = ()
    parts: Names = ()
    night: bool | None = None
    pace: Annotated[Names, Meta(description="The pace that it is really keeping is one of these.")] = ()
    travelled: Annotated[bool | None, Meta(description="Today.")] = None
    forced: Annotated[bool | None, Meta(description="It has forced its march today.")] = None
    acted: Annotated[bool | None, Meta(description="It has spent time on an activity today.")] = None
    roles: Annotated[dict[ShortName, bool], up_to(24), Meta(description="Whether each is taken.")] = {}
    at_least: Annotated[Amounts, Meta(description="The character's counters.")] = {}
    at_most: Amounts = {}
    beyond: Annotated[
        dict[ShortName, ShortName],
        up_to(24),
        Meta(description="Each counter is above the character's modifier in this skill, and above 1."),
    ] = {}
    within: Annotated[
        dict[ShortName, ShortName], up_to(24), Meta(description="Each is not `beyond` it.")
    ] = {}


class BaseEffect(Value, kw_only=True, omit_defaults=True, tag_field="do"):
    when: Conditions | None = None

    @property
    def thrown(self) -> str | None:
        """Its dice, if it has any."""
        return None


class CounterEffect(BaseEffect, kw_only=True):
    counter: ShortName
    everyone: Annotated[bool, Meta(description="It falls on the whole company, whoever rolled.")] = False


class ChangeEffect(CounterEffect, tag="change", kw_only=True):
    """Add to a counter, or take from it."""

    by: Shift | Notation
    house_rule: Annotated[bool, Meta(description="Its dice are labelled so.")] = False

    @property
    def thrown(self) -> str | None:
        return self.by if isinstance(self.by, str) else None


class SetEffect(CounterEffect, tag="set", kw_only=True):
    """Set a counter."""

    to: Amount


class ConsumeEffect(CounterEffect, tag="consume", kw_only=True):
    """Use up a supply. Whoever is short takes the rest from those who have most."""

    amount: Positive = 1
    streak: Annotated[
        ShortName | None, Meta(description="A counter that goes up for whoever went short, and else to 0.")
    ] = None


class LoseWayEffect(BaseEffect, tag="lose-way", kw_only=True):
    """The company gets lost, in secret, and veers left or right."""


class BearingsEffect(BaseEffect, tag="bearings", kw_only=True):
    """A lost company stops veering, and learns where it is if it has gone wrong."""


class SearchEffect(BaseEffect, tag="search", kw_only=True):
    """Find hidden points of interest, the closest first."""

    rings: Annotated[int, between(0, 3), Meta(description="Of hexes around the company's own.")] = 0
    most: Annotated[int, between(1, 32)] = 1


class EncounterEffect(BaseEffect, tag="encounter", kw_only=True):
    """Begin an encounter. By default its table is that of the world's wandering check for this place."""

    table: Name | None = None

    @property
    def outcome(self) -> Outcome:
        return "encounter"


class TableEffect(BaseEffect, tag="table", kw_only=True):
    """Roll on one of the campaign's tables."""

    table: Name
    tell: Literal["everyone", "gm"] = "everyone"

    @property
    def outcome(self) -> Outcome:
        return "tell_gm" if self.tell == "gm" else "tell_everyone"


class NoteEffect(BaseEffect, tag="note", kw_only=True):
    """Say something, with the total of any dice after it. In a secret rule only the GM hears it."""

    text: Line
    dice: Notation | None = None

    @property
    def thrown(self) -> str | None:
        return self.dice


Effect = (
    ChangeEffect
    | SetEffect
    | ConsumeEffect
    | LoseWayEffect
    | BearingsEffect
    | SearchEffect
    | EncounterEffect
    | TableEffect
    | NoteEffect
)
Effects = Annotated[tuple[Effect, ...], up_to(12)]
