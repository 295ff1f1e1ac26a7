"""The weather of any region on any day.

Its dice come from a secret seed, the region and the day. So every party gets the same, no undo rolls them
again, and the GM can look ahead, all without a write.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate
from operator import attrgetter

from msgspec.structs import replace

from domain.dice import Die, Roll
from domain.errors import Refused
from domain.journey.travel.weather import Climate, WeatherKind, WeatherRuling
from domain.tables.table import name_key
from domain.values import Value

MAX_RULINGS = 10_000
# Once in so many days the weather has no yesterday, so that no day depends on all those before it.
FRESH_START = 360

_DIGEST_BYTES = 10


class Skies(Value):
    """A world's weather. With no climate it has none."""

    seed: str = ""
    climates: tuple[Climate, ...] = ()
    rulings: tuple[WeatherRuling, ...] = ()

    def as_met_by(self, journey: str, own: Iterable[WeatherRuling]) -> "Skies":
        """Its rulings are taken from its own state, since an amendment may be changing them."""
        return replace(self, rulings=(*(each for each in self.rulings if each.journey != journey), *own))

    def climate_of(self, region: str) -> tuple[Climate | None, str]:
        """With the region as that climate lists it, or "" where it shares the rest of the world's weather."""
        wanted = name_key(region)
        for climate in self.climates:
            for listed in climate.regions:
                if name_key(listed) == wanted:
                    return climate, listed
        return next((climate for climate in self.climates if not climate.regions), None), ""

    def over(self, region: str, season_on: Callable[[int], str]) -> "Sky | None":
        climate, listed = self.climate_of(region)
        if climate is None:
            return None
        key = name_key(listed)
        own = sorted((each for each in self.rulings if name_key(each.region) == key), key=attrgetter("over"))
        return Sky(self.seed, climate, listed, {each.day: each.weather for each in own}, season_on)

    def ruling(
        self, day: int, region: str, weather: str | None, journey: str | None, over: int
    ) -> WeatherRuling:
        """It refuses weather that the region's climate does not have."""
        climate, listed = self.climate_of(region)
        if climate is None:
            raise Refused("There is no weather there; give the world a climate first.")
        if len(self.rulings) >= MAX_RULINGS:
            raise Refused(f"A world's weather can be overruled {MAX_RULINGS:,} times.")
        name = climate.kind(weather).name if weather else None
        return WeatherRuling(day=day, region=listed, weather=name, journey=journey, over=over)


class DayOfWeather(Value):
    """Its `roll` is None where the GM overruled it."""

    kind: WeatherKind
    roll: Roll | None


@dataclass(frozen=True, slots=True)
class Sky:
    """One region's weather. Within it, a kind of weather is its index in the climate."""

    seed: str
    climate: Climate
    region: str
    rulings: Mapping[int, str | None] = field(hash=False)
    season_on: Callable[[int], str]
    _known_odds: dict[tuple[str, bool], list[list[int]]] = field(default_factory=dict, compare=False)

    def on(self, day: int) -> DayOfWeather:
        return _remembered(self, day)

    def work_out(self, day: int) -> DayOfWeather:
        if (ruled := self._ruled(day)) is not None:
            return DayOfWeather(self.climate.weather[ruled], None)
        digest = self._digest(day)
        ends = self._odds(day)[self._kind_on(day - 1) if day % FRESH_START else 0]
        face = _face(digest, ends[-1])
        # The id is a digest of its own, so that it tells nothing of the seed.
        roll = Roll(blake2b(digest, digest_size=_DIGEST_BYTES).hexdigest(), (Die(ends[-1], face),), "service")
        return DayOfWeather(self.climate.weather[bisect_left(ends, face)], roll)

    def _kind_on(self, day: int) -> int:
        """Goes back until the weather before that would make no difference, which takes a few days."""
        leads_to = self._after_each(day)
        while len(set(leads_to)) > 1:
            day -= 1
            leads_to = [leads_to[kind] for kind in self._after_each(day)]
        return leads_to[0]

    def _after_each(self, day: int) -> list[int]:
        """This day's weather, for each that the day before may have had."""
        if (ruled := self._ruled(day)) is not None:
            return [ruled] * len(self.climate.weather)
        digest = self._digest(day)
        return [bisect_left(ends, _face(digest, ends[-1])) for ends in self._odds(day)]

    def _odds(self, day: int) -> Sequence[Sequence[int]]:
        """Kept here too, since finding a climate in the cache may mean comparing all of it."""
        season, fresh = key = self.season_on(day), day % FRESH_START == 0
        if key not in self._known_odds:
            self._known_odds[key] = _running_weights(self.climate, season, fresh=fresh)
        return self._known_odds[key]

    def _ruled(self, day: int) -> int | None:
        name = self.rulings.get(day)
        return self.climate.index_of(name) if name else None

    def _digest(self, day: int) -> bytes:
        return blake2b(
            f"{day} {name_key(self.region)}\n{self.seed}".encode(), digest_size=_DIGEST_BYTES
        ).digest()


@lru_cache(maxsize=256)
def _remembered(sky: Sky, day: int) -> DayOfWeather:
    """Every command of a party's day asks again."""
    return sky.work_out(day)


def _face(digest: bytes, sides: int) -> int:
    return (int.from_bytes(digest) * sides >> 8 * _DIGEST_BYTES) + 1


@lru_cache(maxsize=256)
def _running_weights(climate: Climate, season: str, *, fresh: bool) -> list[list[int]]:
    """For each kind that yesterday's may have been."""
    return [list(accumulate(climate.weights(season, None if fresh else kind))) for kind in climate.weather]
