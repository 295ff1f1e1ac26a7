"""A form acts once, on what its user saw. Every command's form is tried, and then each of the others."""

import json
import re

import pytest
from playwright.sync_api import expect

from api.routes.pages import DOCUMENT
from tests.page.tables import TABLES, Table, games_and_sizes, one_of_each
from tests.support.scenes import PLAN

UNANSWERED = "it will not be done twice"
sizes = pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])

# Writes in what is required. An editing form sends nothing until something in it is changed.
_FILL_IN = """(dialog, edits) => {
  const type = (field, value) => {
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  for (const field of dialog.querySelectorAll("input[required]")) if (!field.value) type(field, "Words");
  const typed = ":is(input[autocomplete], textarea:not([rows]))";
  const text = dialog.querySelector(`[data-field]:not([data-field=reason]) ${typed}`);
  const number = dialog.querySelector("[data-field]:not([data-field=hex]) > [type=number]");
  const box = dialog.querySelector("[type=checkbox]");
  const list = [...dialog.querySelectorAll("select")].at(-1);
  if (edits && text) type(text, `${text.value} more`);
  else if (edits && number) type(number, number.value > 0 ? number.value - 1 : 1);
  else if (edits && box) box.click(), box.closest("[data-field=order]") && box.click();
  else if (edits) type(list, list.options[list.selectedIndex ? 0 : 1].value);
}"""

_TAP_AND_TAP_THE_NEXT = """async (first) => {
  first.click();
  while (first.isConnected) await new Promise(requestAnimationFrame);
  [...document.querySelectorAll(".dock button")].find((it) => it.textContent === first.textContent).click();
}"""


def press(sitter, table, offer):
    sitter.take(offer, table.name_of(offer))
    if any(offer[each] for each in ("asks", "cost", "caution", "prospect", "previews")):
        sitter.dialog.evaluate(_FILL_IN, offer["edits"])
        sitter.send()


def refuses_once_the_table_has_moved_on(sitter, table, press_it):
    with sitter.line.behind():
        table.move_on()
        version = table.version()
        press_it()
        expect(sitter.dialog.get_by_role("alert")).to_contain_text("othing was done")
        expect(sitter.dialog.locator(".news")).not_to_be_empty()
        assert table.commands_after(version) == []
        sitter.press("Cancel", sitter.dialog)
        table.undo(len(table.moves))
    sitter.line.settle(table.version())


def press_through_a_lost_reply(sitter, press_it):
    with sitter.line.losing_replies(to="receipt"):
        with sitter.line.losing_replies():
            press_it()
            expect(sitter.root.get_by_role("alert").filter(has_text=UNANSWERED)).to_be_visible()
        sitter.root.locator(".row.ends .primary").last.click()
        expect(sitter.root.locator("[data-form][inert]")).to_have_count(0)
    expect(sitter.root.get_by_role("alert").filter(has_text=re.compile("."))).to_have_count(0)


@games_and_sizes(only_if_thorough={"crawl"})
def test_every_commands_form_acts_once_and_not_after_the_table_has_moved_on(
    seated, gm, rules, phone, thorough
):
    sitter, offered = None, set()
    for table, offers in one_of_each(TABLES[rules](gm), lambda offer: offer["command"]):
        sitter = sitter or seated(gm, phone=phone)
        sitter.line.settle(table.version())
        offered |= {offer["command"] for offer in offers}
        # Free dice have a box of their own, which rolls whatever has happened meanwhile.
        forms = [offer for offer in offers if offer["command"] != "roll-dice"]
        for offer in forms if thorough else forms[phone::14]:
            print(offer["label"])

            def press_it(sitter=sitter, table=table, offer=offer):
                press(sitter, table, offer)

            refuses_once_the_table_has_moved_on(sitter, table, press_it)
            version = table.version()
            with sitter.line.behind():
                press_through_a_lost_reply(sitter, press_it)
                assert table.commands_after(version) == [offer["command"]]
                table.undo()
            sitter.line.settle(table.version())

    paths = json.loads(DOCUMENT.read_bytes())["paths"].items()
    own = {
        path.split("/")[-1]
        for path, item in paths
        if item.get("post", {}).get("tags") == [f"Commands: {rules}"]
    }
    assert own - offered == set()


