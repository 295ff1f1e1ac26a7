"""A random table, as a GM writes it."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.dice import MAX_SIDES
from domain.tables.notation import MAX_TOTAL, Notation
from domain.threats import Threat
from domain.values import Name, Notes, Value

MAX_ROWS = 100_000

Effect = Annotated[
    Literal["nothing", "tell_gm", "tell_everyone", "rumour", "lost", "encounter"],
    Meta(
        description="What a check's result does. `rumour` hands out the players' part as one. `lost` turns a "
        "company on a map astray, in secret. `encounter` pauses the journey, and tells the players' part."
    ),
]
Total = Annotated[int, Meta(ge=-MAX_TOTAL, le=MAX_TOTAL)]


class Row(Value, kw_only=True, omit_defaults=True):
    """One result. In its words, `[2d6]` rolls dice, `[Name]` rolls on a table and `[this|that]` picks.

    A row with no words and no telegraph is quiet: a check that meets it comes to nothing.
    """

    low: Annotated[Total | None, Meta(description="In a table with `dice`, the least total for it.")] = None
    high: Annotated[Total | None, Meta(description="The greatest; by default, `low`.")] = None
    weight: Annotated[int, Meta(ge=1, le=MAX_SIDES, description="Its share, in a table without `dice`.")] = 1
    text: Annotated[Notes, Meta(description="The players' part.")] = ""
    notes: Annotated[Notes, Meta(description="The GM's part. Whatever it rolls is secret.")] = ""
    effect: Annotated[Effect | None, Meta(description="In place of that of the check that rolls it.")] = None
    telegraph: Annotated[Threat | None, Meta(description="Placed if players get it in a leg journey.")] = None

    @property
    def totals(self) -> range:
        if self.low is None:
            return range(0)
        return range(self.low, (self.low if self.high is None else self.high) + 1)


class Table(Value, kw_only=True, omit_defaults=True):
    """A random table. With `dice` its rows have ranges, and without them weights."""

    name: Name
    description: Notes = ""
    dice: Notation | None = None
    rows: Annotated[tuple[Row, ...], Meta(min_length=1, max_length=MAX_ROWS)]

    @property
    def roll_text(self) -> str:
        return self.dice or f"d{sum(row.weight for row in self.rows)}"


def name_key(name: str) -> str:
    """Names match whatever their letter case and spacing."""
    return " ".join(name.split()).casefold()
