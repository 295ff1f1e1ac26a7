"""In order, at least once, and as players get it."""

import asyncio

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from api.service.credentials import digest
from api.service.cursors import Cursor, entries_after
from api.service.repository import Repository
from api.service.threads import Threads
from api.service.tokens import revoke_everywhere
from api.settings import Settings
from api.store.database import Database
from tests.hosting.streams import eventually, through
from tests.support.listeners import HANG, Listener, add_webhook
from tests.support.scenes import lose_history, set_scene
from tests.support.services import Service


def notes_in(received):
    return [event["text"] for each in received for event in each.events]


def note(journey, *texts):
    for text in texts:
        journey.send("note", text=text)


def test_each_command_is_a_signed_message_of_the_events_that_players_get(scene, listener):
    start = scene.campaign.all("events", view="player")[-1]["position"]
    hook = add_webhook(scene.campaign, listener)

    scene.player.send("find-way", character=scene.wren)
    scene.gm.send("note", text="The abbot is a wolf.", secret=True)
    note(scene.gm, "Ünder the 🌙")

    received = listener.take(2)
    bodies = [Webhook(hook.secret).verify(each.body, each.headers) for each in received]
    events = [event for each in received for event in each.events]
    assert events == scene.campaign.all("events", view="player", after=start)
    assert bodies[1] == {
        "type": "campaign.events",
        "timestamp": events[-1]["at"],
        "data": {"campaign_id": scene.campaign.id, "command_id": events[-1]["id"], "events": events[-1:]},
    }
    with pytest.raises(WebhookVerificationError):
        Webhook(add_webhook(scene.campaign, listener).secret).verify(received[0].body, received[0].headers)


def test_a_failure_is_retried_under_the_same_id_before_anything_later(scene):
    with Listener() as failing, Listener() as limiting, Listener() as hanging_up:
        failures = {failing: 500, limiting: (429, {"Retry-After": 0}), hanging_up: b""}
        for listener, failure in failures.items():
            listener.script += [200, failure]
            add_webhook(scene.campaign, listener)

        note(scene.gm, "one", "two", "three")

        for received in (listener.take(4) for listener in failures):
            ids = [each.headers["webhook-id"] for each in received]
            assert notes_in(received) == ["one", "two", "two", "three"]
            assert (ids[1], len(set(ids))) == (ids[2], 3)
        eventually(lambda: not any(hook["waiting"] for hook in scene.campaign.all("webhooks")))
    ends = [(hook["last_result"]["ok"], hook["retry_at"]) for hook in scene.campaign.all("webhooks")]
    assert ends == [(True, None)] * 3


def test_a_listener_that_hangs_holds_up_no_command_and_no_other_webhook(scene, listener):
    with Listener() as hanging:
        hanging.script.append(HANG)
        add_webhook(scene.campaign, hanging)
        add_webhook(scene.campaign, listener)

        note(scene.gm, "one", "two")

        assert notes_in(listener.take(2)) == ["one", "two"]
        assert (notes_in([hanging.next()]), hanging.unread.empty()) == (["one"], True)
        hanging.released.set()
        assert notes_in([hanging.next()]) == ["two"]


def test_an_undo_is_announced_and_words_that_it_took_back_unsent_are_withheld(scene, listener):
    listener.script.append(HANG)
    add_webhook(scene.campaign, listener)
    note(scene.gm, "one", "A slip.")
    listener.next()

    scene.gm.post("undo")
    listener.released.set()

    received = listener.take(2)
    assert [each.events[0]["type"] for each in received] == ["taken_back", "history_changed"]
    assert b"slip" not in received[0].body


def test_a_cursor_in_a_lost_history_says_so_and_goes_on(service, scene, listener):
    hook, kept = add_webhook(scene.campaign, listener), scene.gm.get()["version"]
    note(scene.gm, "one", "lost")
    listener.take(2)
    eventually(lambda: hook.get()["waiting"] == 0)

    lose_history(service, scene.campaign, kept)
    note(scene.gm, "anew")
    assert listener.next().events[0]["type"] == "history_lost"

    note(scene.gm, "later")
    assert notes_in([listener.next()]) == ["later"]


def test_reading_for_a_webhook_evicts_no_campaign_from_the_cache(service, gm):
    dormant = service.admin.create_campaign("Dormant")

    async def read():
        async with Database(service.database_url, 1) as pool:
            repository = Repository(pool, pool, Threads(), Settings(cached_campaigns=1), print)
            await repository.authenticate(gm.id, digest(gm.token))
            found = await entries_after(await repository.read_as_spectator(dormant.id), Cursor(0), 1)
            return len(found), repository.knows(gm.id, digest(gm.token))

    assert asyncio.run(read()) == (1, True)


def test_one_instance_sends_at_a_time_and_a_killed_ones_work_goes_on_in_order(database, listener, thorough):
    # In a thorough run the second instance's first attempt hangs too, until it gives up.
    hangs = 2 if thorough else 1
    with Service(database, webhook_lease_seconds=1.5, webhook_timeout_seconds=30) as first:
        scene = set_scene(first.admin.create_campaign("A campaign"))
        listener.script += [204, *[HANG] * hangs]
        add_webhook(scene.campaign, listener)
        note(scene.gm, "one", "two", "three")
        assert notes_in(listener.take(2)) == ["one", "two"]
        [(first_lease_ends,)] = first.sql("SELECT leased_until FROM webhooks")

        with Service(database, webhook_lease_seconds=1.5, webhook_timeout_seconds=1.5) as second:
            eventually(lambda: first.sql("SELECT now() > %s", first_lease_ends) == [(True,)])
            note(through(second, scene.gm), "four")
            assert listener.unread.empty()

            first.process.kill()
            assert notes_in(listener.take(hangs + 2)) == [*["two"] * hangs, "three", "four"]

            listener.script.append(HANG)
            note(through(second, scene.gm), "five")
            listener.next()
            second.stop()
            assert second.sql("SELECT lease_id, leased_until <= now() FROM webhooks") == [(None, True)]
            assert "Traceback" not in first.log() + second.log()

    async def revoke_every_token():
        async with Database(database, 1) as pool:
            await revoke_everywhere(pool)

    asyncio.run(revoke_every_token())
    assert second.sql("SELECT stopped FROM webhooks") == [("The host revoked every token.",)]
