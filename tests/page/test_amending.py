"""Correcting the past on the page, and what players then see."""

import pytest
from playwright.sync_api import expect

from tests.support.scenes import set_scene
from tests.timeline.edits import commit_of, replace

WOLF = "The abbot is a wolf."


@pytest.fixture
def scene(gm):
    return set_scene(gm, secrets=[WOLF], supplies=12)


@pytest.fixture
def timeline(visit, service, scene):
    def open_at_the_first_leg(client, **options):
        sitter = visit(f"{service.url}/#token={client.token}", **options)
        sitter.go("Timeline")
        sitter.go("Leg 1")
        return sitter

    return open_at_the_first_leg


def play_on(scene):
    for _ in range(3):
        scene.gm.send("end-leg")


@pytest.mark.parametrize("phone", [False, True])
def test_the_gm_makes_the_choices_that_a_corrected_face_opens(scene, timeline, phone):
    scene.gm.send("study-road", character=scene.wren, faces=[1], against=1, accept_miss=True)
    play_on(scene)
    table = timeline(scene.gm, phone=phone)

    table.press("Amend: Study road")
    table.enter({"Faces rolled": 2})
    expect(table.dialog).to_contain_text("What does the Study turn up?")
    table.enter({"Choose": "A straight answer", "The question": "Who follows us?"})
    expect(table.dialog.get_by_role("group", name="A conflict")).to_have_count(2)
    table.enter({"Choose": "Write the answer", "The answer": "Nobody."})
    expect(table.dialog).to_contain_text("No conflicts")
    table.confirm("Amend")

    [answered] = scene.player.all("events", type="question_answered")
    assert (answered["question"], answered["answer"], scene.gm.get()["leg"]) == (
        "Who follows us?",
        "Nobody.",
        4,
    )
    table.sees("corrected by GM")
    assert table.fits_its_screen()


def test_an_answer_is_forgotten_when_the_correction_that_asked_for_it_changes(scene, timeline):
    scene.gm.send("adjust", field="rations", character=scene.wren, value=2)
    for _ in range(2):
        scene.gm.send("adjust", field="supplies", value=4)
        scene.gm.send("cross-off-rations", character=scene.wren)
    table = timeline(scene.gm)

    table.press("Amend: Adjust")
    table.enter({"Amendment": "Remove it"})
    table.enter({"Settle it": "Leave that command out, with 1 later one that it blocks"})
    expect(table.dialog).to_contain_text("No conflicts")
    table.enter({"Amendment": "Change it"})
    expect(table.dialog).to_contain_text("Nothing would change")
    table.confirm("Amend")

    assert len(scene.gm.all("commits", command="cross-off-rations", undone=False)) == 2


def test_a_players_timeline_keeps_the_dice_of_what_was_undone_and_none_of_its_words(scene, timeline):
    [decision] = scene.gm.send("study-road", character=scene.wren, faces=[2], against=1)["state"]["decisions"]
    scene.player.send("settle-decision", decision=decision["id"], choice="secret")
    table = timeline(scene.player, phone=True)
    table.sees(WOLF)

    scene.gm.post("undo", {"to_leg": 1})

    table.sees("Taken back: 2 on a d2.")
    expect(table.root.locator("#screen")).not_to_contain_text(WOLF)
    expect(table.root.get_by_text("Taken back.", exact=True)).to_have_count(2)


def test_the_gm_may_take_up_a_choice_that_would_otherwise_lapse(scene, timeline):
    scene.gm.send("find-way", character=scene.wren, faces=[2], against=1)
    play_on(scene)
    table = timeline(scene.gm)

    table.press("Amend: Find way")
    table.enter({"Faces rolled": 1})
    expect(table.dialog.get_by_role("group", name="A choice")).to_contain_text("Pay to change it?")
    table.enter({"Choose": "Take the tie with the d2, for 1 Aura"})
    expect(table.dialog).to_contain_text("Added: Settle decision")
    table.confirm("Amend")

    assert scene.gm.get()["stage"]["name"] == "The Fells"


