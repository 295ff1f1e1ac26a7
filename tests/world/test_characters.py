"""Characters live on, and each party has its own date."""

import pytest

from tests.timeline.edits import commit_of, replace
from tests.world.realm import at, hexes, march, refusal


def rations(journey):
    state = journey.get()
    return [
        who["inventory"].get("rations", 0) if "inventory" in who else who["rations"]
        for who in state["characters"]
    ]


def eat_down_to(journey, who, count):
    field = {"field": "item", "key": "rations"} if journey.get()["rules"] == "hexes" else {"field": "rations"}
    journey.send("adjust", character=who, value=count, **field)


def day_of(journey):
    return journey.get()["date"]["number"]


def sleep(journey, nights=1):
    for _ in range(3 * nights):
        journey.send("rest", finish=True)


@pytest.mark.parametrize("then", ["hexes", "legs"])
@pytest.mark.parametrize("first", ["hexes", "legs"])
def test_a_character_sets_out_as_their_last_journey_left_them_whoever_they_travel_with(realm, first, then):
    journey = realm.set_out("Wren", rules=first)
    eat_down_to(journey, realm.who["Wren"], 2)
    journey.send("end-journey")

    assert rations(realm.set_out("Wren", "Bram", rules=then)) == [2, 7]


def test_a_game_that_never_touched_their_rations_does_not_wipe_them_out(realm):
    realm.who["Kit"] = realm.campaign.add_character("Kit", {"rules": "hexes", "inventory": {"rations": 4}})
    realm.set_out("Kit", rules="legs").send("end-journey")

    assert rations(realm.set_out("Kit")) == [4]


def test_wounds_and_conditions_last_but_confidence_starts_afresh(realm):
    journey, wren = realm.set_out("Wren", rules="legs"), realm.who["Wren"]
    for field, value in (("hurt", 2), ("confidence", 2), ("broken_items", ["Rope"])):
        journey.send("adjust", character=wren, field=field, value=value)
    journey.send("end-journey")

    [after] = realm.set_out("Wren", rules="legs").get()["characters"]

    assert (after["hurt"], after["broken_items"], after["confidence"]) == (2, ["Rope"], 6)


def test_the_gm_changes_a_character_between_journeys_and_can_undo_it(realm):
    journey = realm.set_out("Wren")
    eat_down_to(journey, realm.who["Wren"], 2)
    journey.send("end-journey")

    def on_sheet():
        return realm.player.all("characters")[0]["sheets"][1]["inventory"]

    realm.gm.send(
        "change-character",
        character=realm.who["Wren"],
        sheet={"rules": "hexes", "inventory": {"spyglass": 1}},
    )
    assert on_sheet() == {"rations": 2, "spyglass": 1}
    realm.gm.post("undo")
    assert on_sheet() == {"rations": 2}


def test_what_the_gm_sets_on_the_campaigns_sheet_holds_in_the_world_even_if_it_was_so_there(realm):
    journey, wren = realm.set_out("Wren"), realm.who["Wren"]
    eat_down_to(journey, wren, 2)
    journey.send("adjust", character=wren, field="endurance", value=1)

    def patch(**sheet):
        body = {"sheets": [{"rules": "hexes", **sheet}]}
        realm.campaign.request("PATCH", f"characters/{wren}", json=body).raise_for_status()

    patch(skills={"Survival": 3})
    journey.send("end-journey")
    patch(inventory={"rations": 7})

    [after] = realm.set_out("Wren").get()["characters"]
    assert (after["inventory"], after["skills"], after["endurance"]) == ({"rations": 7}, {"survival": 3}, 1)


def test_a_ruling_after_the_end_comes_home_unless_a_later_journey_has(realm):
    first, wren = realm.set_out("Wren", "Bram"), realm.who["Wren"]
    first.send("end-journey")
    realm.set_out("Wren").send("end-journey")

    eat_down_to(first, wren, 1)
    eat_down_to(first, realm.who["Bram"], 1)

    assert rations(realm.set_out("Wren", "Bram")) == [7, 1]


