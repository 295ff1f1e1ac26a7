"""Knowledge comes home when a journey ends."""

from tests.world.realm import at, hexes, march, points, refusal


def test_a_partys_findings_reach_the_shared_chart_when_it_ends_and_go_if_that_is_undone(realm):
    journey = realm.set_out("Wren")
    march(journey, 4)
    assert hexes(realm.player) == {}

    journey.send("end-journey")
    assert (list(hexes(realm.player)), list(points(realm.player, 4))) == ([0, 1, 2, 3, 4], ["Oxlow"])

    journey.post("undo")
    assert hexes(realm.player) == {}


def test_a_party_knows_the_chart_as_it_was_when_it_set_out(realm):
    first, already_out = realm.set_out("Wren"), realm.set_out("Bram")
    march(first, 4)
    first.send("end-journey")

    later = realm.set_out("Ash")

    assert (list(hexes(realm.seen(already_out))), len(hexes(realm.seen(later)))) == ([0], 5)
    assert len(realm.seen(later).get("route", col=4, row=0)["path"]) == 4


def test_a_party_keeps_what_it_drew_from_a_journey_that_is_undone_and_the_dry_run_names_it(realm):
    first = realm.set_out("Wren")
    march(first, 4)
    first.send("end-journey")
    later = realm.set_out("Bram")

    assert first.post("undo/dry-run")["continued_by"] == [later.id]
    first.post("undo")

    assert len(hexes(realm.seen(later))) == 5
    march(later, 1)
    later.send("end-journey")
    assert list(hexes(realm.player)) == [0, 1]


def test_two_parties_pool_what_they_found_in_one_hex(realm):
    realm.gm.send("paint-point", hex=at(2), name="Well")
    first, second = realm.set_out("Wren"), realm.set_out("Bram")
    march(first, 2)
    for journey, name in ((first, "Barrow"), (second, "Well")):
        journey.send("reveal-hexes", hex=at(2), show=["terrain", "points"], point=name)
        journey.send("end-journey")

    assert (list(points(realm.player, 2)), hexes(realm.player)[2]["entered"]) == (["Barrow", "Well"], True)


def test_a_rumour_withdrawn_while_a_party_is_out_does_not_come_home_with_it(realm):
    realm.gm.send("spread-rumour", hex=at(1), point="A dragon")
    journey = realm.set_out("Wren")
    march(journey, 1)
    realm.gm.send("spread-rumour", hex=at(1), withdraw=True)

    journey.send("end-journey")

    assert points(realm.player, 1) == {}


def test_what_is_revealed_after_the_end_comes_home_too(realm):
    journey = realm.set_out("Wren")
    journey.send("end-journey")

    journey.send("reveal-hexes", hex=at(9))

    assert list(hexes(realm.player)) == [0, 9]


def test_the_chart_tells_entered_seen_and_rumoured_apart_and_who_came_last(realm):
    journey = realm.set_out("Wren", options={"sight": 1})
    journey.send("end-journey")
    realm.gm.send("spread-rumour", hex=at(7), terrain="hills")

    entered, seen, rumoured = hexes(realm.player).values()

    assert (entered["entered"], entered["last_visit"]["name"]) == (True, "Wren abroad")
    assert seen == {"hex": at(1), "terrain": "plains", "cost": 1}
    assert rumoured == {"hex": at(7), "rumour": {"terrain": "hills"}}


def test_a_party_that_ends_lost_brings_home_only_what_it_charted_truly(realm):
    journey = realm.set_out("Wren")
    journey.send("march", path=["east"])
    journey.send("get-lost", turn=1)
    march(journey, 2)

    journey.send("end-journey")

    assert [each["hex"] for each in realm.player.get("map")["hexes"]] == [at(0), at(1)]
    assert realm.player.get("hexes/0300")["visits"] == []
    [party] = realm.gm.get()["parties"]
    assert (party["hex"], party["true_hex"]) == (at(3), at(2, 2))


