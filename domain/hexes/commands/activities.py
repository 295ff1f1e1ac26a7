"""The twelve things that a character can do in camp."""

from typing import Annotated

from msgspec import Meta

from domain.dice import Faces
from domain.hexes.events.company import RationFate, Tier, Verdict
from domain.hexes.sheets import Benefit, Comfort, Plight
from domain.land.grid import Direction, Hex
from domain.people import MAX_CHARACTERS
from domain.values import CharacterId, Name, Value

HouseDice = Annotated[Faces | None, Meta(description="Reported dice, for the house rule to read.")]
Supply = Annotated[RationFate | None, Meta(description="The supply check's result, made at the table.")]


class CampActivity(Value, kw_only=True, omit_defaults=True, tag_field="activity"):
    character: CharacterId

    @property
    def name(self) -> str:
        return str(self.__struct_config__.tag)


class CheckedActivity(CampActivity, kw_only=True):
    result: Annotated[Tier | None, Meta(description="The check's result, made at the table.")] = None
    sparks: Annotated[int, Meta(ge=0, le=99, description="With `result`: its sparks, before any help.")] = 0
    faces: HouseDice = None


class SimpleActivity(CampActivity, kw_only=True):
    result: Annotated[Verdict | None, Meta(description="The simple check's result, made at the table.")] = (
        None
    )
    faces: HouseDice = None


class AlchemyActivity(CheckedActivity, tag="alchemy", kw_only=True):
    """Work on a concoction already begun, with an alchemy set, 1 ingredient and an Alchemy check.

    A conflict makes 1 progress, a triumph 2, and each spark on a success 1 more.
    """

    project: Name


class CraftActivity(CheckedActivity, tag="craft", kw_only=True):
    """Start or continue makeshift gear or a weapon, with 1 material and a Crafting check.

    A conflict makes 1 progress, a triumph 2, and each spark on a success 1 more.
    """

    project: Annotated[Name, Meta(description="A new name starts a project, whose target the GM sets.")]


class ForageActivity(CheckedActivity, tag="forage", kw_only=True):
    """A Survival check finds 1 ingredient on a conflict, 2 on a triumph, and 1 more for each spark."""


class FishActivity(SimpleActivity, tag="fish", kw_only=True):
    """Near water, a simple Survival check catches 1 crude ration."""


class HuntActivity(CheckedActivity, tag="hunt", kw_only=True):
    """A Survival check wins 1 crude ration on a conflict, 2 on a triumph, and 1 more for each spark.

    A failure without a spark costs 1 endurance.
    """


class BolsterActivity(CheckedActivity, tag="bolster", kw_only=True):
    """A Charms check removes an ally's plight or restores 1 endurance on a conflict; a triumph does both.

    Each spark reaches one more ally. Whatever is not chosen here becomes a decision.
    """

    ally: CharacterId
    more_allies: Annotated[
        tuple[CharacterId, ...], Meta(max_length=MAX_CHARACTERS, description="Whom sparks reach, in order.")
    ] = ()
    effect: Annotated[Comfort | None, Meta(description="What a conflict does.")] = None
    plight: Annotated[Plight | None, Meta(description="Which plight to remove, from whoever has it.")] = None
    skill: Annotated[Name | None, Meta(description="GM only: another skill to check.")] = None


class TorchesActivity(SimpleActivity, tag="torches", kw_only=True):
    """A simple Crafting check makes 3 crude torches. It spends 1 material, unless wood abounds."""


class ScavengeActivity(CheckedActivity, tag="scavenge", kw_only=True):
    """A Perception check finds 1 material on a conflict, 2 on a triumph, and 1 more for each spark."""


class ScoutActivity(CheckedActivity, tag="scout", kw_only=True):
    """A Perception check wins one benefit for all of tomorrow on a conflict, and both on a triumph.

    A failure without a spark costs 1 endurance.
    """

    benefit: Annotated[Benefit | None, Meta(description="For a conflict; if null, a decision opens.")] = None


class SurveyActivity(CheckedActivity, tag="survey", kw_only=True):
    """A Perception check finds the closest unknown point of interest in this hex and its neighbours.

    A triumph finds two, and any sparks one more in all.
    """

    centre: Annotated[Hex | Direction | None, Meta(description="With a spyglass: a neighbour.")] = None


class HelpActivity(CampActivity, tag="help", kw_only=True):
    """Add a spark to the check of an ally who has yet to act, if it succeeds."""

    ally: CharacterId


class RestEarlyActivity(CampActivity, tag="rest_early", kw_only=True):
    """Eat, and gain the benefits of a night's rest, so as to keep watch later without losing them."""

    ration_of: Annotated[
        CharacterId | None, Meta(description="Whose ration to eat. By default their own, or else anyone's.")
    ] = None
    ration: Supply = None
    faces: HouseDice = None


Activity = (
    AlchemyActivity
    | CraftActivity
    | ForageActivity
    | FishActivity
    | HuntActivity
    | BolsterActivity
    | TorchesActivity
    | ScavengeActivity
    | ScoutActivity
    | SurveyActivity
    | HelpActivity
    | RestEarlyActivity
)
