import pytest

from tests.support.scenes import assert_problem


def note(who, text, **more):
    return who.send("note", text=text, **more)["events"][0]


def notes(who, **query):
    return {event["text"]: event for event in who.all("events", type="noted", **query)}


def test_each_filter_picks_its_events_and_they_combine(scene):
    note(scene.gm, "Dawn.")
    scene.player.send("find-way", character=scene.wren)
    scene.gm.send("adjust", field="rations", character=scene.bram, value=3)
    scene.gm.post("undo", {"to_leg": 1})
    scene.gm.send("end-leg")
    note(scene.player, "Dusk.")
    record = scene.gm.all("events")

    def found(**query):
        return scene.gm.all("events", limit=2, **query)

    assert found(leg=2) == [event for event in record if event["leg"] == 2] != []
    assert found(undone=True) == [event for event in record if event["undone"]] != []
    assert found(undone=False) == [event for event in record if not event["undone"]]
    assert [event["type"] for event in found(type=["noted", "undone"])] == ["noted", "undone", "noted"]
    assert [event["after"] for event in found(character=scene.bram, type="rations_carried_changed")] == [3]
    assert found(character=scene.wren, type="rations_carried_changed") == []
    assert (
        found(author="Wren's player", leg=2) == found(author=record[-1]["author"]["id"], leg=2) == record[-1:]
    )


def test_a_filter_finds_an_event_far_beyond_its_first_page(scene):
    for number in range(8):
        note(scene.gm, f"Note {number}")
    last = note(scene.player, "Mine.")

    assert scene.player.get("events", author="Wren's player", limit=1)["items"][0]["id"] == last["id"]


def test_an_unknown_type_is_refused_and_not_answered_with_nothing(scene):
    assert_problem(scene.gm.request("GET", "events", params={"type": "note"}), 422, "type")


@pytest.mark.parametrize("limit", [1, 100])
def test_an_undone_event_says_who_took_it_back_and_tells_only_the_gm_why(scene, limit):
    deputy = scene.gm.holding(scene.campaign.admit("Deputy", role="gm").token)
    note(scene.player, "First.")
    note(scene.player, "Second.")
    scene.gm.post("undo", {"reason": "Out of turn."})
    deputy.post("undo", {"reason": "That too."})

    def takers(who):
        found = [event["undone_by"] for event in who.all("events", undone=True, limit=limit)]
        return [(by["author"]["name"], by["cause"], by["reason"]) for by in found]

    assert takers(scene.gm) == [("Deputy", "undo", "That too."), ("GM", "undo", "Out of turn.")]
    assert takers(scene.player) == [("Deputy", "undo", None), ("GM", "undo", None)]


def test_what_is_redone_stands_and_if_undone_again_names_the_later_undo(scene):
    note(scene.player, "Hello.")
    scene.gm.post("undo", {"reason": "Once."})
    scene.gm.post("redo")
    assert notes(scene.gm)["Hello."]["undone_by"] is None

    scene.gm.post("undo", {"reason": "Twice."})

    assert scene.gm.all("events", limit=1, undone=True)[0]["undone_by"]["reason"] == "Twice."


def test_the_record_says_what_the_gm_overrode(scene):
    scene.player.send("find-way", character=scene.wren)
    scene.gm.send("adjust", field="rations", character=scene.bram, value=3, reason="Bought.")

    overridden = [event["type"] for event in scene.gm.all("events", override=True)]

    assert overridden == ["rations_carried_changed", "reason_given"]
    assert [event["type"] for event in scene.player.all("events", override=True)] == overridden[:1]
    assert [(c["call"]["command"], c["reason"]) for c in scene.gm.all("commits") if c["override"]] == [
        ("adjust", "Bought.")
    ]


def test_commits_are_listed_by_the_leg_that_they_were_sent_in_with_what_they_drew(scene):
    rolled = scene.player.send("find-way", character=scene.wren)["events"]
    scene.gm.post("undo")
    scene.gm.send("end-leg")
    note(scene.gm, "Leg two.")

    commits = scene.gm.all("commits", leg=1, limit=1)

    assert [(each["call"]["command"], each["undone"], each["amendable"]) for each in commits] == [
        ("set-out", False, True),
        ("find-way", True, False),
        ("undo", False, False),
        ("end-leg", False, True),
    ]
    drawn = [roll["dice"] for roll in commits[1]["draws"]["rolls"].values()]
    assert drawn == [event["dice"] for event in rolled if event["type"] == "dice_rolled"]
    assert [each["narration"] for each in scene.gm.all("commits", command="note")] == [["Leg two."]]


def test_stored_commands_are_the_gms_alone(scene):
    assert_problem(scene.player.request("GET", "commits"), 403)
