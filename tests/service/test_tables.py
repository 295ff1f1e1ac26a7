import pytest

from tests.support.scenes import assert_problem
from tests.tablefiles.files import large_file
from tests.tours.tables import ROAD, TRAVELLERS
from tests.transfer.files import export, imported

BOTH = {"tables": [ROAD, TRAVELLERS]}


def upload(gm, content, headers=None, path="tables", **query):
    return gm.request("POST", path, headers, content=content, params=query)


def ids_of(report):
    return [each["id"] for each in report["items"]]


def test_an_upload_lists_its_tables_and_what_is_amiss_by_line(gm):
    reply = upload(gm, b"d6,Result\n1-2,Rain\n4-6,[Storms]", format="csv", name="Sky")

    report = reply.json()
    assert (reply.status_code, report["format"]) == (201, "csv")
    assert [(each["name"], each["row_count"], each["dice"]) for each in report["items"]] == [("Sky", 2, "d6")]
    assert [(each["kind"], each["line"], each["table"]) for each in report["remarks"]] == [
        ("gap", 3, "Sky"),
        ("missing_reference", 3, "Sky"),
    ]
    assert gm.all("tables") == report["items"]


def test_a_report_has_the_first_rows_of_the_first_tables_cut_short(gm):
    rows = [{"text": "Wolves", "notes": "Starving"}, {"text": "a " * 400, "notes": "b " * 400}, {}, {}]
    tables = [{"name": name, "rows": rows} for name in "ABCDEF"]

    samples = gm.post("tables/dry-run", {"tables": tables})["samples"]

    assert [len(each) for each in samples] == [3] * 5
    assert samples[0][0] == rows[0]
    assert all(100 < len(words) <= 200 for words in samples[0][1].values())


def test_a_dry_run_says_the_same_and_stores_nothing(gm):
    rehearsed = gm.post("tables/dry-run", BOTH)

    assert gm.all("tables") == []
    assert rehearsed | {"items": []} == gm.post("tables", BOTH) | {"items": []}


@pytest.mark.parametrize("path", ["tables", "tables/dry-run"])
def test_one_faulty_table_refuses_the_whole_file_with_its_line(gm, path):
    assert_problem(upload(gm, b";fine\n1,a\n;hen\n1,[hen]", path=path), 422, 'Line 3: "hen" would never end')
    assert gm.all("tables") == []


def test_a_repeated_upload_gets_the_first_answer_though_the_tables_have_changed(gm):
    again = b";a\n1,[b]\n", {"Idempotency-Key": "once"}
    first = upload(gm, *again, replace=True).json()
    upload(gm, b";a\n1,c\n;b\n1,d\n", replace=True)

    assert upload(gm, *again, replace=True).json() == first
    assert [each["version"] for each in gm.all("tables")] == [2, 1]


def test_namesakes_are_remarked_and_each_file_rolls_on_its_own(gm):
    first, second = (upload(gm, f";top\n1,[loot]\n;loot\n1,{loot}\n").json() for loot in ("gold", "lead"))

    tried = [gm.post(f"tables/{ids_of(each)[0]}/try")["items"][0]["text"] for each in (first, second)]
    assert (tried, second["remark_counts"]) == (["gold", "lead"], {"namesake": 2})


def test_replacing_keeps_the_ids_of_the_upload_that_is_most_alike(gm):
    first, stranger = gm.post("tables", BOTH), gm.post("tables", TRAVELLERS)
    renewed = {"tables": [ROAD, TRAVELLERS | {"rows": [{"text": "monks"}]}]}

    second = gm.post("tables", renewed, replace=True)

    assert (ids_of(second), second["remark_counts"]["replaced"]) == (ids_of(first), 2)
    assert [gm.get(f"tables/{ids_of(each)[-1]}")["row_count"] for each in (first, stranger)] == [1, 2]


