"""A crawl over HTTP, with a world's tables, checks and weather."""

import pytest

from api.client import Rejection
from tests.crawl.table import SRD, bare, edited
from tests.support.pages import run_page
from tests.support.scenes import assert_problem
from tests.support.services import environment
from tests.transfer.files import export, lines_of, sealed, upload
from tests.travel.roads import always, check, table, weather_is
from tests.world.realm import at, make_realm

MEETS = '[[rules]]\nname = "Meet"\nat = ["hex", "part"]\nwho = "company"\nwhen = {{ {} }}\neffects = [{}]\n'
ON_THE_WAY = bare(MEETS.format("travelled = true, night = false", '{ do = "encounter" }'))
BY_NIGHT = bare(MEETS.format("night = true", '{ do = "encounter" }'))


@pytest.fixture
def realm(gm):
    return make_realm(gm)


def set_out(realm, procedure, *names):
    return realm.set_out(*names, rules="crawl", procedure=procedure)


def wandering(realm, when, text, **more):
    met = table(realm, text, name=text)
    realm.gm.send("set-check", settings=check(when, met, "encounter", wandering=True, **more))


def test_the_guide_makes_a_variant_with_four_watches_and_a_new_activity(service, tmp_path):
    printed = run_page(
        "docs/procedures.md", tmp_path, environment(service.database_url) | {"URL": service.url}
    )

    assert any("Fish" in each for each in printed)


def test_a_procedures_encounter_is_from_the_worlds_table_for_that_place(realm):
    wandering(realm, "hex", "A bear", terrain=["forest"])
    wandering(realm, "rest", "A thief")
    wandering(realm, "hex", "A drover", terrain=["plains"], chance=0)

    by_day, by_night = set_out(realm, ON_THE_WAY, "Wren"), set_out(realm, BY_NIGHT, "Bram")

    assert by_day.send("travel", path=["east"])["state"]["encounter"] == "A drover"
    assert by_night.send("end-part")["state"]["encounter"] == "A thief"


def test_a_wandering_check_rolls_no_die_of_its_own_in_a_crawl(realm):
    wandering(realm, "hex", "A drover")

    assert set_out(realm, bare()).send("travel", path=["east"] * 3)["state"]["position"] == at(3)


@pytest.mark.parametrize(
    ("when", "leg", "part"), [("hex", 1, "day"), ("rest", 1, "night"), ("dawn", 2, "day")]
)
def test_the_worlds_other_checks_stop_travel_as_in_any_game(realm, when, leg, part):
    journey = set_out(realm, bare("", ("usual_speed = 24", "usual_speed = 6")))
    always(realm, when, "A dragon", effect="encounter")

    state = journey.send("travel-to", hex=at(3))["state"]

    assert (state["encounter"], state["leg"], state["part"]) == ("A dragon", leg, part)


def test_a_result_for_the_gm_alone_stops_nothing(realm):
    always(realm, "hex", "Someone watches")

    assert set_out(realm, bare()).send("travel-to", hex=at(3))["state"]["position"] == at(3)


def test_an_effect_rolls_on_a_table_by_name_with_no_world(realm):
    table(realm, "Three crows", name="Omens")
    procedure = bare(MEETS.format("travelled = true", '{ do = "table", table = "omens" }'))
    journey = realm.set_out(rules="crawl", procedure=procedure, world=None, map=realm.upload())

    told = realm.seen(journey).send("travel-to", hex=at(3))

    assert "Three crows." in [each["narration"] for each in told["events"]]
    assert (told["state"]["position"], told["events"][-1]["reason"]) == (at(1), "happening")


def test_weather_takes_sixths_of_the_day_and_adds_to_terrain_and_checks(realm):
    weather_is(realm, travel_points=-2, terrain={"plains": 1}, skills=-1)
    journey = set_out(realm, edited(SRD, ("when = { road = false }", "when = { night = true }")), "Wren")
    forage = next(each for each in journey.get("offers")["offers"] if each["label"] == "Forage")

    state = journey.send("travel", path=["east"])["state"]

    assert (state["points"], state["points_left"]) == (16, 4)
    assert forage["prospect"]["roll"] == "Forage: Wren's d20-1 against DC 15"


