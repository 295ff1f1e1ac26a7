"""Editing a character on a phone, on a service that has a game which the page does not know."""

import pytest
from playwright.sync_api import expect

from tests.games.test_third_game import service  # noqa: F401 (fixture)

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


def test_a_change_that_someone_made_meanwhile_is_not_overwritten(editing, gm, wren):
    gm.request("PATCH", wren, json={"name": "Wren the Quick"}).raise_for_status()
    editing.press("Save", editing.dialog)

    expect(editing.dialog).to_contain_text("Things have moved on, so nothing was done.")
    assert gm.get(wren)["name"] == "Wren the Quick"
