"""A world at one position of the log, as journeys and questions read it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import msgspec

from domain.campaign import Campaign, Roster
from domain.games import Game
from domain.journey.dates import Date
from domain.journey.play import Context, Views
from domain.journey.travel.checks import Check, Moment
from domain.journey.travel.skies import Skies
from domain.journey.world import Place, WorldMark
from domain.land.chart import Chart
from domain.land.layers import SharedPaint
from domain.land.shared import Landscape, SharedChart
from domain.people import Recruit
from domain.world.ledger import Ledger, StateReader
from domain.world.lives import sheet_of
from domain.world.projection import WorldProjection
from domain.world.state import WorldState


class Drawn(NamedTuple):
    """A chart, and the very objects that it was made from."""

    sources: tuple[object, ...]
    chart: Chart


@dataclass(frozen=True)
class WorldReading:
    """It is the `World` of a journey's rules. Whatever reaches players comes from their ledger.

    `drawn` has the latest whole chart of each audience, and may outlast the reading.
    """

    campaign: Campaign
    ledgers: Views[Ledger]
    mark: WorldMark
    drawn: dict[bool, Drawn]
    _states: Views[StateReader]

    @classmethod
    def of(
        cls,
        campaign: Campaign,
        projection: WorldProjection,
        mark: WorldMark,
        drawn: dict[bool, Drawn] | None = None,
    ) -> "WorldReading":
        ledgers = projection.ledgers
        states = Views(StateReader(ledgers.gm), StateReader(ledgers.public))
        return cls(campaign, ledgers, mark, {} if drawn is None else drawn, states)

    @cached_property
    def public(self) -> WorldState:
        return self._states.public.at(self.mark.public_position)

    @cached_property
    def secret(self) -> WorldState:
        return self._states.gm.at(self.mark.position)

    def state(self, *, gm: bool) -> WorldState:
        """With the shared chart."""
        chart = SharedChart(self.ledgers.public.chart, self.mark.public_position)
        return msgspec.structs.replace(self.secret if gm else self.public, chart=chart)

    @cached_property
    def landscape(self) -> Landscape:
        ledger, position = self.ledgers.gm, self.mark.position
        paint = SharedPaint(ledger.layers, ledger.flips, position)
        return Landscape(ledger.maps_since(position)[0], paint, self.ledgers.public.chart)

    def maps_met_by(self, journey: str) -> list[str]:
        ledger = self.ledgers.gm
        return list(dict.fromkeys(filter(None, ledger.maps_since(ledger.parts[journey].began))))

    def context(self, maps: Mapping[str, object]) -> Context:
        return Context(assets={**maps, self.mark.world: self.landscape}, world=self)

    def context_for(
        self, game: Game, journey: str, maps: Mapping[str, object], *, with_retired: bool = False
    ) -> Context:
        def earlier(mark: WorldMark) -> Context:
            return replace(self, mark=mark).context_for(game, journey, maps, with_retired=with_retired)

        roster = Roster(self.campaign, game, with_retired, partial(self._as_they_are, game, journey))
        return Context(roster, {**maps, self.mark.world: self.landscape}, self, earlier)

    def _as_they_are(self, game: Game, journey: str, recruit: Recruit) -> Recruit:
        campaign, life = self.campaign, self.public.life(recruit.id)
        away = (campaign.journeys[other].name for other in reversed(life.away) if other != journey)
        sheet, version = sheet_of(campaign, recruit.id, life, game), campaign.versions[recruit.id]
        restated = max((each.version for each in campaign.restated.get(recruit.id, ())), default=0)
        changed = max((each.since for each in life.edits), default=0), restated
        return msgspec.structs.replace(
            recruit, sheet=sheet, version=version, away=next(away, None), changed=changed
        )

    def date_text(self, day: int) -> str:
        """Remembered, since every event of a command is dated."""
        if day not in self._dates:
            self._dates[day] = self.public.calendar.text_of(day)
        return self._dates[day]

    @cached_property
    def _dates(self) -> dict[int, str]:
        return {}

    def day_of(self, date: Date) -> int:
        return self.public.calendar.day_of(date)

    def at_home(self) -> list[str]:
        """Those who are neither on the road nor retired."""
        characters = self.campaign.characters.items()
        return [who for who, each in characters if not (each.retired or self.public.life(who).away)]

    def day_for(self, character: str) -> int | None:
        """None for someone who has yet to do anything here."""
        life, parts = self.public.life(character), self.ledgers.public.parts
        places = filter(None, (parts[journey].last_place() for journey in life.away))
        days = [*(at.day for at in places), *(() if life.day is None else [life.day])]
        return max(days, default=None)

    def first_day_for(self, characters: Iterable[str]) -> int:
        """Newcomers alone start on the world's latest date."""
        days = [day for who in characters if (day := self.day_for(who)) is not None]
        return max(days) if days else self.today

    @property
    def today(self) -> int:
        """The latest date that anyone has reached."""
        return max((day for who in self.public.lives if (day := self.day_for(who)) is not None), default=0)

    def last_place_of(self, characters: Iterable[str]) -> Place | None:
        """Of a journey that goes on, only what its party believed, since it may still be lost."""
        homes = [(home, who) for who in characters if (home := self.public.life(who).home)]
        if not homes:
            return None
        home, who = max(homes, key=lambda each: (self.day_for(each[1]), each[0].day, each[0].since))
        party, truly = self.public.parties[home.journey], self.ledgers.gm.parts[home.journey].last_place()
        return truly.hex if truly and party.over and party.members[who].left is None else home.place

    def terrain_costs(self) -> Mapping[str, int | None]:
        return self.public.costs

    def rumours(self) -> Mapping[str, str]:
        return {rumour.id: rumour.text for rumour in self.secret.rumours.values()}

    def has_heard(self, rumour: str) -> bool:
        """As it is now written."""
        return self.public.heard.get(rumour) == self.secret.rumours[rumour].text

    def rumours_heard(self) -> Iterable[str]:
        return self.public.heard.values()

    @property
    def season_on(self) -> Callable[[int], str]:
        return self.public.calendar.season_on

    def checks_at(self, when: Moment) -> Sequence[tuple[str, Check]]:
        return [each for each in self.secret.checks.items() if each[1].when == when and each[1].active]

    def skies(self) -> Skies:
        return self.secret.skies
