"""Cold replay, in a process of its own like the baseline's: read, decode and fold, with no snapshot."""

import asyncio
import statistics
import subprocess
import sys
import time

from api.service.repository.stream_store import StreamStore
from api.store.database import Database
from benchmarks.parties import Party
from domain.games import GAMES
from domain.timeline.projection import NO_COUNTERS, Projection
from domain.timeline.record import catch_up


def events_a_second(database_url: str, game: str, party: Party) -> float:
    command = [sys.executable, "-m", "benchmarks.replay", game, party.gm.id, party.journey]
    return float(subprocess.check_output(command, input=database_url, text=True))


async def _replay(database_url: str, game: str, campaign: str, journey: str) -> float:
    rates = []
    async with Database(database_url, 1) as database:
        reducer = GAMES[game].reducer
        store, blank = (
            StreamStore(database, campaign, journey, reducer),
            Projection(reducer.start, NO_COUNTERS),
        )
        for _ in range(3):
            started = time.perf_counter()
            projection = await asyncio.to_thread(catch_up, reducer, store, blank, 2**62)
            rates.append(projection.recorded / (time.perf_counter() - started))
    return statistics.median(rates)


if __name__ == "__main__":
    print(asyncio.run(_replay(sys.stdin.read(), *sys.argv[1:])))
