"""Which dice an amendment keeps, asks for, rolls and refuses."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.scenes import assert_problem, set_scene
from tests.timeline.edits import (
    call,
    commit_of,
    conflicts_of,
    contests,
    hex_journey,
    insert_before,
    remove,
    replace,
    settled,
    standing,
)

ROAD = [{"name": f"Stage {number}"} for number in range(9)]
SKILLED = {"set_action": "Move", "accept_miss": True}


@pytest.fixture
def scene(gm):
    """Both roll a d12 with Move, against the d8 of the way or the deadline."""
    scene = set_scene(gm, challenge=4, stages=ROAD, deadline={"sentence": "Snow.", "die": 8}, supplies=12)
    for who in (scene.wren, scene.bram):
        scene.gm.send("adjust", field="set_action", character=who, key="Move", value=6)
    return scene


def roll(scene, who, face, against=None, command="find-way"):
    return commit_of(scene.gm.send(command, character=who, faces=[face], against=against, **SKILLED))


def end_leg(scene):
    """With the deadline held at a d8, so that no die changes its size."""
    scene.gm.send("adjust", field="deadline_worked", value=True)
    ending = commit_of(scene.gm.send("end-leg"))
    scene.gm.send("adjust", field="deadline", value=8)
    return ending


@pytest.mark.parametrize("command", ["find-way", "slow-deadline"])
@pytest.mark.parametrize(
    "edit", [remove, lambda ending: insert_before(ending, "end-leg")], ids=["fewer", "more"]
)
def test_each_roll_keeps_its_number_when_an_earlier_ending_comes_or_goes(scene, command, edit):
    end_leg(scene)
    extra = end_leg(scene)
    for face, against in [(7, 6), (3, 1), (2, 5)]:
        roll(scene, scene.wren, face, against, command)
        end_leg(scene)

    scene.gm.post("amend", edit(extra))

    assert contests(scene.player) == [(7, 6), (3, 1), (2, 5)]


def test_both_halves_of_a_leg_that_is_split_keep_its_number(scene):
    roll(scene, scene.wren, 7, 6)
    second = roll(scene, scene.bram, 3)

    scene.gm.post("amend", insert_before(second, "end-leg"))

    assert [(event["leg"], event["against"]) for event in standing(scene.gm, "roll_judged")] == [
        (1, 6),
        (2, 6),
    ]


def test_two_numbers_in_one_leg_are_one_conflict_and_accepting_it_keeps_the_first(scene):
    roll(scene, scene.wren, 7, 6)
    ending = end_leg(scene)
    scene.gm.send("buy-action", character=scene.bram)
    second = roll(scene, scene.bram, 3, 1)
    roll(scene, scene.bram, 4, 1, "feed-crew")

    [conflict] = conflicts_of(scene.gm, remove(ending))

    assert (conflict["commit"], conflict["kind"]) == (second, "number_changed")
    assert conflict["detail"] == "It met the way's 1, and is now in a leg where 6 stands."
    scene.gm.post("amend", settled(remove(ending), conflict, accept=True))
    assert contests(scene.player) == [(7, 6), (3, 6), (4, 6)]


def test_the_same_number_twice_in_one_leg_is_no_conflict(scene):
    roll(scene, scene.wren, 7, 6)
    ending = end_leg(scene)
    roll(scene, scene.bram, 3, 6)

    assert conflicts_of(scene.gm, remove(ending)) == []


def test_a_corrected_number_is_corrected_for_all_who_met_it(scene):
    first = roll(scene, scene.wren, 7, 6)
    roll(scene, scene.bram, 3, 6)

    scene.gm.post("amend", replace(first, "find-way", character=scene.wren, faces=[7], against=2, **SKILLED))

    assert contests(scene.player) == [(7, 2), (3, 2)]


def test_a_forgotten_roll_meets_the_number_of_its_leg_but_a_forgotten_leg_needs_its_own(scene):
    later = roll(scene, scene.wren, 7, 6)
    forgotten = insert_before(later, "feed-crew", character=scene.bram, faces=[3], **SKILLED)

    [conflict] = conflicts_of(scene.gm, {"edits": [forgotten, insert_before(later, "end-leg")]})
    scene.gm.post("amend", forgotten)

    assert (conflict["commit"], conflict["kind"], conflict["sides"]) == ("new", "die_needed", [8])
    assert contests(scene.player) == [(3, 6), (7, 6)]


def test_a_reported_defence_that_is_no_longer_needed_is_passed_over_and_kept_for_when_it_is(scene):
    blow = {"text": "Wolves", "die": 6, "target": "armour", "aimed_at": "first"}
    telegraph = scene.gm.send("place-telegraph", threat=blow)["state"]["telegraphs"][0]["id"]
    ending = commit_of(scene.gm.send("end-leg", armour={scene.wren: [2]}, against={telegraph: 1}))
    dice = [event["dice"] for event in standing(scene.gm, "dice_rolled")]

    scene.gm.post("amend", insert_before(ending, "withdraw-telegraph", telegraph=telegraph))
    assert standing(scene.gm, "dice_rolled") == []

    scene.gm.post("amend", remove(standing(scene.gm, "telegraph_withdrawn")[0]["commit"]))
    assert [event["dice"] for event in standing(scene.gm, "dice_rolled")] == dice


def test_faces_in_a_resolution_change_no_die_that_is_not_in_conflict(scene):
    gift = commit_of(scene.gm.send("adjust", field="rations", character=scene.wren, value=1))
    finding = roll(scene, scene.wren, 7, 6)

    scene.gm.post("amend", settled(remove(gift), {"commit": finding}, faces={"roll": [1]}))

    assert contests(scene.gm) == [(7, 6)]


def winning_study(scene):
    """A forgotten Study, for which the service has rolled a win that nobody has settled yet.

    A d12 misses a 1 once in twelve, and then the amendment is stored, and undone for another go.
    """
    ending = commit_of(scene.gm.send("end-leg"))
    scene.gm.send("end-leg")
    amendment = insert_before(ending, "study-road", character=scene.wren, against=1, **SKILLED)
    for _ in range(20):
        reply = scene.gm.request("POST", "amend", json=amendment | {"roll_fresh": True})
        if reply.status_code == 409:
            return amendment | {"roll_fresh": True}, reply.json()["conflicts"]
        scene.gm.post("undo")
    raise AssertionError("a d12 never beat a 1")


def test_a_die_rolled_for_an_amendment_stands_through_every_try_until_it_is_stored(service, scene):
    amendment, [conflict] = winning_study(scene)
    version = scene.gm.get()["version"]
    deputy = scene.gm.holding(scene.campaign.admit("Deputy", role="gm").token)

    with ThreadPoolExecutor(4) as pool:
        tries = pool.map(
            lambda n: deputy.request("POST", "amend", json=amendment | {"reason": str(n)}), range(8)
        )
        assert [reply.json().get("conflicts") for reply in tries] == [[conflict]] * 8
    assert (conflicts_of(scene.gm, amendment), scene.gm.get()["version"]) == ([conflict], version)

    amendment = settled(amendment, conflict, choices=[conflict["offers"][0]["body"]])
    rehearsed = scene.gm.post("amend/dry-run", amendment)
    amended = scene.gm.post("amend", amendment)["state"]

    assert (rehearsed["provisional"], rehearsed["state"]) == (False, amended | {"version": version})
    [thrown] = [event for event in standing(scene.player, "dice_rolled") if event["character"]]
    assert (thrown["source"], thrown["narration"] in conflict["narration"]) == ("service", True)


def test_a_die_rolled_for_one_amendment_outlasts_another_made_meanwhile(scene):
    amendment, [conflict] = winning_study(scene)

    scene.gm.post("amend", insert_before(amendment["commit"], "note", text="Rain.", secret=True))

    ending = scene.gm.all("commits", command="end-leg", undone=False)[0]["id"]
    assert conflicts_of(scene.gm, amendment | {"commit": ending}) == [conflict]


@pytest.mark.parametrize("path", ["amend", "amend/dry-run"])
def test_no_reported_face_gets_in_by_amendment_where_nobody_may_report(scene, path):
    harder = commit_of(scene.gm.send("adjust", field="challenge", value=5))
    finding = roll(scene, scene.wren, 7, 6)
    scene.campaign.request("PUT", json={"name": "Strict", "reported_dice": "nobody"}).raise_for_status()

    for amendment in (
        replace(finding, "find-way", character=scene.wren, faces=[12], against=6, **SKILLED),
        insert_before(finding, "feed-crew", character=scene.bram, faces=[2]),
        settled(remove(harder), {"commit": finding}, faces={"way": [1]}),
    ):
        assert_problem(scene.gm.request("POST", path, json=amendment), 403, "reported rolls")
    scene.gm.post(path, replace(finding, "feed-crew", character=scene.wren, faces=[7], against=6, **SKILLED))


def test_no_reported_result_gets_in_by_amendment_where_nobody_may_report(gm):
    journey, _, wren = hex_journey(gm)
    forage = {"activity": "forage", "character": wren, "result": "conflict"}
    camp = commit_of(journey.send("camp", activities=[forage]))
    gm.request("PUT", json={"name": "Strict", "reported_dice": "nobody"}).raise_for_status()

    better = replace(camp, "camp", activities=[forage | {"result": "triumph"}])

    assert_problem(journey.request("POST", "amend", json=better), 403, "reported rolls")
    journey.post("amend", replace(camp, "camp", activities=[forage], finish=True))
    assert [event["result"] for event in standing(journey, "check_made")] == ["conflict"]


def test_a_die_rolled_for_an_amendment_stands_wherever_its_command_is_moved_and_is_nobody_elses(scene):
    amendment, [conflict] = winning_study(scene)
    moved = {"action": "insert_after", "commit": scene.gm.all("commits", command="adjust")[-1]["id"]}
    brams = insert_before(amendment["commit"], "study-road", character=scene.bram, against=1, **SKILLED)

    assert conflicts_of(scene.gm, amendment | moved | {"roll_fresh": False}) == [conflict]
    assert [each["kind"] for each in conflicts_of(scene.gm, brams)] == ["die_needed"]


def test_what_fails_only_on_a_stand_in_is_not_called_a_conflict(scene):
    fog = scene.gm.send("place-telegraph", threat={"text": "Fog", "die": 6, "target": "way"})["state"]
    watch = {"telegraph": fog["telegraphs"][0]["id"], **SKILLED}
    brams = commit_of(scene.gm.send("keep-watch", character=scene.bram, faces=[9], against=1, **watch))
    wrens = insert_before(brams, "keep-watch", character=scene.wren, against=1, **watch)

    [conflict] = conflicts_of(scene.gm, wrens)
    run = scene.gm.post("amend/dry-run", wrens | {"roll_fresh": True})

    assert (conflict["kind"], conflict["blocks"]) == ("die_needed", [brams])
    assert (run["conflicts"], run["provisional"]) == ([], True)


def test_a_dies_conflict_says_whose_it_is_and_is_asked_again_if_the_faces_do_not_fit(scene):
    fog = commit_of(scene.gm.send("pick-from-road-table", row=2))
    scene.gm.send("end-leg")
    weather = replace(fog, "pick-from-road-table", row=5)

    conflicts = conflicts_of(scene.gm, weather)

    assert [each["detail"].removesuffix(" now needs d6, never rolled.") for each in conflicts] == [
        "Confidence, for Wren,",
        "Foul weather, against Wren,",
        "Confidence, for Bram,",
        "Foul weather, against Bram,",
    ]
    again = conflicts_of(scene.gm, settled(weather, conflicts[0], faces={conflicts[0]["purpose"]: [8]}))[0]
    assert (again["kind"], again["detail"].endswith("That cannot show [8].")) == ("die_needed", True)


def test_faces_that_an_amendment_set_aside_do_not_come_back_with_the_stored_call(scene):
    skill = scene.gm.all("commits", command="adjust")[1]
    first = roll(scene, scene.wren, 9, 6)
    roll(scene, scene.bram, 7, 6)
    smaller = replace(skill["id"], "adjust", **skill["call"]["body"] | {"value": 4})
    amendment = {
        "edits": [smaller, replace(first, "find-way", character=scene.wren, faces=[9], against=3, **SKILLED)]
    }
    [conflict] = conflicts_of(scene.gm, amendment)
    scene.gm.post("amend", settled(amendment, conflict, faces={"roll": [2]}))
    stored = scene.gm.all("commits", command="find-way", undone=False)[-1]

    scene.gm.post("amend", replace(stored["id"], "feed-crew", **stored["call"]["body"]))

    assert contests(scene.player) == [(9, 3), (2, 3)]


def test_a_check_that_is_handed_to_another_character_keeps_its_faces(gm):
    bram = gm.add_character("Bram")
    journey, _, wren = hex_journey(gm)
    hunt = {"activity": "hunt", "character": wren}
    camp = commit_of(journey.send("camp", activities=[hunt]))
    [before] = standing(journey, "dice_rolled")

    journey.post("amend", replace(camp, "camp", activities=[hunt | {"character": bram}]))

    [after] = standing(journey, "dice_rolled")
    assert (after["character"], after["throw"], after["dice"]) == (bram, before["throw"], before["dice"])


def test_repeating_an_amendment_after_a_lost_reply_rolls_nothing_for_the_next_one(scene):
    purchase = commit_of(scene.gm.send("buy-action", character=scene.wren))
    feeding = {
        "action": "insert_after",
        "commit": purchase,
        "call": call("feed-crew", character=scene.wren, **SKILLED),
    }
    key = {"Idempotency-Key": "once"}

    first, again = (
        scene.gm.request("POST", "amend", key, json=feeding | {"roll_fresh": True}) for _ in range(2)
    )

    assert (first.status_code, first.content) == (200, again.content)
    assert [each["kind"] for each in conflicts_of(scene.gm, feeding)] == ["die_needed"]
