"""The history of one value, found by watching it through the fold, so that it serves any rule set."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, starmap
from typing import Any

from msgspec import Struct

from domain.audit.filters import type_of
from domain.audit.record import reason_of
from domain.errors import Absent
from domain.games import Game
from domain.timeline.commits import Commit
from domain.timeline.entries import Entry, entries
from domain.timeline.record import Record
from domain.values import Value

_LEAD_UP = 5
_NOTHING = object()


class HistoryItem(Value):
    before: object
    after: object
    cause: str
    lead_up: tuple[str, ...]
    reason: str | None
    entry: Entry


def history(game: Game, record: Record[Any], path: str, after: int = 0) -> Iterator[HistoryItem]:
    """The changes after a position, in the history that stands. The first of all is the value's arrival."""
    reducer, keys, gm = game.reducer, path.split("/"), record.gm
    state, value, existed = reducer.blank, _NOTHING, False
    for commit in record.along(record.own.path):
        first = commit.first_position_for(gm=gm)
        for index, event in enumerate(commit.events_for(gm=gm)):
            if type(event) not in reducer.fold:
                continue
            state = reducer.evolve(state, (event,))
            before, value = value, _follow(game.view(state), keys)
            existed |= value is not _NOTHING
            if before is not value and before != value and first + index > after:
                yield _item(commit, index, before, value, gm=gm)
    if not existed:
        raise Absent(f"The journey has never had that value. {_hint(game.view(state), keys)}")


def _item(commit: Commit, index: int, before: object, after: object, *, gm: bool) -> HistoryItem:
    *earlier, entry = islice(entries(commit, gm=gm), index + 1)
    return HistoryItem(
        before=None if before is _NOTHING else before,
        after=None if after is _NOTHING else after,
        cause=getattr(entry.event, "cause", None) or type_of(entry.event),
        lead_up=tuple(each.envelope.narration for each in earlier[-_LEAD_UP:]),
        reason=reason_of(commit) if gm else None,
        entry=entry,
    )


def _follow(value: object, keys: Sequence[str]) -> object:
    for index, key in enumerate(keys):
        if isinstance(value, Struct):
            value = getattr(value, key) if key in value.__struct_fields__ else _NOTHING
        elif key in (parts := _parts(value)):
            value = parts[key]
        else:
            # A name that someone typed, such as an item's, may itself hold a slash.
            return parts.get("/".join(keys[index:]), _NOTHING)
    return value


def _parts(value: object) -> Mapping[str, object]:
    if isinstance(value, Mapping):
        return value
    return {each.id: each for each in value if hasattr(each, "id")} if isinstance(value, tuple) else {}


def _hint(view: Struct, keys: Sequence[str]) -> str:
    """Names what there is, as far along the path as it leads anywhere."""
    depth = next(depth for depth in range(len(keys)) if _follow(view, keys[: depth + 1]) is _NOTHING)
    found = _follow(view, keys[:depth])
    names = found.__struct_fields__ if isinstance(found, Struct) else starmap(_called, _parts(found).items())
    place = _called(keys[depth - 1], found) if depth else "the state"
    return f"Under {place} there is: {', '.join(names) or 'nothing'}."


def _called(key: str, thing: object) -> str:
    """A thing that is listed by its id goes by its name or its text, if it has one."""
    if getattr(thing, "id", None) != key:
        return key
    return str(getattr(thing, "name", None) or getattr(thing, "text", None) or "an entry")
