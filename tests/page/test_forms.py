"""An editing form starts from the present values, and changes only what its user changed."""

import pytest
from playwright.sync_api import expect

from api.demo import hexes, legs
from tests.page.tables import TABLES, games_and_sizes, hex_tables, leg_tables, one_of_each

# What each form would send if it were left alone, but for picking each thing that it can edit.
_READ_UNTOUCHED = """async (offers) => {
  const { offerForm } = await import("./web/table/forms/asks.js");
  return offers.flatMap((offer) => {
    const { field, presents = { "": 0 } } = offer.asks.find((ask) => ask.presents) ?? {};
    const form = offerForm(offer);
    return Object.keys(presents).map((subject) => {
      const picker = form.element.querySelector(`[data-field="${field}"] select`);
      if (picker) (picker.value = subject), picker.dispatchEvent(new Event("input", { bubbles: true }));
      return { command: offer.command, body: form.read() };
    });
  });
}"""
_READ_CALLS = """async ([campaign, token, id, commits]) => {
  const { Client } = await import("./web/client/cairnway.js");
  const { callForm } = await import("./web/table/timeline/calls.js");
  const journey = new Client(location.origin, token).campaign(campaign).journey(id);
  const forms = commits.map((each) => callForm(journey, each.position - each.narration.length, each.call));
  return (await Promise.all(forms)).map((form) => [form.read(), form.element.textContent]);
}"""


def edits(offer):
    return offer["edits"] and (offer["command"], offer["label"])


@pytest.mark.parametrize("rules", TABLES)
def test_every_editing_form_would_send_the_present_values_whatever_it_is_about(visit, service, gm, rules):
    page, tried = visit(service.url).page, 0
    for table, offers in one_of_each(TABLES[rules](gm), edits):
        for call in page.evaluate(_READ_UNTOUCHED, offers):
            before = table.version()
            table.journey.post(f"commands/{call['command']}", call["body"])
            differences = table.journey.get("differences", from_event=before)["differences"]
            # A skill that is not listed is 0.
            assert [each for each in differences if (each["before"], each["after"]) != (None, 0)] == [], call
            tried += 1
    assert tried > (25 if rules == "crawl" else 40)


@games_and_sizes(only_if_thorough={"crawl"})
def test_every_editing_form_is_confirmed_untouched_and_nothing_changes(seated, gm, rules, phone, thorough):
    sitter = None
    for table, offers in one_of_each(TABLES[rules](gm), edits):
        sitter, version = sitter or seated(gm, phone=phone), table.version()
        sitter.line.settle(version)
        for offer in offers if thorough else offers[phone::10]:
            sitter.take(offer, table.name_of(offer))
            sitter.send()
            expect(sitter.dialog).to_have_count(0)
        assert table.version() == version


def test_the_campaigns_forms_are_confirmed_untouched_and_nothing_changes(seated, gm):
    legs.play(gm), hexes.play(gm), gm.admit("Pat", gm.add_character("Odo"))

    def stored():
        characters = [each | {"version": None} for each in gm.all("characters")]
        return gm.get(), gm.all("tokens"), characters

    before, sitter = stored(), seated(gm)
    for button in ("Edit Wren", "Edit Oswin", "Edit Odo", "Edit Pat's seat", "Change"):
        sitter.press(button, sitter.root.locator("#screen"))
        sitter.confirm("Save")

    assert stored() == before


@pytest.mark.parametrize("demo", [legs, hexes], ids=["legs", "hexes"])
def test_an_untouched_amendment_of_any_command_changes_nothing(visit, service, gm, demo):
    journey, page = gm.journey(demo.play(gm)), visit(service.url).page
    commits = [each for each in journey.all("commits") if each["amendable"]][1:]

    forms = page.evaluate(_READ_CALLS, [gm.id, gm.token, journey.id, commits])

    assert len(forms) > 5
    for commit, (call, words) in zip(commits, forms, strict=True):
        run = journey.post("amend/dry-run", {"action": "replace", "commit": commit["id"], "call": call})
        assert (run["differences"], run["conflicts"], run["seen_count"]) == ([], [], 0), call
        assert "A word" not in words and "A list" not in words


