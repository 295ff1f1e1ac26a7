import json

import pytest

from domain.campaign import REDUCER, plans, save_plan
from domain.campaign.plans import PlanCopy, copy_plan
from domain.campaign.portable import portable
from domain.decoding import decode
from domain.errors import Refused, TooLarge
from domain.games import AnyPlan
from tests.support.scenes import PLAN, assert_problem
from tests.tours.basics import ISLE

AMBUSH = PLAN | {"name": "The ambush at the abbey", "secrets": ["The abbot is in on it."]}


def plan_of(body):
    return decode(json.dumps(body).encode(), AnyPlan)


def holding(*bodies):
    campaign = REDUCER.blank
    for number, body in enumerate(bodies):
        campaign = REDUCER.evolve(campaign, list(save_plan(campaign, str(number), plan_of(body))))
    return campaign


def test_a_plan_is_set_out_from_any_number_of_times(gm):
    wren, bram = gm.add_character("Wren"), gm.add_character("Bram")
    plan = gm.post("plans", AMBUSH | {"characters": [wren]})["id"]

    first = gm.post("journeys", {"plan": plan})
    second = gm.post("journeys", {"plan": plan, "name": "A quiet walk", "characters": [bram]})

    assert (first["name"], [who["id"] for who in first["characters"]]) == (AMBUSH["name"], [wren])
    assert (second["name"], [who["id"] for who in second["characters"]]) == ("A quiet walk", [bram])
    assert len(gm.post("journeys", {"plan": plan, "characters": None})["characters"]) == 2
    assert "The abbot is in on it." in json.dumps(second)
    assert gm.get(f"plans/{plan}")["plan"] == AMBUSH | {"characters": [wren]}


def test_setting_out_from_a_plan_takes_a_date_and_asks_about_those_on_the_road(gm):
    wren, world = gm.add_character("Wren"), gm.make_world("The Meres")
    start = {"plan": gm.post("plans", PLAN | {"world": world.id, "characters": [wren]})["id"]}
    date = {"year": 1, "month": 3, "day": 4}
    gm.set_out(start)

    assert_problem(gm.request("POST", "journeys", json=start), 409, "Wren")
    assert gm.post("journeys", start | {"even_if_away": True, "date": date})["date"]["date"] == date


def test_a_draft_need_not_be_ready_to_set_out(gm):
    gm.add_character("Wren")
    plan = gm.post("plans", {"rules": "hexes", "name": "Somewhere north"})["id"]

    assert_problem(gm.request("POST", "journeys", json={"plan": plan}), 409, "Pick a world or a map")
    assert gm.all("journeys") == []


@pytest.mark.parametrize(
    ("body", "status", "saying"),
    [
        ({"plan": "gone"}, 409, "no such plan"),
        ({"plan": 3}, 422, "Plan needs an id"),
        ({"plan": "any", "challenge": 4}, 422, '"challenge" is not known here'),
        ({"plan": "any", "name": None}, 422, "Name needs one line"),
        ({"name": "No rules"}, 422, "Rules needs"),
        (["plan"], 422, "The body needs"),
    ],
)
def test_a_wrong_way_to_set_out_is_named(gm, body, status, saying):
    assert_problem(gm.request("POST", "journeys", json=body), status, saying)


def test_players_learn_nothing_of_plans(scene):
    gm, player = scene.campaign, scene.campaign.holding(scene.player.token)
    paths = ("", "journeys", "events", "characters", f"journeys/{scene.gm.id}")

    def seen():
        return [(each.text, each.headers.get("etag")) for each in (player.request("GET", p) for p in paths)]

    before, position = seen(), player.get("events")["items"][-1]["position"]

    plan = gm.post("plans", AMBUSH)["id"]
    gm.delete(f"plans/{gm.post(f'plans/{plan}/copy')['id']}")

    assert seen() == before
    assert scene.player.send("note", text="Onward.")["events"][0]["position"] == position + 1


def test_a_rewrite_is_refused_if_another_came_first(gm):
    made = gm.request("POST", "plans", json=PLAN)
    path, had = made.headers["location"], {"If-Match": made.headers["etag"]}

    assert gm.request("PUT", path, had, json=PLAN | {"challenge": 5}).json()["version"] == 2
    assert_problem(gm.request("PUT", path, had, json=PLAN), 412, "version 2")
    assert_problem(gm.request("DELETE", path, had), 412)
    assert gm.get(path)["plan"]["challenge"] == 5