def test_someone_on_the_road_is_left_out_of_a_default_party_and_naming_them_needs_confirmation(realm):
    realm.set_out("Wren")
    plan = {"rules": "hexes", "name": "Too", "world": realm.gm.id, "start": at(0)}
    named = plan | {"characters": [realm.who["Wren"]]}

    others = realm.set_out()

    assert [who["name"] for who in others.get()["characters"]] == ["Bram", "Ash"]
    assert "Wren is on the road in Wren abroad" in refusal(realm.campaign, "journeys", named)
    assert "Wren is on the road" in refusal(others, "commands/join", {"character": realm.who["Wren"]})
    assert "Everyone is on the road" in refusal(realm.campaign, "journeys", plan)
    assert rations(realm.campaign.set_out(named | {"even_if_away": True})) == [7]


@pytest.mark.parametrize("rules", ["hexes", "legs"])
def test_someone_who_leaves_is_home_at_once_and_rejoins_as_they_are_by_then(realm, rules):
    journey, bram = realm.set_out("Wren", "Bram", rules=rules), realm.who["Bram"]
    journey.send("leave", character=bram)
    errand = realm.set_out("Bram", rules=rules)
    eat_down_to(errand, bram, 3)
    errand.send("end-journey")

    journey.send("join", character=bram)

    assert rations(journey) == [7, 3]
    assert [len(party["characters"]) for party in realm.player.get()["parties"]] == [2]


def test_a_party_sets_out_from_where_and_when_its_latest_member_came_home(realm):
    first, second = realm.set_out("Wren"), realm.set_out("Bram")
    march(second, 1)
    march(first, 3)
    sleep(first, 2)
    for journey in (first, second):
        journey.send("end-journey")

    both = realm.set_out("Wren", "Bram", start=None)

    assert (day_of(first), day_of(second), day_of(both), both.get()["position"]) == (2, 0, 2, at(3))


def test_newcomers_start_on_the_worlds_latest_date_unless_the_gm_names_one(realm):
    sleep(realm.set_out("Wren"))

    assert day_of(realm.set_out("Bram")) == 1
    assert day_of(realm.set_out("Ash", date={"year": 1, "month": "sowing", "day": 2})) == 31


def test_events_show_their_date_and_the_gm_moves_it_on(realm):
    journey = realm.set_out("Wren")

    journey.send("pass-time", days=3)
    sleep(journey)

    events = realm.seen(journey).all("events")
    assert (events[0]["date"], events[-1]["date"], journey.get()["leg"]) == ("1 Thaw 1", "5 Thaw 1", 2)
    assert "already 5 Thaw 1" in refusal(journey, "commands/pass-time", {"until": {"year": 1, "month": 1}})


def test_time_passes_for_those_at_home_and_not_for_those_on_the_road(realm):
    realm.set_out("Wren")

    realm.gm.send("pass-time", days=7)

    assert [each["date"]["number"] for each in realm.player.all("characters")] == [0, 7, 7]
    assert "on the road" in refusal(
        realm.gm, "commands/pass-time", {"days": 1, "characters": [realm.who["Wren"]]}
    )


@pytest.mark.parametrize(
    ("options", "days"), [({}, [1, 2]), ({"days_per_leg": 0.5}, [0, 1]), ({"days_per_leg": 7}, [7, 14])]
)
def test_a_leg_is_a_day_unless_the_plan_says_otherwise(realm, options, days):
    journey = realm.set_out("Wren", rules="legs", knows_the_way=True, options=options)

    assert [journey.send("end-leg", force=True)["state"]["date"]["number"] for _ in days] == days
    assert (journey.get()["status"], realm.player.all("characters")[0]["date"]["number"]) == (
        "arrived",
        days[-1],
    )


def test_a_told_journey_takes_its_days(realm):
    realm.set_out("Wren", rules="legs", stages=None, told={"days": 5})

    assert day_of(realm.set_out("Wren")) == 5


