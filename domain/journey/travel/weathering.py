"""A party's weather: reading it from the world, and overruling it."""

from collections.abc import Iterator

from domain.events import Event
from domain.journey.play import Play
from domain.journey.state import UNFINISHED, J, Journey
from domain.journey.travel.commands import SetWeather
from domain.journey.travel.events import WeatherChanged, WeatherOverruled, WeatherRead
from domain.journey.travel.hooks import TravelHooks
from domain.journey.travel.skies import Sky
from domain.journey.travel.weather import Weather, WeatherKind
from domain.journey.world import World

_LABEL = "The weather"


def sky_over(world: World, journey: Journey, region: str) -> Sky | None:
    assert journey.stay, "only a journey in a world has weather"
    return world.skies().as_met_by(journey.stay.journey, journey.rulings).over(region, world.season_on)


def read_weather(hooks: TravelHooks[J], play: Play[J]) -> Iterator[Event]:
    """Players hear of it on a new day, or if it differs. So a border that changes nothing tells nothing."""
    world, journey = play.context.world, play.state
    if world is None or journey.status not in UNFINISHED or not (world.skies().climates or journey.weather):
        return
    weather: Weather | None = None
    if sky := sky_over(world, journey, journey.setting(play.context).region):
        today = sky.on(journey.day)
        weather = today.kind.as_known
        if weather != journey.weather or sky.region != journey.weather_region:
            throw, dice = (today.roll.id, today.roll.dice) if today.roll else (_LABEL, ())
            yield WeatherRead(
                throw=throw, label=_LABEL, dice=dice, source="service", day=journey.day, region=sky.region
            )
    if weather != journey.weather:
        yield WeatherChanged(journey.day, weather)
        yield from hooks.feel_weather(play, journey)


def keep_weather(hooks: TravelHooks[J], play: Play[J], before: Journey) -> Iterator[Event]:
    """After any command that has moved a party or its date, such as the GM's."""
    world, now = play.world, play.state
    if not world.skies().climates or _where(before) == _where(now):
        return
    _, region = world.skies().climate_of(now.setting(play.context).region)
    if now.weather is None or region != now.weather_region:
        yield from read_weather(hooks, play)


def _where(journey: Journey) -> object:
    return journey.day, journey.spot, journey.true_place


def kind_of_weather(play: Play[J]) -> WeatherKind | None:
    """The party's, with the parts that are the GM's."""
    if (weather := play.state.weather) is None:
        return None
    climate, _ = play.world.skies().climate_of(play.state.weather_region)
    return next((kind for kind in climate.weather if kind.name == weather.name), None) if climate else None


def set_weather(hooks: TravelHooks[J], play: Play[J], command: SetWeather) -> Iterator[Event]:
    world, journey = play.world, play.state
    assert journey.stay, "its check has seen to that"
    region = journey.setting(play.context).region
    ruling = world.skies().ruling(
        journey.day, region, command.weather, journey.stay.journey, world.mark.position
    )
    yield WeatherOverruled(ruling, world.date_text(journey.day))
    yield from read_weather(hooks, play)
