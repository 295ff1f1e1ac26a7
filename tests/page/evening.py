"""How an evening starts, all through the page: a campaign, its characters, and a player who is invited."""

from playwright.sync_api import expect

from tests.page.sitter import Wiretap
from tests.support.services import ADMIN_TOKEN

MARKUP = '<img src=x onerror="alert(1)"><b>Bram</b>'


def found_campaign(visit, service):
    gm = visit(service.url)
    gm.enter({"Pairing code, link or token": ADMIN_TOKEN}, gm.root)
    gm.press("Take your seat")
    gm.enter({"Campaign name": "The North Road"}, gm.root)
    gm.press("Create the campaign")
    gm.press("Open as the GM")
    gm.press("Change", gm.panel("Settings"))
    gm.enter({"Who may enter dice rolled at the table": "Anyone"})
    gm.confirm("Save")
    return gm


def begin_character(gm, name, sheet=None):
    gm.press("Add a character")
    gm.enter({"Name": name})
    if sheet:
        gm.unfold(sheet, within=gm.dialog)


def invite(visit, gm, character):
    """Gives the player, on a phone, and a tap on all that they are sent."""
    expect(gm.panel("Characters")).to_contain_text(character)
    gm.press("Invite someone")
    gm.enter({"Name": "Pat"})
    gm.dialog.get_by_role("checkbox", name=character, exact=True).check()
    gm.confirm("Make a code")
    link = gm.dialog.get_by_label("Send this link").input_value()
    gm.press("Close")
    player = visit("about:blank", phone=True)
    tap = Wiretap(player.page)
    player.page.goto(link)
    player.sees("When the GM sets out")
    assert "code" not in player.page.url
    return player, tap