def test_the_gms_timeline_keeps_a_command_apart_from_its_copy_after_a_secret_is_amended(scene, timeline):
    secret = commit_of(scene.gm.send("note", text="A wlof.", secret=True))
    scene.gm.send("end-leg")
    scene.gm.post("amend", replace(secret, "note", text="A wolf.", secret=True))
    table = timeline(scene.gm)

    table.go("Leg 2")

    expect(table.panel("Leg 2").locator("article")).to_have_count(2)


def test_a_conflict_names_its_character_and_the_dry_run_is_in_view(scene, timeline):
    scene.gm.send("adjust", field="set_action", character=scene.wren, key="Move", value=3)
    scene.gm.send("find-way", character=scene.wren, set_action="Move", faces=[5], against=1)
    table = timeline(scene.gm, phone=True)

    table.press("Amend: Adjust")
    table.enter({"A set action's steps": 4})

    conflict = table.dialog.get_by_role("group", name="A conflict")
    expect(conflict).to_contain_text("Find the way, for Wren, rolled d6, and now takes d8.")
    expect(table.dialog.get_by_text("Changed: Adjust")).to_be_in_viewport()


def test_the_gm_lets_the_service_roll_and_then_makes_the_choice_that_its_dice_open(scene, timeline):
    for steps in (24, 1):
        scene.gm.send("adjust", field="set_action", character=scene.wren, key="Study", value=steps)
    miss = {"faces": [1], "against": 1, "accept_miss": True}
    scene.gm.send("study-road", character=scene.wren, set_action="Study", **miss)
    play_on(scene)
    table = timeline(scene.gm, phone=True)

    table.root.get_by_role("button", name="Amend: Adjust").last.click()
    table.enter({"Amendment": "Remove it"})
    table.enter({"Settle it": "Let the service roll"})
    expect(table.dialog).to_contain_text("No conflicts")
    # Four d12s all show 1 about once in 20,000 times.
    table.press("Amend", table.dialog.locator("footer"))
    expect(table.dialog).to_contain_text("Any die that was rolled stands")
    table.enter({"Choose": "The next secret"})
    expect(table.dialog).to_contain_text("No conflicts")
    table.confirm("Amend")

    assert (scene.player.get()["discoveries"], table.fits_its_screen()) == ([WOLF], True)


def test_a_command_is_not_left_out_once_its_conflict_has_gone_another_way(scene, timeline):
    scene.gm.send("adjust", field="set_action", character=scene.wren, key="Move", value=3)
    roll = commit_of(scene.gm.send("find-way", character=scene.wren, set_action="Move", faces=[2], against=1))
    table = timeline(scene.gm)
    table.press("Amend: Adjust")
    table.enter({"A set action's steps": 4, "Settle it": "Leave that command out"})
    expect(table.dialog).to_contain_text("Taken back: Find way")

    table.enter({"A set action's steps": 3, "Reason": "It was right after all."})
    expect(table.dialog.get_by_role("group", name="A conflict")).to_have_count(0)
    table.confirm("Amend")

    assert [each["id"] for each in scene.gm.all("commits", undone=False)][-1] == roll


def test_an_open_amendment_rewrites_no_roll_that_was_made_meanwhile_until_the_gm_has_looked(scene, timeline):
    scene.gm.send("adjust", field="way_number", value=1)
    table = timeline(scene.gm)
    table.press("Amend: Adjust")
    table.enter({"The way's number this leg": 6})
    expect(table.dialog).to_contain_text("Changed: Adjust")

    found = scene.gm.send("find-way", character=scene.wren, faces=[2])["state"]
    table.send()

    expect(table.dialog.locator(".news")).to_contain_text("Changed: Find way, by GM.")
    assert scene.gm.get() == found


def test_a_command_that_follows_an_event_of_the_campaign_can_be_amended(scene, timeline):
    scene.campaign.add_character("Odo")
    scene.gm.send("note", text="Rain.")
    table = timeline(scene.gm)

    table.press("Amend: Note")
    table.enter({"Note": "Snow."})
    player = timeline(scene.player, phone=True)
    player.go("Table")
    table.confirm("Amend")

    expect(player.panel("Just now")).to_contain_text("GM has amended the past.")
    assert [each["text"] for each in scene.gm.all("events", type="noted", undone=False)] == ["Snow."]
