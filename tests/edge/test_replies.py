import json
from http.client import IncompleteRead

import pytest

from api.routes.pages import DOCUMENT
from tests.edge.uploads import MIB, begun, proposal
from tests.hosting.streams import eventually, listen
from tests.support.scenes import PLAN, assert_problem
from tests.support.sockets import head

# Some 6 MB, which is more than the system's buffers take.
AS_IT_IS = {"Accept-Encoding": "identity"}
HEXES = [
    {"col": 1, "row": row, "terrain": "hills", "points": [{"name": "Cairn", "description": "x" * 4_000}]}
    for row in range(1_500)
]


@pytest.fixture
def map_path(gm):
    content = json.dumps({"hexes": HEXES})
    return gm.request("POST", "maps?format=json", content=content).headers["location"]


def get(gm, path):
    return head("GET", path, gm.token)


def test_a_large_reply_arrives_whole_and_unread_ones_hold_no_turn(service, dial, gm, map_path):
    unread = [dial(service, get(gm, f"{map_path}/file")) for _ in range(5)]
    assert [wire.status() for wire in unread] == [200] * 5

    assert gm.get(f"{map_path}/file")["hexes"] == HEXES
    assert unread[0].reply().json()["hexes"] == HEXES


@pytest.mark.parametrize("part", ["file", "picture"])
def test_a_large_reply_states_its_length_and_head_sends_none_of_it(gm, map_path, part):
    whole, bare = (gm.request(method, f"{map_path}/{part}", AS_IT_IS) for method in ("GET", "HEAD"))

    assert int(whole.headers["content-length"]) == len(whole.content) > 2**16
    assert (bare.headers["content-length"], bare.content) == (whole.headers["content-length"], b"")


@pytest.mark.parametrize("part", ["file", "picture"])
def test_a_large_reply_is_compressed_for_a_client_that_takes_gzip(gm, map_path, part):
    plain, refused, packed = (
        gm.request("GET", f"{map_path}/{part}", {"Accept-Encoding": each})
        for each in ("identity", "br, gzip;q=0", "br, GZIP;q=0.5")
    )

    assert [each.headers.get("content-encoding") for each in (plain, refused, packed)] == [None, None, "gzip"]
    assert packed.content == plain.content
    assert packed.num_bytes_downloaded < len(plain.content) / 4
    assert all("Accept-Encoding" in each.headers["vary"] for each in (plain, packed))
    assert gm.request("HEAD", f"{map_path}/{part}").headers["content-encoding"] == "gzip"


def test_a_small_reply_and_a_stream_are_not_compressed(gm):
    with listen(gm) as stream:
        assert "content-encoding" not in stream.response.headers
    assert "content-encoding" not in gm.request("GET").headers


def test_with_no_disk_left_a_large_read_waits_but_a_write_is_answered(service, dial, gm, map_path):
    gm.add_character("Wren")
    # Short enough to need no disk itself, and its reply repeats it.
    plan = PLAN | {"secrets": ["x" * 4_000] * 12}
    for _ in range(16):
        begun(dial(service, proposal(gm, 16 * MIB)))

    assert_problem(gm.request("GET", f"{map_path}/file"), 429, "under way")
    assert_problem(gm.request("GET", f"{map_path}/picture"), 429, "under way")
    journey = gm.set_out(plan)
    replies = [journey.request("POST", "commands/write-secret", json={"text": "x" * 4_000}) for _ in range(5)]
    assert replies[-1].is_success
    assert len(replies[-1].content) > 2**16


@pytest.mark.parametrize("kind", ["export", "file"])
def test_a_reader_who_takes_nothing_is_dropped(impatient, dial, gm, map_path, kind):
    dropped = impatient.log().count("is dropped")
    wire = dial(impatient, get(gm, f"{gm.base}/export" if kind == "export" else f"{map_path}/file"))

    eventually(lambda: impatient.log().count("is dropped") > dropped)

    with pytest.raises(IncompleteRead):
        wire.reply()


def test_a_campaign_has_64_downloads_at_once(service, dial, gm, map_path):
    unread = [dial(service, get(gm, f"{gm.base}/export")) for _ in range(64)]
    assert {wire.status() for wire in unread} == {200}

    assert_problem(gm.request("GET", "export"), 429, "under way")
    assert service.admin.create_campaign("Next door").request("GET", "export").is_success
    unread[0].close()
    eventually(lambda: gm.request("GET", "export").is_success)


def test_a_large_public_file_arrives_whole(service):
    bundle = service.http.get("/swagger-ui/swagger-ui-bundle.js", headers=AS_IT_IS)

    assert len(bundle.content) == int(bundle.headers["content-length"]) > MIB
    assert service.http.get("/openapi.json").content == DOCUMENT.read_bytes()
