"""A temperate climate."""

from domain.journey.travel.weather import Climate, WeatherKind, WeatherOdds
from domain.threats import Threat

_KINDS = (
    WeatherKind(name="Clear", text="Open sky, and a long view.", lingers=6),
    WeatherKind(name="Cloudy", text="Grey and dry.", lingers=4),
    WeatherKind(
        name="Rain", text="It falls all day, and low ground floods.", terrain={"swamp": 1}, lingers=4
    ),
    WeatherKind(
        name="Fog",
        text="Nothing shows beyond a stone's throw.",
        travel_points=-1,
        sight=-5,
        checks={"lost": 2},
        telegraph=Threat(text="A blinding fog", die=6, target="way"),
    ),
    WeatherKind(
        name="Storm",
        text="Wind and water together. Whatever can find shelter has found it.",
        travel_points=-2,
        sight=-1,
        skills=-1,
        checks={"encounter": -1, "lost": 1},
        telegraph=Threat(text="A soaking storm", die=6, target="supplies"),
    ),
    WeatherKind(name="Heat", text="The air shimmers by mid-morning.", travel_points=-1, lingers=4),
    WeatherKind(
        name="Snow",
        text="It lies ankle deep, and deeper on the heights.",
        travel_points=-1,
        terrain={"hills": 1, "mountains": 1},
        checks={"lost": 1},
        telegraph=Threat(text="A bitter cold", die=6, target="confidence"),
        lingers=5,
    ),
)

TEMPERATE = Climate(
    name="Temperate",
    weather=_KINDS,
    odds=(
        WeatherOdds(weights={"Clear": 6, "Cloudy": 6, "Rain": 5, "Fog": 2, "Storm": 1}),
        WeatherOdds(seasons=("Summer",), weights={"Clear": 9, "Cloudy": 4, "Rain": 2, "Storm": 2, "Heat": 3}),
        WeatherOdds(
            seasons=("Autumn", "Fall"), weights={"Clear": 4, "Cloudy": 6, "Rain": 5, "Fog": 3, "Storm": 2}
        ),
        WeatherOdds(
            seasons=("Winter",),
            weights={"Clear": 4, "Cloudy": 6, "Rain": 2, "Fog": 2, "Storm": 1, "Snow": 5},
        ),
        WeatherOdds(after=("Storm",), weights={"Clear": 8, "Cloudy": 7, "Rain": 4, "Storm": 1}),
    ),
)
