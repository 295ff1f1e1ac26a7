"""After an amendment the record still says who played what, and when."""

import csv
from itertools import groupby

from tests.timeline.edits import commit_of, hex_journey, insert_before, remove, replace, standing


def last_commit(scene):
    return scene.gm.all("commits", undone=False)[-1]["id"]


def credit(event):
    amending = event["amended_by"]
    return (
        event["author"]["name"],
        event["at"],
        amending and (amending["author"]["name"], amending["corrected"]),
    )


def test_a_replayed_command_keeps_its_author_and_time_beside_the_amendments(scene):
    slip = commit_of(scene.gm.send("note", text="Sun."))
    [original] = scene.player.send("note", text="We walk on.")["events"]

    amended = scene.gm.post("amend", remove(slip))["events"][0]

    [replayed] = standing(scene.player, "noted")
    assert (credit(original), credit(replayed)) == (
        ("Wren's player", original["at"], None),
        ("Wren's player", original["at"], ("GM", False)),
    )
    assert replayed["amended_by"]["at"] == amended["at"] > original["at"]
    row = list(csv.DictReader(scene.player.get("events.csv").splitlines()))[-1]
    assert (row["author"], row["amended_by"], row["corrected"]) == ("Wren's player", "GM", "FALSE")


def test_a_corrected_roll_stays_the_players_and_says_who_corrected_it_through_later_amendments(scene):
    deputy = scene.gm.holding(scene.campaign.admit("Deputy", role="gm").token)
    slip = commit_of(scene.gm.send("note", text="Sun."))
    played = scene.player.send("find-way", character=scene.wren, accept_miss=True)["events"][0]
    other_face = 3 - standing(scene.gm, "dice_rolled")[0]["dice"][0]["face"]

    deputy.post("amend", replace(last_commit(scene), "find-way", character=scene.wren, faces=[other_face]))
    scene.gm.post("amend", remove(slip))

    for reader in (scene.gm, scene.player):
        assert credit(standing(reader, "dice_rolled")[0]) == ("Wren's player", played["at"], ("Deputy", True))
        assert {each["name"] for each in reader.get("dice")["items"]} == {"Wren's player"}


def test_a_command_that_the_player_could_never_have_sent_is_the_gms(scene):
    scene.player.send("note", text="We walk on.")

    amended = scene.gm.post("amend", replace(last_commit(scene), "end-leg"))["events"][0]

    assert credit(standing(scene.player, "leg_ended")[0]) == ("GM", amended["at"], ("GM", True))


def test_players_never_learn_that_only_the_secret_part_of_a_command_was_corrected(scene):
    slip = commit_of(scene.gm.send("note", text="Sun."))
    cold = {"field": "aura", "character": scene.wren, "value": 2}
    scene.gm.post(
        "amend", replace(commit_of(scene.gm.send("adjust", **cold)), "adjust", **cold, reason="Ice.")
    )

    amended = scene.gm.post("amend", remove(slip))["events"][0]

    [event] = standing(scene.player, "aura_changed")
    assert (event["amended_by"]["corrected"], event["amended_by"]["at"]) == (False, amended["at"])


def test_a_secret_made_public_does_not_tell_when_it_was_written(scene):
    secret = commit_of(scene.gm.send("note", text="A wolf.", secret=True))

    amended = scene.gm.post("amend", replace(secret, "note", text="A fox."))["events"][0]

    assert standing(scene.player, "noted")[0]["at"] == amended["at"]


def test_command_ids_group_each_commands_events_alike_for_everyone(scene):
    slip = commit_of(scene.gm.send("note", text="A wolf.", secret=True))
    scene.gm.send("adjust", field="aura", character=scene.wren, value=2, reason="Ice.")
    scene.player.send("find-way", character=scene.wren)
    scene.gm.send("end-leg")
    scene.gm.post("amend", insert_before(slip, "note", text="Rain."))

    whole = scene.gm.all(f"{scene.campaign.base}/events")
    theirs = scene.player.all(f"{scene.campaign.base}/events")

    runs = [
        [len(list(run)) for _, run in groupby(whole, lambda e, by=by: e[by])]
        for by in ("command_id", "commit")
    ]
    assert runs[0] == runs[1]
    assert len({event["command_id"] for event in whole}) == len(runs[0])
    assert {e["id"]: e["command_id"] for e in theirs} == {
        e["id"]: e["command_id"] for e in whole if not e["secret"]
    }
    assert {event["command_id"] for event in theirs} <= {event["id"] for event in theirs}


def test_a_command_has_one_id_for_the_gm_and_the_players_after_a_secret_is_amended(scene):
    secret = commit_of(scene.gm.send("note", text="A wlof.", secret=True))
    scene.player.send("note", text="We walk on.")

    scene.gm.post("amend", replace(secret, "note", text="A wolf.", secret=True))

    assert len({standing(reader, "noted")[0]["command_id"] for reader in (scene.gm, scene.player)}) == 1


def test_secret_paint_that_an_amendment_brings_into_sight_tells_nothing_of_its_past(gm):
    journey, player, _ = hex_journey(gm)
    at = {"col": 1, "row": 2}
    journey.post(
        "amend",
        replace(
            commit_of(journey.send("paint-hexes", hex=at, terrain="hills")),
            "paint-hexes",
            hex=at,
            terrain="forest",
        ),
    )
    paint = journey.all("commits", undone=False)[-1]["id"]

    amended = journey.post("amend", insert_before(paint, "march", path=["south"]))["events"][0]

    seen = standing(player, "hexes_charted")[-1]
    assert (seen["at"], seen["amended_by"]["at"], seen["amended_by"]["corrected"]) == (
        amended["at"],
        amended["at"],
        False,
    )
