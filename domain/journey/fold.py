"""What the shared events do to any journey's state."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.events import Handlers
from domain.journey.events import DecisionClosed, DecisionOpened, JourneyEnded, PresenceChanged
from domain.journey.state import J, changed_character
from domain.journey.travel.checks import CheckResult
from domain.journey.travel.events import (
    ResultGiven,
    ResultVetoed,
    WeatherChanged,
    WeatherOverruled,
    WeatherRead,
)
from domain.journey.world import Stay
from domain.journey.world_events import CharactersDeparted, TimePassed, WorldEntered

_RESULTS_KEPT = 12


def shared_fold(kind: type[J]) -> Handlers[J, J]:
    """The start of a rule set's fold. An event with no handler changes nothing."""
    fold = Handlers[J, J]()

    @fold.on(PresenceChanged)
    def _(journey: J, event: PresenceChanged) -> J:
        return changed_character(journey, event.character, presence=event.presence)

    @fold.on(DecisionOpened)
    def _(journey: J, event: DecisionOpened) -> J:
        return replace(journey, decisions=(*journey.decisions, event.decision))

    @fold.on(DecisionClosed)
    def _(journey: J, event: DecisionClosed) -> J:
        return replace(journey, decisions=tuple(d for d in journey.decisions if d.id != event.decision))

    @fold.on(JourneyEnded)
    def _(journey: J, event: JourneyEnded) -> J:
        return replace(journey, status="abandoned" if event.abandoned else "ended", decisions=())

    @fold.on(WorldEntered)
    def _(journey: J, event: WorldEntered) -> J:
        return replace(journey, stay=Stay(event.world, event.journey, event.since, event.day))

    @fold.on(CharactersDeparted)
    def _(journey: J, event: CharactersDeparted) -> J:
        assert journey.stay
        departures = {**journey.stay.departures, **event.characters}
        return replace(journey, stay=replace(journey.stay, departures=departures))

    @fold.on(TimePassed)
    def _(journey: J, event: TimePassed) -> J:
        assert journey.stay
        return replace(journey, stay=replace(journey.stay, days_waited=journey.stay.days_waited + event.days))

    @fold.on(ResultVetoed)
    def _(journey: J, event: ResultVetoed) -> J:
        results = (
            replace(each, vetoed=True) if each.id == event.result else each for each in journey.results
        )
        return replace(journey, results=tuple(results))

    @fold.on(ResultGiven)
    def _(journey: J, event: ResultGiven) -> J:
        result = event.result
        stopped_by = result.id if result.effect == "encounter" else journey.stopped_by
        return replace(journey, results=_latest((*journey.results, result)), stopped_by=stopped_by)

    fold.on(WeatherRead)(lambda j, e: replace(j, weather_region=e.region))
    fold.on(WeatherChanged)(lambda j, e: replace(j, last_weather=e.weather, weather_day=e.day))
    fold.on(WeatherOverruled)(lambda j, e: replace(j, rulings=(*j.rulings, e.ruling)))
    return fold


def _latest(results: Sequence[CheckResult]) -> tuple[CheckResult, ...]:
    """With the last encounter, however many have come since."""
    last = next((each for each in reversed(results) if each.effect == "encounter"), None)
    return (*(each for each in results[:-_RESULTS_KEPT] if each is last), *results[-_RESULTS_KEPT:])
