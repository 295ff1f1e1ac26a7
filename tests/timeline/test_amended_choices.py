"""A correction that opens a choice is one conflict, and all that came after it is kept."""

import pytest

from tests.support.scenes import assert_problem, set_scene
from tests.timeline.edits import (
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

LOSS = {"faces": [1], "against": 1, "accept_miss": True}
WIN = LOSS | {"faces": [2]}


def play_on(scene):
    for _ in range(3):
        scene.gm.send("end-leg")
        scene.player.send("improvise", character=scene.wren, text="Whittles.")


def choose(amendment, conflict, choice, **more):
    [body] = [offer["body"] for offer in conflict["offers"] if offer["body"]["choice"] == choice]
    return settled(amendment, conflict, choices=[body | more])


@pytest.fixture
def scene(gm):
    return set_scene(gm, secrets=["The abbot is a wolf."], supplies=12)


@pytest.fixture
def study_now_wins(scene):
    study = commit_of(scene.gm.send("study-road", character=scene.wren, **LOSS))
    play_on(scene)
    return replace(study, "study-road", character=scene.wren, **WIN)


def test_a_study_that_now_wins_offers_its_findings(scene, study_now_wins):
    [conflict] = assert_problem(scene.gm.request("POST", "amend", json=study_now_wins), 409)["conflicts"]

    assert (conflict["kind"], conflict["commit"], conflict["leg"]) == ("choice_needed", "new", 1)
    assert [offer["label"] for offer in conflict["offers"]] == ["The next secret", "A straight answer"]
    state = scene.gm.post("amend", choose(study_now_wins, conflict, "secret"))["state"]
    assert (state["leg"], state["discoveries"], state["decisions"]) == (4, ["The abbot is a wolf."], [])
    assert [event["leg"] for event in standing(scene.player, "fact_revealed")] == [1]
    assert len(standing(scene.player, "action_improvised")) == 3


def test_a_choice_that_opens_another_asks_for_that_next(scene, study_now_wins):
    [first] = conflicts_of(scene.gm, study_now_wins)
    asking = choose(study_now_wins, first, "question", text="Who follows us?")

    [second] = conflicts_of(scene.gm, asking)
    scene.gm.post("amend", choose(asking, second, "answer", text="Nobody."))

    [answered] = standing(scene.player, "question_answered")
    assert (answered["question"], answered["answer"]) == ("Who follows us?", "Nobody.")


def test_an_answer_that_is_not_legal_is_asked_for_again_with_the_reason(scene, study_now_wins):
    [first] = conflicts_of(scene.gm, study_now_wins)

    [again] = conflicts_of(scene.gm, choose(study_now_wins, first, "question", text=""))

    assert again == first | {"detail": f"{first['detail']} The question is missing; write it."}
    scene.gm.post("amend", choose(choose(study_now_wins, first, "question", text=""), again, "secret"))


def test_an_answer_that_now_misses_offers_what_the_blow_costs(scene):
    blow = {"text": "Wolves", "die": 6, "target": "armour", "aimed_at": "first"}
    telegraph = scene.gm.send("place-telegraph", threat=blow)["state"]["telegraphs"][0]["id"]
    watch = {"character": scene.wren, "telegraph": telegraph, "against": 1}
    answer = commit_of(scene.gm.send("keep-watch", faces=[2], **watch))
    play_on(scene)
    missing = replace(answer, "keep-watch", faces=[1], **watch)

    [conflict] = conflicts_of(scene.gm, missing)
    state = scene.gm.post("amend", choose(missing, conflict, "hurt"))["state"]

    assert conflict["detail"] == "The GM has a choice. Wolves got through to Wren. What does it cost?"
    assert (state["leg"], state["characters"][0]["hurt"]) == (4, 1)


def test_a_scout_that_now_succeeds_offers_its_benefit_for_the_day_after(gm):
    journey, player, wren = hex_journey(gm)
    scout = {"activity": "scout", "character": wren, "faces": [1, 2]}
    camp = commit_of(journey.send("camp", activities=[scout], finish=True))
    for _ in range(4):
        player.send("march", path=["south"], finish=True), player.send("rest", finish=True)
    before = journey.get()
    succeeding = replace(camp, "camp", activities=[scout | {"faces": [3, 4]}], finish=True)

    [conflict] = conflicts_of(journey, succeeding)
    state = journey.post("amend", choose(succeeding, conflict, "easy_terrain"))["state"]

    assert (state["leg"], state["position"]) == (before["leg"], before["position"])
    assert journey.get(at_leg=2)["scouted_today"] == ["easy_terrain"]


def test_a_choice_that_holds_nothing_up_is_left_open_for_its_owner(scene):
    study = commit_of(scene.gm.send("study-road", character=scene.wren, **LOSS))
    scene.gm.send("end-leg")

    [decision] = scene.gm.post("amend", replace(study, "study-road", character=scene.wren, **WIN))["state"][
        "decisions"
    ]

    assert scene.player.send("settle-decision", decision=decision["id"], choice="secret")["state"][
        "discoveries"
    ]


def test_removing_an_answer_asks_for_it_again(scene):
    [decision] = scene.gm.send("study-road", character=scene.wren, **WIN)["state"]["decisions"]
    answer = commit_of(scene.gm.send("settle-decision", decision=decision["id"], choice="secret"))
    play_on(scene)

    [conflict] = conflicts_of(scene.gm, remove(answer))

    assert conflict["decision"] == decision
    assert scene.gm.post("amend", choose(remove(answer), conflict, "secret"))["state"]["leg"] == 4


def test_an_ending_put_before_a_choice_was_made_leaves_that_choice_where_it_was_made(scene):
    [decision] = scene.gm.send("study-road", character=scene.wren, **WIN)["state"]["decisions"]
    answer = commit_of(scene.gm.send("settle-decision", decision=decision["id"], choice="secret"))

    assert scene.gm.post("amend", insert_before(answer, "end-leg"))["state"]["discoveries"]


def test_a_roll_that_now_ties_lapses_at_the_legs_end_unless_its_offer_is_taken(scene):
    finding = commit_of(scene.gm.send("find-way", character=scene.wren, faces=[2], against=1))
    play_on(scene)
    tying = replace(finding, "find-way", character=scene.wren, faces=[1], against=1)

    run = scene.gm.post("amend/dry-run", tying)

    assert (run["conflicts"], run["state"]["stage"]["name"]) == ([], "The Ford")
    [choice] = run["lapsing"]
    assert scene.gm.post("amend", choose(tying, choice, "take-tie"))["state"]["stage"]["name"] == "The Fells"


def test_an_ending_that_was_forced_does_not_make_a_new_choice_for_its_owner(scene):
    study = commit_of(scene.gm.send("study-road", character=scene.wren, **LOSS))
    for _ in range(2):
        scene.gm.send("end-leg", force=True)

    [conflict] = conflicts_of(scene.gm, replace(study, "study-road", character=scene.wren, **WIN))

    assert conflict["decision"]["kind"] == "study"


def test_each_reroll_is_asked_for_in_turn_and_needs_a_die_of_its_own(scene):
    finding = commit_of(scene.gm.send("find-way", character=scene.wren, faces=[2], against=1))
    scene.gm.send("end-leg")
    amendment = replace(finding, "find-way", character=scene.wren, faces=[1], against=1)

    for face in (1, 2):
        amendment = choose(amendment, scene.gm.post("amend/dry-run", amendment)["lapsing"][0], "reroll")
        [die] = conflicts_of(scene.gm, amendment)
        amendment = settled(amendment, die, faces={die["purpose"]: [face]})
    scene.gm.post("amend", amendment)

    assert contests(scene.player) == [(1, 1), (1, 1), (2, 1)]


def test_an_answer_waits_for_the_edit_that_opens_its_decision_again(scene):
    [decision] = scene.gm.send("find-way", character=scene.wren, faces=[1], against=1)["state"]["decisions"]
    answer = commit_of(scene.gm.send("settle-decision", decision=decision["id"], choice="accept"))
    scene.player.send("sit-out", character=scene.wren)
    rerolling = replace(answer, "settle-decision", decision=decision["id"], choice="reroll", faces=[1])

    [conflict] = conflicts_of(scene.gm, rerolling)

    assert scene.gm.post("amend", choose(rerolling, conflict, "take-tie"))["state"]["this_leg"]["way_found"]


def test_an_answer_waits_for_a_pause_to_end(scene):
    [decision] = scene.gm.send("study-road", character=scene.wren, **WIN)["state"]["decisions"]
    scene.gm.send("pause-for-scene")
    resuming = commit_of(scene.gm.send("resume-after-scene"))
    answer = commit_of(scene.gm.send("settle-decision", decision=decision["id"], choice="secret"))
    play_on(scene)
    amendment = {"edits": [insert_before(resuming, "note", text="A fight."), remove(answer)]}

    [conflict] = conflicts_of(scene.gm, amendment)

    assert scene.gm.post("amend", choose(amendment, conflict, "secret"))["state"]["discoveries"]
    scene.gm.post("undo")
    scene.gm.post("amend", settled(amendment, conflict, drop=True))
    assert contests(scene.player) == []
