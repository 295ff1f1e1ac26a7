"""Amendment, as a GM uses it."""

import pytest

from tests.support.scenes import assert_problem, set_scene
from tests.timeline.edits import (
    call,
    commit_of,
    conflicts_of,
    insert_before,
    remove,
    replace,
    settled,
    standing,
)


def standing_rolls(client):
    return [e["dice"] for e in client.all("events") if e["type"] == "dice_rolled" and not e["undone"]]


def test_rations_crossed_off_legs_ago_mean_that_the_hunger_never_came(gm):
    scene = set_scene(gm, packing="hurried")
    scene.gm.send("adjust", field="rations", character=scene.wren, value=1)
    scene.gm.send("end-leg")
    second_ending = commit_of(scene.gm.send("end-leg"))
    scene.player.send("find-way", character=scene.wren, accept_miss=True)
    hungry = scene.gm.send("end-leg")["state"]
    dice = standing_rolls(scene.player)
    assert (hungry["supplies"], len(hungry["telegraphs"])) == (0, 2)

    amendment = {
        "action": "insert_before",
        "commit": second_ending,
        "call": call("cross-off-rations", character=scene.wren),
    }
    rehearsed = scene.gm.post("amend/dry-run", amendment)
    assert scene.gm.get() == hungry
    amended = scene.gm.post("amend", amendment)["state"]

    assert (amended["supplies"], amended["telegraphs"], amended["leg"]) == (2, [], 4)
    assert rehearsed["state"] == amended | {"version": hungry["version"]}
    assert {"path": "supplies", "label": "supplies", "before": 0, "after": 2} in rehearsed["differences"]
    assert standing_rolls(scene.player) == dice


def test_replayed_events_keep_their_author_and_name_what_they_replace(scene):
    first = commit_of(scene.gm.send("note", text="Sun."))
    [original] = scene.player.send("note", text="We walk on.")["events"]

    scene.gm.post("amend", {"action": "replace", "commit": first, "call": call("note", text="Rain.")})

    replayed = scene.player.all("events")[-1]
    assert (replayed["text"], replayed["author"]) == ("We walk on.", original["author"])
    assert replayed["replaces"] == original["id"] != replayed["id"]


def test_a_command_that_is_now_illegal_must_be_dropped_or_nothing_applies(scene):
    gift = commit_of(scene.gm.send("adjust", field="rations", character=scene.wren, value=1))
    meal = commit_of(scene.gm.send("cross-off-rations", character=scene.wren))
    record, amendment = scene.gm.all("events"), {"action": "remove", "commit": gift}

    [conflict] = assert_problem(scene.gm.request("POST", "amend", json=amendment), 409)["conflicts"]

    assert (conflict["commit"], conflict["kind"]) == (meal, "illegal")
    assert scene.gm.all("events") == record
    settled = scene.gm.post("amend", amendment | {"resolutions": [{"commit": meal, "drop": True}]})
    assert (settled["state"]["supplies"], settled["events"][0]["dropped"]) == (8, [meal])


def test_a_die_of_another_size_takes_the_faces_that_the_gm_gives_and_keeps_them(scene):
    harder = commit_of(scene.gm.send("adjust", field="challenge", value=4))
    finding = commit_of(
        scene.gm.send("find-way", character=scene.wren, faces=[2], against=3, accept_miss=True)
    )
    amendment = {"action": "remove", "commit": harder}

    rehearsed = scene.gm.post("amend/dry-run", amendment)

    [conflict] = rehearsed["conflicts"]
    assert (conflict["commit"], conflict["kind"], conflict["sides"]) == (finding, "die_changed", [6])
    assert rehearsed["provisional"]
    resolution = {"commit": finding, "faces": {conflict["purpose"]: [1]}}
    assert scene.gm.post("amend", amendment | {"resolutions": [resolution]})["state"]["this_leg"]["way_found"]
    opening = scene.gm.all("events")[-1]["commit"]
    again = {"action": "insert_before", "commit": opening, "call": call("note", text="Rain.")}
    assert scene.gm.post("amend", again)["state"]["this_leg"]["way_number"] == 1


