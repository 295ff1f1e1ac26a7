"""A request may have what people type and narration prints. What is stored is always the long form."""

import pytest

from domain.errors import Refused
from domain.land.grid import Hex, Lettering, label
from domain.land.labels import hex_labelled
from domain.shorthand.vocabulary import Vocabulary, direction
from tests.support.scenes import PLAN, assert_problem

PLAINS = [{"col": col, "row": row, "terrain": "plains"} for col in range(1, 7) for row in range(1, 7)]
CAST = {"1": "Wren Ashdown", "2": "Old Bram", "3": "Old Tom", "4": "D'Arcy", "5": "Old"}


def at(col, row):
    return {"col": col, "row": row}


def upload(gm, **more):
    return gm.post("maps", {"layout": "odd-q", "hexes": PLAINS, **more}, format="json")["id"]


def stored(journey):
    return journey.all("commits")[-1]["call"]["body"]


@pytest.fixture
def wren(gm):
    return gm.add_character("Wren")


@pytest.fixture
def journey(gm, wren):
    return gm.set_out({"rules": "hexes", "name": "Out", "map": upload(gm), "start": "0302"})


@pytest.mark.parametrize("lettering", [None, Lettering(), Lettering("rows", "-", 3), Lettering(between=".")])
def test_every_label_that_narration_prints_is_read_back(lettering):
    numbers = (-999_999, -12, -1, 0, 1, 26, 27, 99, 100, 400_000)
    hexes = [Hex(col, row) for col in numbers for row in numbers]

    assert [hex_labelled(label(each, lettering), lettering) for each in hexes] == hexes


def test_spaces_around_a_label_do_not_matter():
    assert hex_labelled(" 0304 ", None) == Hex(3, 4)


@pytest.mark.parametrize("text", ["303", "03033", "B", "", "se", "\u0663\u0663\u0663\u0663"])
def test_what_could_be_several_hexes_or_none_is_no_label(text):
    assert hex_labelled(text, None) is None


def test_a_direction_is_short_or_long_in_any_case():
    assert {direction(each) for each in ("se", "SE", "South-East", "south east")} == {"southeast"}
    assert [direction(each) for each in ("n", "ne", "e", "s", "sw", "w", "nw", "up")] == [
        *("north", "northeast", "east", "south", "southwest", "west", "northwest", None)
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(("3", "3"), ("wren", "1"), (" WREN  ashdown", "1"), ("d\u2019arcy", "4"), ("old", "5")),
        *(("Tom", "3"), ("áshdown", "1"), ("Tim", "Tim"), (" ", " ")),
    ],
)
def test_a_character_is_found_by_id_then_whole_name_then_any_word(typed, meant):
    assert Vocabulary([CAST]).character(typed) == meant


def test_a_name_that_two_share_is_refused_with_their_ids():
    with pytest.raises(Refused, match=r"Old Bram \(2\), Old Tom \(3\)"):
        Vocabulary([{"2": "Old Bram", "3": "Old Tom"}]).character("old")


def test_a_march_takes_labels_and_short_directions(journey):
    state = journey.send("march", path=["0303", "se", at(5, 4), "south"])["state"]

    assert state["position"] == at(5, 5)
    assert stored(journey) == {"path": [at(3, 3), "southeast", at(5, 4), "south"]}


@pytest.mark.parametrize("in_a_world", [False, True])
def test_labels_are_read_by_the_maps_own_lettering(gm, wren, in_a_world):
    where = {"map": upload(gm, lettering={"letters": "rows"})}
    if in_a_world:
        world = gm.make_world("A world", **where)
        assert world.send("pin-note", hex="b5", text="Here.")["events"][0]["pin"]["hex"] == at(5, 2)
        where = {"world": world.id}
    journey = gm.set_out({"rules": "crawl", "procedure": "srd-5.2", "name": "Out", "start": "B5", **where})

    assert journey.get()["position"] == at(5, 2)
    assert journey.get("route", hex="c5") == journey.get("route", col=5, row=3)
    assert journey.send("travel", path=["C5"])["state"]["position"] == at(5, 3)


def test_what_is_no_label_is_refused_with_one_that_is(journey):
    def march(*path):
        return journey.request("POST", "commands/march", json={"path": path})

    problem = assert_problem(march("se", "303"), 422, 'or "se", or a hex, as its label ("0304")')
    assert problem["pointer"] == "/path/1"
    assert_problem(march("B7"), 409, "labels are like 0304")
    assert_problem(march(*["se"] * 5_000), 422, "Path needs a list of at most")
    for query in ({"hex": "303"}, {"hex": "0303", "col": 3, "row": 3}, {"col": 3}, {}):
        assert_problem(journey.request("GET", "route", params=query), 422, "hex")


def test_a_name_stands_for_a_character_anywhere_in_a_body(gm, wren):
    bram = gm.add_character("Bram Holloway, last of the wardens of the north")
    token = gm.post("tokens", {"name": "Ana", "characters": ["wren"]})
    journey = gm.set_out(PLAN | {"characters": ["Bram Holloway, last of the wardens of the north", "Wren"]})

    journey.holding(token["token"]).send("offer-help", character="Wren", to="bram")
    assert stored(journey) == {"character": wren, "to": bram}
    journey.send("pause-for-scene")
    twice = {"characters": {"Wren": {"hurt": 1}, wren: {"hurt": 2}}}
    assert_problem(journey.request("POST", "commands/resume-after-scene", json=twice), 422, "twice")
    journey.send("resume-after-scene", characters={"Wren": {"hurt": 1}})
    assert list(stored(journey)["characters"]) == [wren]


def test_a_call_inside_a_body_takes_shorthand_too(scene):
    call = {"command": "find-way", "body": {"character": "Wren"}}
    assert scene.player.post("odds", call)["odds"]["win"] > 0

    scene.gm.send("hold-action", character="Bram")
    call["command"] = "hold-action"
    scene.gm.post("amend", {"action": "replace", "commit": scene.gm.all("commits")[-1]["id"], "call": call})
    assert stored(scene.gm) == {"character": scene.wren}


def test_a_name_is_that_of_the_journeys_character_before_a_namesake_at_home(scene):
    scene.campaign.add_character("Wren")
    isolde = scene.campaign.add_character("Isolde")

    scene.gm.send("sit-out", character="Wren")
    assert stored(scene.gm) == {"character": scene.wren}
    scene.gm.send("join", character="Isolde")
    assert stored(scene.gm) == {"character": isolde}


def test_a_name_grants_nothing_and_an_unknown_one_is_told_the_names(scene):
    def hold(name):
        return scene.player.request("POST", "commands/hold-action", json={"character": name})

    assert_problem(hold("Bram"), 403, "Only Bram's player")
    assert_problem(hold("Wran"), 409, "pick Wren or Bram")
    assert_problem(hold("Wran" * 20), 409, "No character is called")
    assert_problem(hold("Wran" * 60), 422, "a character's id or name")


def test_a_choice_is_made_by_its_label(scene):
    state = scene.gm.send("find-way", character="Wren", faces=[1], against=2)["state"]

    scene.player.send("settle-decision", decision=state["decisions"][0]["id"], choice="accept the MISS")

    assert stored(scene.gm)["choice"] == "accept"
