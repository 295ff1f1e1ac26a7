"""The Timeline is the audit."""

import pytest
from playwright.sync_api import expect

from tests.timeline.edits import commit_of, replace


@pytest.fixture
def timeline(seated, scene):
    return lambda client, leg, **options: seated(client, f"#/timeline/{scene.gm.id}/{leg}", **options)


def shown(sitter, leg):
    return sitter.panel(f"Leg {leg}").locator("article").filter(visible=True)


def test_each_roll_says_whose_dice_it_was(scene, timeline):
    scene.gm.send("find-way", character=scene.wren, faces=[2], accept_miss=True)

    lines = timeline(scene.player, 1, phone=True).root.locator(".line:has(.die)")

    expect(lines.filter(has_text="Wren rolls")).to_contain_text("Entered by hand")
    expect(lines.filter(has_text="on a d6")).to_contain_text("Rolled by the service")


def test_undone_legs_can_be_opened_and_gaps_in_the_row_lead_somewhere(scene, timeline):
    for _ in range(11):
        scene.gm.send("adjust", field="supplies", value=8)
        scene.gm.send("end-leg")
    scene.gm.post("undo", {"to_leg": 2})
    sitter = timeline(scene.gm, 1)
    row = sitter.root.get_by_role("navigation", name="Legs").get_by_role("link")
    expect(row).to_have_text(["Leg 1", "Leg 2", "Leg 3 (undone)", "…", "Leg 12 (undone)"])

    sitter.go("Legs 4 to 11")

    expect(shown(sitter, 7).last).to_contain_text("undone by GM")


@pytest.mark.parametrize("gm_reads", [True, False], ids=["gm", "player"])
def test_a_replayed_leg_appears_once_under_its_players_names(scene, timeline, gm_reads):
    note = commit_of(scene.gm.send("note", text="Rain."))
    scene.gm.send("end-leg")
    scene.player.send("defend", character=scene.wren)
    scene.gm.send("defend", character=scene.bram)
    scene.gm.post("amend", replace(note, "note", text="Snow."))
    sitter = timeline(scene.gm if gm_reads else scene.player, 2)

    defences = shown(sitter, 2).filter(has_text="has no actions left")

    expect(defences.locator("header")).to_contain_text(["Wren's player", "GM"])
    expect(defences).to_have_count(2)
    standing = shown(sitter, 2).count()
    sitter.unfold("Taken back or played again: 3 commands")
    expect(shown(sitter, 2)).to_have_count(standing + 3)


def test_it_says_why_a_value_is_what_it_is_and_whether_the_dice_are_fair(scene, timeline):
    scene.gm.send("adjust", field="aura", character=scene.wren, value=2, reason="The bog is cold.")
    scene.gm.send("find-way", character=scene.wren, faces=[2], against=1)
    sitter = timeline(scene.gm, 1, phone=True)

    sitter.press("Why is it so?")
    sitter.enter({"Whose": "Wren", "Value": "Aura"})
    expect(sitter.dialog.get_by_role("listitem").last).to_contain_text("— → 5")
    expect(sitter.dialog.get_by_role("listitem").filter(has_text="5 → 2")).to_contain_text("The bog is cold.")
    sitter.press("Close")

    sitter.press("Are the dice fair?")
    expect(sitter.dialog.get_by_role("row", name="Wren")).to_contain_text("Entered by hand12, against 1.5+1")
