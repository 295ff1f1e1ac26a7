import pytest

from tests.timeline.edits import commit_of, conflicts_of, insert_before, remove, replace
from tests.travel.roads import (
    FOG,
    always,
    check,
    lines,
    of_type,
    pass_a_day,
    rewrite,
    table,
    telegraphs,
    weather_is,
)
from tests.world.realm import at, march, refusal


def checks_made(journey):
    return [(each["when"], each["leg"]) for each in journey.all("events", type="check_rolled")]


def test_a_world_rolls_nothing_unless_the_gm_says_so(realm):
    journey = realm.set_out()

    march(journey, 3)
    pass_a_day(journey)

    assert (checks_made(journey), journey.get()["weather"]) == ([], None)


@pytest.mark.parametrize(
    ("when", "days"),
    [("dawn", [1, 2]), ("part", [1, 1, 1, 2]), ("hex", [1, 1]), ("camp", [1]), ("rest", [1]), ("leg", [])],
)
def test_a_check_is_made_at_each_of_its_moments_in_a_hex_journey(realm, when, days):
    always(realm, when)
    journey = realm.set_out()

    march(journey, 2)
    journey.send("camp", finish=True)
    journey.send("rest", finish=True)

    assert checks_made(journey) == [(when, day) for day in days]


@pytest.mark.parametrize(("when", "legs"), [("leg", [1, 2, 3]), ("dawn", [1, 3]), ("part", [])])
def test_a_leg_journey_checks_as_each_leg_opens_and_on_each_new_date(realm, when, legs):
    always(realm, when)
    journey = realm.set_out(rules="legs", options={"days_per_leg": 0.5})

    journey.send("end-leg")
    journey.send("end-leg")

    assert checks_made(journey) == [(when, leg) for leg in legs]


@pytest.mark.parametrize(
    ("where", "columns"),
    [
        ({"terrain": ["Hills", "swamp"]}, [2]),
        ({"regions": ["the fells"]}, [3]),
        ({"road": True}, [1]),
        ({"road": False}, [2, 3]),
        ({"seasons": ["spring"]}, [1, 2, 3]),
        ({"seasons": ["Winter"]}, []),
        ({"night": False}, [1, 2, 3]),
        ({"night": True}, []),
        ({"weather": ["Fog"]}, []),
        ({"active": False}, []),
    ],
)
def test_a_check_is_made_only_where_it_says(realm, where, columns):
    changes = {"c0": {"roads": ["east"]}, "c2": {"terrain": "hills"}, "c3": {"region": "The Fells"}}
    realm.gm.send("replace-map", map=realm.upload(**changes))
    always(realm, "hex", **where)

    state = march(realm.set_out(), 3)["state"]

    assert [each["occasion"]["hex"][0] for each in state["results"]] == columns


def test_a_check_comes_up_on_its_chance_or_less(realm):
    always(realm, "hex", chance=2, die=4)
    journey = realm.set_out(options={"travel_points": 60})

    events = journey.send("march", path=["east", "west"] * 25)["events"]

    came_up = {
        (each["dice"][0]["face"], following["type"] == "result_given")
        for each, following in zip(events, [*events[1:], events[0]], strict=True)
        if each["type"] == "check_rolled"
    }
    assert came_up == {(1, True), (2, True), (3, False), (4, False)}


def test_a_lost_company_is_checked_where_it_truly_is(realm):
    realm.gm.send("paint-hexes", hex=at(0, 1), terrain="woodland")
    always(realm, "hex", terrain=["woodland"])
    journey = realm.set_out()
    journey.send("get-lost", turn=1)

    state = march(journey)["state"]

    assert (state["position"], state["results"][0]["occasion"]["hex"]) == (at(1), [0, 1])


