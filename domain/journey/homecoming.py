"""Characters in a world: leaving home, and what they bring back."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Generic

import msgspec

from domain.errors import Refused
from domain.events import Event
from domain.journey.play import Play
from domain.journey.state import UNFINISHED, J, Journey, Traveller
from domain.journey.wording import listed
from domain.journey.world import Departure, Stay
from domain.journey.world_events import CharactersCameHome, CharactersDeparted, Homecomer
from domain.people import Recruit, Sheet


def _nothing_more(before: Journey, after: Journey) -> Iterable[Event]:
    return ()


@dataclass(frozen=True, slots=True)
class Homecoming(Generic[J]):
    """What lasts in a world from one of a game's journeys to the next.

    A character keeps each field that has the same name on their sheet, but for those that start `afresh`.
    `common` is the way to each value that other games have too, by the name that they share. `more` gives
    whatever else a finished journey brings home, from its states before and after a command.
    """

    afresh: frozenset[str] = frozenset()
    common: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    more: Callable[[J, J], Iterable[Event]] = _nothing_more

    def after_command(self, play: Play[J], before: J, sheet: type[Sheet]) -> Iterator[Event]:
        """Nothing, unless the journey is in a world and someone has come or gone."""
        after, stay = play.state, play.state.stay
        if stay is None:
            return
        if joined := [who for who in after.characters.values() if _away(after, who) > _away(before, who)]:
            departures = {who.id: self._departure(play, who) for who in joined}
            yield CharactersDeparted(
                journey=stay.journey, day=after.day, step=after.spot.step, characters=departures
            )
            stay = play.state.stay or stay
        over = after.status not in UNFINISHED
        called_off = after.status == "abandoned" and after.day == stay.first_day and after.spot.step <= 1
        home = [
            self._homecomer(stay, before, who, sheet)
            for who in after.characters.values()
            if not _away(after, who) and self._has_news(before, after, who, sheet)
        ]
        if home or (over and before.status in UNFINISHED):
            rules = str(sheet.__struct_config__.tag)
            yield CharactersCameHome(
                journey=stay.journey,
                rules=rules,
                day=after.day,
                over=over,
                called_off=called_off,
                place=after.spot.hex or (),
                step=after.spot.step,
                characters=tuple(home),
            )
        if over and not called_off:
            yield from self.more(before, after)

    def _departure(self, play: Play[J], who: Traveller) -> Departure:
        since, version = play.world.mark.public_position, play.context.recruit(who.id).version
        return play.dice.copy(f"departure of {who.id}", Departure(since, version, self._common(who)))

    def _has_news(self, before: J, after: J, who: Traveller, sheet: type[Sheet]) -> bool:
        was = before.characters.get(who.id)
        if was is None or _away(before, was) or (before.day != after.day and who.presence != "left"):
            return True
        return was is not who and self._lasting(was, sheet) != self._lasting(who, sheet)

    def _homecomer(self, stay: Stay, before: J, who: Traveller, sheet: type[Sheet]) -> Homecomer:
        """A common value counts only once it has changed, or a game's default would wipe out another's."""
        now, was = self._common(who), self._common(before.characters.get(who.id, who))
        # A journey that is only told is over before anyone has been away.
        departure = stay.departures.get(who.id) or Departure(stay.since, 0, now)
        changed = {name: n for name, n in now.items() if n != was[name] or n != departure.common.get(name)}
        lasting = self._lasting(who, sheet) if who.id in stay.departures else {}
        return Homecomer(who.id, departure, lasting, changed)

    def _common(self, who: Traveller) -> dict[str, object]:
        return {name: reduce(getattr, path, who) for name, path in self.common.items()}

    def _lasting(self, who: Traveller, sheet: type[Sheet]) -> dict[str, object]:
        """As it reads from the log, so that a replay compares equal."""
        names = (name for name in sheet.__struct_fields__ if hasattr(who, name) and name not in self.afresh)
        fields = msgspec.json.encode({name: getattr(who, name) for name in names})
        return msgspec.json.decode(fields, type=dict[str, object])


def require_at_home(party: Iterable[Recruit]) -> None:
    if away := [f"{who.name} is on the road in {who.away}" for who in party if who.away]:
        raise Refused(f"{listed(away)}. Confirm that they go even if away, or end that journey first.")


def _away(journey: Journey, who: Traveller) -> bool:
    there = journey.characters.get(who.id)
    return there is not None and there.presence != "left" and journey.status in UNFINISHED
