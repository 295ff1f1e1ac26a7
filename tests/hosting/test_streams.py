import asyncio
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import httpx
import pytest

from api.routes.http.event_stream import frame
from api.service.credentials import digest
from api.service.following import follow
from api.service.leases import MAX_STREAMS
from api.service.services import Services
from api.settings import Settings
from tests.hosting.streams import eventually, listen, through
from tests.support.scenes import PLAN, assert_problem, lose_history, set_scene
from tests.support.services import Service


def feed(client):
    return client.all(client.base.partition("/journeys/")[0] + "/events", limit=50)


def test_a_stream_starts_from_now_and_carries_every_journey(scene, other):
    before = feed(scene.gm)

    with listen(through(other, scene.gm)) as stream:
        scene.gm.send("note", text="Two\nlines.\n\nid: 999\u0085")
        scene.campaign.set_out(PLAN)
        later = feed(scene.gm)[len(before) :]

        assert stream.opening == {"retry": "1000", "id": str(before[-1]["position"])}
        assert stream.response.headers["content-type"] == "text/event-stream"
        assert stream.take(len(later)) == later


def test_a_stream_resumes_after_its_last_event_even_within_a_command(scene):
    scene.gm.send("find-way", character=scene.wren)
    log = feed(scene.gm)

    for seen in range(len(log)):
        with listen(scene.gm, last_event_id=seen, after=1) as stream:
            assert stream.take(len(log) - seen) == log[seen:]


def test_a_stream_from_beyond_the_log_says_where_it_really_starts(scene):
    with listen(scene.gm, last_event_id=10**6) as stream:
        assert stream.start == feed(scene.gm)[-1]["position"]


def test_an_id_that_is_no_position_is_refused(gm):
    assert_problem(gm.request("GET", "stream", {"Last-Event-ID": "-1"}), 422, "last event id")


def test_streams_miss_and_repeat_nothing_while_two_instances_write(scene, other):
    def write(client):
        for number in range(60):
            client.send("note", text=str(number), secret=number % 3 == 0)

    with ExitStack() as stack, ThreadPoolExecutor(2) as threads:
        early = stack.enter_context(listen(through(other, scene.gm), after=0))
        writing = threads.map(write, [scene.gm, through(other, scene.gm)])
        midway = stack.enter_context(listen(scene.player, after=0))
        list(writing)
        late = stack.enter_context(listen(scene.gm, after=0))

        for stream, log in [(early, feed(scene.gm)), (midway, feed(scene.player)), (late, feed(scene.gm))]:
            assert stream.take(len(log)) == log
            assert [event["position"] for event in log] == list(range(1, len(log) + 1))


def test_a_secret_sends_nothing_to_a_player_or_to_a_gm_viewing_as_one(scene):
    with listen(scene.player) as player, listen(scene.gm, view="player") as gm:
        scene.gm.send("note", text="The abbot is a wolf.", secret=True)
        [told] = scene.player.send("note", text="We walk on.")["events"]

        assert player.take(1) == gm.take(1) == [told]
        assert told["position"] == player.start + 1


def test_an_undo_tells_streams_that_the_past_has_changed(scene):
    version = scene.player.get()["version"]
    scene.player.send("note", text="A mistake.")

    with listen(scene.player) as stream:
        scene.gm.post("undo")

        assert stream.take(1)[0]["back_to"] == version


def test_an_idle_stream_has_heartbeats(gm, other):
    with listen(through(other, gm)) as stream:
        assert [stream.block(), stream.block()] == [{"": "heartbeat"}] * 2


def test_events_arrive_even_if_no_notification_does(service, postgres, scene):
    with (
        Service(service.database_url, listen_url=postgres) as deaf,
        listen(through(deaf, scene.gm)) as stream,
    ):
        for text in ("First.", "Second."):
            assert scene.gm.send("note", text=text)["events"] == stream.take(1)


def test_erasing_a_campaign_ends_its_streams(gm, service, other):
    with listen(through(other, gm)) as stream:
        assert service.admin.request("DELETE", gm.base).status_code == 204

        assert list(stream) == []


def test_a_ticket_opens_the_stream_on_any_instance_and_nothing_else(scene, other):
    ticket = scene.campaign.holding(scene.player.token).post("stream-tickets")["ticket"]

    with listen(through(other, scene.player), ticket=ticket, after=0) as stream:
        assert stream.take(3) == feed(scene.player)[:3]
    assert_problem(other.http.get(f"{scene.campaign.base}/events", params={"ticket": ticket}), 401)
    assert_problem(scene.campaign.holding(ticket).request("GET"), 401)


