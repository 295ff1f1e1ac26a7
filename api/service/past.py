"""Reading a journey's past, in the caller's view."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from api.service.repository import CampaignReader, LoadedJourney
from api.store.log import read_at, read_page
from domain.audit.record import Reading, reading
from domain.errors import Absent
from domain.journey.state import Journey
from domain.timeline.commits import Commit, seen_by
from domain.timeline.differences import Moment
from domain.timeline.standing import events_of, rewind_of, standing, until_leg, until_position

T = TypeVar("T")

# Commits sifted between reads: few enough that other requests do not notice.
_SEARCH_STEP = 300


async def state_at(
    reader: CampaignReader, journey: LoadedJourney, *, leg: int | None, position: int | None = None
) -> tuple[Journey, int]:
    """With its version."""
    moment, version = await reader.with_full_history(
        journey, partial(moment_in, journey, leg=leg, position=position)
    )
    return moment.state, version


def moment_in(
    journey: LoadedJourney, stored: Sequence[Commit], *, leg: int | None, position: int | None
) -> tuple[Moment[Any], int]:
    """The journey, with its version, just after an event or as a leg opened.

    With both, it is that leg as the record then had it.
    """
    record = seen_by(stored, gm=journey.gm)
    if position is not None:
        record = until_position(record, position)
    path = standing(record) if leg is None else until_leg(standing(record), leg, journey.game.leg_word)
    # Whatever stands, so does all that led to it.
    if not (journey.gm or journey.counters.active.holds(path[-1].position)):
        raise Absent("The journey as it was then has been taken back; ask for a point that still stands.")
    reducer = journey.game.reducer
    latest = path[-1] if leg else record[-1]
    return Moment(reducer.evolve(reducer.blank, events_of(path)), path), latest.position


async def search(
    reader: CampaignReader,
    journey: LoadedJourney,
    after: int,
    limit: int,
    pick: Callable[[Reading, Commit], Iterable[T]],
) -> list[T]:
    """The first `limit` things that `pick` finds in the commits after a position.

    A commit has at least one event, so with no filter the first read is the only one.
    """
    found: list[T] = []
    size = limit
    while True:
        commits, read = await _read_on(reader, journey, after, size)
        picked = chain.from_iterable(map(partial(pick, read), commits))
        found += islice(picked, limit - len(found))
        if len(found) == limit or len(commits) < size:
            return found
        after = commits[-1].position if journey.gm else commits[-1].public_position
        size = max(size, _SEARCH_STEP)


async def _read_on(
    reader: CampaignReader, journey: LoadedJourney, after: int, size: int
) -> tuple[list[Commit], Reading]:
    """The audience's next commits, and their reading, for which only undone ones need the rewinds."""
    gm, active = journey.gm, journey.counters.active
    async with reader.connection() as connection:
        page = await read_page(connection, reader.id, journey.id, gm=gm, after=after, limit=size)
        commits = [commit for commit in page if commit.position <= journey.projection.position]
        if all(active.holds(each.position) or rewind_of(each) for each in seen_by(commits, gm=gm)):
            return commits, Reading(gm, {})
        rewinds = journey.projection.counters.gm.active.rewinds
        later = await read_at(connection, reader.id, rewinds[bisect_right(rewinds, commits[-1].position) :])
    return commits, reading([*commits, *later], gm=gm)
