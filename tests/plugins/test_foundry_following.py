"""A Foundry token, and the world's time, following a journey."""

import json
from itertools import product
from math import sqrt

import pytest
from playwright.sync_api import expect

from tests.plugins.foundry import MARKUP, caught_up, enter_code, join, plains, seat_gm, seat_player
from tests.plugins.sites import invite

START = {"col": 3, "row": 3}
DAY = 24 * 60 * 60
# The corners of two tokens, each on a hex of a scene that is staggered otherwise than the map.
HOMES = {"party": (354, 450), "rivals": (701, 950)}
SCENE = {"id": "fells", "grid": {"size": 100, "columns": True, "even": False}}
PLACE = """async ([layout, grid, start, hexes, width = 1]) => {
    const { Overlay, anchor } = await import("/modules/cairnway/foundry/hexes.js");
    const { sceneOf } = await import("/scenes.js");
    const token = sceneOf({ grid, tokens: [{ id: "it", x: 900, y: 900, width }] }).tokens.get("it");
    const overlay = new Overlay(token, layout, anchor(token, layout, start));
    return hexes.map((hex) => overlay.cornerOn(hex)).map((corner) => [corner, overlay.hexAt(corner)]);
}"""


def open_scene(world, *tokens):
    placed = [{"id": name, "name": name, "x": HOMES[name][0], "y": HOMES[name][1]} for name in tokens]
    world.change({"scene": SCENE | {"tokens": placed}})


def centre(layout, col, row):
    """In pixels, for hexes 100 wide."""
    line, place = (col, row) if layout.endswith("q") else (row, col)
    across, along = line * 50 * sqrt(3), 100 * place + line % 2 * (50 if layout.startswith("odd") else -50)
    return complex(across, along) if layout.endswith("q") else complex(along, across)


def corner(hex_, token="party"):
    return complex(*HOMES[token]) + centre("even-q", **hex_) - centre("even-q", **START)


def assert_on(page, campaign, hex_, token="party"):
    caught_up(page, campaign)
    found = page.evaluate("id => (({ x, y }) => [x, y])(game.scenes.viewed.tokens.get(id)._source)", token)
    assert complex(*found) == pytest.approx(corner(hex_, token), abs=2)


def drag(page, hex_):
    """Whether Foundry was let move it."""
    to = {"x": round(corner(hex_).real), "y": round(corner(hex_).imag)}
    return page.evaluate("to => game.scenes.viewed.tokens.get('party').move(to, { method: 'dragging' })", to)


def link(page, journey, token="party", label=""):
    page.get_by_role("button", name="Token and time").click()
    page.get_by_label("Journey on the map").select_option(journey)
    page.get_by_label("The party's token").select_option(token)
    page.get_by_label("The hex that it is on").fill(label)
    page.get_by_role("button", name="Have the token follow").click()
    expect(page.get_by_label("The party's token")).to_have_count(0)


def tie_time(page):
    page.get_by_role("button", name="Token and time").click()
    page.get_by_role("button", name="Have world time follow").click()
    expect(page.get_by_label("Journey for the time")).to_have_count(0)


def costs_of(journey, command, **body):
    return [
        each["text"] for each in journey.post("preview", {"command": command, "body": body})["consequences"]
    ]


def set_out(gm, name="Out", rules="hexes", **plan):
    """Gives the journey, and its one character."""
    who = gm.add_character(f"Scout of {name}")
    land = {} if "world" in plan else {"map": plains(gm)}
    return gm.set_out({"rules": rules, "name": name, "start": START, "characters": [who]} | land | plan), who


def test_any_layout_lies_on_any_hex_grid_that_points_the_same_way(world, new_machine):
    open_scene(world)
    page = join(world, new_machine(), by="#controls")
    hexes = [{"col": col, "row": row} for col, row in product(range(-2, 3), repeat=2)]

    for layout, even in product(("odd-q", "even-q", "odd-r", "even-r"), (False, True)):
        grid = {"size": 100, "columns": layout.endswith("q"), "even": even}
        placed = page.evaluate(PLACE, [layout, grid, {"col": 1, "row": 1}, hexes])
        shifts = [complex(at["x"], at["y"]) - centre(layout, **hex_) for at, hex_ in placed]
        assert [hex_ for _, hex_ in placed] == hexes
        assert shifts == pytest.approx([shifts[0]] * len(hexes), abs=2)
        assert abs(shifts[0] + centre(layout, 1, 1) - (900 + 900j)) < 60

    for grid in (None, SCENE["grid"]):
        with pytest.raises(Exception, match="hexagonal rows"):
            page.evaluate(PLACE, ["odd-r", grid, START, []])
    with pytest.raises(Exception, match="beyond the scene's edge"):
        page.evaluate(PLACE, ["odd-q", SCENE["grid"], START, [{"col": 40, "row": 3}]])
    with pytest.raises(Exception, match="no larger than one hex"):
        page.evaluate(PLACE, ["odd-q", SCENE["grid"], START, [], 2])