def test_a_ticket_made_as_a_player_shows_no_secrets(scene):
    scene.gm.send("note", text="The abbot is a wolf.", secret=True)

    with listen(scene.gm, ticket=scene.campaign.post("stream-tickets", view="player")["ticket"]) as stream:
        assert stream.start == feed(scene.player)[-1]["position"] < feed(scene.gm)[-1]["position"]


@pytest.mark.parametrize("fault", ["expired", "revoked", "a token"])
def test_a_bad_ticket_is_turned_away(gm, service, fault):
    ana = gm.admit("Ana")
    ticket = ana.token if fault == "a token" else ana.post("stream-tickets")["ticket"]
    if fault == "expired":
        service.sql("UPDATE tickets SET expires_at = now() WHERE campaign_id = %s", gm.id)
    if fault == "revoked":
        gm.request("DELETE", f"tokens/{ana.get('/v1/me')['id']}")

    assert_problem(service.http.get(f"{gm.base}/stream", params={"ticket": ticket}), 401)


def test_a_ticket_does_not_open_another_campaigns_stream(gm, service):
    ticket = service.admin.create_campaign("Elsewhere").post("stream-tickets")["ticket"]

    assert_problem(service.http.get(f"{gm.base}/stream", params={"ticket": ticket}), 404)


def test_a_tokens_streams_are_limited_across_instances_and_hold_no_connections(gm, service, other):
    with ExitStack() as stack:
        for number in range(MAX_STREAMS - 1):
            stack.enter_context(listen(through([service, other][number % 2], gm)))
        with listen(gm):
            with pytest.raises(httpx.HTTPStatusError) as refusal, listen(through(other, gm)):
                pass
            [(connections,)] = service.sql(
                "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            )

        assert (refusal.value.response.status_code, refusal.value.response.headers["retry-after"]) == (
            429,
            "5",
        )
        assert connections < MAX_STREAMS
        eventually(lambda: gm.request("HEAD", "stream").status_code == 200)


def test_the_streams_of_a_dead_process_stop_counting(gm, service):
    service.sql(
        "INSERT INTO leases SELECT %s, %s, n::text, now() + '1 hour' FROM generate_series(1, %s::int) AS n",
        *(gm.id, gm.get("/v1/me")["id"], MAX_STREAMS),
    )
    assert gm.request("HEAD", "stream").status_code == 429

    service.sql("UPDATE leases SET expires_at = now() WHERE campaign_id = %s", gm.id)

    assert gm.request("HEAD", "stream").status_code == 200


def test_a_reader_that_takes_nothing_is_dropped_and_holds_nobody_up(service, other):
    scene = set_scene(service.admin.create_campaign("A long tale"))
    request = f"GET {scene.campaign.base}/stream HTTP/1.1\r\nAuthorization: Bearer {scene.gm.token}\r\n\r\n"
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        stalled.connect(("127.0.0.1", other.port))
        stalled.sendall(request.encode())
        with listen(through(other, scene.player)) as healthy:
            for _ in range(2_000):
                scene.gm.send("note", text="\N{WOLF FACE}" * 4_000)
                assert len(healthy.take(1)) == 1
                if "too slow" in other.log()[-2_000:]:
                    break

    assert "cairnway_slow_readers_total 1.0" in other.admin.get("/metrics")


def test_a_stream_that_ran_ahead_of_the_feed_is_told_when_what_it_read_is_lost(service, scene):
    kept = scene.gm.get()["version"]

    async def heard(services):
        session = await services.repository.authenticate(scene.campaign.id, digest(scene.gm.token))
        follower = await follow(services, await services.repository.read(session), None, frame)
        # The feed looks once, and with nowhere to listen, not again until its poll a second later.
        await asyncio.sleep(0.2)
        scene.gm.send("note", text="Lost.")
        frames = await follower.read()
        lose_history(service, scene.campaign, kept)
        scene.gm.send("note", text="In its place.")
        await asyncio.wait_for(follower.wakeup.wait(), 20)
        frames += await follower.read()
        await follower.leave()
        return frames

    async def with_services():
        deaf = urlsplit(service.database_url)._replace(path="/no_such_database").geturl()
        services = Services(Settings(database_url=service.database_url, listen_url=deaf))
        async with services.running():
            with closing(services.feed):
                return await heard(services)

    assert re.findall(rb'"type":"(\w+)"', asyncio.run(with_services())) == [b"noted", b"history_lost"]