def test_each_leg_form_shows_what_is_there_and_changes_only_what_was_changed(seated, gm):
    tables = leg_tables(gm)
    table, sitter = next(tables), seated(gm)

    def edit(label, picks, shown, changes):
        offer = next(each for each in table.offers() if each["label"] == label)
        version = table.version()
        sitter.line.settle(version)
        sitter.take(offer, table.name_of(offer))
        sitter.dialog.evaluate("(it) => it.querySelectorAll('details').forEach((each) => (each.open = true))")
        sitter.enter(picks)
        for field, value in shown.items():
            expect(sitter.dialog.get_by_label(field, exact=True)).to_have_value(value)
        sitter.enter(changes)
        sitter.confirm("Confirm")
        return [each["after"] for each in table.journey.get("differences", from_event=version)["differences"]]

    lines = "Huntress\narchery\na long shot\nKeen Eye"
    [actions] = edit(
        "A set action's lines",
        {"Set action": "Fight"},
        {"A set action's lines": lines},
        {"A set action's lines": "Huntress"},
    )
    assert [each.get("lines") for each in actions] == [["Outrider"], ["Huntress"], None]
    assert False in edit("Change a stage", {}, {"Name": "The Long Bog"}, {"Pushing back": False})
    gives = "Condition that it gives"
    assert edit("Change a telegraph", {}, {"Its die": "8", gives: "Chilled"}, {gives: ""}) == [None]
    dead = "The abbot is dead."
    assert edit("Rewrite a hidden fact", {"Fact": dead}, {"The fact": dead}, {"The fact": "He lives."}) == [
        "He lives."
    ]
    table = next(tables)
    items = "Rope\nRope\nSalt, coarse"
    after = edit("Resume the journey", {}, {"Bram's items": items}, {"Bram's items": f"{items}\nA key"})
    assert ["Rope", "Rope", "Salt, coarse", "A key"] in after


def test_a_map_form_starts_from_the_picked_hex_and_shows_what_it_will_reveal(seated, gm):
    table, sitter = next(hex_tables(gm)), seated(gm)
    state = table.journey.get()
    there = next(
        each
        for each in table.journey.get("map", radius=1)["hexes"]
        if each["terrain"] != state["here"]["terrain"]
    )
    offers = {offer["label"]: offer for offer in table.offers()}
    sitter.hex(**there["hex"]).click()

    sitter.take(offers["Rumour terrain or roads"])
    expect(sitter.dialog.get_by_label("Terrain", exact=True)).to_have_value(there["terrain"])
    sitter.enter({"Hex: column": state["position"]["col"], "Hex: row": state["position"]["row"]})
    expect(sitter.dialog.get_by_label("Terrain", exact=True)).to_have_value(state["here"]["terrain"])
    sitter.press("Cancel")

    sitter.take(offers["Reveal hexes"])
    expect(sitter.dialog.get_by_role("checkbox", name="Terrain")).to_be_checked()


def test_two_things_of_one_name_are_refused_and_neither_is_lost(seated, gm):
    sitter = seated(gm)
    sitter.press("Add a character")
    sitter.enter({"Name": "Wren"})
    sitter.unfold("Sheet for hex journeys")
    for count in (1, 2):
        sitter.press("Add thing")
        sitter.enter({"Name": "Rope", "Value": count})

    sitter.send()

    message = sitter.dialog.locator("input:invalid").evaluate("(field) => field.validationMessage")
    assert (message, gm.all("characters")) == ("Rope is listed twice. Put it in one row.", [])


def test_naming_something_new_is_a_change(seated, gm):
    table, sitter = next(hex_tables(gm)), seated(gm)
    sitter.take(next(each for each in table.offers() if each["label"] == "Paint a point of interest"))

    sitter.enter({"Point of interest": "Something else…", "Its name": "A well"})
    sitter.confirm("Confirm")

    [here] = table.journey.get("map", radius=0)["hexes"]
    assert {"A cairn", "A well"} <= {point["name"] for point in here["points"]}
