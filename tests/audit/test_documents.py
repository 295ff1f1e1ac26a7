"""The recap and the CSV."""

import csv
import io
import json

import pytest

from domain.audit.markdown import inert
from tests.support.scenes import assert_problem, set_scene

GAP = "\u200b"


def rows(who, **query):
    content = who.request("GET", "events.csv", params=query).raise_for_status().content
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_the_full_recap_holds_the_public_events_that_stand_even_when_the_gm_asks(gm):
    scene = set_scene(gm, secrets=["The abbot is a wolf."])
    scene.gm.send("note", text="The ferryman is a wolf too.", secret=True)
    scene.gm.send("adjust", field="aura", character=scene.bram, value=1, reason="A wolf bit him.")
    scene.gm.send("note", text="A wolf howls.")
    scene.gm.post("undo")
    scene.gm.send("end-leg")
    scene.player.send("note", text="Rain at last.")

    recap = scene.gm.get("recap", full=True)

    assert recap == scene.player.get("recap", full=True)
    assert "wolf" not in recap
    assert [line for line in recap.splitlines() if line[:1] == "#"] == [
        "# To the abbey",
        "## Leg 1",
        "## Leg 2",
    ]
    assert recap.endswith("\n- Rain at last.\n")
    assert scene.gm.get("recap", leg=2, full=True) == "# To the abbey\n\n" + recap[recap.index("## Leg 2") :]
    assert_problem(scene.gm.request("GET", "recap?leg=3"), 404, "not reached")


def test_what_people_typed_cannot_add_to_the_recaps_structure(gm):
    scene = set_scene(gm, name="<b>Home</b> #")
    scene.player.send("note", text="Hi\n\n## Leg 9\r- we won")

    lines = scene.gm.get("recap", full=True).splitlines()

    assert (lines[0], lines[-1]) == (r"# \<b\>Home\</b\> \#", r"- Hi \#\# Leg 9 - we won")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Wren rolls 4 on a d6, +2 (house rule).", "Wren rolls 4 on a d6, +2 (house rule)."),
        ("*a* _b_ `c` ~~d~~ ||e|| &amp; \\", r"\*a\* \_b\_ \`c\` \~\~d\~\~ \|\|e\|\| \&amp; \\"),
        ("![x](https://a.test) www.a.test", rf"{GAP}!\[x\](https:{GAP}//a.test) www{GAP}.a.test"),
        ("@everyone <@1>", rf"@{GAP}everyone \<@{GAP}1\>"),
        ("[[/r 1d20]]", rf"\[{GAP}\[/r 1d20\]\]"),
        ("12. Twelve", r"12\. Twelve"),
        ("---", r"\---"),
        ("    code\u202e\x1b\u2028more", "code more"),
    ],
)
def test_typed_text_is_inert_in_markdown_and_chat(typed, written):
    assert inert(typed) == written


def test_the_csv_has_a_row_for_each_event_that_the_caller_may_see(scene):
    scene.gm.send("note", text='Æthel said "no", twice;\nthen left.')
    scene.gm.send("note", text="A wolf.", secret=True)
    scene.gm.send("find-way", character=scene.wren, faces=[2], against=1)
    scene.gm.post("undo", {"reason": "The wolf was there."})

    for who in (scene.gm, scene.player):
        assert [(int(row["position"]), row["narration"], row["undone"]) for row in rows(who)] == [
            (event["position"], event["narration"], str(event["undone"]).upper())
            for event in who.all("events")
        ]
    assert "wolf" not in str(rows(scene.player))
    roll = rows(scene.gm, type="dice_rolled")[0]
    assert (roll["dice_source"], roll["undone_by"], roll["undo_reason"]) == (
        "reported",
        "GM",
        "The wolf was there.",
    )


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        *((text, f"'{text}") for text in ("=1+1", "+1", "-1", "@SUM(A1)", " =1", "\uff1d1", "\tx")),
        ("a;=1+1", "a;'=1+1"),
        ("a\n=1+1", "a\n'=1+1"),
        ("1 + 1 = 2; well", "1 + 1 = 2; well"),
    ],
)
def test_typed_text_is_no_formula_in_the_csv_and_is_exact_in_its_data(scene, typed, written):
    scene.player.send("note", text=typed)

    [row] = rows(scene.gm, type="noted")

    assert (row["narration"], json.loads(row["data"])["text"]) == (written, typed)
