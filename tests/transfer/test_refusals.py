"""Files that an import refuses, each with its reason, leaving nothing."""

import gzip
import http.client
import random

import pytest

from api.demo import hexes
from tests.support.scenes import assert_problem, set_scene
from tests.support.services import cairnway
from tests.transfer.files import everything, export, gm_of, imported, lines_of, sealed, upload

COUNTS = " UNION ALL ".join(
    f"SELECT count(*) FROM {table}" for table in ("campaigns", "commits", "snapshots", "maps", "tokens")
)


@pytest.fixture(scope="module")
def content(service):
    gm = service.admin.create_campaign("To be damaged")
    hexes.play(gm)
    scene = set_scene(gm)
    scene.gm.send("adjust", field="aura", character=scene.wren, value=1)
    scene.gm.send("note", text="Rain.")
    scene.gm.post("undo")
    scene.gm.post("redo")
    return export(gm)


def assert_refused(service, content, saying):
    before = service.sql(COUNTS)
    assert_problem(upload(service, content), 422, saying)
    assert service.sql(COUNTS) == before


DAMAGE = {
    "empty": (lambda content: b"", "not a Cairnway export"),
    "other JSON": (lambda content: b'{"name": "A campaign"}', "not a Cairnway export"),
    "packed": (gzip.compress, "unpacked"),
    "cut in half": (lambda content: content[: len(content) // 2], "truncated"),
    "cut between lines": (lambda content: content[: content.rindex(b'{"kind"')], "truncated"),
    "cut by a byte": (lambda content: content[:-1], "truncated"),
    "only its header": (lambda content: content.splitlines(True)[0], "truncated"),
    "added to": (lambda content: content + b"{}\n", "last line"),
    "twice over": (lambda content: content * 2, "checksum"),
    "a letter changed": (lambda content: content.replace(b"Rain", b"Pain"), "checksum"),
    "other line endings": (lambda content: content.replace(b"\n", b"\r\n"), "line endings"),
    "newer": (lambda content: content.replace(b'"version":2', b'"version":3,"more":1', 1), "newer format"),
}


@pytest.mark.parametrize(("damage", "saying"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_refused(service, content, damage, saying):
    assert_refused(service, damage(content), saying)


def commit(lines, kind):
    return [line for line in lines if "events" in line and line["events"][0]["type"] == kind][-1]


def event(lines, kind):
    return next(each for line in lines for each in line.get("events", ()) if each["type"] == kind)


def changed(kind, **fields):
    return lambda lines: commit(lines, kind).update(fields)


def changed_event(kind, index=0, **fields):
    return lambda lines: commit(lines, kind)["events"][index].update(fields)


def replaced_event(kind, index=0, **event):
    return lambda lines: commit(lines, kind)["events"].__setitem__(index, event)


def rewound_too_far(lines):
    commit(lines, "redone")["events"][-1].update(
        restored=[], back_to=commit(lines, "crew_set_out")["public_position"]
    )


FORGERIES = {
    "a gap": (lambda lines: lines.remove(commit(lines, "aura_changed")), "does not follow on"),
    "a missing end": (lambda lines: lines.pop(), "the log ends at"),
    "a public gap": (changed("noted", public_position=1), "wrong public position"),
    "no events": (changed("noted", events=[]), "cannot be read"),
    "a NUL": (changed_event("noted", text="a\0"), "NUL"),
    "half a character": (changed_event("noted", text="\ud83d"), "cannot be read"),
    "an unknown event": (changed_event("noted", type="sung"), "cannot be read"),
    "another game's event": (replaced_event("journey_opened", type="noted", text="Hi."), "out of place"),
    "an event that does not fold": (changed_event("aura_changed", character="nobody"), "cannot be replayed"),
    "the wrong leg": (changed("noted", leg=7), "wrong leg"),
    "an unopened journey": (changed("crew_set_out", journey="0"), "never opened"),
    "unknown rules": (
        changed_event("journey_opened", rules="chess"),
        "rules that this release does not have",
    ),
    "no captions": (lambda lines: commit(lines, "noted")["details"].update(captions=[]), "captions"),
    "no author": (lambda lines: commit(lines, "noted")["details"].pop("author"), "Author is missing"),
    "a rewind to nowhere": (changed_event("undone", back_to=1), "no standing command"),
    "a rewind to the future": (
        changed_event("redone", restored=[{"first": 999, "last": 999}]),
        "out of order",
    ),
    "a redo of nothing": (changed_event("redone", restored=[]), "do not agree"),
    "players told otherwise": (rewound_too_far, "players' record"),
    "a missing map": (lambda lines: lines.pop(1), "is missing"),
    "a map with no id": (lambda lines: event(lines, "map_laid").update(map=""), "is missing"),
    "a map twice": (lambda lines: lines.insert(1, lines[1]), "comes twice"),
    "a broken map": (lambda lines: lines[1].update(content="{}"), "cannot be read"),
}


@pytest.mark.parametrize(("forge", "saying"), FORGERIES.values(), ids=FORGERIES)
def test_a_file_with_a_right_checksum_but_unsound_content_is_refused(service, content, forge, saying):
    lines = lines_of(content)
    forge(lines)

    assert_refused(service, sealed(lines), saying)


def test_a_file_with_any_one_value_changed_is_refused_or_can_be_read_throughout(service, content):
    rng = random.Random(4)
    for _ in range(40):
        lines = lines_of(content)
        holder, key = rng.choice(list(places(rng.choice(lines))))
        holder[key] = rng.choice([None, 0, 1, -1, 2**70, "", "x", [], {}, True])

        reply = upload(service, sealed(lines))

        assert reply.status_code in (201, 422), reply.text
        if reply.is_success:
            assert everything(gm_of(service, reply))


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def test_a_stored_command_that_no_longer_reads_is_kept_as_recorded_by_an_amendment(service, content):
    lines = lines_of(content)
    commit(lines, "noted")["details"]["call"]["body"] = {"words": "Rain."}
    copy = imported(service, sealed(lines)).journey(lines[-1]["journey"])
    amendment = {"action": "remove", "commit": commit(lines, "aura_changed")["details"]["id"]}

    notes = [event["text"] for event in copy.all("events", type="noted", undone=False)]

    copy.post("amend", amendment)

    assert [event["text"] for event in copy.all("events", type="noted", undone=False)] == notes != []


def test_a_file_over_the_limit_is_refused_unread(service):
    connection = http.client.HTTPConnection("127.0.0.1", service.port, timeout=10)
    headers = {"Authorization": f"Bearer {service.admin.token}", "Content-Length": str(256 * 2**20 + 1)}
    connection.request("POST", "/v1/campaigns/import", headers=headers)

    with connection.getresponse() as reply:
        assert (reply.status, b"256 MiB" in reply.read()) == (413, True)
    connection.close()


def test_the_command_line_gives_the_reason_too(service, content, tmp_path):
    (tmp_path / "half").write_bytes(content[:5000])

    ran = cairnway(service.database_url, "import", tmp_path / "half")

    assert (ran.returncode, ran.stdout) == (1, "")
    assert ran.stderr.startswith("Error: The file is truncated")
