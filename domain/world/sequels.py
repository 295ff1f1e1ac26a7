"""Which journeys have drawn on what a change to the past would alter. They keep what they drew."""

from collections.abc import Iterable, Sequence

from msgspec.json import encode

from domain.journey.travel.events import WeatherOverruled
from domain.journey.world_events import CharactersCameHome
from domain.land.events import ChartShared, HexesCharted, HexesEdited
from domain.timeline.commits import Commit
from domain.timeline.undo import Fork
from domain.world.events import (
    CharacterChanged,
    CheckRemoved,
    CheckSet,
    ClimatesSet,
    DateSet,
    MapReplaced,
    TerrainCostSet,
    TimePassedAtHome,
)
from domain.world.reading import WorldReading

_MET_ON_SETTING_OUT = (ChartShared, TimePassedAtHome, DateSet, TerrainCostSet)
_MET_ON_JOINING = (CharactersCameHome, CharacterChanged)
_MET_ON_THE_WAY = (HexesEdited, MapReplaced, CheckSet, CheckRemoved, ClimatesSet, WeatherOverruled)


def drawn_on_by(world: WorldReading, fork: Fork) -> tuple[str, ...]:
    """Those that set out, took someone on or were played after something that would go."""
    kept = {_outcome(commit) for commit in fork.new}
    lost = [commit for commit in fork.old if _outcome(commit) not in kept]
    if not lost:
        return ()
    stream = lost[0].stream
    told = (HexesCharted,) if stream == world.mark.world else ()
    charted, home = _first(lost, (*_MET_ON_SETTING_OUT, *told)), _first(lost, _MET_ON_JOINING)
    painted = _first(lost, _MET_ON_THE_WAY)
    return tuple(
        journey
        for journey, part in world.ledgers.gm.parts.items()
        if journey not in (stream, world.mark.world)
        and (part.began > charted or part.departed > home or part.latest > painted)
    )


def _outcome(commit: Commit) -> tuple[str, bytes]:
    """The same for a command and a replay of it that came out alike."""
    return commit.details().lineage, encode(commit.events)


def _first(commits: Sequence[Commit], kinds: Iterable[type]) -> float:
    """When the earliest with such an event was first played."""
    wanted = tuple(kinds)
    marks = (each.details().world for each in commits if any(isinstance(e, wanted) for e in each.events))
    return min((mark.position for mark in marks if mark), default=float("inf"))
