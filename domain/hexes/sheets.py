"""A character: their sheet in the campaign, and what a journey keeps of them."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.journey.state import Traveller
from domain.people import Sheet
from domain.values import Count, Name, ShortName, Value

MAX_COUNT = 9_999
MAX_KINDS = 50
MAX_PROJECTS = 12

SKILLS = ("alchemy", "crafting", "survival", "charms", "perception")
STAPLES = ("rations", "crude_rations", "ingredients", "materials", "crude_torches", "alchemy_set", "spyglass")

Modifier = Annotated[int, Meta(ge=-20, le=20)]
Plight = ShortName  # Short, so that a decision's choice can hold it.
Plights = Annotated[tuple[Plight, ...], Meta(max_length=20)]
ProjectTarget = Annotated[int, Meta(ge=1, le=MAX_COUNT, description="The progress that finishes it.")]
Trade = Literal["alchemy", "craft"]
Benefit = Annotated[
    Literal["no_getting_lost", "easy_terrain"],
    Meta(description="What scouting wins. With `easy_terrain`, mixed and rough terrain cost 1."),
]
Comfort = Literal["restore_endurance", "remove_plight"]

BENEFITS: dict[Benefit, str] = {
    "no_getting_lost": "no getting lost",
    "easy_terrain": "mixed and rough terrain cost 1",
}


class Inventory(Value, kw_only=True, omit_defaults=True):
    """How many of each thing a character carries. What is left out, they have none of."""

    rations: Count = 0
    crude_rations: Count = 0
    ingredients: Count = 0
    materials: Count = 0
    crude_torches: Count = 0
    alchemy_set: Count = 0
    spyglass: Count = 0
    other: Annotated[dict[Name, Count], Meta(max_length=MAX_KINDS, description="The rest, by name.")] = {}

    def count(self, item: str) -> int:
        return int(getattr(self, item)) if item in STAPLES else self.other.get(item, 0)

    def holding(self, item: str, count: int) -> "Inventory":
        if item in STAPLES:
            return replace(self, **{item: count})
        return replace(self, other={name: n for name, n in (self.other | {item: count}).items() if n})

    def carried(self) -> list[str]:
        return [item for item in (*STAPLES, *self.other) if self.count(item)]


def item_named(name: str) -> str:
    """An item's key in an inventory, so that "Crude rations" are the rules' `crude_rations`."""
    staple = name.strip().lower().replace(" ", "_")
    return staple if staple in STAPLES else name


def item_text(item: str) -> str:
    return item.replace("_", " ") if item in STAPLES else item


class Project(Value, kw_only=True):
    """Something being made. When its progress reaches its target, it goes into the inventory."""

    name: Name
    trade: Trade = "craft"
    progress: Count = 0
    target: Annotated[ProjectTarget | None, Meta(description="Null until the GM sets it.")] = None


class HexSheet(Sheet, tag="hexes", kw_only=True):
    """A character's numbers for hex journeys."""

    skills: Annotated[
        dict[Name, Modifier],
        Meta(
            max_length=MAX_KINDS,
            description=f"What the house rule adds to a check: {', '.join(SKILLS)} or any other. "
            "Letter case does not matter, and a skill that is left out is 0.",
        ),
    ] = {}
    max_endurance: Count = 5
    endurance: Annotated[Count | None, Meta(description="By default, and at most, the maximum.")] = None
    max_vigor: Count = 10
    vigor: Annotated[Count | None, Meta(description="By default, and at most, the maximum.")] = None
    recoveries: Annotated[Count | None, Meta(description="By default, as many as endurance.")] = None
    rising_focus: Annotated[Count, Meta(description="Rising-focus marks, which a rest clears.")] = 0
    plights: Plights = ()
    mount: Name | None = None
    projects: Annotated[tuple[Project, ...], Meta(max_length=MAX_PROJECTS)] = ()
    inventory: Inventory = Inventory()
    bolster_skill: Annotated[Name, Meta(description="The skill that the GM lets them bolster with.")] = (
        "charms"
    )


class Bolstering(Value, kw_only=True):
    """How a character's bolstering goes for each ally that it reaches."""

    triumph: bool
    effect: Annotated[Comfort | None, Meta(description="What a conflict does, if chosen beforehand.")]
    plight: Annotated[str | None, Meta(description="The plight to remove, if chosen beforehand.")]
    allies_left: Annotated[int, Meta(description="How many more allies its sparks can reach.")]


class Companion(Traveller, kw_only=True):
    """A member of the company."""

    skills: dict[str, int]
    endurance: int
    max_endurance: int
    vigor: int
    max_vigor: int
    recoveries: int
    rising_focus: int
    plights: tuple[str, ...]
    mount: str | None
    projects: tuple[Project, ...]
    inventory: Inventory
    bolster_skill: Annotated[str, Meta(description="The skill that the GM lets them bolster with.")] = (
        "charms"
    )
    activity: Annotated[str | None, Meta(description="What they have done in this camp.")] = None
    helpers: Annotated[int, Meta(description="How many allies are helping them in this camp.")] = 0
    bolstering: Bolstering | None = None
    rested: Annotated[bool, Meta(description="They have had some rest today.")] = False
    rested_early: bool = False

    def project(self, name: str) -> Project | None:
        return next((project for project in self.projects if project.name == name), None)