@pytest.mark.parametrize(
    ("button", "command", "phone"),
    [("Undo “", "undo", True), ("Undo to there", "undo", False), ("Amend: Buy action", "amend", True)],
)
def test_a_change_to_the_past_is_made_once_and_only_as_it_was_shown(seated, scene, button, command, phone):
    scene.gm.send("buy-action", character=scene.wren)
    table = Table(scene.gm, (("end-leg", {}),))
    sitter = seated(scene.campaign, f"#/timeline/{scene.gm.id}/1", phone=phone)
    sitter.press(button)
    if command == "amend":
        sitter.enter({"Amendment": "Remove it"})
        expect(sitter.dialog.get_by_role("group", name="Dry run")).to_contain_text("Taken back: Buy action")
    expect(sitter.dialog).to_be_visible()

    refuses_once_the_table_has_moved_on(sitter, table, sitter.send)

    version = table.version()
    sitter.press(button)
    if command == "amend":
        sitter.enter({"Amendment": "Remove it"})
    with sitter.line.behind():
        press_through_a_lost_reply(sitter, sitter.send)
    assert table.commands_after(version) == [command]


def test_a_redo_is_made_once(seated, scene):
    table = Table(scene.gm, ())
    for command in ("buy-action", "defend"):
        scene.gm.send(command, character=scene.wren)
    table.undo(2)
    version, sitter = table.version(), seated(scene.campaign)

    sitter.press("Redo “Buy action” by GM")
    with sitter.line.behind():
        press_through_a_lost_reply(sitter, sitter.send)

    assert table.commands_after(version) == ["redo"]


def test_a_new_character_and_a_new_journey_are_each_made_once(seated, gm):
    sitter = seated(gm, phone=True)
    sitter.press("Add a character")
    sitter.enter({"Name": "Wren"})
    with sitter.line.behind():
        press_through_a_lost_reply(sitter, sitter.send)

    sitter.go("New leg journey")
    for name in (
        sitter.panel("The plan").get_by_label("Name", exact=True).nth(0),
        sitter.root.get_by_label("Name", exact=True).nth(1),
    ):
        name.fill("The Ford")
    with sitter.line.behind():
        press_through_a_lost_reply(sitter, lambda: sitter.press("Set out"))

    sitter.sees("The GM's tools")
    assert (len(gm.all("characters")), len(gm.all("journeys"))) == (1, 1)


def test_a_form_learns_from_the_stream_that_it_went_through(seated, scene):
    sitter = seated(scene.player, phone=True)
    sitter.press("Buy another action")

    with sitter.line.losing_replies():
        sitter.confirm("Confirm")

    expect(sitter.root.get_by_text("That went through.")).to_be_visible()
    assert scene.gm.get()["characters"][0]["resolve"] == 1


def test_someone_elses_roll_refuses_no_form_even_before_the_page_has_heard_of_it(seated, scene):
    sitter = seated(scene.player)
    sitter.press("Feed the crew")

    with sitter.line.behind():
        scene.gm.send("study-road", character=scene.bram, faces=[1], against=5, accept_miss=True)
        sitter.confirm("Roll")

    assert len(scene.gm.all("commits", command="feed-crew")) == 1


def test_an_open_form_follows_the_table_and_acts_after_a_fresh_look(seated, scene):
    sitter = seated(scene.player, phone=True)
    sitter.press("Find the way")
    sitter.enter({"Bring in, for 1 Aura each": "a hunch"})

    scene.gm.send("end-leg")
    scene.gm.send("offer-help", character=scene.bram, to=scene.wren)

    expect(sitter.dialog).to_contain_text("It is now leg 2.")
    expect(sitter.dialog).to_contain_text("Take up help from: Bram")
    sitter.enter({"Bram": True})
    sitter.press("I have looked")
    sitter.confirm("Roll")
    [sent] = scene.gm.all("commits", command="find-way")
    assert (sent["call"]["body"]["helpers"], sent["call"]["body"]["bring_in"]) == ([scene.bram], ["a hunch"])


def test_enter_sends_no_form_that_has_more_to_fill_in(seated, gm, scene):
    scene.gm.send("note", text="Rain.")
    version, sitter = scene.gm.get()["version"], seated(gm, f"#/timeline/{scene.gm.id}")
    sitter.press("Amend: Note")
    sitter.enter({"Note": "Snow."})
    sitter.page.keyboard.press("Enter")
    sitter.line.settle()
    sitter.press("Cancel")

    sitter.go("Campaign")
    sitter.go("New leg journey")
    for index in (0, 1):
        sitter.panel("The plan").get_by_label("Name", exact=True).nth(index).fill("The Ford")
    sitter.page.keyboard.press("Enter")
    sitter.line.settle()

    assert (scene.gm.get()["version"], len(gm.all("journeys"))) == (version, 1)