def test_an_encounter_stops_the_march_in_that_hex_with_its_points_kept(realm):
    realm.gm.send("paint-hexes", hex=at(2), terrain="woodland")
    always(realm, "hex", {"text": "Wolves", "notes": "Starving"}, effect="encounter", terrain=["woodland"])
    journey = realm.set_out()

    reply = march(realm.seen(journey), 5)

    state = reply["state"]
    assert (state["position"], state["status"], state["encounter"]) == (at(2), "paused", "Wolves")
    assert (state["action"]["points"], state["results"]) == (4, [])
    assert "Starving" not in str(reply)
    assert journey.get()["results"][0]["notes"] == "Starving"


def test_a_march_stopped_on_its_last_point_ends_when_the_encounter_does(realm):
    always(realm, "hex", "Wolves", effect="encounter")
    journey = realm.set_out(options={"travel_points": 1})

    assert march(journey)["state"]["part"] == "morning"
    assert journey.send("end-encounter")["state"]["part"] == "evening"


def test_nothing_is_checked_on_arriving(realm):
    always(realm, "hex", "Wolves", effect="encounter")

    assert march(realm.set_out(destination=at(1)))["state"]["status"] == "arrived"


@pytest.mark.parametrize("action", ["camp", "rest"])
def test_an_interrupted_camp_or_rest_finishes_afterwards_with_no_second_check(realm, action):
    always(realm, action, "Wolves", effect="encounter")
    journey = realm.set_out()

    reply = journey.send(action, finish=True)
    assert (reply["state"]["action"]["kind"], of_type(reply, "meal_eaten")) == (action, [])
    journey.send("end-encounter")

    assert journey.send(action, finish=True)["state"]["part"] == "evening"
    assert journey.send(action, finish=True)["state"]["status"] == "paused"


def test_a_second_encounter_at_once_is_only_told_to_the_gm(realm):
    always(realm, "hex", "Wolves", effect="encounter")
    always(realm, "hex", "Bears", effect="encounter")

    state = march(realm.set_out())["state"]

    assert (state["encounter"], [each["effect"] for each in state["results"]]) == (
        "Wolves",
        ["encounter", "tell_gm"],
    )


@pytest.mark.parametrize(
    "row", [{}, {"text": "Nothing", "effect": "nothing"}, {"text": "Spies", "effect": "tell_gm"}]
)
def test_players_can_tell_nothing_from_a_check_that_does_not_reach_them(realm, row):
    plain = march(realm.seen(realm.set_out("Wren")), 2)
    always(realm, "hex", row, effect="encounter")

    checked = march(realm.seen(realm.set_out("Bram")), 2)

    assert [each["narration"] for each in checked["events"]] == [
        each["narration"] for each in plain["events"]
    ]


@pytest.mark.parametrize("trouble", ["deleted", "runaway"])
def test_a_faulty_table_refuses_no_march_and_tells_the_gm(realm, trouble):
    table(realm, "[d6]" * 30, name="Many")
    met = table(realm, "[Many]" * 30)
    realm.gm.send("set-check", settings=check("hex", met, "encounter"))
    if trouble == "deleted":
        realm.campaign.delete(f"tables/{met}")
    journey = realm.set_out()

    assert march(realm.seen(journey))["state"]["status"] == "underway"
    assert {"deleted": "deleted", "runaway": '"Met" would not end'}[trouble] in journey.get()["results"][0][
        "remark"
    ]


def test_the_tables_of_one_commands_checks_take_a_bounded_amount_of_work(realm):
    table(realm, "x", name="Little")
    always(realm, "hex", "[Little]" * 1_500)

    results = march(realm.set_out(), 4)["state"]["results"]

    assert ["reroll this" in each["remark"] for each in results] == [False, False, True, True]


def test_a_result_that_tells_everyone_stops_nobody(realm):
    always(realm, "hex", "Crows", effect="tell_everyone")

    reply = march(realm.seen(realm.set_out()), 2)

    assert ([each["text"] for each in of_type(reply, "happened")], reply["state"]["position"]) == (
        ["Crows"] * 2,
        at(2),
    )