def test_a_worlds_cost_is_for_a_terrain_that_the_procedure_lacks(gm):
    realm = make_realm(gm)
    realm.gm.send("paint-hexes", hex=at(1), terrain="glass")
    realm.gm.send("set-terrain-cost", terrain="glass", cost=2)
    realm.gm.send("set-terrain-cost", terrain="plains", cost=3)

    assert set_out(realm, bare()).send("travel", path=["east"] * 2)["state"]["points_left"] == 24 - 12 - 6


def test_counters_last_from_one_journey_in_a_world_to_the_next(realm):
    first = set_out(realm, SRD, "Wren")
    first.send("adjust", field="counter", character=realm.who["Wren"], key="exhaustion", value=2)
    first.send("end-journey")

    (wren,) = set_out(realm, SRD, "Wren").get()["characters"]

    assert wren["counters"]["exhaustion"] == 2


def test_players_read_the_procedure_and_only_the_gm_its_file(realm):
    procedure = bare("# The ferryman is a spy.")
    journey = set_out(realm, procedure)
    player = realm.seen(journey)

    assert journey.request("GET", "procedure/file").text == procedure["file"]
    assert player.get("procedure")["name"] == "Bare"
    assert player.request("GET", "procedure/file").status_code == 403
    assert "ferryman" not in str(player.all("events"))


def test_a_faulty_file_starts_no_journey(realm):
    with pytest.raises(Rejection, match="Line 8: Usual speed needs"):
        set_out(realm, bare("", ("usual_speed = 24", "usual_speed = 0")))

    assert realm.campaign.all("journeys") == []


def test_the_recap_tells_a_crawl_as_a_story(realm):
    journey = set_out(
        realm, bare(MEETS.format("night = true", '{ do = "consume", counter = "food" }')), "Wren"
    )
    journey.send("travel-to", hex=at(3))
    journey.send("end-day")

    story = journey.request("GET", "recap").text

    assert "They marched east through plains to 0300." in story
    assert "Wren used 1 food." in story


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ('"counter":"food"', '"counter":"gold"', '"gold", which is no counter'),
        ('"sight":0', '"sight":99', "Sight needs a whole number from 0 to 5"),
    ],
)
def test_an_import_with_a_procedure_that_no_file_could_give_is_refused(service, realm, old, new, saying):
    set_out(realm, SRD, "Wren")
    content = export(realm.campaign).replace(old.encode(), new.encode(), 1)

    assert_problem(upload(service, sealed(lines_of(content))), 422, saying)


@pytest.fixture
def after_a_long_trip(realm):
    """It has gone a hex a day, and stands in the third on day 3."""
    eats = MEETS.format("night = true", '{ do = "consume", counter = "food" }')
    journey = set_out(realm, bare(eats, ("usual_speed = 24", "usual_speed = 6")), "Wren")
    journey.send("note", text="Off we go.")
    journey.send("travel-to", hex=at(3))
    return journey


@pytest.mark.parametrize("view", [{}, {"view": "player"}])
def test_each_day_of_one_command_can_be_read_as_it_dawned(after_a_long_trip, view):
    for day in (1, 2, 3):
        then = after_a_long_trip.get(at_leg=day, **view)

        assert (then["leg"], then["position"], then["points_left"]) == (day, at(day - 1), 6)
        assert then == after_a_long_trip.get(at_event=then["version"], **view)
    changes = after_a_long_trip.get("differences", from_leg=2, to_leg=3, **view)["differences"]
    assert [(each["before"], each["after"]) for each in changes if each["path"] == "leg"] == [(2, 3)]


@pytest.mark.parametrize("day", [2, 3])
def test_an_undo_to_a_day_within_one_command_takes_it_back_whole_and_says_so(after_a_long_trip, day):
    journey, before = after_a_long_trip, after_a_long_trip.get()

    undone = journey.post("undo", {"to_leg": day})

    assert (undone["state"]["leg"], undone["state"]["position"]) == (1, at(0))
    assert f"to day 1, before the command that played into day {day}" in undone["events"][0]["narration"]
    assert [each["text"] for each in journey.all("events", type="noted", undone=False)] == ["Off we go."]
    assert journey.post("redo")["state"]["position"] == before["position"]
