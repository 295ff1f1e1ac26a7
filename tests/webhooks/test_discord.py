import random
import re

import pytest

from api.service.webhooks.discord import contents
from tests.support.listeners import Listener, add_webhook


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("Wren rolls 3 (d6) - a half-win: 2 > 1.", "Wren rolls 3 (d6) - a half-win: 2 > 1."),
        (r"**a** _b_ ~~c~~ `d` ||e|| \f", r"\*\*a\*\* \_b\_ \~\~c\~\~ \`d\` \|\|e\|\| \\f"),
        ("@everyone <@&1> <#2>", r"\@everyone \<\@&1> \<#2>"),
        ("[a gift](https://example.com)", r"\[a gift](https\://example.com)"),
        ("Join Discord.gg/abc, or sow discord.", r"Join Discord\.gg/abc, or sow discord."),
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


def noted(journey, text):
    return journey.send("note", text=text)["events"][0]["commit"]


def rewording(commit, text):
    return {"action": "replace", "commit": commit, "call": {"command": "note", "body": {"text": text}}}


def told(listener):
    return listener.next().json["content"].splitlines()


NOTICE = "The GM corrects the journey, from leg 1 on."


def test_an_amendment_is_one_message_of_what_it_corrected_and_retells_nothing(scene, listener):
    first, second, _ = (noted(scene.gm, text) for text in ("Rain.", "Fog.", "Dusk."))
    add_webhook(scene.campaign, listener, "discord")

    scene.gm.post("amend", rewording(second, "Mist."))
    mist, _ = (each["narration"] for each in scene.campaign.all("events", view="player")[-2:])
    assert told(listener) == [NOTICE, mist]

    scene.gm.post("amend", rewording(first, "Snow."))
    noted(scene.gm, "Night.")
    assert told(listener) == [NOTICE, mist.replace("Mist", "Snow")]
    assert told(listener) == [mist.replace("Mist", "Night")]


@pytest.mark.parametrize("amendments", [1, 2])
def test_commands_that_an_amendment_overtook_are_told_once_and_in_order(scene, listener, amendments):
    def last_words():
        return [line.split()[-1] for line in told(listener)]

    first, _ = noted(scene.gm, "Rain."), noted(scene.gm, "Fog.")
    listener.script.append(410)
    hook = add_webhook(scene.campaign, listener, "discord")
    noted(scene.gm, "Dusk.")
    listener.next()
    hook.wait_for("stopped")
    noted(scene.gm, "Night.")
    for text in ("Hail.", "Snow.")[-amendments:]:
        scene.gm.post("amend", rewording(first, text))
        first = scene.gm.all("commits")[-4]["id"]

    hook.post("resume")

    assert [told(listener) for _ in range(amendments)] == [[NOTICE]] * amendments
    assert [last_words() for _ in range(3)] == [["Snow."], ["Dusk."], ["Night."]]
    scene.gm.post("amend", rewording(first, "Sun."))
    noted(scene.gm, "Dawn.")
    assert [last_words() for _ in range(2)] == [["on.", "Sun."], ["Dawn."]]


def test_an_amendment_of_any_length_is_one_message_in_discord_and_whole_for_a_program(scene, listener):
    first = noted(scene.gm, "Rain.")
    faces = {"command": "roll-dice", "body": {"dice": "1d6", "faces": [3]}}
    add_webhook(scene.campaign, listener, "discord")
    with Listener() as program:
        add_webhook(scene.campaign, program)
        additions = [{"action": "insert_after", "commit": first, "call": faces}] * 3

        scene.gm.post("amend", rewording(first, "*" * 1_500) | {"edits": additions})
        noted(scene.gm, "Night.")

        kinds = [each.events[0]["type"] for each in program.take(6)]
    assert kinds == ["history_changed", "noted", *["dice_rolled"] * 3, "noted"]
    notice, correction = told(listener)
    assert (notice, correction[-3:]) == (NOTICE, r"\*…")
    assert told(listener)[0].endswith("Night.")


def test_the_rest_of_an_amendment_too_long_for_one_attempt_is_passed_over(service, scene, listener):
    first, _ = noted(scene.gm, "Rain."), noted(scene.gm, "Fog.")
    listener.script.append(410)
    hook = add_webhook(scene.campaign, listener, "discord")
    scene.gm.post("amend", rewording(first, "Snow."))
    noted(scene.gm, "Night.")
    listener.next()
    hook.wait_for("stopped")

    service.sql("UPDATE webhooks SET position = position + 1 WHERE campaign_id = %s", scene.campaign.id)
    hook.post("resume")

    assert told(listener)[0].endswith("Night.")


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
