"""Seeded journeys, played from the offers alone."""

import contextlib
import random

import msgspec
import pytest
from msgspec.structs import replace

from domain.errors import Refused
from domain.hexes.advice.routes import company_route
from domain.hexes.ruleset import GAME as HEXES
from domain.journey.state import UNFINISHED
from domain.land.advice.charts import company_chart
from domain.land.picture import draw
from tests.hexes.setups import random_setup, twin_setups
from tests.hexes.table import started
from tests.support.lands import START, without_secrets
from tests.support.offers import assert_offers_are_true, filled_in
from tests.support.table import GM, as_sent, player

WREN = player("wren")
WEIGHTS = {
    "march": 3,
    "settle-decision": 10,
    "end-encounter": 30,
    "rejoin": 10,
    "get-lost": 3,
    "place-boat": 3,
}
RARE = {"adjust": 0.1, "leave": 0.05, "sit-out": 0.2, "set-project": 0.2, "end-journey": 0}


def pick(rng, offers):
    legal = [offer for offer in offers if offer.legal]
    weights = [8 if offer.body.get("finish") else (WEIGHTS | RARE).get(offer.command, 1) for offer in legal]
    return rng.choices(legal, weights)[0]


@pytest.mark.parametrize("seed", range(6))
def test_random_days_have_true_offers_and_a_replay_equal_to_the_live_state(seed):
    rng = random.Random(seed)
    table = started(random_setup(rng), seed)
    replayed = table.replayed()
    for step in range(1_000):
        if step % 8 == 0:
            for actor in (GM, WREN):
                assert_offers_are_true(table, table.offers(actor), actor)
        if table.state.status not in UNFINISHED or table.state.leg > 4:
            break
        events = table.take(pick(rng, table.offers()))
        replayed = HEXES.reducer.evolve_views(replayed, map(as_sent, events))
        assert replayed == table.views
        assert as_sent(table.state) == table.state

    assert table.state.leg == 5 or table.state.status == "arrived"


@pytest.mark.parametrize("seed", range(6))
def test_forms_filled_in_at_random_are_taken_or_refused_and_players_never_see_a_secret(seed):
    rng = random.Random(seed)
    table = started(random_setup(rng), seed)
    for _ in range(200):
        with contextlib.suppress(Refused, msgspec.ValidationError):
            table.take(filled_in(rng, pick(rng, table.offers())))
        assert table.public == without_secrets(table.state)
        as_sent(replace(HEXES.view(table.state), id="journey"))

    assert table.replayed() == table.views
    assert as_sent(table.gm_chart).true_trail[-1] == table.state.true_position


def seen_by_players(table):
    public, chart = table.public, company_chart(table.public)
    advice = table.offers(WREN), list(HEXES.outlook(public)), list(HEXES.waiting(public))
    try:
        way_home = company_route(public, START)
    except Refused as refusal:
        way_home = str(refusal)
    return table.heard, HEXES.view(public), chart, list(draw(chart)), advice, way_home


@pytest.mark.parametrize("seed", range(4))
def test_maps_that_differ_only_where_the_company_has_not_looked_give_players_the_same_journey(seed):
    rng = random.Random(seed)
    one, other = (started(setup, seed) for setup in twin_setups(rng))
    assert one.map.hex_count != other.map.hex_count
    for _ in range(60):
        offer = pick(rng, [each for each in one.offers() if each.command != "paint-road"])
        one.take(offer), other.take(offer)
        assert seen_by_players(one) == seen_by_players(other)
