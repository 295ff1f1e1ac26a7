"""Rivers, fords and boats on the page."""

from playwright.sync_api import expect

from tests.page.test_costs import pick

HEXES = [
    {"col": col, "row": row, "terrain": "plains", "river": col == 1, "ford": (col, row) == (1, 2)}
    for col in range(3)
    for row in range(3)
]


def test_a_gm_plans_blocking_rivers_and_is_shown_the_way_round_by_a_ford(visit, service, gm):
    gm.add_character("Wren")
    gm.post("maps", {"layout": "odd-r", "hexes": HEXES})
    sitter = visit(f"{service.url}/#token={gm.token}")
    sitter.go("New hex journey")
    sitter.unfold("An earlier journey")
    sitter.enter(
        {"Name": "Over", "Start: column": 0, "Start: row": 0, "Change the options": True}, sitter.root
    )
    sitter.enter({"Rivers block the way": True, "Extra to climb a cliff": 2}, sitter.root)
    sitter.press("Set out")
    sitter.sees("Plains, hex 0000")
    journey = gm.journey(gm.all("journeys")[0]["id"])
    assert journey.get()["options"]["crossings"] == {"river": None, "cliff": 2, "boat": 1}

    journey.send("reveal-hexes", hex={"col": 1, "row": 1}, radius=2, show=["terrain", "water"])
    journey.send("place-boat", hex={"col": 2, "row": 2})

    expect(sitter.root.locator("[data-mark=boat]")).to_have_count(1)
    expect(pick(sitter, 1, 0)).to_contain_text("km away")
    expect(pick(sitter, 1, 2)).to_contain_text("A river. A ford.")
    expect(pick(sitter, 2, 2)).to_contain_text("A boat lies here.")
