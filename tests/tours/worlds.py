"""A world with two parties, which sends every command of a world's and causes every event."""

import json

from tests.tours.hexes import MAP, at

CALENDAR = {
    "months": [{"name": "Lambing", "days": 40}, {"name": "Shearing", "days": 40}],
    "seasons": [{"name": "The green time", "month": 1}],
    "start": {"year": 312, "month": "Lambing", "day": 9},
}


def tour(gm):
    sheet = {"rules": "hexes", "inventory": {"rations": 7}}
    nessa, orrin = gm.add_character("Nessa", sheet), gm.add_character("Orrin")
    world = gm.make_world("The Meres", map=gm.post("maps", MAP, name="The Meres")["id"])
    gm.get("worlds")
    _prepare(gm, world)

    plan = {"rules": "hexes", "name": "To the mill", "world": world.id, "start": at(2, 2)}
    first = gm.set_out(plan | {"characters": [nessa]})
    first.send("march", path=[at(3, 2)], finish=True)
    first.send("paint-point", hex=at(3, 2), name="Heron Mill", notes="Nessa took the miller's ring.")
    first.send("tell-rumour", rumour=world.get("rumours")["items"][0]["id"])
    first.send("pass-time", days=2, reason="The ford is in flood.")
    first.send("end-journey")
    second = {"rules": "legs", "name": "The coast road", "world": world.id, "stages": [{"name": "The Dunes"}]}
    gm.set_out(second | {"characters": [orrin]})

    world.send("change-character", character=nessa, sheet=sheet)
    world.send("pass-time", days=70)
    world.send(
        "set-date", date={"year": 312, "month": "Lambing", "day": 18}, reason="Seven days, not seventy."
    )
    _ask(world)


def _prepare(gm, world):
    reading = gm.request("POST", "calendars/preview", content=json.dumps(CALENDAR)).raise_for_status().json()
    world.send("set-calendar", calendar=reading["calendar"])
    world.send("paint-hexes", hex=at(4, 1), radius=1, region="The Fells")
    world.send("paint-road", hex=at(1, 2), path=[at(2, 2)])
    world.send("paint-point", hex=at(4, 1), name="Barrow", description="A long mound.", notes="A wight.")
    world.send("reveal-hexes", hex=at(1, 1), radius=1)
    world.send("spread-rumour", hex=at(4, 1), point="Barrow")
    world.send("set-terrain-cost", terrain="glass", cost=4)
    world.send("replace-map", map=gm.post("maps", MAP, name="The Meres, corrected")["id"])
    for text in ("The mill grinds by night.", "The barrow is empty.", "A troll has the bridge."):
        [written] = world.send("write-rumour", text=text, true=False)["events"]
    world.send("tell-rumour", rumour=written["rumour"]["id"])
    world.send("discard-rumour", rumour=written["rumour"]["id"])
    world.send("pin-note", hex=at(5, 1), text="Smoke seen here.")
    [pinned] = world.send("pin-note", hex=at(5, 2), text="Nothing after all.")["events"]
    world.send("unpin-note", pin=pinned["pin"]["id"])
    for change in ("undo/dry-run", "undo", "redo/dry-run", "redo"):
        world.post(change)


def _ask(world):
    for path in ("", "characters", "calendar", "events", "map/overview", "hexes/0302"):
        world.get(path)
    world.get("map", radius=1, col=3, row=2)
    world.get("map/picture", radius=1, col=3, row=2)
    pinning = world.get("offers", col=3, row=2)["offers"][0]
    world.post(f"offers/{pinning['id']}", {"text": "Good water here."})
    world.get("search", text="barrow")