def test_a_rows_words_are_handed_out_as_a_rumour_once(realm):
    always(realm, "hex", "The mill burns.", effect="rumour")

    march(realm.set_out(), 3)

    assert [each["text"] for each in realm.player.all("rumours")] == ["The mill burns."]


def test_with_no_table_a_rumour_is_one_of_the_worlds_that_nobody_has_heard(realm):
    for text in ("One", "Two"):
        realm.gm.send("write-rumour", text=text)
    always(realm, "hex", effect="rumour")

    reply = march(realm.set_out(), 3)

    assert sorted(each["text"] for each in of_type(reply, "rumour_told")) == ["One", "Two"]


def test_a_result_makes_the_company_lost_unless_it_scouted(realm):
    always(realm, "hex", effect="lost")
    careless, careful = realm.set_out("Wren"), realm.set_out("Bram")
    careful.send(
        "camp",
        activities=[{"activity": "scout", "character": realm.who["Bram"], "result": "triumph"}],
        finish=True,
    )
    careful.send("rest", finish=True)
    careful.send("rest", finish=True)

    assert march(careless)["state"]["secrets"]["turn"] in (1, 5)
    assert march(careful)["state"]["secrets"]["turn"] == 0


def test_in_a_leg_journey_an_encounter_places_its_telegraph_and_pauses_for_a_scene(realm):
    always(realm, "leg", {"text": "Riders", "telegraph": FOG}, effect="encounter")
    journey = realm.set_out(rules="legs")

    assert (journey.get()["scene"], telegraphs(journey)) == ("Riders", ["Thick fog"])
    assert (journey.send("veto-result")["state"]["status"], telegraphs(journey)) == ("underway", [])


def test_a_veto_ends_the_encounter_on_the_record_and_the_march_goes_on(realm):
    always(realm, "hex", "Wolves", effect="encounter")
    journey = realm.set_out()
    march(journey, 3)

    state = journey.send("veto-result", reason="Too soon.")["state"]

    assert (state["status"], state["action"]["points"], state["results"][0]["vetoed"]) == (
        "underway",
        5,
        True,
    )
    assert "The GM sets that aside: Wolves." in lines(realm.seen(journey))
    assert "already" in refusal(journey, "commands/veto-result", {"result": state["results"][0]["id"]})


@pytest.mark.parametrize("effect", ["tell_gm", "lost"])
def test_players_hear_nothing_of_the_veto_of_a_secret_result(realm, effect):
    always(realm, "hex", "Spies", effect=effect)
    journey = realm.set_out()
    march(journey)
    before = lines(realm.seen(journey))

    assert journey.send("veto-result")["state"]["secrets"]["turn"] == 0
    assert lines(realm.seen(journey)) == before


def test_a_vetoed_rumour_no_longer_counts_as_heard(realm):
    always(realm, "hex", "The mill burns.", effect="rumour")
    journey = realm.set_out()
    march(journey)

    journey.send("veto-result")

    assert realm.player.all("rumours") == []


def test_a_reroll_puts_another_row_in_its_place_and_keeps_both(realm):
    always(realm, "hex", "Wolves", "Bears", effect="encounter")
    journey = realm.set_out()
    first = march(journey)["state"]["encounter"]

    state = journey.send("reroll-result", faces=[2 if first == "Wolves" else 1])["state"]

    assert {first, state["encounter"]} == {"Wolves", "Bears"}
    assert [(each["text"], each["vetoed"]) for each in state["results"]] == [
        (first, True),
        (state["encounter"], False),
    ]