def test_the_list_is_paged_and_searched_by_name_or_upload(gm):
    source = gm.post("tables", BOTH)["items"][0]["source"]
    gm.post("tables", TRAVELLERS | {"name": "Road signs"})

    assert [each["name"] for each in gm.all("tables", text="ROAD", limit=1)] == ["On the road", "Road signs"]
    assert [each["name"] for each in gm.all("tables", source=source)] == ["On the road", "Travellers"]


def test_a_table_comes_with_its_present_findings(gm):
    road, travellers = ids_of(gm.post("tables", BOTH))

    gm.delete(f"tables/{travellers}")

    found = gm.get(f"tables/{road}")["findings"]
    assert [(each["kind"], each["row"]) for each in found] == [("gap", 1), ("missing_reference", 1)]


def test_an_edit_or_a_deletion_needs_the_version_that_it_names(gm):
    path = f"tables/{ids_of(gm.post('tables', ROAD))[0]}"
    read = {"If-Match": gm.request("GET", path).headers["etag"]}

    edited = gm.request("PUT", path, read, json=TRAVELLERS)

    assert (edited.json()["version"], edited.json()["table"]) == (2, TRAVELLERS)
    assert_problem(gm.request("PUT", path, read, json=ROAD), 412)
    assert_problem(gm.request("DELETE", path, read), 412)
    assert gm.request("DELETE", path, {"If-Match": edited.headers["etag"]}).status_code == 204
    assert_problem(gm.request("GET", path), 404)


def test_an_edit_that_makes_a_loop_is_refused(gm):
    path = f"tables/{ids_of(gm.post('tables', TRAVELLERS))[0]}"

    assert_problem(
        gm.request("PUT", path, json=TRAVELLERS | {"rows": [{"text": "[Travellers]"}]}), 409, "never end"
    )


def test_the_tables_of_one_upload_can_be_deleted_together(gm):
    doomed, kept = gm.post("tables", BOTH), gm.post("tables", ROAD)

    gm.delete(f"tables/{ids_of(doomed)[1]}?whole_upload=true")

    assert gm.all("tables") == kept["items"]


def test_trying_a_table_rolls_and_records_nothing(gm):
    path = f"tables/{ids_of(gm.post('tables', TRAVELLERS))[0]}/try"
    before = gm.get("events")

    tried = gm.post(path, {"count": 20})["items"]

    assert [each["text"] for each in tried] == [
        "tinkers" if each["total"] == 4 else "pilgrims" for each in tried
    ]
    assert (len(tried), gm.get("events")) == (20, before)


def test_a_download_has_one_table_with_those_that_it_rolls_on_or_all(gm):
    assert_problem(gm.request("GET", "tables/download"), 404, "no tables")
    road = ids_of(gm.post("tables", BOTH))[0]
    gm.post("tables", other := TRAVELLERS | {"name": "Others"})

    assert gm.get("tables/download", table=road) == BOTH
    assert gm.get("tables/download") == {"tables": [ROAD, TRAVELLERS, other]}


def test_players_learn_nothing_of_tables(scene):
    gm, player = scene.campaign, scene.campaign.holding(scene.player.token)
    paths = ("", "journeys", "events", "characters", f"journeys/{scene.gm.id}")

    def seen():
        return [(each.text, each.headers.get("etag")) for each in (player.request("GET", p) for p in paths)]

    before, position = seen(), player.get("events")["items"][-1]["position"]

    gm.delete(f"tables/{ids_of(gm.post('tables', BOTH))[0]}")

    assert seen() == before
    assert scene.player.send("note", text="Onward.")["events"][0]["position"] == position + 1


def test_a_large_upload_is_stored_once_and_survives_an_export(service, gm, thorough):
    count = 2_000 if thorough else 200
    assert len(upload(gm, large_file(count, words=16)).json()["items"]) == count
    file, exported = gm.request("GET", "tables/download").content, export(gm)

    twin = imported(service, exported)

    assert len(exported) < 1.1 * len(file)
    assert twin.request("GET", "tables/download").content == file
    assert twin.all("events")[-1]["narration"] == f"The GM saves table 0, and {count - 1:,} other tables."
