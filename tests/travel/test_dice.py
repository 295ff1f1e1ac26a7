import pytest

from tests.timeline.edits import insert_before
from tests.travel.roads import FOG, lines, of_type, rewrite, table, telegraphs
from tests.world.realm import refusal


@pytest.fixture(params=["legs", "hexes"])
def journey(realm, request):
    return realm.set_out(rules=request.param)


def dice_counted(client):
    return sum(each["count"] for each in client.get("dice")["items"])


def last_commit(journey):
    return journey.all("commits")[-1]["id"]


def amend_before(journey, commit):
    journey.post("amend", insert_before(commit, "note", text="First this."))


def test_reported_dice_are_recorded_with_their_source_and_total(journey):
    rolled, counted = journey.send("roll-dice", dice="4d6kh3+d66", faces=[1, 6, 3, 5, 2, 4])["events"]

    assert ([die["face"] for die in rolled["dice"]], rolled["source"]) == ([1, 6, 3, 5, 2, 4], "reported")
    assert counted["total"] == 14 + 24


def test_a_player_rolls_openly_and_by_the_service_alone(realm, journey):
    player = realm.seen(journey)

    assert player.send("roll-dice", dice="d20")["events"][0]["source"] == "service"
    assert "in secret" in refusal(player, "commands/roll-dice", {"dice": "d20", "secret": True})
    assert "reported" in refusal(player, "commands/roll-dice", {"dice": "d20", "faces": [20]})


def test_secret_dice_are_seen_and_counted_by_the_gm_alone(realm, journey):
    before = lines(realm.seen(journey))

    journey.send("roll-dice", dice="3d1000000", secret=True)

    assert lines(realm.seen(journey)) == before
    assert (dice_counted(journey), dice_counted(realm.seen(journey))) == (3, 0)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"dice": "2d6!"}, '"!"'),
        ({"dice": "7"}, "no dice"),
        ({"dice": "2d6", "faces": [7, 1]}, "cannot show"),
    ],
)
def test_a_roll_that_cannot_be_made_is_refused_with_its_cause(realm, body, cause):
    assert cause in refusal(realm.set_out(), "commands/roll-dice", body)


def test_an_amendment_keeps_open_and_secret_dice(journey):
    journey.send("roll-dice", dice="10d100")
    first = last_commit(journey)
    journey.send("roll-dice", dice="10d100", secret=True)
    before = lines(journey)

    amend_before(journey, first)

    assert [each for each in lines(journey) if each != "First this."] == before
    assert dice_counted(journey) == 20


def test_players_get_a_rows_text_and_its_dice_but_nothing_of_its_notes(realm, journey):
    table(realm, "ogres", name="Secret names")
    met = table(realm, {"text": "[2d6] [Secret names]", "notes": "They have [3d8] teeth."})

    reply = journey.send("roll-on-table", table=met, faces=[1, 2, 3])

    assert "teeth" in of_type(reply, "secret_table_read")[0]["notes"]
    seen = lines(realm.seen(journey))
    assert seen[-3:] == ["Met: 1 on a d1.", "Met: 2 on a d6, 3 on a d6.", "Met: 5 ogres."]


def test_faces_left_over_from_a_table_are_refused(realm):
    body = {"table": table(realm, "a", "b"), "faces": [1, 2]}

    assert "that many dice" in refusal(realm.set_out(), "commands/roll-on-table", body)


def test_an_amendment_replays_a_roll_on_the_table_as_it_was_then(realm, journey):
    met = table(realm, "Wolves", "Bears")
    journey.send("roll-on-table", table=met, faces=[1])
    first = last_commit(journey)
    rewrite(realm, met, "Geese", "Ducks", "Swans")
    journey.send("roll-on-table", table=met, faces=[3])
    realm.campaign.delete(f"tables/{met}")

    call = {"command": "roll-on-table", "body": {"table": met, "faces": [2]}}
    journey.post("amend", {"action": "replace", "commit": first, "call": call})

    assert [each["text"] for each in journey.all("events", undone=False, type="table_read")] == [
        "Bears",
        "Swans",
    ]


def test_a_rows_telegraph_is_placed_unless_the_roll_is_secret(realm):
    journey, met = realm.set_out(rules="legs"), table(realm, {"telegraph": FOG})

    journey.send("roll-on-table", table=met, secret=True)
    assert telegraphs(journey) == []
    journey.send("roll-on-table", table=met)
    assert telegraphs(journey) == ["Thick fog"]


def test_any_of_the_campaigns_tables_can_be_the_road_table(realm):
    met = table(realm, {"low": 2, "high": 7}, {"low": 8, "high": 12, "telegraph": FOG}, dice="2d6")
    journey = realm.set_out(rules="legs", options={"road_table": met})

    assert journey.send("roll-on-road-table", faces=[3, 4])["state"]["telegraphs"] == []
    journey.send("roll-on-road-table", faces=[4, 4])
    journey.send("pick-from-road-table", row=2)

    assert telegraphs(journey) == ["Thick fog"] * 2
    assert (
        met not in realm.seen(journey).request("GET", "events").text + realm.seen(journey).request("GET").text
    )


def test_the_gm_alone_is_offered_the_campaigns_tables_and_the_road_tables_rows(realm):
    met = table(realm, {}, {"telegraph": FOG})
    realm.campaign.post("tables", {"tables": [{"name": f"Filler {n}", "rows": [{}]} for n in range(150)]})
    journey = realm.set_out(rules="legs")

    def asks_of(command):
        return next(each for each in journey.get("offers")["offers"] if each["command"] == command)["asks"]

    [which] = (ask for ask in asks_of("change-leg-options") if ask["field"] == "options.road_table")
    assert len(which["choices"]) == 100
    assert met in [choice["value"] for choice in which["choices"]]
    journey.send("change-leg-options", options={"road_table": met})

    [row] = asks_of("pick-from-road-table")
    assert [choice["label"] for choice in row["choices"]] == ["1. Quiet", "2. Thick fog"]
    assert met not in realm.seen(journey).request("GET", "offers").text


def test_a_road_table_that_the_campaign_lacks_is_refused(realm):
    plan = {
        "rules": "legs",
        "name": "Out",
        "stages": [{"name": "Ford"}],
        "options": {"road_table": "nothing"},
    }

    assert "road table" in refusal(realm.campaign, "journeys", plan)


def test_brackets_in_a_plans_own_road_table_are_only_text(realm):
    journey = realm.set_out(rules="legs", options={"road_table": [FOG | {"text": "[2d6] fogs"}, FOG]})

    assert (
        of_type(journey.send("roll-on-road-table", faces=[1]), "road_table_read")[0]["text"] == "[2d6] fogs"
    )


@pytest.mark.parametrize("command", ["roll-on-table", "roll-on-road-table"])
def test_a_row_for_the_gm_alone_is_not_read_out_by_an_open_roll(realm, command):
    met = table(realm, {"text": "A spy", "effect": "tell_gm", "telegraph": FOG})
    journey = realm.set_out(rules="legs", options={"road_table": met})

    reply = journey.send(command, **({"table": met} if command == "roll-on-table" else {}))

    assert [(each["secret"], each.get("text")) for each in reply["events"]] == [(True, None), (True, "A spy")]