def test_an_amendment_replays_checks_with_their_dice_and_as_they_then_were(realm):
    met = table(realm, *(f"[3d100] of kind {n}" for n in range(20)))
    made = realm.gm.send("set-check", settings=check("hex", met, "tell_everyone", chance=4))["events"][0][
        "check"
    ]
    journey = realm.set_out()
    march(journey, 6)
    first = journey.all("commits")[-1]["id"]
    march(journey, 6)
    before = lines(journey)
    rewrite(realm, met, "Geese")
    realm.gm.send("remove-check", check=made)

    journey.post("amend", insert_before(first, "adjust", field="vigor", character=realm.who["Wren"], value=0))

    assert [each for each in lines(journey) if "vigor" not in each] == before


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"table": "Nowhere"}, "no such table"),
        ({"chance": 7}, "the most is 6"),
        ({"effect": "tell_everyone"}, "needs a table"),
        ({"when": "leg", "terrain": ["forest"]}, "A leg has no terrain"),
    ],
)
def test_a_check_that_could_not_work_is_refused(realm, settings, cause):
    assert cause in refusal(realm.gm, "commands/set-check", {"settings": check("hex") | settings})


def test_the_gm_alone_is_offered_tables_vetoes_and_the_weather(realm):
    always(realm, "hex", "Wolves")
    weather_is(realm)
    journey, commands = realm.set_out(), {"roll-on-table", "veto-result", "reroll-result", "set-weather"}
    march(journey)

    def offered(client):
        return {each["command"] for each in client.get("offers")["offers"] if each["legal"]} & commands

    assert (offered(journey), offered(realm.seen(journey))) == (commands, set())


@pytest.mark.parametrize("how", ["overlapping", "nested"])
def test_a_row_for_the_gm_alone_is_never_read_out_with_another(realm, how):
    spy = {"text": "A spy follows", "effect": "tell_gm"}
    table(realm, spy, name="Spies")
    rows = {
        "overlapping": [{"text": "Crows", "effect": "tell_everyone"}, spy],
        "nested": [{"text": "[Spies]."}],
    }
    met = table(realm, *(row | {"low": 1} for row in rows[how]), dice="d1")
    realm.gm.send("set-check", settings=check("hex", met, "encounter"))

    assert "spy" not in str(march(realm.seen(realm.set_out())))


def test_the_veto_of_an_old_result_leaves_a_later_encounter_and_veering_alone(realm):
    always(realm, "hex", effect="lost")
    always(realm, "hex", "Wolves", effect="encounter")
    journey = realm.set_out()
    old = march(journey)["state"]["results"]
    journey.send("end-encounter")
    journey.send("get-lost", turn=3)
    march(journey)

    for result in old:
        state = journey.send("veto-result", result=result["id"])["state"]

    assert (state["status"], state["secrets"]["turn"]) == ("paused", 3)


def test_a_veto_before_any_step_astray_leaves_the_company_not_lost(realm):
    always(realm, "hex", effect="lost")
    early, late = realm.set_out("Wren"), realm.set_out("Bram")
    march(early)
    result = march(late, 2)["state"]["results"][0]["id"]

    assert early.send("veto-result")["state"]["secrets"]["lost"] is False
    assert late.send("veto-result", result=result)["state"]["secrets"]["lost"] is True


def test_a_bare_veto_takes_the_encounter_however_much_came_up_after_it(realm):
    always(realm, "rest", "Wolves", effect="encounter")
    for _ in range(20):
        always(realm, "rest")
    journey = realm.set_out()

    assert len(of_type(journey.send("rest", finish=True), "check_rolled")) == 16
    assert journey.send("veto-result")["state"]["status"] == "underway"
    assert journey.send("rest", finish=True)["state"]["part"] == "evening"


def test_a_veto_on_a_marchs_last_point_ends_the_march(realm):
    always(realm, "hex", "Wolves", effect="encounter")
    journey = realm.set_out(options={"travel_points": 1})
    march(journey)

    assert journey.send("veto-result")["state"]["part"] == "evening"


def test_an_amendment_never_turns_a_veto_on_another_result(realm):
    always(realm, "hex", "Spies")
    journey = realm.set_out()
    journey.send("march", path=["east"])
    second = commit_of(journey.send("march", path=["east"]))
    journey.send("veto-result")

    assert [each["kind"] for each in conflicts_of(journey, remove(second))] == ["illegal"]


