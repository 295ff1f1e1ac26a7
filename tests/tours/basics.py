"""What every journey has, whatever its rules."""

from tests.support.scenes import PLAN

ISLE = {
    "layout": "even-q",
    "hexes": [{"col": 1, "row": 1, "terrain": "plains"}, {"col": 1, "row": 2, "terrain": "forest"}],
}


def tour(gm):
    for path in ("/health/live", "/health/ready", ""):
        gm.get(path)
    gm.request("PUT", json={"name": "Over the Fells", "reported_dice": "anyone"}).raise_for_status()
    tam = gm.post("characters", {"name": "Tam", "vtt_id": "Actor.x81KqTn3"})["id"]
    gm.request(
        "PUT", f"characters/{tam}", json={"name": "Tamsin", "vtt_id": "Actor.x81KqTn3"}
    ).raise_for_status()
    provisions = {"sheets": [{"rules": "legs", "purses": 1}]}
    gm.request("PATCH", f"characters/{tam}", {"If-Match": '"2"'}, json=provisions).raise_for_status()
    gm.get(f"characters/{tam}")
    gm.request("GET", "receipt", {"Idempotency-Key": "the-key-of-a-lost-request"}).raise_for_status()
    gm.get("characters")
    _maps(gm)
    journey = gm.set_out(PLAN | {"characters": [tam]})
    gm.get("journeys")
    _play(journey, tam)
    _change_the_past(journey, tam)
    _come_and_go(journey, gm.add_character("Odo"))


def _maps(gm):
    gm.post("maps/dry-run", ISLE, format="json")
    gm.post("maps/preview", ISLE, radius=1, col=1, row=1)
    isle = gm.post("maps", ISLE, format="json", name="The Isle")["id"]
    gm.request("PATCH", f"maps/{isle}", json={"name": "The Green Isle"}).raise_for_status()
    gm.get("maps")
    for below in ("", "/file", "/picture", "/hexes", "/overview"):
        gm.get(f"maps/{isle}{below}")


def _play(journey, tam):
    journey.get()
    noting = next(each for each in journey.get("offers")["offers"] if each["command"] == "note")
    journey.post(f"offers/{noting['id']}", {"text": "They leave at first light."})
    journey.get("outlook")
    journey.post("odds", {"command": "find-way", "body": {"character": tam}})
    journey.post("preview", {"command": "end-leg", "body": {}})
    journey.send("note", text="Rain sets in from the west.")
    journey.send("note", text="The ferryman has been paid to delay them.", secret=True)
    journey.send("adjust", field="rations", character=tam, value=2, reason="Bought at the last farm.")
    journey.get("events", limit=3)


def _change_the_past(journey, tam):
    ending = journey.send("end-leg")["events"][0]["commit"]
    journey.post("undo/dry-run", {"to_leg": 1})
    journey.post("undo", {"reason": "Ended too soon."})
    journey.post("redo/dry-run")
    journey.post("redo")
    amendment = {
        "action": "insert_before",
        "commit": ending,
        "call": {"command": "cross-off-rations", "body": {"character": tam}},
        "reason": "Tamsin did cross them off.",
    }
    journey.post("amend/dry-run", amendment)
    journey.post("amend", amendment)


def _come_and_go(journey, odo):
    for command in ("join", "sit-out", "rejoin", "leave"):
        journey.send(command, character=odo)
    journey.send("end-journey", abandoned=True, reason="They turn back.")
