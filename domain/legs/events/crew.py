"""What happens to characters, and to what the crew shares."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from domain.events import Prominence, PublicEvent
from domain.legs.crew import CrewMember, Help, PartyResource, SetAction
from domain.legs.events.causes import LegCause
from domain.threats import Condition
from domain.values import Id

SheetList = Literal["titles", "archetypes", "items", "broken_items"]


class CrewMemberJoined(PublicEvent, tag="crew_member_joined"):
    """A character joined the journey, at the back of the marching order."""

    prominence = Prominence.NEWS

    member: CrewMember


class NumberChanged(PublicEvent):
    """A change to the number that `CrewMember` calls `attribute`, and that people call `title`."""

    attribute: ClassVar[str]
    title: ClassVar[str]
    is_die: ClassVar[bool] = False

    character: Id
    before: int
    after: int
    cause: LegCause


class ActionsChanged(NumberChanged, tag="actions_changed"):
    """A character spent or gained an action."""

    attribute, title = "actions", "Actions"


class AuraChanged(NumberChanged, tag="aura_changed"):
    """A character spent or regained Aura."""

    attribute, title = "aura", "Aura"


class MaxAuraChanged(NumberChanged, tag="max_aura_changed"):
    """The most Aura that a character can have changed."""

    attribute, title = "max_aura", "Maximum Aura"


class ResolveChanged(NumberChanged, tag="resolve_changed"):
    """A character spent or regained Resolve."""

    attribute, title = "resolve", "Resolve"


class ConfidenceChanged(NumberChanged, tag="confidence_changed"):
    """A character's Confidence die changed size."""

    attribute, title, is_die = "confidence", "Confidence", True


class ArmourChanged(NumberChanged, tag="armour_changed"):
    """A character's Armour die changed size."""

    attribute, title, is_die = "armour", "Armour", True


class HurtChanged(NumberChanged, tag="hurt_changed"):
    """A character's count of Hurts changed."""

    prominence = Prominence.STORY
    attribute, title = "hurt", "Hurt"


class RationsCarriedChanged(NumberChanged, tag="rations_carried_changed"):
    """A character crossed off or gained Rations."""

    attribute, title = "rations", "Rations"


class PursesChanged(NumberChanged, tag="purses_changed"):
    """A character spent or gained purses of gold."""

    attribute, title = "purses", "Purses"


NUMBERS = (
    ActionsChanged,
    AuraChanged,
    MaxAuraChanged,
    ResolveChanged,
    ConfidenceChanged,
    ArmourChanged,
    HurtChanged,
    RationsCarriedChanged,
    PursesChanged,
)


class SheetListChanged(PublicEvent, tag="sheet_list_changed"):
    """A character's Titles, archetypes, items or broken items changed."""

    character: Id
    field: SheetList
    before: tuple[str, ...]
    after: tuple[str, ...]
    cause: LegCause


class SetActionChanged(PublicEvent, tag="set_action_changed"):
    """A set action was added (`before` is null), rewritten, or removed (`after` is null)."""

    character: Id
    before: SetAction | None
    after: SetAction | None
    cause: LegCause


class CrewConditionChanged(PublicEvent, tag="crew_condition_changed"):
    """A condition was gained (`before` is null), replaced, shrunk, or ended (`after` is null)."""

    prominence = Prominence.NEWS

    character: Id
    before: Condition | None
    after: Condition | None
    cause: LegCause


class ActionHeld(PublicEvent, tag="action_held"):
    """A character kept an action for the next leg."""

    character: Id


class DefenceDeclared(PublicEvent, tag="defence_declared"):
    """A character will roll against each telegraph separately at the leg's end."""

    character: Id


class ActionImprovised(PublicEvent, tag="action_improvised"):
    """A character did something that no other action covers. The GM applies its effect."""

    notable: ClassVar[bool] = True

    character: Id
    text: str


class HelpOffered(PublicEvent, tag="help_offered"):
    """A character offered an action for a friend's roll."""

    character: Id
    offer: Help


class HelpEnded(PublicEvent, tag="help_ended"):
    """An offer of help no longer stands."""

    character: Id
    taken_up: Annotated[bool, Meta(description="False if it was withdrawn.")]


class MarchingOrderChanged(PublicEvent, tag="marching_order_changed"):
    """The crew changed places. Both orders run front to back."""

    before: tuple[Id, ...]
    after: tuple[Id, ...]
    cause: LegCause


class PartyResourceChanged(PublicEvent, tag="party_resource_changed"):
    """A resource was gained (`before` is null), changed hands, was left behind, or lost (`after` is null)."""

    before: PartyResource | None
    after: PartyResource | None
    cause: LegCause