def test_a_die_that_is_now_needed_is_rolled_only_if_the_gm_allows_it(scene):
    ending = commit_of(scene.gm.send("end-leg"))
    amendment = {"action": "insert_before", "commit": ending, "call": call("feed-crew", character=scene.wren)}

    conflicts = scene.gm.post("amend/dry-run", amendment)["conflicts"]

    assert [(each["commit"], each["kind"]) for each in conflicts] == [("new", "die_needed")] * 2
    assert standing_rolls(scene.gm) == []
    scene.gm.post("amend", amendment | {"resolutions": [{"commit": "new", "roll_fresh": True}]})
    assert len(standing_rolls(scene.gm)) == 2


def test_the_ways_number_belongs_to_the_leg_and_outlives_the_command_that_rolled_it(scene):
    first = commit_of(scene.gm.send("find-way", character=scene.wren, against=5, accept_miss=True))
    scene.gm.send("feed-crew", character=scene.bram, accept_miss=True)

    amended = scene.gm.post("amend", {"action": "remove", "commit": first})

    assert amended["state"]["this_leg"]["way_number"] == 5


def test_a_newcomer_is_replayed_with_the_sheet_that_they_joined_with(scene):
    note = commit_of(scene.gm.send("note", text="A stranger."))
    ash = scene.campaign.add_character("Ash")
    joined = scene.gm.send("join", character=ash)["state"]["characters"]
    rewritten = {"name": "Ashen", "sheets": [{"rules": "legs", "resolve": 9}], "retired": True}
    scene.campaign.request("PUT", f"characters/{ash}", json=rewritten).raise_for_status()

    assert scene.gm.post("amend", {"action": "remove", "commit": note})["state"]["characters"] == joined


def test_amending_a_secret_shows_players_nothing(scene):
    secret = commit_of(scene.gm.send("note", text="The abbot is a wolf.", secret=True))
    scene.player.send("find-way", character=scene.wren)
    before = scene.player.get(), scene.player.all("events")

    scene.gm.post(
        "amend", {"action": "replace", "commit": secret, "call": call("note", text="A fox.", secret=True)}
    )

    assert (scene.player.get(), scene.player.all("events")) == before


def test_an_invalid_call_is_pointed_at(scene):
    amendment = {"action": "insert_after", "commit": "1", "call": call("note", text=3)}

    assert (
        assert_problem(scene.gm.request("POST", "amend", json=amendment), 422)["pointer"] == "/call/body/text"
    )


def test_setting_out_cannot_be_amended(scene):
    amendment = {"action": "remove", "commit": scene.gm.all("events")[0]["commit"]}

    assert_problem(scene.gm.request("POST", "amend", json=amendment), 409, "Setting out")


def test_one_amendment_corrects_a_mistake_and_its_consequence_together(scene):
    gift = commit_of(scene.gm.send("adjust", field="rations", character=scene.wren, value=1))
    meal = commit_of(scene.gm.send("cross-off-rations", character=scene.wren))
    before = scene.gm.send("end-leg")["state"]
    edits = [
        replace(meal, "cross-off-rations", character=scene.bram),
        replace(gift, "adjust", field="rations", character=scene.bram, value=2),
        insert_before(meal, "note", text="First."),
        insert_before(meal, "note", text="Second."),
    ]
    assert [each["commit"] for each in conflicts_of(scene.gm, {"edits": edits[2:] + edits[:1]})] == ["new-3"]

    state = scene.gm.post("amend", {"edits": edits})["state"]

    assert ([who["rations"] for who in state["characters"]], state["supplies"]) == (
        [0, 1],
        before["supplies"],
    )
    assert [note["text"] for note in standing(scene.player, "noted")] == ["First.", "Second."]
    assert scene.gm.post("undo")["state"] | {"version": 0} == before | {"version": 0}


