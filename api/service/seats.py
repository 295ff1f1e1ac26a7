"""A seat is a token's holder at their campaign: all that they read goes through it, in their view."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec.structs import replace

from api.service.cache import Cached
from api.service.credentials import campaign_of, digest
from api.service.errors import Unauthorized
from api.service.host import Host
from api.service.loading import load, study
from api.store.tokens import find_actor
from domain import campaign as campaigns
from domain.campaign import Campaign
from domain.errors import Forbidden, Refused
from domain.games import Game
from domain.journey.ruleset import P, RuleSet
from domain.journey.state import J, Journey, JourneyView
from domain.people import Actor
from domain.timeline.commits import Commit
from domain.timeline.projection import Counters, Projection

R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class Opened:
    """A journey at one moment, for one audience."""

    id: str
    game: Game
    projection: Projection[Any]
    gm: bool

    @property
    def state(self) -> Journey:
        state: Journey = self.projection.views.of(gm=self.gm)
        return state

    @property
    def counters(self) -> Counters:
        return self.projection.counters.of(gm=self.gm)

    def state_under(self, game: RuleSet[J, P]) -> J:
        """The state, for something that only one rule set has."""
        if game is not self.game:
            raise Refused(f"That is for journeys under the {game.name} rules; this one is {self.game.name}.")
        state: J = self.projection.views.of(gm=self.gm)
        return state

    def view(self) -> JourneyView:
        return self.view_of(self.state, self.counters.version)

    def view_of(self, state: Journey, version: int) -> JourneyView:
        return replace(self.game.view(state), id=self.id, version=version)


@dataclass(slots=True)
class Seat:
    """`actor` comes from the cache, so trust it only after `confirm` or a winning append.

    `roles` are those that the request was admitted for, and the actor must still have one then.
    """

    host: Host
    cached: Cached
    secret_hash: str
    actor: Actor
    as_player: bool = False
    confirmed: bool = False
    roles: Container[str] | None = None

    @property
    def gm(self) -> bool:
        """Whether they see secrets."""
        return self.actor.is_gm and not self.as_player

    async def confirm(self) -> None:
        """Makes what is read next at least as new as every write acknowledged so far."""
        await self.host.cache.refresh(self.cached)
        await self.identify()
        self.confirmed = True

    async def identify(self) -> None:
        self.actor = await _actor(self.host, self.cached, self.secret_hash)
        if self.roles is not None and self.actor.role not in self.roles:
            raise Forbidden(f"Your token is now a {self.actor.role}'s, and may no longer do this.")

    async def campaign(self) -> Campaign:
        """The same for everyone: a campaign's own events are all public."""
        projection = self.cached.streams.get(self.cached.id) or await self.campaign_projection()
        campaign: Campaign = projection.views.public
        return campaign

    async def campaign_projection(self) -> Projection[Campaign]:
        return await load(self.host, self.cached, self.cached.id, campaigns.REDUCER)

    async def open(self, journey: str) -> Opened:
        game = (await self.campaign()).game(journey)
        return Opened(journey, game, await load(self.host, self.cached, journey, game.reducer), self.gm)

    async def study(self, journey: Opened, job: Callable[[list[Commit]], R]) -> R:
        """The job gets all its stored commits, secrets included; `seen_by` makes them an audience's."""
        return await study(self.host, self.cached, journey.id, journey.projection.position, job)

    async def assets(self, ids: Iterable[str]) -> dict[str, object]:
        return {asset: await self.host.maps.find(self.cached.id, asset) for asset in ids}

    async def work(self, job: Callable[[], R]) -> R:
        return await self.host.work(self.cached, job)


async def take_seat(host: Host, token: str) -> Seat:
    return await seat_of(host, campaign_of(token), digest(token))


async def seat_of(host: Host, campaign: str | None, secret_hash: str) -> Seat:
    cached = await host.cache.find(campaign) if campaign else None
    if cached is None:
        raise Unauthorized
    return Seat(host, cached, secret_hash, await _actor(host, cached, secret_hash))


async def _actor(host: Host, cached: Cached, secret_hash: str) -> Actor:
    # A new epoch swaps the dictionary, so an answer from before it is never kept past it.
    actors = cached.actors
    if secret_hash not in actors:
        async with host.database.connection() as connection:
            actor = await find_actor(connection, cached.id, secret_hash)
        if actor is None:
            raise Unauthorized
        actors[secret_hash] = actor
    return actors[secret_hash]
