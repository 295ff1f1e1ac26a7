"""What a world remembers of its journeys' ways: each move, each new day, and each line worth keeping."""

from collections.abc import Iterator, Sequence

from domain.events import Event
from domain.journey.world import Place, Whereabouts
from domain.land.events import CompanyStrayed, HexesCharted, HexesEdited
from domain.land.knowledge import KnownHex
from domain.timeline.commits import EventMetadata
from domain.values import Value

# An event about more hexes than this is in the history of none.
_FEW = 7


class Whereat(Value, array_like=True, omit_defaults=True):
    """A party's day and place, as one audience has them."""

    day: int
    hex: Place | None = None
    step: int = 0
    stage: str = ""


class Line(Value, array_like=True, omit_defaults=True):
    """An event's narration. It may be `about` hexes other than its party's."""

    text: str
    author: str
    secret: bool = False
    about: tuple[Place, ...] | None = None


class Mention(Value, array_like=True, omit_defaults=True):
    """`commit` says whether it stands, and `order` when it was first played. A world's own are nowhere."""

    commit: int
    order: int
    at: Whereat | None
    line: Line | None = None


def charted_by(event: Event) -> tuple[KnownHex, ...]:
    """Any game's event may be `Charting`."""
    return getattr(event, "charted", ())


def mentioned(
    events: Sequence[tuple[Event, EventMetadata]], last: Whereat | None, author: str, *, gm: bool
) -> Iterator[tuple[Whereat | None, Line | None]]:
    for index, (event, metadata) in enumerate(events):
        # The truth about a lost company's step is in the event after it.
        following, later = events[min(index + 1, len(events) - 1)]
        where = later.where if isinstance(following, CompanyStrayed) and charted_by(event) else metadata.where
        at = _whereat(where, gm=gm) if where else None
        about = _about(event, where, at)
        if event.notable or about:
            yield (
                at,
                Line(
                    metadata.narration, author, not event.public, () if len(about) > _FEW else about or None
                ),
            )
        elif at != last:
            yield at, None
        last = at


def _whereat(where: Whereabouts, *, gm: bool) -> Whereat:
    spot = where.spot
    return Whereat(where.day, (gm and where.true_hex) or spot.hex, spot.step, spot.stage)


def _about(event: Event, where: Whereabouts | None, at: Whereat | None) -> tuple[Place, ...]:
    """The hexes whose history it belongs in. A step belongs in none, unless it comes upon something."""
    if isinstance(event, HexesEdited):
        return tuple(dict.fromkeys((edit.hex.col, edit.hex.row) for edit in event.edits))
    charted = charted_by(event)
    cause = event.cause if isinstance(event, HexesCharted) else "seen"
    if event.notable or cause in ("revealed", "rumoured"):
        return tuple((known.hex.col, known.hex.row) for known in charted)
    if cause == "seen" and charted and at and at.hex and _comes_upon_something(charted, where):
        return (at.hex,)
    return ()


def _comes_upon_something(charted: Sequence[KnownHex], where: Whereabouts | None) -> bool:
    here = where and where.spot.hex
    return any(known.points and (known.hex.col, known.hex.row) == here for known in charted)
