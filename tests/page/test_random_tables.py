"""The GM's random tables, on the page."""

from playwright.sync_api import expect

from tests.support.scenes import PLAN

FOG = {"text": "Fog", "die": 8, "target": "way", "price": "pack"}
ROAD = {"name": "Road", "rows": [{"text": "Mist", "telegraph": FOG}, {"text": "Crows", "weight": 3}]}

_MERGE = """async (versions) => {
  const { mergedTable } = await import("./web/table/tables/merging.js");
  const tables = versions.map((rows) => ({ name: "", rows: [...rows].map((text) => ({ text })) }));
  return mergedTable(...tables).table.rows.map(({ text }) => text).join("");
}"""


def saved(gm, table):
    return gm.post("tables", {"tables": [table]})["items"][0]["id"]


def row(sitter, number):
    return sitter.root.get_by_role("group", name=f"Row {number}", exact=True)


def test_pasted_text_is_previewed_uploaded_once_tried_and_deleted(gm, seated):
    sitter = seated(gm, "#/campaign", phone=True)
    sitter.go("Open the tables")
    sitter.press("Upload tables")
    sitter.enter({"Read from": "Pasted text"})
    sitter.enter({"Text of the tables": "2d6,Moor,Notes\n2-6,Wolves\n8-12,[Ghosts],Shy"})
    expect(sitter.dialog.locator(".table-rows li")).to_have_text(
        ["2\N{EN DASH}6Wolves", "8\N{EN DASH}12[Ghosts]GM Shy"]
    )
    expect(sitter.dialog).to_contain_text("Line 3, Moor: No row has 7")
    assert gm.all("tables") == []
    sitter.confirm("Upload")

    wolves, ghosts = (sitter.panel("Rows").get_by_role("listitem").nth(index) for index in (0, 1))
    expect(wolves).to_contain_text("Wolves42%")
    expect(ghosts).to_contain_text('No table is called "Ghosts"')
    sitter.press("Roll ten times")
    expect(sitter.panel("Try it").get_by_role("listitem")).to_have_count(10)
    assert sitter.fits_its_screen()
    sitter.go("All tables")
    gm.make_world("Fells").send("set-check", settings={"name": "Howls", "when": "dawn", "table": "Moor"})
    sitter.press("Delete Moor")
    expect(sitter.dialog).to_contain_text("Howls, in Fells")
    sitter.confirm("Delete")
    assert gm.all("tables") == []


def test_an_edit_outlasts_a_reload_and_keeps_another_gms_and_the_rows_out_of_sight(gm, seated):
    rows = [*ROAD["rows"], *({"text": f"Stone {number}"} for number in range(40))]
    table = saved(gm, ROAD | {"rows": rows})
    sitter = seated(gm, f"#/tables/{table}/edit")
    sitter.enter({"The players' part": "Rooks"}, row(sitter, 2))
    sitter.page.reload()
    sitter.press("Add a row")
    sitter.page.keyboard.type("A ca")

    theirs = [{"text": "Larks"}, *rows[:-1]]
    gm.request("PUT", f"tables/{table}", json=ROAD | {"rows": theirs}).raise_for_status()
    sitter.sees("Another GM saved this table")
    sitter.page.keyboard.type("irn")
    sitter.press("I have looked")
    sitter.press("Save")

    expect(sitter.panel("Try it")).to_be_visible()
    now = gm.get(f"tables/{table}")["table"]["rows"]
    assert [each["text"] for each in now[:3]] == ["Larks", "Mist", "Rooks"]
    assert (now[1]["telegraph"]["price"], now[2]["weight"]) == ("pack", 3)
    assert now[3:] == [*theirs[3:], {"text": "A cairn"}]


def test_a_draft_outlasts_its_table_and_its_ranges_follow_its_weights(gm, seated):
    table = saved(gm, ROAD)
    sitter = seated(gm, f"#/tables/{table}/edit")
    ranges, weights = ({"Rows come up by": way} for way in ("Dice and ranges", "Weights"))
    for values in (ranges, {"To": 6}, weights):
        sitter.enter(values, sitter.root)
    sitter.enter({"Weight": 9}, row(sitter, 1))
    sitter.enter(ranges, sitter.root)

    gm.delete(f"tables/{table}")
    sitter.page.reload()
    sitter.sees("This table has been deleted")
    sitter.press("I have looked")
    sitter.press("Save")

    expect(sitter.panel("Try it")).to_be_visible()
    now = gm.get(f"tables/{gm.all('tables')[0]['id']}")["table"]
    assert (now["name"], now["dice"]) == ("Road", "d14")
    assert [(each["text"], each["high"]) for each in now["rows"]] == [("Mist", 9), ("Crows", 14)]
    sitter.complaints[:] = [line for line in sitter.complaints if "status of 404" not in line]


def test_two_edits_are_merged_by_row_and_a_row_that_both_rewrote_is_kept_twice(visit, service):
    page = visit(service.url).page
    for base, mine, theirs, merged in (
        ("abc", "aBc", "abC", "aBC"),
        ("abc", "ac", "xabc", "xac"),
        ("abc", "abcd", "abce", "abced"),
        ("abc", "aXc", "aYc", "aYXc"),
        ("abc", "aXc", "aXc", "aXc"),
        ("abc", "ac", "aYc", "aYc"),
        ("qqq", "qXq", "qqY", "qXY"),
        ("abc", "Bc", "aBc", "Bc"),
        ("abc", "abcX", "abcXY", "abcXY"),
        ("abc", "abcXX", "Xabc", "XabcX"),
        ("abc", "ac", "cba", "ca"),
    ):
        assert page.evaluate(_MERGE, [base, mine, theirs]) == merged


def test_a_plan_keeps_its_list_of_threats_until_a_table_is_picked_whose_rows_are_then_offered(gm, seated):
    gm.add_character("Wren")
    table = saved(gm, ROAD)
    plan = gm.post("plans", PLAN | {"options": {"road_table": [FOG, FOG | {"text": "Hail"}]}})
    sitter = seated(gm, f"#/plan/{plan['id']}")
    sitter.press("Save")
    sitter.go(f"Edit {PLAN['name']}")
    assert gm.get(f"plans/{plan['id']}")["plan"]["options"] == plan["plan"]["options"]

    sitter.unfold("Secrets, party resources")
    sitter.enter({"Road table": "One of my tables", "Which": "Road"}, sitter.root)
    sitter.press("Save")
    sitter.press(f"Set out {PLAN['name']}")
    sitter.confirm("Set out")
    sitter.unfold("Adjustments, secrets", "Telegraphs")
    sitter.press("Pick from the road table")
    sitter.enter({"Row": "2. Crows"})
    sitter.confirm("Confirm")

    sitter.sees("Row 2 of the road table: Crows")
    assert gm.journey(gm.all("journeys")[0]["id"]).get()["options"]["road_table"] == table
