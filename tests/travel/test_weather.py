from collections import Counter
from itertools import pairwise

import pytest

from domain.journey.travel.skies import FRESH_START, Skies
from domain.journey.travel.weather import Climate, WeatherKind, WeatherOdds
from domain.world.starter import TEMPERATE
from tests.travel.roads import FOG, always, climate, lines, of_type, pass_a_day, table, telegraphs, weather_is
from tests.world.realm import at, hexes, make_realm, march, refusal

MANY = climate(*(f"Kind {number}" for number in range(20)))
MUD = {"name": "Mud", "travel_points": -2, "terrain": {"Plains": 1}}


def names(climate, days, season="Spring"):
    sky = Skies("A seed", (climate,)).over("", lambda day: season)
    return [sky.on(day).kind.name for day in days]


def today(journey):
    return journey.get()["weather"]["name"]


def ahead(realm, **query):
    return [each["weather"]["name"] for each in realm.gm.get("weather", **query)["days"]]


def overrule(realm, day, weather, **more):
    realm.gm.send("set-weather", date={"year": 1, "month": 1, "day": day}, weather=weather, **more)


def test_each_days_weather_follows_from_the_day_before():
    kinds = ("Sun", "Cloud", "Rain")
    odds = tuple(WeatherOdds(after=(one,), weights={other: 1}) for one, other in pairwise((*kinds, "Sun")))
    wheel = Climate(name="Wheel", weather=tuple(WeatherKind(name=each) for each in kinds), odds=odds)

    pairs = set(pairwise(names(wheel, range(FRESH_START - 30, FRESH_START))))

    assert pairs == {("Sun", "Cloud"), ("Cloud", "Rain"), ("Rain", "Sun")}


def test_the_weather_after_each_kind_is_as_likely_as_its_weights_say():
    after_rain = Counter(
        now for before, now in pairwise(names(TEMPERATE, range(-3_000, 3_000))) if before == "Rain"
    )

    shares = {name: count / after_rain.total() for name, count in after_rain.items()}

    weights = {"Clear": 6, "Cloudy": 6, "Rain": 5 + 4, "Fog": 2, "Storm": 1}
    assert shares == pytest.approx({name: weight / 24 for name, weight in weights.items()}, abs=0.035)


def test_the_weather_goes_by_the_season():
    winter, summer = (set(names(TEMPERATE, range(200), season)) for season in ("winter", "Summer"))

    assert (winter - summer, summer - winter) == ({"Snow", "Fog"}, {"Heat"})


def test_every_party_has_the_weather_that_the_gm_saw_ahead(realm):
    realm.gm.send("set-climates", climates=[MANY])
    expected, met = ahead(realm, days=3), []
    company, crew = realm.set_out("Wren"), realm.set_out("Bram", rules="legs")

    for _ in expected:
        met.append((today(realm.seen(company)), today(realm.seen(crew))))
        pass_a_day(company)
        crew.send("end-leg")

    assert met == [(each, each) for each in expected]


def test_an_undo_never_rolls_the_weather_again(realm):
    realm.gm.send("set-climates", climates=[MANY])
    journey = realm.set_out()
    first = pass_a_day(journey)["state"]["weather"]
    journey.post("undo")

    assert journey.send("rest", finish=True)["state"]["weather"] == first


def test_a_listed_region_has_weather_of_its_own_which_a_company_meets_on_entering(realm):
    realm.gm.send("replace-map", map=realm.upload(c1={"region": "Downs"}, c2={"region": "The Fells"}))
    realm.gm.send("set-climates", climates=[climate("Sun"), climate("Sleet", regions=["the fells"])])

    reply = march(realm.seen(realm.set_out()), 3)

    changes = [
        each.get("hex") or each["weather"]["name"]
        for each in of_type(reply, "hex_entered", "weather_changed")
    ]
    assert changes == [at(1), at(2), "Sleet", at(3), "Sun"]
    assert "fells" not in str(reply).lower()


def test_two_regions_of_one_climate_have_dice_of_their_own(realm):
    realm.gm.send("set-climates", climates=[MANY | {"regions": ["North", "South"]}])

    assert ahead(realm, region="North") != ahead(realm, region="South")
    assert ahead(realm) == []


