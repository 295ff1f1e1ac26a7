"""Campaigns to measure, made by playing them."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from benchmarks import crawl, hexes, legs
from benchmarks.load import Caller, Sample, Script, play_until, repeat
from benchmarks.parties import Party, gather
from benchmarks.wire import wait_for
from tests.support.services import Service

Begin = Callable[[Party], Script]

GAMES: dict[str, Begin] = {"legs": legs.begin, "hexes": hexes.begin, "crawl": crawl.begin}
# These stay in one journey, however long they play.
ENDLESS: dict[str, Begin] = GAMES | {"legs": partial(legs.begin, endless=True)}


class Playing(NamedTuple):
    party: Party
    caller: Caller


def seat(service: Service, begin: Begin) -> Playing:
    """A new campaign, on a journey."""
    party = gather(service.admin)
    return Playing(party, Caller(service.port, begin(party)))


def grow(tables: Iterable[Playing], events: int) -> None:
    """Plays until each campaign has about so many events."""

    async def play(table: Playing) -> None:
        await play_until(table.caller, lambda: table.party.version >= events, Sample())

    async def together() -> None:
        await asyncio.gather(*map(play, tables))

    wait_for(together())


def stored_events(service: Service) -> int:
    return int(service.sql("SELECT sum(position) FROM campaigns")[0][0])


def readers(tables: Iterable[Playing]) -> list[Caller]:
    """Each reads its journey's state: as a player, but one in five as the GM."""
    return [
        Caller(caller.port, repeat(party.read(by=[None, *party.players][number % 5])))
        for number, (party, caller) in enumerate(tables)
    ]
