"""Threats as a GM writes them. Tables and weather can hold one, and a game with telegraphs places it."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.people import MAX_CHARACTERS
from domain.values import EVEN_IN_STORAGE, CharacterId, Name, Value

Size = Annotated[
    int,
    Meta(ge=2, le=12, multiple_of=2, extra=EVEN_IN_STORAGE, description="A die, by its sides: 8 is a d8."),
]
Challenge = Annotated[
    int, Meta(ge=2, le=6, extra=EVEN_IN_STORAGE, description="Double it for the die: Challenge 4 rolls a d8.")
]
TelegraphTarget = Annotated[
    Literal["way", "supplies", "deadline", "armour", "confidence"],
    Meta(description="`armour` is a blow at a character, and `confidence` is pressure on one."),
]
Sizes = Annotated[int, Meta(ge=1, le=6, description="How far it drops Supplies or the deadline.")]


class Condition(Value):
    """A state that a character is in. It shrinks a size each leg."""

    name: Name
    die: Size = 6
    helps: Annotated[bool, Meta(description="It adds a step where it fits, instead of taking one.")] = False


class StatedEffect(Value, omit_defaults=True):
    """What a telegraph does to a character when it gets through, in place of a decision."""

    condition: Condition | None = None
    hurt: Annotated[int, Meta(ge=0, le=10)] = 0

    def __bool__(self) -> bool:
        """A form left blank states nothing."""
        return bool(self.condition or self.hurt)


class Danger(Value, kw_only=True):
    """What a threat and its telegraphs have in common."""

    text: Annotated[Name, Meta(description="What is coming, as the table hears it.")]
    die: Size
    target: TelegraphTarget
    sizes: Sizes = 1
    effect: StatedEffect | None = None
    returns: Annotated[bool, Meta(description="It is placed again every leg, until someone beats it.")] = (
        False
    )
    price: Annotated[Literal["purse", "pack"] | None, Meta(description="What `buy-off` takes.")] = None
    challenge: Annotated[Challenge | None, Meta(description="What `drive-off` rolls against.")] = None

    @property
    def is_personal(self) -> bool:
        return self.target in ("armour", "confidence")

    @property
    def fault(self) -> str | None:
        if self.effect and not self.is_personal:
            return f"{self.text} has an effect on a character, so aim it at armour or confidence."
        return None


class Threat(Danger, kw_only=True):
    """A telegraph before it is placed. A blow or pressure becomes one telegraph for each character."""

    aimed_at: Annotated[
        Literal["everyone", "first", "last"]
        | Annotated[tuple[CharacterId, ...], Meta(min_length=1, max_length=MAX_CHARACTERS)],
        Meta(description="For a blow or pressure: everyone, an end of the marching order, or characters."),
    ] = "everyone"

    @property
    def fault(self) -> str | None:
        if not (isinstance(self.aimed_at, str) or self.is_personal):
            return f"{self.text} names characters, so aim it at armour or confidence, or name nobody."
        return super().fault
