"""The dice that were really thrown: an amendment records rolls again without throwing them again.

It reads one audience's record, so secret dice count for the GM alone.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from msgspec.structs import replace

from domain.journey.events import DiceEvent
from domain.people import Actor
from domain.timeline.commits import Commit
from domain.timeline.record import Record
from domain.values import Value


class Throw(Value):
    """It is the throw of whoever first sent it. It stands if its roll does, or a replay of that."""

    author: Actor
    roll: DiceEvent
    stands: bool


def throws(record: Record[Any]) -> list[Throw]:
    thrown: dict[str, Throw] = {}
    for commit in chain.from_iterable(record.pages()):
        stands = record.own.active.holds(record.position(commit))
        for roll in _rolls(commit, gm=record.gm):
            first = thrown.get(roll.throw) or Throw(commit.details().author, roll, stands)
            thrown[roll.throw] = replace(first, stands=True) if stands else first
    return list(thrown.values())


def _rolls(commit: Commit, *, gm: bool) -> Iterator[DiceEvent]:
    return (event for event in commit.events_for(gm=gm) if isinstance(event, DiceEvent) and event.dice)