def test_bearings_after_the_end_bring_the_rest_home_where_it_truly_is(realm):
    journey = realm.set_out("Wren")
    journey.send("get-lost", turn=1)
    march(journey, 2)
    journey.send("end-journey")

    journey.send("give-bearings")

    assert [each["hex"] for each in realm.player.get("map")["hexes"]] == [at(0), at(0, 1), at(1, 2)]
    assert [len(realm.player.get(f"hexes/{label}")["visits"]) for label in ("0100", "0001")] == [0, 1]


def test_a_journey_that_continues_a_lost_one_is_still_lost(realm):
    journey = realm.set_out("Wren")
    journey.send("get-lost", turn=1)
    march(journey, 2)
    journey.send("end-journey")

    onward = realm.set_out(continues=journey.id, world=None, start=None)

    assert (onward.get()["world"], onward.get()["secrets"]["true_position"]) == (realm.gm.id, at(1, 2))
    assert list(hexes(realm.seen(onward))) == [0, 1, 2]


def test_a_journey_on_a_bare_map_cannot_be_continued_in_a_world(realm):
    bare = realm.set_out("Wren", world=None, map=realm.upload())
    bare.send("end-journey")

    plan = {"rules": "hexes", "name": "On", "continues": bare.id, "world": realm.gm.id}
    assert "not in that world" in refusal(realm.campaign, "journeys", plan)


def test_a_player_pins_a_note_in_the_fog_and_only_they_or_the_gm_take_it_off(realm):
    [pinned] = realm.player.send("pin-note", hex=at(99, 99), text="Here be dragons.")["events"]
    body, other = {"pin": pinned["pin"]["id"]}, realm.gm.holding(realm.campaign.admit("Ben").token)

    assert [(each["text"], each["author"]) for each in other.get("map")["pins"]] == [
        ("Here be dragons.", "Ana")
    ]
    assert "Only Ana or the GM" in refusal(other, "commands/unpin-note", body)
    realm.gm.holding(realm.campaign.admit("Ana").token).send("unpin-note", **body)
    assert "pins" not in other.get("map")


def test_a_rumour_is_secret_until_it_is_handed_out_and_its_truth_always(realm):
    [written] = realm.gm.send("write-rumour", text="The mound is empty.", true=False, notes="A lie.")[
        "events"
    ]
    journey = realm.set_out("Wren")
    assert realm.player.all("rumours") == []

    journey.send("tell-rumour", rumour=written["rumour"]["id"])

    [heard] = realm.player.all("rumours")
    assert heard == written["rumour"] | {"heard": True, "true": None, "notes": None}
    journey.post("undo")
    assert [(each["heard"], each["true"]) for each in realm.gm.all("rumours")] == [(False, False)]


def test_players_lose_the_words_of_what_is_undone_in_the_world(realm):
    realm.gm.send("spread-rumour", hex=at(7), point="A slip of the tongue")

    realm.gm.post("undo")

    feeds = realm.player.all("events"), realm.player.all(f"{realm.campaign.base}/events")
    assert [each["type"] for feed in feeds for each in feed[-2:]] == ["taken_back", "history_changed"] * 2
    assert (hexes(realm.player), realm.player.all("search", text="slip")) == ({}, [])
    assert "nothing left to undo" in refusal(realm.gm, "undo", {})


def test_what_the_gm_told_stays_just_as_told_when_the_journey_beneath_it_is_undone(realm):
    journey = realm.set_out("Wren")
    march(journey, 4)
    journey.send("end-journey")
    realm.gm.send("spread-rumour", hex=at(3), point="A well")
    realm.gm.send("reveal-hexes", hex=at(4), show=["terrain", "points"])

    journey.post("undo")

    assert [each.get("terrain") for each in hexes(realm.player).values()] == [None, "plains"]
    assert [list(points(realm.player, col)) for col in (3, 4)] == [["A well"], ["Oxlow"]]


