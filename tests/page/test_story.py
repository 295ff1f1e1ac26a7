"""A stage's text and Challenge, changing options, and the recap."""

from playwright.sync_api import expect

from tests.support.scenes import set_scene

MIST = "Mist lies on the tops, and somewhere a bell is ringing."
STAGES = [{"name": "The Ford"}, {"name": "The Fells", "challenge": 5, "read_aloud": MIST}]


def test_a_stages_text_comes_to_the_players_board_on_reaching_it(gm, seated):
    scene = set_scene(gm, stages=STAGES, knows_the_way=True)
    player = seated(scene.player, f"#/journey/{scene.gm.id}", phone=True)
    expect(player.root.get_by_role("list", name="The way")).to_contain_text("Challenge 5")
    expect(player.root.get_by_text(MIST)).to_have_count(0)

    scene.gm.send("end-leg")

    expect(player.panel("This leg")).to_contain_text(MIST)


def test_the_recap_opens_as_a_story_and_turns_to_every_line(scene, seated):
    scene.gm.send("end-leg")
    page = seated(scene.player, f"#/timeline/{scene.gm.id}/1", phone=True).root

    page.get_by_role("button", name="Last time").click()
    recap = page.get_by_role("dialog")
    expect(recap).to_contain_text("They ate into their supplies")
    page.get_by_role("button", name="Show every line and roll").click()

    expect(recap).to_contain_text("Supplies drops from d8")


def test_the_gm_changes_options_and_a_stage_from_their_present_values(gm, seated):
    scene = set_scene(gm, stages=STAGES, world=gm.make_world("The Fells").id)
    table = seated(scene.gm, f"#/journey/{scene.gm.id}")
    offers = {offer["command"]: offer for offer in scene.gm.get("offers")["offers"]}

    table.take(offers["change-leg-options"])
    table.enter({"Days that a leg takes": "0.5"})
    table.send()
    expect(table.root.get_by_role("dialog")).to_have_count(0)
    table.take(offers["change-stage"])
    table.enter({"Stage": "The Fells"})
    expect(table.dialog.get_by_label("To read out on reaching it")).to_have_value(MIST)
    table.enter({"Its own Challenge": "—"})
    table.send()
    expect(table.root.get_by_role("dialog")).to_have_count(0)

    state = scene.gm.get()
    assert (state["options"], state["stages_ahead"][0]["challenge"]) == ({"days_per_leg": 0.5}, None)
