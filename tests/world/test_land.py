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


def test_a_points_paint_holds_only_what_was_named(realm):
    journey = realm.set_out("Wren")
    journey.send("paint-point", hex=at(2), name="Barrow", notes="Looted.")
    realm.gm.send("paint-point", hex=at(2), name="Barrow", visibility="obvious")

    journey.post("undo")

    barrow = points(realm.gm, 2)["Barrow"]
    assert (barrow["notes"], barrow["visibility"]) == ("Gold, and a wight.", "obvious")


def test_the_gm_reads_the_key_as_it_is_now_of_the_hex_that_a_party_stands_in(realm):
    journey = realm.set_out("Wren")

    realm.gm.send("paint-hexes", hex=at(0), notes="A sinkhole opens.")

    assert journey.get()["secrets"]["key"]["notes"] == "A sinkhole opens."


def test_undo_cannot_bring_back_another_layout_under_a_used_world(realm):
    realm.gm.send("replace-map", map=realm.upload(layout="even-q"))
    realm.set_out("Wren")

    assert "lie as odd-r" in refusal(realm.gm, "undo", {})


def test_a_layout_that_was_undone_before_any_use_does_not_count(realm):
    realm.gm.send("replace-map", map=realm.upload(layout="even-q"))
    realm.gm.post("undo")
    realm.gm.send("paint-road", hex=at(0), path=["east"])

    assert realm.gm.send("replace-map", map=realm.upload())["state"]["layout"] == "odd-r"


def test_a_command_that_an_amendment_inserts_meets_the_world_that_the_next_one_met(realm):
    journey = realm.set_out("Wren")
    [written] = realm.gm.send("write-rumour", text="The mound is empty.")["events"]
    later = commit_of(journey.send("note", text="Later."))

    journey.post("amend", insert_before(later, "tell-rumour", rumour=written["rumour"]["id"]))

    assert len(realm.player.all("rumours")) == 1


def test_paint_that_an_amendment_leaves_as_it_was_names_no_other_journey(realm):
    first, second = realm.set_out("Wren"), realm.set_out("Bram")
    note = commit_of(first.send("note", text="A slip."))
    first.send("paint-hexes", hex=at(5), terrain="hills")
    march(second)

    dry_run, done = first.post("amend/dry-run", remove(note)), first.post("amend", remove(note))

    assert dry_run["continued_by"] == done["events"][0]["continued_by"] == []


def test_a_change_to_the_key_where_a_party_stands_changes_the_gms_etag_and_not_the_players(realm):
    journey = realm.set_out("Wren")
    callers = {each: each.request("GET", "").headers["etag"] for each in (journey, realm.seen(journey))}

    realm.gm.send("paint-hexes", hex=at(0), notes="A pit.")

    assert [who.request("GET", "", {"If-None-Match": tag}).status_code for who, tag in callers.items()] == [
        200,
        304,
    ]
