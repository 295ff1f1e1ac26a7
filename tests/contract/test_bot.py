"""A bot that knows no rules: only the OpenAPI document and the offers."""

import random
import re

import pytest
from msgspec.structs import replace

from domain.land.grid import Layout, ring
from domain.land.maps import build_map
from domain.land.tiles import Tile
from tests.support.setups import SETUPS, enter

MOST_MOVES = 1_500


def commands_of(document, rules):
    """Those under its name, and decisions. The rest, such as calling the journey off, are not playing."""
    return {"settle-decision"} | {
        path.rpartition("/")[2]
        for path, item in document["paths"].items()
        if "/commands/" in path and rules in re.findall(r"\w+", item["post"]["tags"][0])
    }


def setup(rules, rng, variant):
    """The bot wanders, so a journey on a map gets one with nowhere else to go."""
    recruits, assets, plan = SETUPS[rules].random_setup(rng, variant)
    if rules == "legs":
        return recruits, assets, plan
    goal = next(iter(ring(Layout.EVEN_Q, plan.start, 1)))
    plain = {plan.start: Tile("plains"), goal: Tile("plains")}
    return recruits, {"map": build_map(Layout.EVEN_Q, plain)}, replace(plan, destination=goal)


def one_of_any_kind(rng, offers):
    command = rng.choice(sorted({offer["command"] for offer in offers}))
    return rng.choice([offer for offer in offers if offer["command"] == command])


def choose(rng, legal):
    """Decisions first. Then a GM does the first thing offered to them, and a player likes a roll."""
    decisions = [offer for offer in legal if offer["group"] == "decision"]
    duties = [offer for offer in legal if offer["group"] == "gm"][:1]
    rolls = [offer for offer in legal if offer["prospect"]] if rng.random() < 0.3 else []
    return one_of_any_kind(rng, decisions or duties or rolls or legal) if legal else None


@pytest.mark.parametrize(
    ("rules", "variant"), [*((rules, 0) for rules in SETUPS), *(("crawl", n) for n in (1, 2, 3))]
)
def test_a_bot_plays_a_journey_to_arrival_from_the_offers_alone(service, gm, rules, variant):
    rng = random.Random(3)
    commands = commands_of(service.http.get("/openapi.json").json(), rules)
    as_gm, as_player = enter(gm, *setup(rules, rng, variant))

    for move in range(MOST_MOVES):
        seat = as_player if move % 5 else as_gm
        offers = [offer for offer in seat.get("offers")["offers"] if offer["command"] in commands]
        if withheld := [offer for offer in offers if not offer["legal"]]:
            offer = one_of_any_kind(rng, withheld)
            refusal = seat.request("POST", f"commands/{offer['command']}", json=offer["body"])
            assert (refusal.status_code, refusal.json()["detail"]) == (409, offer["reason"])
        offer = choose(rng, [offer for offer in offers if offer["legal"]])
        if offer and seat.post(f"commands/{offer['command']}", offer["body"])["state"]["status"] == "arrived":
            return

    pytest.fail(f"No arrival in {MOST_MOVES} moves.")
