"""The way's and the deadline's dice, which one command rolls and the rest of its leg meet."""

from collections.abc import Iterable, Iterator, Sequence

from domain.dice import Roll
from domain.events import Event
from domain.journey.events import DiceRolled
from domain.legs.events.road import LegOpened
from domain.legs.events.rolls import RollJudged, StandingNumberChanged
from domain.legs.state import Purpose, Standing

_AGAINST: dict[Purpose, Standing] = {
    "find_way": "way",
    "feed_crew": "way",
    "study_road": "way",
    "slow_deadline": "deadline",
}


def rolls_met(commands: Iterable[Sequence[Event]]) -> Iterator[dict[str, Roll]]:
    """For each command's events, from a leg's opening on. A number that the GM set by hand is no roll."""
    standing: dict[str, Roll] = {}
    for events in commands:
        met = {}
        for index, event in enumerate(events):
            if isinstance(event, LegOpened):
                standing = {}
            elif isinstance(event, StandingNumberChanged):
                standing.pop(event.of, None)
                if event.cause == "action" and isinstance(thrown := events[index - 1], DiceRolled):
                    standing[event.of] = Roll(thrown.throw, thrown.dice, thrown.source)
            elif isinstance(event, RollJudged) and (of := _AGAINST.get(event.purpose, "")) in standing:
                met[of] = standing[of]
        yield met