def test_each_token_stands_where_its_own_party_believes_that_it_is(world, new_machine, gm):
    (journey, _), (other, _) = set_out(gm, MARKUP), set_out(gm, "Rivals")
    open_scene(world, "party", "rivals")
    page = seat_gm(world, new_machine(), gm)
    link(page, MARKUP)
    link(page, "Rivals", "rivals")

    journey.send("get-lost", turn=3)
    lost = journey.send("march", path=["southeast", "southeast"])["state"]
    elsewhere = other.send("march", path=["north"])["state"]["position"]
    assert_on(page, gm, lost["position"])
    assert_on(page, gm, elsewhere, "rivals")
    moves = [each["token"] for each in world.changes if each.get("token", {}).get("id") == "party"]
    assert [complex(at["x"], at["y"]) for at in moves] == pytest.approx([corner(lost["position"])], abs=2)

    true = journey.send("give-bearings")["state"]["position"]
    assert true != lost["position"]
    assert_on(page, gm, true)

    journey.post("undo", {})
    assert_on(page, gm, lost["position"])

    open_scene(world, "rivals")
    page.wait_for_function("!game.scenes.viewed.tokens.has('party')")
    journey.send("note", text="Where is it?")
    expect(page.locator("#notifications li")).to_contain_text([f"{MARKUP}. It has been deleted"])
    expect(page.locator("#chat li").last).to_contain_text("Where is it?")


def test_a_token_catches_up_with_what_was_played_while_foundry_was_closed(world, new_machine, gm):
    journey, _ = set_out(gm)
    open_scene(world, "party")
    page = seat_gm(world, new_machine(), gm)
    link(page, "Out")
    page.goto("about:blank")
    journey.send("march", path=["south"])

    page.go_back()

    page.wait_for_function(
        f"window.game?.scenes.viewed?.tokens.get('party')._source.y === {HOMES['party'][1] + 100}"
    )


def test_an_anchor_is_any_hex_by_its_label_and_is_not_given_away(world, new_machine, gm):
    set_out(gm)
    open_scene(world, "party")
    page = seat_gm(world, new_machine(), gm)
    page.get_by_role("button", name="Token and time").click()
    label = page.get_by_label("The hex that it is on")

    label.fill("<b>7")
    label.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("<b>7 is not the label of a hex on this map.")
    label.fill("B7")
    label.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("whose labels are like 0304")
    label.fill(" 0503 ")
    label.press("Enter")

    expect(label).to_have_count(0)
    assert_on(page, gm, {"col": 1, "row": 3})
    assert '"col"' not in json.dumps(world.changes).replace('"columns"', "")


def test_a_foundry_gm_who_holds_a_players_code_is_told_why_a_label_will_not_do(world, new_machine, gm):
    set_out(gm)
    open_scene(world, "party")
    page = join(world, new_machine())
    enter_code(page, invite(gm))
    page.wait_for_function("game.settings.get('cairnway', 'poster')")
    page.get_by_role("button", name="Token and time").click()

    page.get_by_label("The hex that it is on").fill("0503")
    page.get_by_role("button", name="Have the token follow").click()

    expect(page.get_by_role("alert")).to_contain_text("pair with a GM's code")


def test_each_time_that_the_party_leaves_the_scene_is_told_once(world, new_machine, gm):
    journey, _ = set_out(gm)
    open_scene(world, "party")
    page = seat_gm(world, new_machine(), gm)
    link(page, "Out", label="0907")
    warning = "Cairnway cannot move the token of Out. The party is beyond the scene's edge."

    for label in ("0203", "0707", "0303"):
        journey.send("move-company", hex=label)
        caught_up(page, gm)

    expect(page.locator("#notifications li")).to_have_text([warning] * 2)


def test_a_token_can_be_freed_while_the_service_is_away(world, new_machine, gm):
    set_out(gm)
    open_scene(world, "party")
    page = seat_gm(world, new_machine(), gm)
    link(page, "Out")
    page.route("**/v1/**", lambda route: route.abort())

    page.get_by_role("button", name="Token and time").click()
    expect(page.get_by_role("alert")).to_contain_text("No word from Cairnway")
    line = page.get_by_text("party follows Out.")
    line.get_by_role("button", name="Stop").click()

    expect(line).to_have_count(0)
    assert drag(page, {"col": 3, "row": 4})


