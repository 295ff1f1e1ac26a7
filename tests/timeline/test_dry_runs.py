"""A dry run says all that would change, and of whose commands."""

import random

import pytest

from tests.support.setups import SETUPS, enter
from tests.timeline.amender import random_edits, resolutions_for
from tests.timeline.edits import commit_of, hex_journey, insert_before, replace


def rows(run):
    return {each["label"]: (each["before"], each["after"]) for each in run["differences"]}


def named(run):
    return [(each["change"], each["command"], each["author"]["name"]) for each in run["commands"]]


def test_a_found_place_that_would_leave_the_map_is_a_difference(gm):
    journey, player, wren = hex_journey(gm)
    survey = {"activity": "survey", "character": wren, "result": "conflict"}
    camp = commit_of(journey.send("camp", activities=[survey]))

    run = journey.post("amend/dry-run", replace(camp, "camp", activities=[survey | {"result": "failure"}]))

    [(label, (before, after))] = rows(run).items()
    assert (label, list(before["points"]), after) == ("map: 0102", ["The Old Barrow"], None)
    assert rows(player.get("differences"))["map: 0102"] == (after, before)


def test_paint_and_secret_notes_are_differences_for_the_gm_alone(gm):
    journey, player, _ = hex_journey(gm)
    journey.send("paint-point", hex={"col": 1, "row": 9}, name="A lair")
    journey.send("paint-hexes", hex={"col": 1, "row": 12}, terrain="hills")
    journey.send("note", text="A wolf.", secret=True)
    player.send("note", text="All quiet.")

    assert rows(journey.post("undo/dry-run", {"to_leg": 1})) == {
        "true_map: 0109: points: A lair": (
            {"name": "A lair", "knowledge": "hidden", "visibility": "hidden"},
            None,
        ),
        "true_map: 0112: terrain": ("hills", "plains"),
        "true_map: 0112: cost": (2, 1),
        "notes": (["All quiet."], []),
        "secret_notes": (["A wolf."], []),
    }
    assert rows(player.get("differences")) == {"notes": ([], ["All quiet."])}


def test_the_dry_runs_of_undo_and_redo_name_each_command_with_its_author(scene):
    scene.player.send("improvise", character=scene.wren, text="Whittles.")
    scene.gm.send("end-leg")
    commands = [("improvise", "Wren's player"), ("end-leg", "GM")]

    undoing = scene.gm.post("undo/dry-run", {"to_leg": 1})
    scene.gm.post("undo", {"to_leg": 1})
    redoing = scene.gm.post("redo/dry-run")

    assert named(undoing) == [("taken_back", *each) for each in commands]
    assert named(redoing) == [("brought_back", *each) for each in commands]
    assert "Whittles." in undoing["commands"][0]["before"][0]
    assert {label: (after, before) for label, (before, after) in rows(undoing).items()} == rows(redoing)
    assert redoing["state"] | {"version": 0} == scene.gm.post("redo")["state"] | {"version": 0}


def test_a_corrected_face_that_changes_no_value_is_still_shown_and_so_is_undoing_that(scene):
    roll = {"character": scene.wren, "faces": [1], "accept_miss": True}
    finding = commit_of(scene.gm.send("improvise-roll", text="Leaps.", opposing_die=6, against=5, **roll))
    scene.gm.send("end-leg")
    amendment = replace(finding, "improvise-roll", text="Leaps.", opposing_die=6, against=6, **roll)

    run = scene.gm.post("amend/dry-run", amendment)
    scene.gm.post("amend", amendment)

    assert (rows(run), named(run)) == ({}, [("changed", "improvise-roll", "GM")])
    assert run["commands"][0]["after"][0] == "The opposition: 6 on a d6."
    undoing = scene.gm.post("undo/dry-run")
    assert named(undoing) == [("taken_back", "amend", "GM"), *named(run)]
    assert undoing["seen_count"] == scene.gm.post("undo")["events"][0]["seen_count"]


def test_a_hex_journey_speaks_of_days(gm):
    journey, player, _ = hex_journey(gm)
    first = commit_of(journey.send("march", path=["south"], finish=True))
    for command in ("camp", "rest", "camp"):
        journey.send(command, finish=True)
    said = list(rows(journey.post("undo/dry-run", {"to_leg": 1})))
    journey.post("amend", insert_before(first, "note", text="Rain."))
    journey.post("undo", {"to_leg": 2})
    replies = [journey.request("POST", "undo", json={"to_leg": day}) for day in (2, 9)]
    journey.post("redo")
    replies += [
        player.request("GET", path, params={name: 9}) for path, name in [("", "at_leg"), ("recap", "leg")]
    ]

    said += [reply.json()["detail"] for reply in replies] + [e["narration"] for e in journey.all("events")]

    assert "The GM goes back to the opening of day 2." in said
    assert [line for line in said if "leg" in line.lower()] == []


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", SETUPS)
def test_whatever_is_amended_the_dry_run_is_the_result_map_included(gm, rules, seed):
    rng = random.Random(seed)
    journey, _ = enter(gm, *SETUPS[rules].random_setup(rng, seed))
    for _ in range(25):
        legal = [o for o in journey.get("offers")["offers"] if o["legal"] and o["command"] != "end-journey"]
        offer = rng.choice([o for o in legal if o["group"] != "gm" or o["command"] == "end-leg"] or legal)
        journey.send(offer["command"], **offer["body"])

    for _ in range(4):
        commits = [each for each in journey.all("commits", limit=1000) if each["amendable"]]
        amendment = {"edits": random_edits(rng, rules, commits, lambda _: []), "resolutions": []}
        while (run := journey.post("amend/dry-run", amendment))["conflicts"]:
            for conflict in run["conflicts"]:
                amendment["resolutions"] += resolutions_for(rng, conflict, rolling=False)

        state = journey.post("amend", amendment)["state"]

        assert run["state"] == state | {"version": run["state"]["version"]}
        assert (
            run["differences"]
            == journey.get("differences", from_event=run["state"]["version"])["differences"]
        )
        journey.send("note", text="So that there is always something to amend.")
