"""Crawl days as a table plays them: a march, something that each player does, and the day's end."""

from collections.abc import Generator
from itertools import cycle

import msgspec

from api.client import Json
from benchmarks import hexes
from benchmarks.load import Script
from benchmarks.parties import Party
from benchmarks.wire import Request

_FORAGING = {"srd-5.2": "Forage", "old-school": "Forage", "hexploration": "Subsist"}
PRESETS = tuple(_FORAGING)


class _Wayfarer(msgspec.Struct):
    id: str
    counters: dict[str, int]


class _State(msgspec.Struct):
    """As much of the state as the script needs."""

    version: int
    status: str
    leg: int
    position: dict[str, int]
    characters: list[_Wayfarer]


class _Result(msgspec.Struct):
    state: _State


_decode = msgspec.json.Decoder(_Result).decode
_SIDE = 60
_HOME = {"col": _SIDE // 2, "row": _SIDE // 2}


def set_out(party: Party, preset: str, side: int = _SIDE) -> None:
    plan = {"rules": "crawl", "procedure": preset, "name": "The long crawl", "start": _HOME}
    party.journey = party.gm.set_out({**plan, "map": hexes.upload(party.gm, side)}).id


def begin(party: Party, preset: str = PRESETS[0]) -> Script:
    set_out(party, preset)
    return _days(party, preset)


def _days(party: Party, preset: str) -> Script:
    """Out and back. The GM ends each encounter at once, and now and then brings a lost company home."""
    guide, day = next(iter(party.players)), 1
    for side in cycle(("north", "south", "southeast", "northwest")):
        yield from _send(party, "travel", guide, path=[side] * 3)
        for who in party.players if preset != "old-school" else [None]:
            yield from _send(party, "take-activity", who or guide, activity=_FORAGING[preset], character=who)
        while (state := (yield from _send(party, "end-day", guide))).leg == day:
            pass
        day, party.version = state.leg, state.version
        for each in state.characters:
            for supply in (name for name in ("food", "water") if not each.counters[name]):
                yield party.command("adjust", field="counter", key=supply, character=each.id, value=30)
        if day % 8 == 0:
            yield party.command("move-company", hex=_HOME)


def _send(party: Party, command: str, by: str, /, **body: Json) -> Generator[Request, bytes, _State]:
    state = _decode((yield party.command(command, by, **body))).state
    if state.status == "paused":
        state = _decode((yield party.command("end-encounter"))).state
    return state
