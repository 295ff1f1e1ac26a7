import pytest

from tests.hosting.streams import through
from tests.support.scenes import PLAN, assert_problem, set_scene
from tests.tours.basics import ISLE

STORED = """SELECT (SELECT sum(size) FROM commits WHERE campaign_id = %s)
    + (SELECT sum(octet_length(content) + octet_length(summary::text)) FROM maps WHERE campaign_id = %s)"""


def set_quota(service, gm, mib):
    return service.admin.request("PUT", f"{gm.base}/quota", json={"quota_mib": mib})


def note(gm, **headers):
    return gm.request("POST", "commands/note", headers, json={"text": "\N{SNOWMAN}" * 4_000})


@pytest.fixture
def full(service, scene):
    set_quota(service, scene.campaign, 1).raise_for_status()
    note(scene.gm, **{"Idempotency-Key": "the first"}).raise_for_status()
    while note(scene.gm).is_success:
        pass
    while scene.campaign.request("POST", "tokens", json={"name": "Filler"}).is_success:
        pass
    return scene


def test_what_is_used_is_the_log_and_the_maps(service, gm):
    gm.add_character("Wr\N{LATIN SMALL LETTER E WITH ACUTE}n")
    gm.post("maps", ISLE, format="json")

    assert gm.get("quota") == {"quota_mib": 1_024, "used_bytes": service.sql(STORED, gm.id, gm.id)[0][0]}


def test_a_full_campaign_stores_nothing_more_on_any_instance(other, full):
    before = full.campaign.get("quota")
    large = ISLE | {"hexes": [{"col": col, "row": 1, "terrain": "plains"} for col in range(100)]}

    for reply in (
        note(through(other, full.gm)),
        full.campaign.request("POST", "maps?format=json", json=large),
        full.campaign.request("POST", "invitations", json={"name": "Ana"}),
    ):
        assert_problem(reply, 413, "quota of 1 MiB")
    assert full.campaign.get("quota") == before
    assert before["used_bytes"] <= 2**20


def test_a_full_campaign_is_still_read_exported_and_guarded_and_answers_a_repeat(service, full):
    assert note(full.gm, **{"Idempotency-Key": "the first"}).status_code == 200
    assert full.campaign.request("GET", "export").status_code == 200
    assert full.campaign.request("DELETE", f"tokens/{full.player.get('/v1/me')['id']}").status_code == 204
    assert full.campaign.holding(service.admin.token).admit("Locked out", role="gm").get()


def test_play_goes_on_at_once_when_the_admin_gives_more_room(service, other, full):
    assert note(through(other, full.gm)).status_code == 413

    assert set_quota(service, full.campaign, None).json()["quota_mib"] == 1_024

    assert note(through(other, full.gm)).status_code == 200


def test_one_command_cannot_record_more_than_a_stream_can_hold(gm):
    actions = [{"name": f"Set {n}", "lines": ["x" * 200] * 24, "steps": 1} for n in range(100)]
    crew = [gm.add_character(f"Wordy {n}", {"rules": "legs", "set_actions": actions}) for n in range(12)]

    assert_problem(gm.request("POST", "journeys", json=PLAN), 413, "8 MiB")
    assert gm.set_out(PLAN | {"characters": crew[:2]}).get()["leg"] == 1


def test_a_page_of_large_events_ends_by_its_bytes_and_the_next_goes_on(scene):
    for _ in range(100):
        note(scene.gm).raise_for_status()

    for reader, path in [(scene.player, "events"), (scene.campaign, "events"), (scene.gm, "commits")]:
        first = reader.request("GET", path, params={"limit": 1_000})
        positions = [each["position"] for each in reader.all(path, limit=1_000)]

        assert len(first.content) < 1.1 * 2**20
        assert positions[-100:] == list(range(positions[-1] - 99, positions[-1] + 1))
        assert len(first.json()["items"]) < len(positions)


def test_where_a_players_page_ends_tells_nothing_of_the_size_of_secrets(service):
    def first_page(secrets):
        scene = set_scene(service.admin.create_campaign("A twin"), secrets=secrets)
        for _ in range(50):
            note(scene.player).raise_for_status()
        page = scene.campaign.holding(scene.player.token).get("events", limit=1_000)
        return len(page["items"]), page["next"]

    assert first_page([]) == first_page([f"{number:x<4000}" for number in range(100)])
