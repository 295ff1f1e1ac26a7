"""A campaign's tables as they once were, for commands that an amendment plays again."""

from collections.abc import Callable, Iterable, Iterator

from domain.campaign.state import REDUCER
from domain.campaign.tables import TablesDeleted, TablesSaved
from domain.events import Event
from domain.tables.library import Library


class TableHistory:
    """It holds one edition at a time, and reads on from there, since commands ask in the order of play."""

    def __init__(self, campaign_events: Callable[[], Iterable[Event]]) -> None:
        self._campaign_events = campaign_events
        self._campaign, self._changes = REDUCER.blank, self._from_the_start()

    def at(self, edition: int) -> Library:
        if edition < self._campaign.library.edition:
            self._campaign, self._changes = REDUCER.blank, self._from_the_start()
        while self._campaign.library.edition < edition:
            self._campaign = REDUCER.evolve(self._campaign, (next(self._changes),))
        return self._campaign.library

    def _from_the_start(self) -> Iterator[Event]:
        for event in self._campaign_events():
            if isinstance(event, TablesSaved | TablesDeleted):
                yield event