def test_weather_changes_travel_points_and_terrain_costs_but_not_a_road(realm):
    realm.gm.send("paint-road", hex=at(0), path=[at(1)])
    weather_is(realm, **MUD)

    reply = realm.set_out().send("march", path=["east", "east"])

    assert [(each["cost"], each["points_left"]) for each in of_type(reply, "hex_entered")] == [(1, 3), (2, 1)]


def test_a_march_keeps_one_point_in_any_weather(realm):
    weather_is(realm, travel_points=-60)

    assert realm.set_out().send("march")["state"]["action"]["points"] == 1


def test_fog_shortens_sight_until_it_lifts(realm):
    realm.gm.send("set-climates", climates=[climate({"name": "Fog", "sight": -5}, "Clear")])
    overrule(realm, 1, "Fog")
    overrule(realm, 2, "Clear")
    journey = realm.seen(realm.set_out(options={"sight": 1}))

    assert list(hexes(journey)) == [0]
    pass_a_day(journey)
    assert list(hexes(journey)) == [0, 1]


def test_weather_changes_the_chance_of_checks_with_one_effect(realm):
    weather_is(realm, checks={"lost": 6, "tell_gm": -6})
    always(realm, "hex", effect="lost", chance=0)
    always(realm, "hex", effect="tell_gm")
    journey = realm.set_out()

    assert [each["effect"] for each in march(journey)["state"]["results"]] == ["lost"]
    assert "checks" not in realm.seen(journey).get()["weather"]


def test_weather_counts_in_a_camps_check_and_its_odds(realm):
    weather_is(realm, skills=-2)
    journey = realm.set_out()
    body = {"activities": [{"activity": "forage", "character": realm.who["Wren"]}]}

    assert "2d6-2" in journey.post("odds", {"command": "camp", "body": body})["roll"]
    assert of_type(journey.send("camp", **body), "dice_rolled")[0]["modifier"] == -2


def test_weather_places_its_telegraph_as_each_leg_opens_and_an_overruling_takes_it_back(realm):
    realm.gm.send("set-climates", climates=[climate({"name": "Fog", "telegraph": FOG}, "Clear")])
    overrule(realm, 1, "Fog")
    journey = realm.set_out(rules="legs", options={"days_per_leg": 0.5})
    assert telegraphs(journey) == ["Thick fog"]

    journey.send("end-leg")
    assert telegraphs(journey) == ["Thick fog"]

    journey.send("set-weather", weather="Clear")
    assert telegraphs(journey) == []


def test_routes_and_offers_count_todays_weather_and_no_later_days(realm):
    realm.gm.send("reveal-hexes", hex=at(5), radius=5)
    weather_is(realm, **MUD)
    journey = realm.seen(realm.set_out())

    route = journey.get("route", **at(8))

    assert [(each["day"], len(each["body"]["path"])) for each in route["marches"]] == [(1, 2), (2, 6)]
    assert {each["cost"] for each in journey.get("offers")["offers"] if "east" in each["label"]} == {
        "2 travel points"
    }


def test_a_route_waits_out_weather_that_no_march_can_afford(realm):
    weather_is(realm, terrain={"plains": 9})

    route = realm.set_out().get("route", **at(2), pace=2)

    assert [(each["day"], each["points"]) for each in route["marches"]] == [(2, 2)]
    assert (route["days"], {each["endurance"] for each in route["endurance"]}) == (2, {0})


def test_a_preview_that_runs_into_tomorrow_gives_none_of_its_weather_away(realm):
    realm.gm.send("set-climates", climates=[climate("Clear", {"name": "Fog", "telegraph": FOG})])
    overrule(realm, 1, "Clear")
    overrule(realm, 2, "Fog")

    assert "fog" not in str(realm.seen(realm.set_out(rules="legs")).get("outlook")).lower()


def test_overruling_todays_weather_reaches_another_party_at_its_next_move(realm):
    realm.gm.send("set-climates", climates=[climate("Clear", MUD, odds=[{"weights": {"Clear": 1}}])])
    one, other = realm.set_out("Wren"), realm.set_out("Bram")

    assert one.send("set-weather", weather="mud")["state"]["weather"]["name"] == "Mud"
    assert other.send("march")["state"]["action"]["points"] == 4
    assert one.send("set-weather", weather=None)["state"]["weather"]["name"] == "Clear"


