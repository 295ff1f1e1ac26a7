"""Why a company stops travelling. Only public events count, so that a stop gives nothing away."""

from domain.crawl.commands import MAX_STEPS
from domain.crawl.events import CountersChanged, TravelStopped
from domain.crawl.reducer import CrawlPlay
from domain.events import Event
from domain.land.events import HexEntered

MAX_DAYS = 30
_MAX_HEARD = 2_000
# The one stop that secret events can bring. It takes scores of secret rolls at every step.
_MAX_EVENTS = 10_000


class Lookout:
    def __init__(self, play: CrawlPlay) -> None:
        self._play, self._before = play, play.state
        self._last_day, self._last_step = play.state.leg + MAX_DAYS, play.state.trail.length + MAX_STEPS
        self._read, self._seen = len(play.narrated), 0

    def why_stop(self) -> TravelStopped | None:
        """From what has happened since it was last asked."""
        play, journey = self._play, self._play.state
        news = [each.event for each in play.narrated[self._read :] if each.event.public]
        stop = next(filter(None, map(self._reason_in, news)), None)
        self._before, self._read, self._seen = journey, len(play.narrated), self._seen + len(news)
        if stop or journey.status != "underway":
            return stop or TravelStopped("happening")
        is_far = journey.leg >= self._last_day or journey.trail.length > self._last_step
        if is_far or self._seen > _MAX_HEARD or self._read > _MAX_EVENTS:
            return TravelStopped("limit")
        return None if journey.usual_day else TravelStopped("cannot_move")

    def _reason_in(self, event: Event) -> TravelStopped | None:
        match event:
            case CountersChanged(alarming=True):
                return TravelStopped("hardship", event.counter)
            case HexEntered() if any(
                each.points != self._before.knows(each.hex).points for each in event.charted
            ):
                return TravelStopped("discovery")
        return TravelStopped("happening") if event.notable else None
