"""What the road throws at the crew: the book's threats, and telegraphs as they stand."""

from typing import Annotated

from msgspec import Meta

from domain.legs.steps import D6, D8
from domain.threats import Danger, Threat
from domain.values import Id, Value


class Telegraph(Danger, kw_only=True):
    """Something that lands at the leg's end unless it is answered."""

    id: Id
    source: Annotated[Id, Meta(description="Shared by telegraphs that were placed together.")]
    character: Id | None = None
    undefended: Annotated[bool, Meta(description="The character is taking it for a friend.")] = False
    hunger: Annotated[bool, Meta(description="Only food answers it.")] = False


class Follower(Value):
    """A threat that is placed again as each leg opens."""

    source: Id
    threat: Threat


HUNGER = Threat(text="Hunger", die=D6, target="confidence")

ROAD_TABLE = (
    Threat(text="A river in spate", die=D8, target="supplies", sizes=2),
    Threat(text="Thick fog", die=D8, target="way"),
    Threat(text="A follower on the trail", die=D6, target="armour", aimed_at="last", returns=True),
    Threat(text="A guarded toll gate", die=D6, target="way", price="purse"),
    Threat(text="Foul weather", die=D6, target="confidence"),
    Threat(text="A lame horse or a split axle", die=D6, target="way"),
    Threat(text="A bandit ambush", die=D6, target="armour", price="pack", challenge=3),
    Threat(text="A spy on the ridge", die=D8, target="deadline", sizes=2),
)