def test_a_half_written_plan_or_character_outlives_escape_and_a_reload(seated, gm):
    gm.add_character("Wren")
    sitter = seated(gm, phone=True)
    sitter.press("Add a character")
    sitter.enter({"Name": "Bra"})
    sitter.page.keyboard.press("Escape")
    sitter.go("New leg journey")
    sitter.panel("The plan").get_by_label("Name", exact=True).last.fill(PLAN["name"])

    sitter.page.reload()

    expect(sitter.panel("The plan").get_by_label("Name", exact=True).last).to_have_value(PLAN["name"])
    sitter.go("Campaign")
    sitter.press("Add a character")
    expect(sitter.dialog.get_by_label("Name", exact=True)).to_have_value("Bra")
    sitter.press("Start afresh")
    expect(sitter.dialog.get_by_label("Name", exact=True)).to_have_value("")


def test_a_form_that_is_cancelled_while_it_looks_is_not_sent(seated, scene):
    scene.gm.send("buy-action", character=scene.wren)
    version, sitter = scene.gm.get()["version"], seated(scene.campaign, f"#/timeline/{scene.gm.id}")
    sitter.press("Amend: Buy action")
    expect(sitter.dialog).to_contain_text("No conflicts")
    waiting = []
    sitter.page.route("**/amend/dry-run", lambda route: waiting.append(route))
    with sitter.page.expect_request("**/amend/dry-run"):
        sitter.enter({"Amendment": "Remove it"})

    sitter.send()
    sitter.press("Cancel")
    waiting[0].continue_()

    sitter.line.settle()
    assert scene.gm.get()["version"] == version


def test_an_open_undo_tells_its_command_from_one_that_reads_the_same(seated, scene):
    for _ in range(2):
        scene.gm.send("note", text="Rain.")
    sitter = seated(scene.campaign)
    sitter.press("Undo “")
    expect(sitter.dialog).to_be_visible()

    version = scene.gm.post("undo")["state"]["version"]
    sitter.send()

    expect(sitter.dialog.get_by_role("alert")).to_contain_text("moved on")
    assert scene.gm.get()["version"] == version


def test_a_plan_says_who_has_come_and_which_pick_has_gone_before_it_sets_out(seated, gm, scene):
    scene.gm.send("study-road", character=scene.wren, faces=[2], against=1)
    for stage in scene.gm.get()["stages_ahead"]:
        scene.gm.send("remove-stage", stage=stage["id"])
    scene.gm.send("find-way", character=scene.bram, faces=[2])
    scene.gm.send("end-leg")
    sitter = seated(gm, "#/set-out/legs")
    for index in (0, 1):
        sitter.root.get_by_label("Name", exact=True).nth(index).fill("Home")
    sitter.unfold("Secrets, party")
    sitter.enter({"Carry on from": PLAN["name"]}, sitter.root)
    sitter.sees("or it is left behind: What does the Study turn up?")

    with sitter.line.behind():
        scene.gm.post("undo")
        gm.add_character("Odo")
        sitter.press("Set out")

        sitter.sees("Odo can now set out.To the abbey can no longer be picked.")
        assert len(gm.all("journeys")) == 1


def test_a_double_tap_on_a_choice_does_not_settle_the_next_one(seated, scene):
    blows = scene.gm.send("pick-from-road-table", row=7)["state"]["telegraphs"]
    scene.gm.send(
        "end-leg", armour={scene.wren: [1], scene.bram: [1]}, against={each["id"]: 6 for each in blows}
    )
    sitter = seated(scene.campaign, phone=True)
    sitter.button("A Hurt").evaluate(_TAP_AND_TAP_THE_NEXT)

    sitter.line.settle()
    assert [who["hurt"] for who in scene.gm.get()["characters"]] == [1, 0]


def test_help_that_was_ticked_and_then_withdrawn_is_not_silently_dropped(seated, scene):
    scene.gm.send("offer-help", character=scene.bram, to=scene.wren)
    sitter = seated(scene.player)
    sitter.press("Find the way")
    sitter.enter({"Bram": True})

    scene.gm.send("withdraw-help", character=scene.bram)
    sitter.send()

    expect(sitter.dialog).to_contain_text("Bram can no longer be picked.")
    assert scene.gm.all("commits", command="find-way") == []