def test_an_edit_can_name_what_an_earlier_edit_makes_since_ids_are_the_same_at_every_try(scene):
    note = commit_of(scene.gm.send("note", text="Dawn."))
    fog = insert_before(note, "pick-from-road-table", row=2)
    [telegraph] = scene.gm.post("amend/dry-run", fog)["state"]["telegraphs"]
    answer = insert_before(
        note, "keep-watch", character=scene.wren, telegraph=telegraph["id"], faces=[2], against=1
    )

    scene.gm.post("amend", {"edits": [fog, answer]})

    assert [each["telegraph"] for each in standing(scene.gm, "telegraph_stopped")] == [telegraph["id"]]


def test_the_same_insertion_made_twice_makes_two_things(scene):
    opening = scene.gm.all("commits")[0]["id"]
    fog = {"action": "insert_after", "commit": opening, "call": call("pick-from-road-table", row=2)}

    scene.gm.post("amend", fog)

    assert len(scene.gm.post("amend", fog)["state"]["telegraphs"]) == 2


@pytest.mark.parametrize(
    ("body", "status", "saying"),
    [
        (lambda note: {}, 422, "needs an `action`"),
        (lambda note: {"action": "remove", "edits": [remove(note)]}, 422, "needs an `action`"),
        (lambda note: {"edits": [remove(note), replace(note, "end-leg")]}, 409, "the same commit"),
        (
            lambda note: {"edits": [remove(note), replace(note, "note", text=3)]},
            422,
            "Text needs 1 to 4,000 characters (in item 2 of edits).",
        ),
        (lambda note: {"edits": [remove(note), remove("gone")]}, 409, "does not stand"),
    ],
)
def test_edits_that_make_no_sense_together_are_refused(scene, body, status, saying):
    note = commit_of(scene.gm.send("note", text="Dawn."))

    assert_problem(scene.gm.request("POST", "amend", json=body(note)), status, saying)


def test_commands_that_fail_for_one_cause_are_one_conflict(gm):
    scene = set_scene(gm, stages=[{"name": "The Ford"}])
    miss = commit_of(scene.gm.send("find-way", character=scene.wren, faces=[1], against=1, accept_miss=True))
    scene.gm.send("end-leg")
    later = [commit_of(scene.gm.send(name)) for name in ("end-leg", "roll-on-road-table", "pause-for-scene")]
    scene.gm.send("note", text="This one is taken at any time.")
    arriving = replace(miss, "find-way", character=scene.wren, faces=[2], against=1)

    [conflict] = conflicts_of(scene.gm, arriving)

    assert [conflict["commit"], *conflict["blocks"]] == later
    assert [
        each["commit"] for each in conflicts_of(scene.gm, settled(arriving, conflict, drop=True))
    ] == later[1:]
    drops = [{"commit": commit, "drop": True} for commit in later]
    assert scene.gm.post("amend", arriving | {"resolutions": drops})["state"]["status"] == "arrived"


def test_a_command_that_fails_for_want_of_another_goes_under_that_ones_conflict(scene):
    gifts = [
        commit_of(scene.gm.send("adjust", field=field, character=scene.wren, value=3))
        for field in ("resolve", "rations")
    ]
    purchases = [commit_of(scene.gm.send("buy-action", character=scene.wren)) for _ in range(3)]
    meal = commit_of(scene.gm.send("cross-off-rations", character=scene.wren))
    deeds = [commit_of(scene.gm.send("improvise", character=scene.wren, text="Hums.")) for _ in range(4)]

    conflicts = conflicts_of(scene.gm, {"edits": list(map(remove, gifts))})

    assert [(each["commit"], each["blocks"]) for each in conflicts] == [
        (purchases[2], [deeds[3]]),
        (meal, []),
    ]
