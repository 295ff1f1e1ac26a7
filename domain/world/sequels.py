"""Which journeys have drawn on what a change to the past would alter. They keep what they drew."""

from collections.abc import Iterable, Sequence

from domain.journey.world_events import CharactersCameHome
from domain.land.events import ChartShared, HexesCharted, HexesEdited
from domain.timeline.commits import Commit
from domain.timeline.undo import Fork
from domain.world.events import CharacterChanged, MapReplaced, TimePassedAtHome
from domain.world.reading import WorldReading

_MET_ON_SETTING_OUT = (ChartShared, CharactersCameHome, CharacterChanged, TimePassedAtHome)
_MET_ON_THE_WAY = (HexesEdited, MapReplaced)


def drawn_on_by(world: WorldReading, fork: Fork) -> tuple[str, ...]:
    """Those that set out after a homecoming that would go, or were played after paint that would."""
    kept = {commit.position for commit in fork.new}
    lost = [commit for commit in fork.old if commit.position not in kept]
    if not lost:
        return ()
    stream = lost[0].stream
    told = (HexesCharted,) if stream == world.mark.world else ()
    home, painted = _first(lost, (*_MET_ON_SETTING_OUT, *told)), _first(lost, _MET_ON_THE_WAY)
    return tuple(
        journey
        for journey, part in world.ledgers.gm.parts.items()
        if journey not in (stream, world.mark.world) and (part.began > home or part.latest > painted)
    )


def _first(commits: Sequence[Commit], kinds: Iterable[type]) -> float:
    """When the earliest with such an event was first played."""
    wanted = tuple(kinds)
    marks = (each.details().world for each in commits if any(isinstance(e, wanted) for e in each.events))
    return min((mark.position for mark in marks if mark), default=float("inf"))