def test_a_copy_outlives_its_original(gm):
    original = gm.post("plans", PLAN)["id"]
    copy = gm.request("POST", f"plans/{original}/copy", json={})

    gm.delete(f"plans/{original}")

    assert gm.get(copy.headers["location"])["plan"] == PLAN | {"name": "To the abbey (copy)"}
    assert [each["id"] for each in gm.all("plans")] == [copy.json()["id"]]
    assert_problem(gm.request("PUT", f"plans/{original}", json=PLAN), 404, "no such plan")


def test_a_repeated_save_gets_its_first_answer(gm):
    key = {"Idempotency-Key": "once"}
    first = gm.request("POST", "plans", key, json=PLAN).json()
    gm.delete(f"plans/{first['id']}")

    assert gm.request("POST", "plans", key, json=PLAN).json() == first
    assert gm.all("plans") == []


def test_a_saved_plan_is_forecast_as_its_body_would_be(gm):
    routine = {"routine": {"find": 4}}
    legs, hexes = (gm.post("plans", each)["id"] for each in (PLAN, {"rules": "hexes", "name": "North"}))

    assert gm.post(f"plans/{legs}/forecast", routine) == gm.post("forecast", {"plan": PLAN} | routine)
    assert_problem(gm.request("POST", f"plans/{hexes}/forecast", json={}), 409, "legs rules")


def test_a_download_sets_out_in_another_campaign(service, gm):
    land = {"map": gm.post("maps", ISLE, format="json")["id"], "characters": [gm.add_character("Wren")]}
    plan = gm.post("plans", {"rules": "hexes", "name": "North", "start": {"col": 1, "row": 1}} | land)
    other = service.admin.create_campaign("Another")
    other.add_character("Bram")
    world = other.make_world("Elsewhere", map=other.post("maps", ISLE, format="json")["id"])

    file = gm.request("GET", f"plans/{plan['id']}/download")
    journey = other.post("journeys", {"plan": other.post("plans", file.json())["id"], "world": world.id})

    assert file.headers["cairnway-left-out"] == ", ".join(plan["left_out_of_download"]) == "characters, map"
    assert journey["position"] == {"col": 1, "row": 1}


def test_a_download_loses_ids_at_any_depth_and_nothing_else():
    def plan(aim, users, **own):
        blow = {"text": "A rockfall", "die": 8, "target": "armour"}
        threats = [blow | aim, blow | {"aimed_at": "last"}]
        stages, resources = [{"name": "The Pass", "telegraphs": threats}], [{"name": "Mule", **users}]
        return plan_of(
            AMBUSH | own | {"stages": stages, "resources": resources, "options": {"road_table": threats}}
        )

    own = {"continues": "j", "world": "w", "date": {"year": 1, "month": 1}, "even_if_away": True}

    file = portable(plan({"aimed_at": ["wren"]}, {"users": ["wren"]}, **own))

    assert file.plan == plan({}, {})
    assert set(file.left_out) == {*own, "aimed_at", "users"}


def test_a_copy_of_the_longest_name_is_still_a_name():
    [saved] = copy_plan(holding(PLAN | {"name": "x" * 200}), "0", "1", PlanCopy())

    assert saved.body == plan_of(PLAN | {"name": "x" * 193 + " (copy)"})


def test_a_full_campaign_takes_no_new_plan_but_lets_one_be_rewritten():
    campaign = holding(*[PLAN] * plans.MAX_PLANS)

    assert list(save_plan(campaign, "0", plan_of(AMBUSH)))
    with pytest.raises(Refused, match="at most 500 plans"):
        list(save_plan(campaign, "new", plan_of(PLAN)))


def test_plans_are_limited_in_bytes():
    large = PLAN | {"secrets": ["x" * 4_000] * 100}
    campaign = holding(*[large] * 20)

    with pytest.raises(TooLarge, match="8 MiB"):
        list(save_plan(campaign, "new", plan_of(large)))
