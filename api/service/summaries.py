"""A little about each journey, kept apart from the projections so that reading many evicts none in play."""

from api.service.cache import Outline
from api.service.loading import read_projection
from api.service.seats import Seat
from domain.campaign import JourneySummary
from domain.journey.play import Views
from domain.timeline.standing import ActiveRanges


async def summary(seat: Seat, journey: str) -> JourneySummary:
    return (await _outline(seat, journey)).summaries.of(gm=seat.gm)


async def players_standing(seat: Seat, stream: str) -> ActiveRanges:
    """Nothing in the campaign's own stream is ever taken back."""
    return ActiveRanges() if stream == seat.cached.id else (await _outline(seat, stream)).players_standing


async def _outline(seat: Seat, journey: str) -> Outline:
    cached, head = seat.cached, seat.cached.head
    found = cached.outlines.get(journey) or await _read_outline(seat, journey)
    if cached.head is head:
        cached.outlines[journey] = found
    return found


async def _read_outline(seat: Seat, journey: str) -> Outline:
    campaign = await seat.campaign()
    listing, reducer = campaign.journeys[journey], campaign.game(journey).reducer
    now = seat.cached.streams.get(journey) or await read_projection(seat.host, seat.cached, journey, reducer)

    def seen(*, gm: bool) -> JourneySummary:
        state, version = now.views.of(gm=gm), now.counters.of(gm=gm).version
        return JourneySummary(
            journey, listing.rules, state.name, state.status, state.leg, version, listing.continues
        )

    return Outline(Views(seen(gm=True), seen(gm=False)), now.counters.public.active)
