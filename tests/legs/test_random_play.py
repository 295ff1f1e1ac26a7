"""Seeded journeys, played from the offers alone."""

import contextlib
import copy
import itertools
import random
import uuid

import msgspec
import pytest
from msgspec.structs import replace

from domain.errors import Refused
from domain.journey.state import UNFINISHED
from domain.legs.advice.forecast import Routine, forecast
from domain.legs.events.road import FactRevealed, StageShown
from domain.legs.plan import PlannedStage
from domain.legs.ruleset import GAME as LEGS
from domain.offers.bodies import put
from tests.legs.setups import SLEET, random_setup, twin_setups
from tests.support.offers import assert_offers_are_true
from tests.support.table import GM, Table, as_sent, player

WREN = player("wren")
WEIGHTS = {"end-leg": 12, "find-way": 8, "settle-decision": 6, "resume-after-scene": 30, "rejoin": 10}
RARE = {"adjust": 0.05, "leave": 0.05, "sit-out": 0.2, "add-stage": 0.3, "end-journey": 0, "take-hit": 0.3}


def started(setup, seed):
    recruits, assets, plan = setup
    table = Table(LEGS, recruits, assets, seed)
    table.start(plan)
    return table


def pick(rng, offers):
    legal = [offer for offer in offers if offer.legal]
    return rng.choices(legal, [(WEIGHTS | RARE).get(offer.command, 1) for offer in legal])[0]


def filled_in(rng, offer):
    """The offer with some of its form filled in, sensibly or not."""
    body = copy.deepcopy(offer.body)
    for ask in offer.asks:
        if rng.random() < 0.25:
            put(body, ask.field, _answer(rng, ask))
    return replace(offer, body=body)


def _answer(rng, ask):
    if ask.kind == "flag":
        return rng.random() < 0.5
    words = [choice.value for choice in ask.choices] or ["Soaked"]
    one = rng.choice([2, 4, 6]) if ask.kind.startswith("number") else rng.choice(words)
    return [one] * rng.randint(1, 2) if ask.kind.endswith("s") else one


@pytest.mark.parametrize("seed", range(12))
def test_a_random_journey_arrives_with_true_offers_and_a_replay_equal_to_the_live_state(seed):
    rng = random.Random(seed)
    table = started(random_setup(rng), seed)
    replayed, seen = LEGS.reducer.start, 0
    for step in range(2_000):
        replayed = LEGS.reducer.evolve_views(replayed, map(as_sent, table.events[seen:]))
        seen = len(table.events)
        assert replayed == table.views
        assert as_sent(table.state) == table.state
        offers = table.offers()
        if step % 3 == 0 or table.state.status == "arrived":
            assert_offers_are_true(table, offers, GM)
            assert_offers_are_true(table, table.offers(WREN), WREN)
        if table.state.status not in UNFINISHED:
            break
        table.take(pick(rng, offers))

    assert table.state.status == "arrived"
    assert table.replayed() == table.views


@pytest.mark.parametrize("seed", range(12))
def test_forms_filled_in_at_random_are_taken_or_refused_and_players_never_see_a_secret(seed):
    rng = random.Random(seed)
    table = started(random_setup(rng), seed)
    for _ in range(150):
        with contextlib.suppress(Refused, msgspec.ValidationError):
            table.take(filled_in(rng, pick(rng, table.offers())))
        known = tuple(stage for stage in table.state.ahead if not stage.hidden)
        assert table.public == replace(table.state, ahead=known, facts=(), prepared=(), stage_texts={})
        assert {d.id for d in table.state.decisions if d.kind == "roll"} == set(table.state.open_rolls)
        as_sent(replace(LEGS.view(table.state), id="journey"))
        list(LEGS.outlook(table.state))
    assert table.replayed() == table.views


def seen_by_players(table):
    public = table.public
    told = [(event, line) for event, line in zip(table.events, table.narration, strict=True) if event.public]
    ahead = forecast(public, Routine(feed=3)) if public.status in UNFINISHED else None
    return told, LEGS.view(public), table.offers(WREN), list(LEGS.outlook(public)), ahead


@pytest.mark.parametrize("seed", range(4))
def test_twins_with_different_hidden_facts_look_alike_to_players(seed):
    rng = random.Random(seed)
    one, other = (started(setup, seed) for setup in twin_setups(rng))
    assert one.state != other.state
    for _ in range(40):
        offer = pick(rng, one.offers())
        one.take(offer), other.take(offer)
        assert seen_by_players(one) == seen_by_players(other)


@pytest.mark.parametrize("seed", range(8))
def test_a_road_with_secrets_looks_like_one_without_until_a_secret_shows(seed):
    rng = random.Random(seed)
    recruits, assets, plan = random_setup(rng)
    open_road = (*(replace(stage, hidden=False) for stage in plan.stages), PlannedStage(name="The Gate"))
    plain = replace(plan, stages=open_road)
    gorge = PlannedStage(name="The Gorge", hidden=True, secrets=("It floods.",), telegraphs=(SLEET,))
    secretive = replace(plain, stages=(*open_road, gorge), secrets=(*plan.secrets, "It is cursed."))
    one, other = (NamedIds(recruits, assets, seed) for _ in range(2))
    one.start(plain), other.start(secretive)
    for _ in range(60):
        assert seen_by_players(one) == seen_by_players(other)
        offer = pick(rng, [each for each in one.offers() if each.command != "add-stage"])
        one.take(offer)
        if any(isinstance(event, StageShown | FactRevealed) for event in other.take(offer)):
            break


class NamedIds(Table):
    """Its ids come from what they are for, so that how many secrets there are does not show in them."""

    def __init__(self, recruits, assets, seed):
        super().__init__(LEGS, recruits, assets, seed)
        self._commands = itertools.count()

    def _play(self):
        play, command = super()._play(), next(self._commands)
        play.dice.new_id = lambda purpose: uuid.uuid5(uuid.NAMESPACE_OID, f"{command} {purpose}").hex
        return play
