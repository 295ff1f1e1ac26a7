"""Laying art under a world's grid, on the page."""

from playwright.sync_api import expect

from tests.tours.hexes import MAP, at
from tests.tours.worlds_art import ANCHORS, sketch


def tap(sitter, x, y):
    """On a pixel of the sketch."""
    box = sitter.dialog.locator("image").bounding_box()
    sitter.page.mouse.click(box["x"] + box["width"] * x / 84, box["y"] + box["height"] * y / 60)


def test_a_gm_uploads_art_aligns_it_by_two_taps_and_removes_it(gm, seated):
    world = gm.make_world("The Meres", map=gm.post("maps", MAP)["id"])
    sitter = seated(gm, phone=True)
    art = sitter.root.locator('[data-mark="art"]')
    sitter.press("Map and calendar")
    sitter.press("Add art")
    file = {"name": "meres.png", "mimeType": "image/png", "buffer": sketch()}
    sitter.dialog.get_by_label("Image file").set_input_files(file)
    sitter.confirm("Next")

    tap(sitter, 12, 12)
    tap(sitter, 72, 47)
    sitter.enter({"First hex: column": 1, "First hex: row": 1, "Second hex: column": 1, "Second hex: row": 1})
    sitter.send()
    expect(sitter.dialog).to_contain_text("a hex of its own")
    sitter.enter({"Second hex: column": 5, "Second hex: row": 3})
    assert sitter.fits_its_screen()
    sitter.confirm("Lay it under the grid")

    expect(art).to_be_visible()
    assert world.get()["secrets"]["art"]["anchors"] == ANCHORS
    sitter.press("Align the art")
    sitter.unfold("If the drawn grid is squashed")
    third = sitter.root.get_by_role("group", name="Third anchor")
    sitter.enter({"Third hex: column": 1, "Third hex: row": 3}, third)
    sitter.enter({"Pixels from the left": 12, "Pixels from the top": 47}, third)
    sitter.confirm("Lay it under the grid")
    assert world.get()["secrets"]["art"]["anchors"] == [*ANCHORS, {"hex": at(1, 3), "x": 12, "y": 47}]
    sitter.press("Remove the art")
    sitter.confirm("Remove")
    expect(art).to_have_count(0)