def test_a_check_that_an_amendment_newly_causes_reads_its_table_as_it_then_was(realm):
    realm.gm.send("paint-hexes", hex=at(2), terrain="woodland")
    met = table(realm, "Wolves")
    realm.gm.send("set-check", settings=check("hex", met, terrain=["woodland"]))
    journey = realm.set_out()
    marched = commit_of(march(journey))
    rewrite(realm, met, "A dragon")

    journey.post("amend", replace(marched, "march", path=["east", "east"]) | {"roll_fresh": True})

    assert [each["text"] for each in journey.get()["results"]] == ["Wolves"]


def test_a_veto_withdraws_no_other_telling_of_a_rumour(realm):
    rumour = realm.gm.send("write-rumour", text="The mill burns.")["events"][0]["rumour"]["id"]
    always(realm, "hex", effect="rumour")
    journey = realm.set_out()
    march(journey)
    realm.gm.send("tell-rumour", rumour=rumour)

    journey.send("veto-result")

    assert [each["id"] for each in realm.player.all("rumours")] == [rumour]


def test_the_gm_is_shown_the_names_in_a_check_that_the_world_lacks(realm):
    always(realm, "hex", terrain=["Forest", "forrest"], seasons=["spring", "Sprng"], weather=["Fog"])

    assert realm.gm.get("travel")["checks"][0]["unknown"] == ["forrest", "Sprng", "Fog"]


def test_a_check_whose_table_is_deleted_can_be_switched_off(realm):
    made = always(realm, "hex", "Wolves")
    settings = realm.gm.get("travel")["checks"][0]["settings"]
    realm.campaign.delete(f"tables/{settings['table']}")

    realm.gm.send("set-check", check=made, settings=settings | {"active": False})

    assert of_type(march(realm.set_out()), "check_rolled") == []


def test_a_nested_nothing_with_a_note_cancels_no_encounter_and_alone_tells_the_gm(realm):
    content = "d2,Loot,GM notes\n1-2,Nothing,They were robbed.\n"
    realm.campaign.request("POST", "tables?name=Loot", content=content).raise_for_status()
    always(realm, "hex", "Bandits, with [Loot]", effect="encounter")
    realm.gm.send("set-check", settings=check("hex", "Loot", "tell_everyone"))

    state = march(realm.set_out())["state"]

    assert [each["effect"] for each in state["results"]] == ["encounter", "tell_gm"]
    assert state["stopped_by"] == state["results"][0]["id"]


def test_a_bare_veto_is_stored_with_the_result_that_it_meant(realm):
    always(realm, "hex", "Spies")
    journey = realm.set_out()
    result = march(journey)["state"]["results"][0]["id"]

    journey.send("veto-result")

    assert journey.all("commits")[-1]["call"]["body"] == {"result": result}


def test_a_rerolled_rumour_can_come_up_again(realm):
    always(realm, "hex", "The mill burns.", effect="rumour")
    journey = realm.set_out()
    march(journey)

    journey.send("reroll-result")

    assert [each["text"] for each in realm.player.all("rumours")] == ["The mill burns."]


def test_a_reroll_begins_no_encounter_in_a_hex_that_the_company_has_left(realm):
    always(realm, "hex", "Wolves", effect="encounter", terrain=["plains"])
    realm.gm.send("paint-hexes", hex=at(2), terrain="desert")
    journey = realm.set_out()
    march(journey)
    journey.send("end-encounter")
    march(journey)

    state = journey.send("reroll-result")["state"]

    assert (state["status"], "moved on" in state["results"][-1]["remark"]) == ("underway", True)


def test_the_recap_leaves_out_what_was_vetoed(realm):
    always(realm, "hex", "Wolves attack", "Bears attack", effect="encounter")
    weather_is(realm)
    journey = realm.set_out()
    first = march(journey)["state"]["encounter"]

    second = journey.send("reroll-result", faces=[2 if first == "Wolves attack" else 1])["state"]["encounter"]

    recap = journey.get("recap")
    assert (first in recap, second in recap, "The weather: foul." in recap) == (False, True, True)
