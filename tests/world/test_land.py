"""The land changes for everyone at once."""

from tests.timeline.edits import commit_of, insert_before, remove, replace
from tests.world.realm import at, hexes, march, points, refusal


def test_a_barrow_looted_by_one_party_is_empty_for_another_already_on_the_road(realm):
    first, second = realm.set_out("Wren"), realm.set_out("Bram")

    first.send("paint-point", hex=at(2), name="Barrow", notes="Looted.")

    [key] = (event["key"] for event in march(second, 2)["events"] if event["type"] == "key_read")
    assert key["points"][0]["notes"] == points(realm.gm, 2)["Barrow"]["notes"] == "Looted."


def test_the_worlds_paint_is_met_by_a_party_on_the_road(realm):
    journey = realm.set_out("Wren")

    realm.gm.send("paint-hexes", hex=at(1), terrain="mountains")

    assert journey.send("march", path=["east"])["state"]["action"]["points"] == 3


def test_the_latest_paint_is_on_top_whoever_painted_it(realm):
    journey = realm.set_out("Wren")
    journey.send("paint-hexes", hex=at(5), terrain="hills")
    realm.gm.send("paint-hexes", hex=at(5), terrain="swamp")
    assert hexes(journey)[5]["terrain"] == "swamp"

    journey.send("paint-hexes", hex=at(5), terrain="forest")

    assert hexes(journey)[5]["terrain"] == hexes(realm.gm)[5]["terrain"] == "forest"


def test_undoing_one_journeys_paint_leaves_anothers_in_the_same_hex(realm):
    first, second = realm.set_out("Wren"), realm.set_out("Bram")
    first.send("paint-hexes", hex=at(5), terrain="hills")
    second.send("paint-point", hex=at(5), name="Cairn")

    assert first.post("undo/dry-run")["continued_by"] == [second.id]
    first.post("undo")

    assert (hexes(second)[5]["terrain"], list(points(second, 5))) == ("plains", ["Cairn"])
    first.post("redo")
    assert hexes(realm.gm)[5]["terrain"] == "hills"


def test_a_corrected_map_shows_through_paint_and_keeps_the_exploration(realm):
    journey = realm.set_out("Wren")
    march(journey, 3)
    journey.send("end-journey")
    realm.gm.send("paint-hexes", hex=at(2), radius=2, region="The Downs")

    realm.gm.send("replace-map", map=realm.upload(c3={"terrain": "hills"}))

    assert (hexes(realm.gm)[3]["terrain"], hexes(realm.gm)[3]["region"]) == ("hills", "The Downs")
    assert [each["terrain"] for each in hexes(realm.player).values()] == ["plains"] * 4
    realm.gm.post("undo")
    assert hexes(realm.gm)[3]["terrain"] == "plains"


def test_a_party_on_the_road_travels_on_a_replaced_map_even_one_that_lacks_its_hex(realm):
    journey = realm.set_out("Wren")
    smaller = {"layout": "odd-r", "hexes": [at(1) | {"terrain": "hills"}]}
    replaced = realm.campaign.post("maps", smaller)["id"]

    realm.gm.send("replace-map", map=replaced)

    assert march(realm.seen(journey))["state"]["here"]["terrain"] == "hills"
    assert journey.get()["secrets"]["map"] == replaced


def test_hexes_must_lie_the_same_way_once_a_world_has_been_used(realm):
    realm.gm.send("replace-map", map=realm.upload(layout="even-q"))
    realm.set_out("Wren")

    assert "lie as odd-r" in refusal(realm.gm, "commands/replace-map", {"map": realm.upload()})


def test_a_world_without_a_map_takes_leg_journeys_and_can_be_given_one(gm):
    world, _ = gm.make_world("Nowhere"), gm.add_character("Wren")
    plan = {"rules": "hexes", "name": "Out", "world": world.id, "start": at(0)}

    assert "no map yet" in refusal(gm, "journeys", plan)
    assert "no map yet" in refusal(world, "commands/paint-hexes", {"hex": at(0), "terrain": "hills"})
    assert gm.set_out({"rules": "legs", "name": "Out", "world": world.id, "told": {"days": 2}}).get()["world"]

    world.send(
        "replace-map", map=gm.post("maps", {"layout": "odd-r", "hexes": [at(0) | {"terrain": "hills"}]})["id"]
    )
    assert gm.set_out(plan).get()["here"]["terrain"] == "hills"


def test_a_plan_names_a_world_or_a_map_and_not_both(realm):
    plan = {"rules": "hexes", "name": "Out", "start": at(0)}

    assert "a world or a map" in refusal(realm.campaign, "journeys", plan)
    assert "name no other" in refusal(
        realm.campaign, "journeys", plan | {"world": realm.gm.id, "map": realm.upload()}
    )
    assert "no such world" in refusal(realm.campaign, "journeys", plan | {"world": "nowhere"})


def test_an_amendment_replays_each_command_on_the_land_that_it_met(realm):
    journey = realm.set_out("Wren")
    first = commit_of(journey.send("march", path=["east"]))
    realm.gm.send("paint-hexes", hex=at(2), terrain="hills")
    journey.send("march", path=["east"])
    realm.gm.post("undo")
    realm.gm.send("replace-map", map=realm.upload(c1={"terrain": "water"}, c2={"terrain": "water"}))

    journey.post("amend", insert_before(first, "adjust", character=realm.who["Wren"], field="vigor", value=3))

    assert [each["terrain"] for each in journey.all("events", type="hex_entered", undone=False)] == [
        "plains",
        "hills",
    ]


def test_replayed_paint_keeps_its_place_under_what_was_painted_since(realm):
    journey = realm.set_out("Wren")
    note = commit_of(journey.send("note", text="A slip."))
    painted = commit_of(journey.send("paint-hexes", hex=at(5), terrain="hills"))
    realm.gm.send("paint-hexes", hex=at(5), terrain="swamp")

    journey.post(
        "amend",
        remove(note) | {"edits": [replace(painted, "paint-hexes", hex=at(5), radius=1, terrain="forest")]},
    )

    assert [hexes(each)[col]["terrain"] for each in (realm.gm, journey) for col in (5, 6)] == [
        "swamp",
        "forest",
    ] * 2


def test_a_terrains_cost_in_the_world_holds_for_each_new_journey_unless_its_plan_has_another(realm):
    realm.gm.send("paint-hexes", hex=at(1), terrain="glass")

    realm.gm.send("set-terrain-cost", terrain="Glass", cost=4)

    journeys = realm.set_out("Wren"), realm.set_out("Bram", options={"terrain": {"glass": 2}})
    assert [hexes(each)[1]["cost"] for each in (realm.gm, *journeys)] == [4, 4, 2]
