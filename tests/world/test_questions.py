"""Questions between evenings, one call each."""

from tests.world.realm import at, make_realm, march


def test_where_is_every_party_with_whom_and_on_what_date(realm):
    hunters = realm.set_out("Wren", "Bram")
    march(hunters, 2)
    hunters.send("pass-time", days=1)
    hunters.send("end-journey")
    realm.set_out("Bram", "Ash", rules="legs")

    parties = realm.player.get()["parties"]

    assert [
        (
            [who["name"] for who in each["characters"]],
            each["label"] or each["stage"],
            each["date"]["text"],
            each["over"],
        )
        for each in parties
    ] == [(["Bram", "Ash"], "The Ford", "2 Thaw 1", False), (["Wren"], "0200", "2 Thaw 1", True)]


def test_who_has_been_to_a_hex_and_what_happened_there(realm):
    first, second = realm.set_out("Wren", "Bram"), realm.set_out("Ash")
    march(first, 2)
    first.send("note", text="We dig.")
    first.send("note", text="They woke it.", secret=True)
    first.send("pass-time", days=2)
    march(second, 3)
    second.send("note", text="Elsewhere.")

    known, true = realm.player.get("hexes/0200"), realm.gm.get("hexes/0200")

    assert [([who["name"] for who in each["characters"]], each["left"]) for each in known["visits"]] == [
        (["Ash"], "1 Thaw 1"),
        (["Wren", "Bram"], "3 Thaw 1"),
    ]
    assert [each["text"] for each in known["history"]] == ["After 2 days, it is 3 Thaw 1.", "We dig."]
    assert [each["text"] for each in true["history"] if each["secret"]] == ["They woke it."]
    assert (known["chart"], true["chart"]["points"][0]["notes"]) == (None, "Gold, and a wight.")


def test_the_gm_has_a_lost_partys_doings_where_they_truly_happened(realm):
    journey = realm.set_out("Wren")
    journey.send("get-lost", turn=1)
    march(journey)
    journey.send("note", text="We camp by a pool.")

    assert [each["label"] for who in (realm.player, realm.gm) for each in who.all("search", text="pool")] == [
        "0100",
        "0001",
    ]
    assert realm.gm.get("hexes/0100")["visits"] == []


def test_a_search_finds_every_kind_of_mention_that_the_caller_may_know(realm):
    realm.gm.send("paint-hexes", hex=at(8), region="Barrow Downs")
    realm.gm.send("write-rumour", text="The BARROW is empty.")
    realm.player.send("pin-note", hex=at(3), text="A barrow near here?")
    journey = realm.set_out("Wren")
    march(journey)
    journey.send("note", text="Wren dreams of the barrow.")

    def found(client, text="barrow"):
        return [(each["kind"], each["label"]) for each in client.all("search", text=text, limit=2)]

    assert found(realm.player) == [("pin", "0300"), ("event", "0100")]
    assert found(realm.gm) == [
        ("point", "0200"),
        ("region", "0800"),
        ("pin", "0300"),
        ("rumour", None),
        ("event", "0100"),
        ("event", "0800"),
    ]
    assert (found(realm.gm, "wight gold"), found(realm.player, "wight")) == ([("point", "0200")], [])


def test_a_hex_in_the_fog_and_one_off_the_map_answer_a_player_alike(realm):
    fog, off = realm.player.get("hexes/0200"), realm.player.get("hexes/9999")

    assert fog | {"hex": off["hex"], "label": "9999"} == off
    assert realm.player.request("GET", "hexes/barrow").status_code == 404


def test_a_lettered_maps_hexes_are_asked_for_by_their_own_labels(gm):
    key = gm.request(
        "POST",
        "maps",
        content="Hex,Terrain,Notes\nA1,plains,\nB2,hills,A ghost\n",
        params={"layout": "odd-q"},
    )
    realm = make_realm(gm, map=key.json()["id"])

    assert realm.gm.get("hexes/b2")["chart"]["notes"] == "A ghost"
    assert [each["label"] for each in realm.gm.all("search", text="ghost")] == ["B2"]


def test_a_recap_has_todays_calendar_names_a_place_on_return_and_starts_no_chat_command(realm):
    journey = realm.set_out("Wren", start=at(4))
    journey.send("march", path=["east", "west"], finish=True)
    for _ in range(2):
        journey.send("rest", finish=True)
    journey.send("note", text="/roll 1d20")

    realm.gm.send("set-calendar", calendar={"start": {"year": 7, "month": "Mist"}})

    story = realm.player.get("recap")
    assert [each for each in ("1 Mist 7", "plains to Oxlow", "\n\u200b/roll") if each not in story] == []


def test_someone_who_leaves_is_listed_where_they_left_and_visits_nowhere_further(realm):
    journey = realm.set_out("Wren", "Bram")
    journey.send("march", path=["east"])
    journey.send("leave", character=realm.who["Bram"])
    march(journey)

    visits = [realm.player.get(f"hexes/{label}")["visits"][0] for label in ("0100", "0200")]

    assert [len(each["characters"]) for each in visits] == [2, 1]
    assert [
        (each["characters"][0]["name"], each["label"], each["over"]) for each in realm.player.get()["parties"]
    ] == [
        ("Wren", "0200", False),
        ("Bram", "0100", True),
    ]


def test_those_at_rest_on_different_dates_are_listed_apart(realm):
    realm.set_out("Wren", "Bram").send("end-journey")

    realm.gm.send("pass-time", days=9, characters=[realm.who["Wren"]])

    assert [each["date"]["number"] for each in realm.player.get()["parties"]] == [9, 0]
