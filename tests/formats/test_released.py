"""What any release stored opens whole in this one. So does `unreleased`, which `freeze.py` remakes."""

import gzip
import json
import re

import psycopg
import pytest

from api.client import Client
from domain.catalogue import EVENT_TYPES, decode_events
from tests.formats.freeze import HERE, readings
from tests.support.services import Service, cairnway

RELEASES = sorted(file.parent.name for file in HERE.glob("*/expected.json.gz"))


def frozen(release, name):
    return gzip.decompress((HERE / release / f"{name}.gz").read_bytes())


def as_far_as(old, new):
    """`new`, without the fields that were added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


def without_what_was_taken_back(all_read):
    """Players keep only the place and the dice of such an event, where 0.1.0 let them read it."""
    kept = ("id", "position", "at", "author", "undone_by", "dice", "source")
    views = [
        [state, [{key: e.get(key) for key in kept} if e["undone"] and not e["commit"] else e for e in events]]
        for state, events in all_read["views"]
    ]
    return all_read | {"views": views}


def assert_whole(gm, expected):
    then, now = map(without_what_was_taken_back, (expected["readings"], readings(gm)))
    assert as_far_as(then, now) == then
    for journey in (gm.journey(each["id"]) for each in gm.all("journeys")):
        before = journey.get()
        assert " set out" in journey.get("recap", evenings=1_000)
        journey.send("note", text="Still playable.")
        assert journey.post("undo")["state"] | {"version": 0} == before | {"version": 0}
        if not before.get("told"):
            assert_plays_again_as_recorded(journey, before["rules"])


def assert_plays_again_as_recorded(journey, rules):
    """A change that bears on nothing, put in at the start, has today's rules go over every later command."""
    call = {"command": "adjust", "body": {"field": "terrain_cost", "key": "obsidian", "value": 9}}
    if rules == "legs":
        call = {"command": "adjust", "body": {"field": "resource", "key": "Obsidian", "value": "other"}}
    amendment = {"action": "insert_after", "commit": journey.all("commits")[0]["id"], "call": call}

    run = journey.post("amend/dry-run", amendment)

    assert (run["conflicts"], [each["change"] for each in run["commands"]]) == ([], ["added"])


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_database_opens_whole(database, release):
    expected = json.loads(frozen(release, "expected.json"))
    with psycopg.connect(database) as connection:
        [(schema,)] = connection.execute("SELECT current_schema()")
        dump = frozen(release, "database.sql").decode()
        connection.execute(re.sub(r"(?<= )public(?=\.)|(?<=\$user', ')public", schema, dump))

    verified = cairnway(database, "verify")

    assert verified.returncode == 0, verified.stdout + verified.stderr
    with Service(database) as service:
        assert_whole(
            Client(service.http, expected["token"], f"/v1/campaigns/{expected['campaign']}"), expected
        )


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_export_opens_whole(service, release):
    headers, content = {"Content-Type": "application/x-ndjson"}, frozen(release, "export.cairnway")

    made = service.admin.request("POST", "/v1/campaigns/import", headers, content=content).json()

    gm = Client(service.http, made["gm_token"], f"/v1/campaigns/{made['id']}")
    assert_whole(gm, json.loads(frozen(release, "expected.json")))


def test_every_type_of_event_is_in_a_frozen_export():
    """So that none is released without a sample for later versions to open."""
    exports = b"".join(frozen(release, "export.cairnway") for release in RELEASES).decode()

    tags = [kind.__struct_config__.tag for kind in EVENT_TYPES]
    assert [tag for tag in tags if f'"type":"{tag}"' not in exports] == [], (
        "cause each in a tour, then run `python -m tests.formats.freeze`"
    )


def test_a_road_table_that_format_1_stored_in_a_public_event_is_kept_from_players():
    line = next(each for each in frozen("0.1.0", "export.cairnway").splitlines() if b'"crew_set_out"' in each)
    rows = [{"text": text, "die": 6, "target": "way"} for text in ("A ghost", "The guide's betrayal")]
    stored = json.loads(line)["events"][0] | {"options": {"road_table": rows}}

    [event] = decode_events(json.dumps([stored]).encode(), version=1)

    assert (event.for_players().road_table_size, len(event.options.road_table)) == (2, 2)
    assert "betrayal" not in str(event.for_players())
