"""Everyone's dice, against what fair dice give."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Annotated, Any, Literal

from msgspec import Meta

from domain.audit.throws import Throw, throws
from domain.dice import Source
from domain.timeline.record import Record
from domain.values import Id, Value

Grouping = Literal["player", "character"]

_MOST_FACES = 100


class SizeTally(Value, kw_only=True):
    """The dice of one size."""

    sides: int
    count: int
    faces: Annotated[
        tuple[int, ...],
        Meta(description="How often each face came up, from 1. Empty for a die larger than a d100."),
    ]
    fair_each: Annotated[float, Meta(description="How often fair dice give each face, on average.")]
    mean: float
    fair_mean: float


class DiceTally(Value, kw_only=True):
    """One player's or character's dice from one source."""

    id: Annotated[Id | None, Meta(description="The author's or the character's; null for the world's dice.")]
    name: str
    source: Source
    count: Annotated[int, Meta(description="How many dice were thrown.")]
    undone: Annotated[int, Meta(description="How many of those no longer stand.")]
    total: int
    fair_total: Annotated[float, Meta(description="What fair dice of the same sizes add up to, on average.")]
    luck: Annotated[
        float,
        Meta(
            description="Standard deviations above `fair_total`. Over many dice, fair ones land within 2 "
            "either way about 19 times in 20."
        ),
    ]
    sizes: tuple[SizeTally, ...]


def dice_tallies(record: Record[Any], by: Grouping, names: Mapping[str, str]) -> list[DiceTally]:
    """`names` are the characters'. A player's dice are all those of the commands that they sent."""
    groups: defaultdict[tuple[str | None, Source], list[Throw]] = defaultdict(list)
    for throw in throws(record):
        groups[throw.author.id if by == "player" else throw.roll.character, throw.roll.source].append(throw)
    return [
        _tally(who, thrown[-1].author.name if by == "player" else names.get(who or "", "The world"), thrown)
        for (who, _), thrown in groups.items()
    ]


def _tally(who: str | None, name: str, thrown: Sequence[Throw]) -> DiceTally:
    dice = [die for throw in thrown for die in throw.roll.dice]
    total, fair_total = sum(die.face for die in dice), sum(die.sides + 1 for die in dice) / 2
    spread = sqrt(sum(die.sides**2 - 1 for die in dice) / 12)
    faces = defaultdict[int, Counter[int]](Counter)
    for die in dice:
        faces[die.sides][die.face] += 1
    return DiceTally(
        id=who,
        name=name,
        source=thrown[0].roll.source,
        count=len(dice),
        undone=sum(len(throw.roll.dice) for throw in thrown if not throw.stands),
        total=total,
        fair_total=fair_total,
        luck=round((total - fair_total) / spread, 2) if spread else 0.0,
        sizes=tuple(_size(sides, faces[sides]) for sides in sorted(faces)),
    )


def _size(sides: int, counts: Counter[int]) -> SizeTally:
    count = counts.total()
    return SizeTally(
        sides=sides,
        count=count,
        faces=tuple(counts[face] for face in range(1, sides + 1)) if sides <= _MOST_FACES else (),
        fair_each=round(count / sides, 2),
        mean=round(sum(face * times for face, times in counts.items()) / count, 2),
        fair_mean=(sides + 1) / 2,
    )
