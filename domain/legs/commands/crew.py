"""What the crew does without dice."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.journey.commands import Command
from domain.legs.crew import Characters, Effort
from domain.values import CharacterId, Id, Line, Name


class Deed(Command, kw_only=True):
    """Something that one character does."""

    character: CharacterId


class OfferHelp(Effort, Command, kw_only=True, omit_defaults=True):
    """Offer an action for a friend's roll.

    The action and any Aura are spent only when the friend names this character in a roll's `helpers`. The
    offer replaces the character's last one, and lapses at the leg's end.
    """

    to: CharacterId


class WithdrawHelp(Deed, kw_only=True):
    """Take back an offer of help.

    Nothing was spent on it, so nothing is lost.
    """


class HoldAction(Deed, kw_only=True):
    """Keep an action for the next leg.

    A character holds one action at most, and it lasts one leg.
    """


class BuyAction(Deed, kw_only=True):
    """Gain another action this leg.

    Pay 1 Resolve, or trade a d12 of Confidence down to a d6.
    """

    paying: Literal["resolve", "confidence"] = "resolve"


class Defend(Deed, kw_only=True):
    """Spend an action defending.

    When defences are rolled, every blow or pressure at them gets a die of its own, and the dice are matched
    up so that the fewest get through. They may also draw onto themselves what one source aims at friends.
    """

    source: Annotated[Id | None, Meta(description="The source whose telegraphs they pull.")] = None
    friends: Annotated[Characters, Meta(description="Whom they pull them off. By default, everyone.")] = ()


class TakeHit(Deed, kw_only=True):
    """Take a telegraph that is aimed at a friend.

    It costs no action. Unless someone answers it, it lands on this character with no defence.
    """

    telegraph: Id


class TakeBreath(Deed, kw_only=True):
    """Spend an action taking a breath.

    A Confidence of d2 or d4 grows a size.
    """


class Improvise(Deed, kw_only=True):
    """Spend an action on anything else that needs no roll.

    The GM applies whatever comes of it.
    """

    text: Annotated[Line, Meta(description="What they do.")]


class CrossOffRations(Deed, kw_only=True):
    """Cross off one Rations.

    It costs no action, raises Supplies a size and lifts any hunger. Supplies still shrinks when the leg
    ends, unless someone feeds the crew. Refused when Supplies is at d12.
    """


class BuyOff(Deed, kw_only=True):
    """Pay a telegraph's price: a purse at a toll, or a pack to bandits.

    It costs no action and ends every telegraph from that source. A purse is the character's own; a pack
    drops Supplies a size.
    """

    telegraph: Id


class UseResource(Deed, kw_only=True):
    """Start or stop using a party resource.

    It costs nothing. A horse, cart or boat can be brought in to a roll only by someone who is using it.
    """

    resource: Name
    using: bool = True


class SetMarchingOrder(Command, kw_only=True):
    """Change the marching order.

    The player of anyone in the line may. Telegraphs that are already placed stay where they are.
    """

    order: Annotated[Characters, Meta(description="Front to back. Anyone left out follows, as they were.")]
