"""What the characters do, and what becomes of them."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.events import Event, Prominence, PublicEvent
from domain.hexes.sheets import Bolstering, Companion, Project
from domain.values import Id

Tier = Literal["failure", "conflict", "triumph"]
Verdict = Literal["fail", "pass"]
RationFate = Literal["kept", "used_up"]
Tally = Literal["max_endurance", "vigor", "max_vigor", "recoveries", "rising_focus"]
DayMark = Literal["rested", "rested_early"]
EnduranceCause = Literal["forced_march", "missed_rest", "hunger", "hunt", "scout", "bolster", "adjusted"]
InventoryCause = Literal[
    "alchemy", "craft", "forage", "fish", "hunt", "torches", "scavenge", "meal", "project", "gift", "adjusted"
]
ByHouseRule = Annotated[bool, Meta(description="Dice gave it, by our house rule; if not, it was reported.")]


class CompanionJoined(PublicEvent, tag="companion_joined"):
    """A character joined the company, with a copy of their sheet."""

    prominence = Prominence.NEWS

    companion: Companion


class ActivityTaken(PublicEvent, tag="activity_taken"):
    """A character spent their activity for this camp."""

    character: Id
    activity: str


class ActivityReturned(PublicEvent, tag="activity_returned"):
    """The GM gave a character their activity for this camp back."""

    character: Id


class AllyHelped(PublicEvent, tag="ally_helped"):
    """A character is helping an ally, whose check in this camp gains a spark if it succeeds."""

    character: Id
    ally: Id


class CheckMade(PublicEvent, tag="check_made", kw_only=True):
    """A character made a check. The events that follow say what it won or cost."""

    prominence = Prominence.NEWS

    character: Id
    skill: str
    result: Annotated[Tier | Verdict, Meta(description="A simple check ends in `pass` or `fail`.")]
    sparks: Annotated[int, Meta(description="With those that helpers added.")]
    house_rule: ByHouseRule


class MealEaten(PublicEvent, tag="meal_eaten", kw_only=True):
    """A character ate, with a supply check on a ration."""

    character: Id
    owner: Annotated[Id, Meta(description="Whose ration it was.")]
    item: Literal["rations", "crude_rations"]
    ration: RationFate
    house_rule: ByHouseRule


class RestTaken(PublicEvent, tag="rest_taken", kw_only=True):
    """A character rested early in camp, or came to the end of the company's rest."""

    character: Id
    how: Literal["early", "slept", "watched"]
    counts: Annotated[bool, Meta(description="It spares them the cost of a day without rest.")]


class AllyBolstered(PublicEvent, tag="ally_bolstered"):
    """A character lifted an ally's spirits. The effect follows, or a decision about it."""

    prominence = Prominence.NEWS

    character: Id
    ally: Id
    bolstering: Bolstering


class EnduranceChanged(PublicEvent, tag="endurance_changed"):
    """A character lost or regained endurance. It stays between 0 and their maximum."""

    character: Id
    before: int
    after: int
    cause: EnduranceCause

    @property
    def prominence(self) -> Prominence:
        return Prominence.STORY if self.after < self.before else Prominence.NEWS


class EnduranceRanOut(Event, tag="endurance_ran_out"):
    """A character's endurance fell to 0. What comes of that is for the GM to say."""

    character: Id


class TallyChanged(PublicEvent, tag="tally_changed"):
    """One of a character's other numbers changed."""

    character: Id
    tally: Tally
    before: int
    after: int
    cause: Literal["rest", "adjusted"]


class InventoryChanged(PublicEvent, tag="inventory_changed"):
    """A character has more or fewer of an item."""

    character: Id
    item: Annotated[str, Meta(description="A field of the inventory, or a name in its `other`.")]
    before: int
    after: int
    cause: InventoryCause

    @property
    def prominence(self) -> Prominence:
        gained = self.after > self.before and self.cause != "gift"
        return Prominence.NEWS if gained else Prominence.DETAIL


class PlightsChanged(PublicEvent, tag="plights_changed"):
    """A character gained or lost plights."""

    character: Id
    before: tuple[str, ...]
    after: tuple[str, ...]
    cause: Literal["bolster", "adjusted"]


class ProjectChanged(PublicEvent, tag="project_changed"):
    """A project began (`before` is null), moved on, or was completed or dropped (`after` is null)."""

    prominence = Prominence.NEWS

    character: Id
    project: Annotated[str, Meta(description="Its name.")]
    before: Project | None
    after: Project | None
    cause: Literal["alchemy", "craft", "completed", "adjusted"]


class SkillModifierChanged(PublicEvent, tag="skill_modifier_changed"):
    """The GM set one of a character's skills."""

    character: Id
    skill: str
    before: int
    after: int
    cause: Literal["adjusted"]


class BolsterSkillChanged(PublicEvent, tag="bolster_skill_changed"):
    """The GM set the skill that a character bolsters with."""

    character: Id
    before: str
    after: str
    cause: Literal["adjusted"]


class MountChanged(PublicEvent, tag="mount_changed"):
    """A character gained, changed or lost a mount."""

    character: Id
    before: str | None
    after: str | None
    cause: Literal["adjusted"]


class RestMarkChanged(PublicEvent, tag="rest_mark_changed"):
    """The GM set whether a character counts as having rested today, or as having rested early."""

    character: Id
    mark: DayMark
    before: bool
    after: bool
    cause: Literal["adjusted"]
