"""A character's sheet, the character on the road, and what the crew shares."""

from collections.abc import Iterable
from typing import Annotated, Literal, Protocol, TypeVar

from msgspec import Meta

from domain.journey.state import Traveller
from domain.legs.steps import D2, D6
from domain.people import MAX_CHARACTERS, Sheet
from domain.threats import Condition, Size
from domain.values import EVEN_IN_STORAGE, CharacterId, Count, Name, Value

MAX_LISTED = 100

Names = Annotated[tuple[Name, ...], Meta(max_length=MAX_LISTED)]
Lines = Annotated[tuple[Name, ...], Meta(max_length=24)]
Characters = Annotated[tuple[CharacterId, ...], Meta(max_length=MAX_CHARACTERS)]
BareSteps = Annotated[int, Meta(ge=1, le=24, extra=EVEN_IN_STORAGE)]
ResourceKind = Literal["horse", "mule", "cart", "boat", "other"]


class SetAction(Value, omit_defaults=True):
    """Something that a character is practised at."""

    name: Name
    lines: Annotated[Lines, Meta(description="The Titles, skills and items on it, a step each.")] = ()
    steps: Annotated[
        BareSteps | None,
        Meta(description="A bare count, the action's own step included, which is used in place of `lines`."),
    ] = None


class LegSheet(Sheet, tag="legs", kw_only=True):
    """A character's numbers for leg journeys."""

    titles: Names = ()
    archetypes: Annotated[Names, Meta(description="Any allows +2 on a die. `Scholar` allows truths.")] = ()
    set_actions: Annotated[tuple[SetAction, ...], Meta(max_length=MAX_LISTED)] = ()
    items: Names = ()
    rations: Count = 0
    purses: Annotated[Count, Meta(description="Purses of gold.")] = 0
    max_aura: Count = 5
    resolve: Count = 2
    confidence: Annotated[Size, Meta(description="Its size on setting out.")] = D6
    armour: Size = D2
    hurt: Count = 0
    broken_items: Annotated[Names, Meta(description="They add no step to any roll.")] = ()
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=MAX_LISTED)] = ()


class CrewMember(Traveller, kw_only=True):
    """A character on a leg journey."""

    titles: tuple[str, ...]
    archetypes: tuple[str, ...]
    set_actions: tuple[SetAction, ...]
    items: tuple[str, ...]
    broken_items: Annotated[tuple[str, ...], Meta(description="They add no step to any roll.")] = ()
    rations: int
    purses: int
    aura: int
    max_aura: int
    resolve: int
    confidence: Size
    armour: Size
    hurt: int
    conditions: tuple[Condition, ...] = ()
    actions: Annotated[int, Meta(description="How many they have left this leg.")] = 1
    holding: Annotated[bool, Meta(description="They are keeping an action for the next leg.")] = False
    defending: bool = False

    def is_broken(self, item: str) -> bool:
        """A spare of the same name serves in a broken one's place."""
        return bool(self.broken_items) and among(self.broken_items, item) and not among(self.items, item)


class PartyResource(Value):
    """A horse, cart or the like. Someone who is using it may bring it in to a roll."""

    name: Name
    kind: ResourceKind = "other"
    users: Characters = ()
    left_behind: bool = False


class Effort(Value, kw_only=True, omit_defaults=True):
    """One action put into a roll."""

    character: CharacterId
    set_action: Annotated[Name | None, Meta(description="Without one, the action is a single step.")] = None
    leave_out: Annotated[Lines, Meta(description="Lines of the set action that do not fit.")] = ()
    bring_in: Annotated[
        Lines, Meta(description="Other lines, party resources or the ground: a step each, for 1 Aura each.")
    ] = ()
    conditions: Annotated[Lines, Meta(description="Their conditions that fit: a step up or down each.")] = ()


class Help(Value):
    """An action that its player has offered for a friend's roll this leg."""

    to: CharacterId
    effort: Effort


class _Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_Named)


def named(things: Iterable[N], name: str) -> N | None:
    """Names are typed by people, so their case never matters."""
    wanted = name.casefold()
    return next((thing for thing in things if thing.name.casefold() == wanted), None)


def among(names: Iterable[str], name: str) -> bool:
    return name.casefold() in map(str.casefold, names)
