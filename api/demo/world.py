"""The demo's world, and the party that has already come home to it."""

from api.client import Client, Json
from api.demo import vale

_CALENDAR = {
    "start": {"year": 412, "month": "Harvest", "day": 9},
    "festivals": [{"name": "Herring Fair", "month": "Harvest", "day": 14}],
}
_WARDENS: dict[str, Json] = {
    "Edda": {"skills": {"crafting": 2}, "inventory": {"rations": 5, "materials": 3}},
    "Corin": {"skills": {"survival": 1}, "inventory": {"rations": 4}},
}
_HEARD = "Lights have been seen in the old mine."
_RUMOURS = (
    (_HEARD, True, "The three miners, changing shift."),
    ("The Drowned Chapel's bell is solid silver.", False, "It is bronze, and the eels are fond of it."),
    ("One of the Nine Sisters has gone for a walk.", True, ""),
)
_PLAN: Json = {
    "rules": "hexes",
    "name": "The ambush at Gibbet Cross",
    "start": {"col": 11, "row": 7},
    "destination": {"col": 5, "row": 5},
}
_BRIDGE = {"name": "Edda's Bridge", "description": "New, and still smelling of sap.", "visibility": "obvious"}
_CROSSING = {"col": 7, "row": 7}


def make(gm: Client) -> Client:
    world = gm.make_world(vale.NAME, map=vale.upload(gm), calendar=_CALENDAR)
    for text, true, notes in _RUMOURS:
        [written] = world.send("write-rumour", text=text, true=true, notes=notes)["events"]
        if text == _HEARD:
            world.send("tell-rumour", rumour=written["rumour"]["id"])
    world.send("spread-rumour", hex={"col": 9, "row": 5}, point="Charcoal Camp")
    _bridge_the_river(gm, world)
    gm.post("plans", _PLAN | {"world": world.id})
    return world


def pin_a_note(world: Client) -> None:
    world.send("pin-note", hex={"col": 4, "row": 7}, text="We heard a bell out here, at low tide.")


def _bridge_the_river(gm: Client, world: Client) -> None:
    wardens = [gm.add_character(name, {"rules": "hexes", **sheet}) for name, sheet in _WARDENS.items()]
    plan = {"rules": "hexes", "name": "The wardens' round", "world": world.id, "options": {"sight": 1}}
    journey = gm.set_out(plan | {"characters": wardens, "start": {"col": 11, "row": 7}})
    journey.send("march", path=["southwest", "southwest", "southwest", "northwest", "north"], finish=True)
    journey.send(
        "note", text="The ford has washed out. Edda says that three days and some alders will do it."
    )
    journey.send("pass-time", days=3)
    journey.send("paint-point", hex=_CROSSING, **_BRIDGE)
    journey.send("reveal-hexes", hex=_CROSSING, show=["points"])
    journey.send("adjust", field="item", character=wardens[0], key="materials", value=0)
    journey.send("end-journey")