@pytest.mark.parametrize("how", ["undo", "amend"])
def test_an_overruling_that_is_taken_back_holds_for_nobody(realm, how):
    realm.gm.send("set-climates", climates=[climate("Clear", MUD, odds=[{"weights": {"Clear": 1}}])])
    journey = realm.set_out()
    journey.send("set-weather", weather="Mud")
    ruling = journey.all("commits")[-1]["id"]
    journey.send("march")

    for change in {"undo": [{}, {}], "amend": [{"action": "remove", "commit": ruling}]}[how]:
        journey.post(how, change)

    assert (today(journey), ahead(realm, days=1)) == ("Clear", ["Clear"])


def test_the_weather_follows_a_party_that_the_gm_moves_in_time(realm):
    realm.gm.send("set-climates", climates=[MANY])
    expected, journey = ahead(realm, day=500, days=1), realm.set_out()

    assert [journey.send("pass-time", days=500)["state"]["weather"]["name"]] == expected


@pytest.mark.parametrize(
    ("climates", "cause"),
    [
        ([climate("Sun", "sun")], "Two kinds"),
        ([climate("Sun", odds=[{"weights": {"Hail": 1}}])], '"Hail"'),
        ([climate("Sun", odds=[{"weights": {"Sun": 0}}])], "weight of 0"),
        ([climate({"name": "Fog", "telegraph": FOG | {"returns": True}})], "cannot return"),
        ([climate("Sun"), climate("Rain")], "list no regions"),
        ([climate("Sun", regions=["Fen"]), climate("Rain", regions=["fen"])], "twice"),
    ],
)
def test_climates_that_do_not_fit_are_refused(realm, climates, cause):
    assert cause in refusal(realm.gm, "commands/set-climates", {"climates": climates})


def test_a_ten_day_trip_with_the_starter_takes_the_gm_no_calls_but_to_end_encounters(gm):
    realm = make_realm(gm, starter=True)
    journey, bodies = realm.set_out(), {"morning": "march", "evening": "camp", "night": "rest"}
    player = realm.seen(journey)

    while (state := player.get())["leg"] <= 10:
        if state["status"] == "paused":
            journey.send("end-encounter")
            continue
        way = {"path": ["east" if state["position"]["col"] < 10 else "west"] * 6}
        player.send(bodies[state["part"]], finish=True, **(way if state["part"] == "morning" else {}))

    assert sum(line.startswith("The weather:") for line in lines(player)) == 11
    assert len(journey.all("events", type="check_rolled")) > 30


def test_the_starter_is_added_once_and_its_tables_have_nothing_amiss(realm):
    realm.gm.send("use-starter")
    first = realm.gm.get("travel")["checks"], realm.campaign.all("tables")

    realm.gm.send("use-starter")

    assert (realm.gm.get("travel")["checks"], realm.campaign.all("tables")) == first
    assert all(each["table_name"] or not each["settings"]["table"] for each in first[0])
    assert [realm.campaign.get(f"tables/{each['id']}")["findings"] for each in first[1]] == [[]] * len(
        first[1]
    )


def test_the_starter_takes_no_name_from_one_of_the_gms_own_tables(realm):
    table(realm, "My own wolves", name="Woods")
    realm.gm.send("use-starter")

    assert realm.set_out().send("roll-on-table", table="Woods")["events"][1]["text"] == "My own wolves"


def test_days_that_pass_within_a_leg_place_the_same_weathers_telegraph_no_second_time(realm):
    weather_is(realm, telegraph=FOG)
    journey = realm.set_out(rules="legs")
    journey.send("withdraw-telegraph", telegraph=journey.get()["telegraphs"][0]["id"])

    assert journey.send("pass-time", days=1)["state"]["telegraphs"] == []


def test_undoing_a_climate_names_the_journeys_that_have_met_its_weather(realm):
    weather_is(realm)
    journey = realm.set_out()
    march(journey)

    assert realm.gm.post("undo/dry-run")["continued_by"] == [journey.id]


@pytest.mark.parametrize("rules", ["hexes", "legs"])
def test_the_gms_offers_can_be_read_at_any_event_of_a_setting_out_in_weather(realm, rules):
    weather_is(realm)
    journey = realm.set_out(rules=rules)

    positions = [each["position"] for each in journey.all("events")]

    assert {journey.request("GET", "offers", params={"at_event": at}).status_code for at in positions} == {
        200
    }
