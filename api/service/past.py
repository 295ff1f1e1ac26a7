"""Reading a journey's past, in the caller's view."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from api.service.seats import Opened, Seat
from api.store.log import read_at, read_page
from domain.audit.record import Reading, reading
from domain.errors import Absent
from domain.journey.ruleset import P, RuleSet
from domain.journey.state import J, JourneyView
from domain.timeline.commits import Commit, seen_by
from domain.timeline.differences import Moment
from domain.timeline.standing import events_of, rewind_of, standing, until_leg, until_position

T = TypeVar("T")

# Commits sifted between reads: few enough that other requests do not notice.
_SEARCH_STEP = 300


async def view_at(seat: Seat, journey: Opened, *, leg: int | None, position: int | None) -> JourneyView:
    def view(record: Sequence[Commit]) -> JourneyView:
        moment, version = moment_in(journey, record, leg=leg, position=position)
        return journey.view_of(moment.state, version)

    return await seat.study(journey, view)


async def as_leg_opened(seat: Seat, journey: Opened, game: RuleSet[J, P], leg: int) -> J:
    """`game` is the journey's own, and says which type of state this gives."""
    moment, _ = await seat.study(journey, lambda record: moment_in(journey, record, leg=leg, position=None))
    state: J = moment.state
    return state


def moment_in(
    journey: Opened, stored: Sequence[Commit], *, leg: int | None, position: int | None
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
    return Moment(reducer.evolve(reducer.blank, events_of(path)), path), (path if leg else record)[
        -1
    ].position


async def search(
    seat: Seat, journey: Opened, after: int, limit: int, pick: Callable[[Reading, Commit], Iterable[T]]
) -> list[T]:
    """The first `limit` things that `pick` finds in the commits after a position.

    A commit has at least one event, so with no filter the first read is the only one.
    """
    found: list[T] = []
    size = limit
    while True:
        commits, read = await _read_on(seat, journey, after, size)
        picked = chain.from_iterable(map(partial(pick, read), commits))
        found += islice(picked, limit - len(found))
        if len(found) == limit or len(commits) < size:
            return found
        after = commits[-1].position if journey.gm else commits[-1].public_position
        size = max(size, _SEARCH_STEP)


async def _read_on(seat: Seat, journey: Opened, after: int, size: int) -> tuple[list[Commit], Reading]:
    """The audience's next commits, and their reading, for which only undone ones need the rewinds."""
    campaign, gm, stands = seat.cached.id, journey.gm, journey.counters.active
    async with seat.host.database.connection() as connection:
        page = await read_page(connection, campaign, journey.id, gm=gm, after=after, limit=size)
        commits = [commit for commit in page if commit.position <= journey.projection.position]
        if all(stands.holds(each.position) or rewind_of(each) for each in seen_by(commits, gm=gm)):
            return commits, Reading(gm, {})
        rewinds = journey.projection.counters.gm.active.rewinds
        later = await read_at(connection, campaign, rewinds[bisect_right(rewinds, commits[-1].position) :])
    return commits, reading([*commits, *later], gm=gm)