def test_another_calendar_keeps_everyone_as_many_days_from_the_start(realm):
    journey = realm.set_out("Wren")
    journey.send("pass-time", days=3)

    realm.gm.send("set-calendar", calendar={"start": {"year": 900, "month": "Frost", "day": 29}})

    assert journey.get()["date"]["text"] == "2 Snow 900"


def test_a_journey_on_a_bare_map_has_no_date(realm):
    journey = realm.set_out("Wren", world=None, map=realm.upload())

    assert (journey.get()["date"], journey.all("events")[0]["date"]) == (None, None)
    assert "in a world" in refusal(journey, "commands/pass-time", {"days": 1})


def test_someone_who_leaves_stays_where_and_when_they_left_whatever_the_party_does_next(realm):
    journey, bram = realm.set_out("Wren", "Bram"), realm.who["Bram"]
    march(journey)
    journey.send("leave", character=bram)
    journey.send("move-company", hex=at(15, 2), secret=True)
    journey.send("pass-time", days=30)
    eat_down_to(journey, bram, 1)

    alone = realm.set_out("Bram", start=None)

    assert (alone.get()["position"], day_of(alone), rations(alone)) == (at(1), 0, [1])


def test_someone_whom_nothing_else_has_changed_rejoins_as_they_were_even_after_an_amendment(realm):
    journey, bram = realm.set_out("Wren", "Bram", rules="legs"), realm.who["Bram"]
    aura = commit_of(journey.send("adjust", character=bram, field="aura", value=0))
    journey.send("leave", character=bram)
    journey.send("join", character=bram)

    journey.post("amend", replace(aura, "adjust", character=bram, field="aura", value=2))

    assert journey.get()["characters"][1]["aura"] == 2


def test_the_dry_run_names_a_journey_that_took_on_someone_who_had_come_home(realm):
    first, second = realm.set_out("Wren"), realm.set_out("Bram")
    first.send("end-journey")

    second.send("join", character=realm.who["Wren"])

    assert first.post("undo/dry-run")["continued_by"] == [second.id]


def test_rations_that_the_gm_sets_hold_in_either_game(realm):
    realm.gm.send("change-character", character=realm.who["Wren"], sheet={"rules": "legs", "rations": 1})

    assert rations(realm.set_out("Wren")) == [1]


def test_only_those_who_are_behind_are_brought_to_a_date(realm):
    realm.gm.send("pass-time", days=20, characters=[realm.who["Wren"]])
    realm.set_out("Bram", date={"year": 1, "month": 1}).send("end-journey")

    [moved] = realm.gm.send("pass-time", until={"year": 1, "month": 1, "day": 5})["events"]

    assert moved["narration"] == "For Bram and Ash, it is 5 Thaw 1."


def test_a_party_starts_at_the_place_of_whoever_gives_it_its_date(realm):
    for name, steps in (("Wren", 2), ("Bram", 5)):
        journey = realm.set_out(name)
        march(journey, steps)
        journey.send("end-journey")
    realm.gm.send("pass-time", days=30, characters=[realm.who["Wren"]])

    assert realm.set_out("Wren", "Bram", start=None).get()["position"] == at(2)


def test_a_journey_that_is_called_off_before_it_goes_anywhere_moves_nobody(realm):
    first = realm.set_out("Wren")
    march(first, 2)
    first.send("end-journey")
    before = realm.player.get() | {"version": 0}, list(hexes(realm.player))

    realm.set_out("Wren", "Bram", start=at(9), date={"year": 100, "month": 1}).send(
        "end-journey", abandoned=True
    )

    assert (realm.player.get() | {"version": 0}, list(hexes(realm.player))) == before
    again = realm.set_out("Wren", "Bram", start=None)
    assert (again.get()["position"], day_of(again)) == (at(2), 0)


def test_the_gm_can_turn_a_mistaken_date_back(realm):
    realm.set_out("Wren", date={"year": 100, "month": 1}).send("end-journey")

    realm.gm.send("set-date", date={"year": 1, "month": 1, "day": 4})

    assert (realm.player.get()["date"]["number"], day_of(realm.set_out("Wren"))) == (3, 3)
