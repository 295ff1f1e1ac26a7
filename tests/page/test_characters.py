"""Editing a character on a phone, on a service that has a game which the page does not know."""

import pytest
from playwright.sync_api import expect

from tests.games.test_third_game import service  # noqa: F401 (fixture)
from tests.tours.basics import ISLE

OARS = {"rules": "ferry", "oars": 1}


@pytest.fixture
def wren(gm):
    return f"characters/{gm.add_character('Wren', OARS)}"


@pytest.fixture
def editing(visit, service, gm, wren):  # noqa: F811
    phone = visit(service.url, phone=True)
    phone.enter({"Pairing code, link or token": gm.token}, phone.root)
    phone.press("Take your seat")
    phone.press("Edit Wren")
    expect(phone.dialog).to_be_visible()
    return phone


def test_a_sheet_that_the_page_cannot_show_is_kept(editing, gm, wren):
    editing.enter({"Name": "Wren the Tall"})
    editing.confirm("Save")

    saved = gm.get(wren)
    assert saved["name"] == "Wren the Tall"
    assert OARS in saved["sheets"]


def test_a_blank_name_is_refused_in_plain_words(editing):
    editing.enter({"Name": " "})
    editing.press("Save", editing.dialog)

    expect(editing.dialog).to_contain_text("needs one line of 1 to 200 characters.")
    assert editing.fits_its_screen()


def test_a_refusal_marks_its_field(editing):
    editing.unfold("Sheet for leg journeys")
    editing.enter({"Items": "x" * 201})
    editing.press("Save", editing.dialog)

    expect(editing.dialog.get_by_label("Items", exact=True)).to_have_attribute("aria-invalid", "true")


def test_a_change_that_someone_made_meanwhile_is_shown_and_kept(editing, gm, wren):
    editing.unfold("Sheet for leg journeys")
    editing.enter({"Rations": 3})
    with editing.line.behind():
        gm.request("PATCH", wren, json={"name": "Wren the Quick"}).raise_for_status()
        editing.press("Save", editing.dialog)

        expect(editing.dialog).to_contain_text("Name is now Wren the Quick.")
        assert gm.get(wren)["sheets"] == [OARS]
    # Or the first press, still at work, would take the look as leave to send.
    expect(editing.button("Save", editing.dialog)).not_to_have_attribute("aria-busy", "true")
    editing.press("I have looked")
    editing.confirm("Save")

    saved = gm.get(wren)
    assert (saved["name"], [each.get("rations") for each in saved["sheets"]]) == ("Wren the Quick", [None, 3])


def test_a_journey_of_a_game_that_the_page_does_not_know_is_played_from_its_offers(seated, gm, wren):
    crossing = gm.set_out(
        {"rules": "ferry", "name": "Over", "map": gm.post("maps", ISLE, format="json")["id"]}
    )
    sitter = seated(gm)

    sitter.press("Row")
    sitter.confirm("Roll")

    sitter.sees(f"They row {crossing.get()['lengths']} lengths.")