def test_whoever_looked_last_is_believed_whoever_came_home_last(realm):
    slow = realm.set_out("Wren")
    march(slow, 2)
    realm.gm.send("paint-hexes", hex=at(1), terrain="hills")
    quick = realm.set_out("Bram")
    march(quick, 1)

    for journey in (quick, slow):
        journey.send("end-journey")

    assert [each["terrain"] for each in hexes(realm.player).values()] == ["plains", "hills", "plains"]


def test_an_older_look_brings_back_neither_an_erased_road_nor_an_old_description(realm):
    realm.gm.send("paint-road", hex=at(4), path=["east"])
    slow = realm.set_out("Wren")
    march(slow, 5)
    realm.gm.send("paint-road", hex=at(4), path=["east"], erase=True)
    realm.gm.send("paint-point", hex=at(4), name="Oxlow", description="Sacked.")
    realm.gm.send("reveal-hexes", hex=at(4), show=["roads", "points"])

    slow.send("end-journey")

    town = hexes(realm.player)[4]
    assert (town["entered"], town.get("roads"), town["points"][0]["description"]) == (True, None, "Sacked.")


def test_a_party_that_enters_a_hex_finds_what_has_become_of_its_known_points(realm):
    realm.gm.send("reveal-hexes", hex=at(2), also=[at(4)], show=["points"])
    realm.gm.send("paint-point", hex=at(2), name="Barrow", description="Broken open.")
    realm.gm.send("paint-point", hex=at(4), name="Oxlow", erase=True)
    journey = realm.set_out("Wren")

    march(journey, 4)
    journey.send("end-journey")

    assert (points(realm.player, 2)["Barrow"]["description"], points(realm.player, 4)) == ("Broken open.", {})


def test_a_rumour_that_is_reworded_is_yet_to_be_heard(realm):
    [written] = realm.gm.send("write-rumour", text="First.")["events"]
    realm.gm.send("tell-rumour", rumour=written["rumour"]["id"])

    realm.gm.send("write-rumour", rumour=written["rumour"]["id"], text="Second.")

    heard = [(each["text"], each["heard"]) for who in (realm.gm, realm.player) for each in who.all("rumours")]
    assert heard == [("Second.", False), ("First.", True)]


def test_a_hex_that_bearings_wipe_from_one_partys_map_stays_as_another_charted_it(realm):
    lost, other = realm.set_out("Wren"), realm.set_out("Bram")
    march(other, 2)
    other.send("end-journey")
    lost.send("get-lost", turn=1)
    march(lost, 2)
    lost.send("give-bearings")

    lost.send("end-journey")

    assert [each.get("terrain") for each in hexes(realm.player).values()] == ["plains"] * 3


def test_a_ford_and_a_cliff_that_a_world_paints_and_reveals_hold_for_its_parties(realm):
    realm.gm.send("paint-hexes", hex=at(1), river=True, ford=True, cliff=True)
    realm.gm.send("reveal-hexes", hex=at(1), show=["terrain", "water"])
    journey = realm.set_out("Wren", options={"crossings": {"river": None, "cliff": 2}})

    assert realm.seen(journey).get("route", col=1, row=0)["points"] == 3
    assert journey.send("march", path=["east"])["state"]["action"]["points"] == 3


def test_a_later_look_that_finds_a_ford_and_a_cliff_gone_beats_an_earlier_one_that_comes_home_after(realm):
    realm.gm.send("paint-hexes", hex=at(1), river=True, ford=True, cliff=True)
    journey = realm.set_out("Wren")
    march(journey, 2)
    realm.gm.send("paint-hexes", hex=at(1), ford=False, cliff=False)
    realm.gm.send("reveal-hexes", hex=at(1), show=["terrain", "water"])

    journey.send("end-journey")

    assert {"river", "ford", "cliff"} & hexes(realm.player)[1].keys() == {"river"}
