from playwright.sync_api import expect

from tests.page.evening import MARKUP, begin_character, found_campaign, invite
from tests.support.services import Service

FACT, NOTE, REASON = "The abbot is a fraud", "Riders wait at the inn", "Misread the die"
HIDDEN_STAGE = "The Drowned Mile"


def test_a_gm_and_a_player_play_a_leg_journey_from_set_up_to_arrival(visit, database):
    with Service(database) as service:
        gm = found_campaign(visit, service)
        enter_the_crew(gm)
        player, tap = invite(visit, gm, "Wren")
        plan_the_road(gm)
        player.go("Open Reach the abbey")
        check_markup_is_text(gm, player)
        cross_the_ford(gm, player)
        undo_and_redo(gm, player)
        amend_the_roll(gm, player)
    expect(player.root.locator("#offline")).to_contain_text("Connection lost")

    with Service(database, "--port", service.port):
        for sitter in (gm, player):
            expect(sitter.root.locator("#offline")).to_be_empty()
        assert "Wren rolls" in tap.heard
        assert HIDDEN_STAGE not in tap.heard
        reach_the_abbey(gm, player)
        assert HIDDEN_STAGE in tap.heard
        assert [secret for secret in (FACT, NOTE, REASON) if secret in tap.heard] == []
        assert player.fits_its_screen()


def enter_the_crew(gm):
    begin_character(gm, "Wren", "Sheet for leg journeys")
    gm.enter({"Titles": "Huntress\nOutrider"})
    gm.press("Add set action")
    gm.enter({"Name": "Move", "Lines": "Outrider\nKeen Eye"})
    gm.confirm("Save")
    begin_character(gm, MARKUP)
    gm.confirm("Save")


def plan_the_road(gm):
    gm.go("New leg journey")
    plan = gm.panel("The plan")
    plan.get_by_label("Name", exact=True).first.fill("Reach the abbey")
    gm.enter({"Challenge": 4, "Name": "The Ford", "Pushing back": True}, plan)
    gm.press("Add stage")
    gm.enter({"Name": HIDDEN_STAGE, "Hidden": True, "The crew knows the way": True}, plan)
    gm.enter({"There is a deadline": True, "What happens when it runs out": "The riders come."}, plan)
    gm.unfold("Secrets, party resources")
    gm.enter({"Secrets": FACT}, plan)
    gm.press("Forecast")
    expect(gm.dialog).to_contain_text("Beats the deadline")
    gm.press("Close")
    gm.press("Set out")
    expect(gm.panel("Secrets")).to_contain_text(FACT)


def check_markup_is_text(*sitters):
    for sitter in sitters:
        expect(sitter.card(MARKUP).get_by_role("heading")).to_have_text(MARKUP)
        expect(sitter.root.locator("img")).to_have_count(0)


def cross_the_ford(gm, player):
    gm.unfold("More actions")
    gm.press("Add a secret note")
    gm.enter({"Note": NOTE})
    gm.confirm("Confirm")
    expect(gm.panel("The story")).to_contain_text(NOTE)

    player.press("Find the way")
    expect(player.dialog).to_contain_text("d6 against")
    player.enter({"Huntress": True})
    expect(player.dialog).to_contain_text("d8 against")
    player.unfold("Enter dice", within=player.dialog)
    player.enter({"Faces rolled": 7, "The opposing die": 4})
    player.confirm("Roll")
    expect(gm.panel("The story").get_by_role("img", name="d8 showing 7")).to_be_visible()
    gm.sees("The way is found")


def undo_and_redo(gm, player):
    gm.press("Undo “Find way” by Pat")
    expect(gm.dialog).to_contain_text("Players have already seen")
    expect(gm.dialog.get_by_role("row", name="Wren: aura")).to_contain_text("45")
    expect(gm.dialog).to_contain_text("Taken back: Find way · Pat")
    gm.confirm("Undo")
    player.sees("The way is not yet found")
    gm.press("Redo “Find way” by Pat")
    expect(gm.dialog).to_contain_text("Brought back: Find way · Pat")
    gm.confirm("Redo")
    player.sees("The way is found")


def amend_the_roll(gm, player):
    gm.go("Timeline")
    gm.press("Amend: Find way")
    gm.enter({"Faces rolled": 6, "Reason": REASON})
    expect(gm.dialog).to_contain_text("No conflicts")
    gm.confirm("Amend")
    expect(player.panel("The story").get_by_role("img", name="d8 showing 6")).to_be_visible()
    expect(player.panel("The story").get_by_role("img", name="d8 showing 7")).to_have_count(0)
    gm.go("Table")
    gm.sees("The GM's tools")


def reach_the_abbey(gm, player):
    gm.press("End the leg")
    expect(gm.dialog).to_contain_text("Supplies")
    gm.confirm("End the leg")
    expect(player.root.locator("[aria-current=step]")).to_contain_text(HIDDEN_STAGE)
    gm.sees("Walking")
    gm.press("End the leg")
    gm.confirm("End the leg")
    player.sees("you have arrived")