def test_a_journey_that_continues_another_takes_over_its_token_and_the_time(world, new_machine, gm):
    land = {"rules": "hexes", "name": "Onward", "map": plains(gm)}
    first, _ = set_out(gm, map=land["map"])
    open_scene(world, "party")
    page = seat_gm(world, new_machine(), gm)
    link(page, "Out")
    tie_time(page)
    first.send("march", path=["south"])
    first.send("end-journey")
    caught_up(page, gm)
    page.evaluate(f"game.time.set({7 * DAY})")

    second = gm.set_out(land | {"continues": first.id})
    second.send("march", path=["south"], finish=True)
    second.send("camp", finish=True)
    state = second.send("rest", finish=True)["state"]

    assert_on(page, gm, {"col": 3, "row": 5})
    assert (state["leg"], page.evaluate("game.time.worldTime")) == (2, 8 * DAY)

    second.send("end-journey")
    gm.set_out(land | {"continues": second.id, "map": plains(gm, "odd-q"), "start": START})
    expect(page.locator("#notifications li")).to_contain_text(["Onward may be on another map"])
    assert_on(page, gm, {"col": 3, "row": 5})


def test_dragging_the_token_proposes_the_march_there_with_its_cost(world, new_machine, gm):
    journey, who = set_out(gm)
    open_scene(world, "party")
    host, player = seat_gm(world, new_machine(), gm), seat_player(world, new_machine(), gm, who)
    link(host, "Out")
    player.wait_for_function("game.settings.get('cairnway', 'following').followers")
    south, before = {"col": 3, "row": 4}, journey.get()["version"]
    costs = costs_of(journey, "march", path=[south])

    assert not drag(player, south)
    expect(player.locator("dialog li")).to_have_text(costs)
    player.get_by_role("button", name="Cancel").click()
    assert (journey.get()["version"], bool(costs)) == (before, True)

    drag(player, south)
    player.locator("dialog").wait_for()
    journey.send("note", text="Meanwhile")
    player.get_by_role("button", name="March").click()
    expect(player.locator("#notifications")).to_contain_text("moved on")

    drag(player, south)
    with player.expect_response("**/commands/*"):
        player.get_by_role("button", name="March").click()
    assert journey.all("events", type="hex_entered")[0]["author"]["name"] == "A player"
    assert_on(host, gm, south)

    journey.send("end-journey")
    caught_up(host, gm)
    assert drag(host, START)
    journey.post("undo", {})
    assert_on(host, gm, south)


def test_in_a_crawl_a_drag_proposes_travelling_there(world, new_machine, gm):
    journey, _ = set_out(gm, rules="crawl")
    open_scene(world, "party")
    page = seat_gm(world, new_machine(), gm)
    link(page, "Out")
    south = {"col": 3, "row": 4}

    drag(page, south)
    expect(page.locator("dialog li")).to_have_text(costs_of(journey, "travel-to", hex=south))
    with page.expect_response("**/commands/travel-to"):
        page.get_by_role("button", name="Travel").click()

    assert_on(page, gm, south)


def test_a_far_drag_goes_by_the_players_map_even_for_the_gm(world, new_machine, gm):
    journey, _ = set_out(gm)
    open_scene(world, "party")
    page = seat_gm(world, new_machine(), gm)
    link(page, "Out")
    far = {"col": 11, "row": 3}

    drag(page, far)
    expect(page.locator("dialog")).to_contain_text("heads straight for it")
    with page.expect_response("**/commands/march"):
        page.get_by_role("button", name="March").click()
    assert_on(page, gm, {"col": 9, "row": 3})

    journey.post("undo", {})
    journey.send("reveal-hexes", hex=START, radius=9)
    caught_up(page, gm)
    drag(page, far)
    expect(page.locator("dialog")).to_contain_text("64 km, in 2 marches")
    with page.expect_response("**/commands/march"):
        page.get_by_role("button", name="March").click()

    position = journey.get()["position"]
    assert position["col"] == 9
    assert_on(page, gm, position)


def test_world_time_follows_the_date_only_when_asked_and_through_undo(world, new_machine, gm):
    vale = gm.make_world("The Vale", map=plains(gm)).id
    journey, _ = set_out(gm, world=vale)
    page = seat_gm(world, new_machine(), gm)

    def time_after(command, **body):
        journey.post("undo", {}) if command == "undo" else journey.send(command, **body)
        caught_up(page, gm)
        return page.evaluate("game.time.worldTime")

    assert time_after("pass-time", days=2) == 0
    page.evaluate("game.time.set(500)")
    tie_time(page)

    assert time_after("pass-time", days=3) == 500 + 3 * DAY
    assert time_after("undo") == 500
    page.evaluate("game.time.set(900)")
    assert time_after("note", text="An hour passes") == 900

    journey.send("end-journey")
    journey = gm.set_out({"rules": "hexes", "name": "Onward", "continues": journey.id, "world": vale})
    assert time_after("note", text="Still that day") == 900
    assert time_after("pass-time", days=1) == 500 + DAY

    page.get_by_role("button", name="Token and time").click()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("World time follows")).to_have_count(0)
    assert time_after("pass-time", days=1) == 500 + DAY
