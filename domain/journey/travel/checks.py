"""Checks: when and where a world rolls by itself, and what came of it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from domain.errors import Refused
from domain.tables.table import Effect, name_key
from domain.values import EVEN_IN_STORAGE, Id, Name, Value

MAX_CHECK_DIE = 1_000

Moment = Annotated[
    Literal["dawn", "part", "leg", "hex", "camp", "rest"],
    Meta(
        description="As a day dawns, a `part` of the day begins or a `leg` opens; on entering a `hex`; or as "
        "a `camp` or a `rest` is about to finish."
    ),
]
AnyOf = Annotated[tuple[Name, ...], Meta(max_length=100, description="Any of these. If empty, any at all.")]


class Setting(Value, kw_only=True):
    """Where a party truly is, and when. `part` is its game's name for the part of the day."""

    terrain: str = ""
    region: str = ""
    road: bool = False
    part: str = ""
    night: bool = False


class Check(Value, kw_only=True):
    """A secret roll that every journey in a world makes by itself, by where its party truly is."""

    name: Annotated[Name, Meta(description="The GM's alone.")]
    when: Moment
    terrain: AnyOf = ()
    regions: Annotated[AnyOf, Meta(description="In a leg journey, the stage's name is its region.")] = ()
    road: Annotated[bool | None, Meta(description="Only on a road, or only off one.")] = None
    seasons: AnyOf = ()
    night: Annotated[bool | None, Meta(description="Only by night, or only by day.")] = None
    weather: AnyOf = ()
    chance: Annotated[
        int, Meta(ge=0, le=MAX_CHECK_DIE, description="It comes up on this face of `die`, or a lower one.")
    ] = 1
    die: Annotated[int, Meta(ge=1, le=MAX_CHECK_DIE, extra=EVEN_IN_STORAGE)] = 6
    table: Annotated[Name | None, Meta(description="The id or name of the table that it rolls on.")] = None
    effect: Effect = "tell_gm"
    wandering: Annotated[
        bool,
        Meta(
            description="It is for ordinary encounters. A game with chances of its own for those never rolls "
            "its die, and takes what is met from its `table`."
        ),
    ] = False
    active: Annotated[bool, Meta(description="Switched off, it is kept and never rolled.")] = True

    def require_workable(self) -> None:
        if self.chance > self.die:
            raise Refused(
                f"A d{self.die} has no chance of {self.chance}; the most is {self.die}, for always."
            )
        if self.table is None and self.effect == "tell_everyone":
            raise Refused("To tell everyone something, a check needs a table to roll it on.")
        if self.when == "leg" and (self.terrain or self.road or self.night or self.effect == "lost"):
            raise Refused(
                "A leg has no terrain, road or night, and nobody gets lost on one; leave those out."
            )

    def applies(self, setting: Setting, season: str, weather: str) -> bool:
        return (
            self.road in (None, setting.road)
            and self.night in (None, setting.night)
            and allows(self.terrain, setting.terrain)
            and allows(self.regions, setting.region)
            and allows(self.seasons, season)
            and allows(self.weather, weather)
        )


def allows(names: Sequence[str], name: str) -> bool:
    return not names or name in names or name_key(name) in map(name_key, names)


class Occasion(Value, kw_only=True):
    """A check that came up: all that is needed to roll its table, or to roll it again."""

    check: Annotated[str, Meta(description="The check's name.")]
    when: Moment
    leg: int
    part: str
    hex: Annotated[tuple[int, ...], Meta(description="On a map, the true column and row.")]
    table: Id | None
    effect: Annotated[Effect, Meta(description="The check's own, which a row can overrule.")]


class CheckResult(Value, kw_only=True):
    """What a check brought. It is the GM's alone, though players may have heard its `text`."""

    id: Id
    occasion: Occasion
    table: Annotated[str, Meta(description="The name of the table that was rolled on, if any.")] = ""
    text: Annotated[str, Meta(description="The players' part.")] = ""
    notes: Annotated[str, Meta(description="The GM's part.")] = ""
    effect: Annotated[Effect, Meta(description="What it did.")]
    remark: Annotated[str, Meta(description="Why it did less than it would have.")] = ""
    rumour: Annotated[Id | None, Meta(description="The one that it handed out.")] = None
    sources: Annotated[tuple[Id, ...], Meta(description="Those of the telegraphs that it placed.")] = ()
    vetoed: bool = False

    @property
    def is_told(self) -> bool:
        return self.effect in ("tell_everyone", "rumour", "encounter")
