"""Seeded crawls under each preset and a GM's own file, played from the offers alone."""

import contextlib
import random

import msgspec
import pytest
from msgspec.structs import replace

from domain.crawl.procedure.reading import ProcedureFile
from domain.crawl.rules.setting_out import file_for
from domain.crawl.ruleset import GAME as CRAWL
from domain.errors import Refused
from domain.journey.state import UNFINISHED
from domain.land.advice.charts import company_chart
from domain.land.grid import ring
from tests.crawl.setups import PROCEDURES, random_setup, twin_setups
from tests.crawl.table import CrawlTable
from tests.support.depth import first
from tests.support.lands import REACH, START, without_secrets
from tests.support.offers import assert_offers_are_true, filled_in
from tests.support.table import GM, as_sent, player

WREN = player("wren")
WEIGHTS = {"travel": 2, "travel-to": 3, "end-day": 3, "end-encounter": 30, "rejoin": 10, "place-boat": 2}
RARE = {"adjust": 0.1, "leave": 0.05, "sit-out": 0.2, "end-journey": 0}
SEEDS = first(len(PROCEDURES), range(10 * len(PROCEDURES)))


def started(setup, seed):
    recruits, assets, plan = setup
    table = CrawlTable(CRAWL, recruits, assets, seed)
    table.faces.clear()
    table.start(plan)
    return table


def pick(rng, offers):
    legal = [offer for offer in offers if offer.legal]
    return rng.choices(legal, [(WEIGHTS | RARE).get(offer.command, 1) for offer in legal])[0]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_week_has_true_offers_and_a_replay_equal_to_the_live_state(seed):
    rng = random.Random(seed)
    table = started(random_setup(rng, seed), seed)
    replayed = table.replayed()
    for step in range(1_000):
        if step % 12 == 0:
            for actor in (GM, WREN):
                assert_offers_are_true(table, table.offers(actor), actor)
        if table.state.status not in UNFINISHED or table.state.leg > 7:
            break
        events = table.take(pick(rng, table.offers()))
        replayed = CRAWL.reducer.evolve_views(replayed, map(as_sent, events))
        assert replayed == table.views
        for counter in table.state.procedure.counters:
            assert all(0 <= who.counters[counter.name] <= counter.most for who in table.state.company)

    assert as_sent(table.state) == table.state
    assert table.state.leg > 7 or table.state.status == "arrived"


@pytest.mark.parametrize("seed", SEEDS)
def test_forms_filled_in_at_random_are_taken_or_refused_and_players_never_see_a_secret(seed):
    rng = random.Random(seed)
    table = started(random_setup(rng, seed), seed)
    for _ in range(80):
        with contextlib.suppress(Refused, msgspec.ValidationError):
            table.take(filled_in(rng, pick(rng, table.offers())))
        assert table.public == without_secrets(table.state, "file", "results", "stopped_by")
        as_sent(replace(CRAWL.view(table.state), id="journey"))

    assert table.replayed() == table.views


def seen_by_players(table):
    advice = table.offers(WREN), list(CRAWL.outlook(table.public)), list(CRAWL.waiting(table.public))
    try:
        way_home = table.route(START, gm=False)
    except Refused as refusal:
        way_home = str(refusal)
    return table.heard, CRAWL.view(table.public), company_chart(table.public), advice, way_home


@pytest.mark.parametrize("seed", SEEDS)
def test_maps_that_differ_only_where_the_company_has_not_looked_give_players_the_same_crawl(seed):
    rng = random.Random(seed)
    one, other = (started(setup, seed) for setup in twin_setups(rng, seed))
    for _ in range(30):
        offer = pick(rng, [each for each in one.offers() if each.command != "paint-road"])
        one.take(offer), other.take(offer)
        assert seen_by_players(one) == seen_by_players(other)


@pytest.mark.parametrize("seed", SEEDS)
def test_with_nothing_to_hinder_it_a_trip_takes_the_days_that_the_gms_route_says(seed):
    rng = random.Random(seed)
    recruits, assets, plan = random_setup(rng, seed)
    without_rules = ProcedureFile(file_for(plan, None).file.partition("[[rules]]")[0])
    plan, trips = replace(plan, destination=None, procedure=without_rules), 0
    for goal in rng.sample(list(ring(assets["map"].layout, START, REACH)), 8):
        table = started((recruits, assets, plan), seed)
        try:
            route = table.route(goal)
        except Refused:
            continue
        for _ in route.path:
            if table.state.position != goal:
                table.do("travel", path=route.path[table.state.trail.length - 1 :], onward=True)
        assert (table.state.position, table.state.leg) == (goal, route.days)
        trips += 1

    assert trips
