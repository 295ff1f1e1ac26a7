import random
import re

import pytest

from api.service.webhooks.discord import contents
from tests.support.listeners import add_webhook


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("Wren rolls 3 (d6) - a half-win: 2 > 1.", "Wren rolls 3 (d6) - a half-win: 2 > 1."),
        (r"**a** _b_ ~~c~~ `d` ||e|| \f", r"\*\*a\*\* \_b\_ \~\~c\~\~ \`d\` \|\|e\|\| \\f"),
        ("@everyone <@&1> <#2>", r"\@everyone \<\@&1> \<#2>"),
        ("[a gift](https://example.com)", r"\[a gift](https\://example.com)"),
        ("# a\n> b\n  - c\n-# d\n12. e", "\\# a\n\\> b\n  \\- c\n\\-# d\n12\\. e"),
    ],
)
def test_users_text_stays_text(text, sent):
    assert list(contents(text)) == [sent]


def test_a_long_text_is_cut_between_lines_and_a_cut_begins_no_heading():
    assert list(contents("a" * 2_000)) == ["a" * 2_000]
    assert list(contents(f"{'a' * 1_500}\nb {'c' * 900}")) == ["a" * 1_500, f"b {'c' * 900}"]
    assert list(contents(f"{'a' * 2_000} # b")) == ["a" * 2_000, r"\# b"]


@pytest.mark.parametrize("alphabet", ["*", "🎲", "a\\", "ab *#\n🎲", "1. ://"])
def test_every_part_fits_and_nothing_is_lost(alphabet):
    text = "".join(random.Random(1).choices(alphabet, k=5_000))

    parts = list(contents(text))

    assert all(0 < len(part.encode("utf-16-le")) <= 4_000 for part in parts)
    assert "".join(re.sub(r"\\(.)|\s", r"\1", part) for part in parts) == "".join(text.split())


def test_a_command_is_one_message_of_its_headlines_that_pings_nobody(scene, listener):
    listener.url += "?thread_id=77&wait=false"
    add_webhook(scene.campaign, listener, "discord")

    scene.gm.send("note", text="The abbot is a wolf.", secret=True)
    events = scene.player.send("find-way", character=scene.wren)["events"]

    received = listener.next()
    headlines = [event["narration"] for event in events if event["headline"]]
    assert 0 < len(headlines) < len(events)
    assert received.path == "/hooks/a-secret-path?thread_id=77&wait=true"
    assert received.json == {"content": "\n".join(headlines), "allowed_mentions": {"parse": []}, "flags": 4}


def test_an_undo_is_announced_and_what_it_took_back_unsent_is_never_told(scene, listener):
    listener.script.append(410)
    hook = add_webhook(scene.campaign, listener, "discord")
    scene.gm.send("note", text="A slip.")
    listener.next()

    scene.gm.post("undo")
    hook.wait_for("stopped")
    hook.post("resume")

    undo = scene.campaign.all("events", view="player")[-1]
    assert (undo["type"], listener.next().json["content"]) == ("history_changed", undo["narration"])


def test_rate_limits_are_waited_out_and_no_part_is_sent_twice(scene, listener):
    spent = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 0.2}
    listener.script += [(200, spent), (429, {"Retry-After": 0.6})]
    add_webhook(scene.campaign, listener, "discord")

    scene.gm.send("note", text=f"{'a' * 1_500} {'b' * 1_500}")
    scene.gm.send("note", text="c")

    received = listener.take(4)
    assert [each.json["content"][-1] for each in received] == ["a", "b", "b", "c"]
    assert received[1].at - received[0].at >= 0.2
    assert received[2].at - received[1].at >= 0.6
