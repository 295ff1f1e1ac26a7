"""Hex journeys that send every command and cause every event, with all dice reported."""

ROWS = {
    1: "plains plains hills forest mountains",
    2: "plains woodland forest plains hills",
    3: "water plains swamp glass plains",
}
FEATURES = {
    (1, 1): {"roads": ["southeast"]},
    (2, 1): {"roads": ["northeast"]},
    (3, 2): {
        "river": True,
        "region": "The Meres",
        "notes": "The millpond is deeper than it looks.",
        "points": [
            {
                "name": "Heron Mill",
                "description": "The wheel turns backwards.",
                "notes": "The miller drowned.",
            }
        ],
    },
}
MAP = {
    "layout": "odd-q",
    "hexes": [
        {"col": col, "row": row, "terrain": terrain, **FEATURES.get((col, row), {})}
        for row, line in ROWS.items()
        for col, terrain in enumerate(line.split(), start=1)
    ],
}
JUNO = {
    "rules": "hexes",
    "skills": {"survival": 2, "perception": 1},
    "mount": "A grey mule",
    "inventory": {"rations": 4, "spyglass": 1},
}
KESTER = {
    "rules": "hexes",
    "skills": {"alchemy": 2},
    "vigor": 6,
    "plights": ["Footsore"],
    "projects": [{"name": "Fever tonic", "trade": "alchemy", "progress": 2, "target": 3}],
    "inventory": {"rations": 2, "ingredients": 1, "materials": 2, "alchemy_set": 1},
}
LARK = {"rules": "hexes", "skills": {"charms": 2}, "endurance": 1, "inventory": {"rations": 2}}


def at(col, row):
    return {"col": col, "row": row}


def tour(gm):
    company = [gm.add_character(*each) for each in (("Juno", JUNO), ("Kester", KESTER), ("Lark", LARK))]
    land = gm.post("maps", MAP, format="json", name="The Heron Marches")["id"]
    plan = {"rules": "hexes", "map": land, "characters": company}
    journey = gm.set_out({**plan, "name": "Over the marches", "start": at(1, 1), "destination": at(5, 3)})
    follow_the_road(journey, *company)
    prepare_the_land(journey)
    keep_the_books(journey, gm.add_character("Nessa", {"rules": "hexes"}), *company)
    go_astray(journey, *company)

    onward = gm.set_out({**plan, "name": "The way back", "continues": journey.id})
    onward.send("rest")
    onward.send("abandon-rest")
    onward.send("end-journey", reason="The season is over.")


def follow_the_road(journey, juno, kester, lark):
    journey.send("march", path=[at(2, 1), at(3, 1), "south"], finish=True)
    journey.send(
        "camp",
        activities=[
            {"activity": "survey", "character": juno, "faces": [5, 2]},
            {"activity": "alchemy", "character": kester, "project": "Fever tonic", "result": "conflict"},
            {"activity": "help", "character": lark, "ally": juno},
        ],
        finish=True,
    )
    journey.get("map"), journey.get("map/picture"), journey.get("map/overview")
    journey.get("route", col=5, row=3)
    journey.send("rest")
    journey.send("rest", watch=[juno])
    journey.send("begin-encounter", text="Lanterns are moving on the millpond.")
    journey.send("adjust", field="endurance", character=lark, value=0, reason="Half drowned.")
    journey.send("end-encounter")
    meals = [
        {"character": juno, "faces": [2]},
        {"character": kester, "ration": "kept"},
        {"character": lark, "ration": "used_up"},
    ]
    journey.send("rest", meals=meals, finish=True)


def prepare_the_land(journey):
    journey.send("paint-hexes", hex=at(4, 1), terrain="woodland", reason="The forest was felled.")
    journey.send("paint-road", hex=at(4, 2), path=["northeast"])
    journey.send("paint-point", hex=at(5, 1), name="The Eyrie", description="A watchtower with no door.")
    journey.send("adjust", field="terrain_cost", key="glass", value=3)
    journey.send("reveal-hexes", hex=at(4, 3), show=["terrain", "roads"])
    journey.send("spread-rumour", hex=at(5, 1), point="A tower", terrain="mountains")
    journey.send("set-destination", hex=at(5, 2), secret=True, reason="The quarry has moved.")
    journey.send("set-destination", hex=at(5, 3))


def keep_the_books(journey, nessa, juno, kester, lark):
    journey.send("join", character=nessa)
    journey.send("sit-out", character=nessa)
    journey.send("rejoin", character=nessa)
    journey.send("leave", character=nessa, reason="Nessa stays at the mill.")
    journey.send("pass-item", character=juno, to=lark, item="rations")
    journey.send("set-project", character=kester, name="Fishing spear", target=3)
    journey.send("adjust", field="skill", character=lark, key="music", value=3)
    journey.send("adjust", field="bolster_skill", character=lark, value="music")
    journey.send("adjust", field="mount", character=kester, value="A borrowed pony")
    journey.send("adjust", field="rested", character=lark, value=True)

    journey.send("camp", activities=[{"activity": "fish", "character": juno, "result": "fail"}])
    journey.send("adjust", field="activity_spent", character=juno, value=False, reason="A cocked die.")
    camp = journey.send(
        "camp",
        activities=[
            {"activity": "scout", "character": juno, "result": "conflict"},
            {"activity": "craft", "character": kester, "project": "Fishing spear", "faces": [4, 4]},
            {"activity": "bolster", "character": lark, "ally": kester, "result": "triumph"},
        ],
        finish=True,
    )
    journey.send("settle-decision", decision=camp["state"]["decisions"][0]["id"], choice="easy_terrain")
    journey.send("adjust", field="part", value="morning", reason="That took no time at all.")


def go_astray(journey, juno, kester, lark):
    journey.send("get-lost", turn=1, reason="Mist off the river.")
    journey.send("note", text="The mist closes in.")
    journey.send("note", text="They have been bearing right since the mill.", secret=True)
    journey.send("march", path=["northeast"])
    journey.send("place-boat", reason="A punt in the reeds.")
    journey.send("march", path=["northwest"])
    journey.send("adjust", field="travel_points", value=1)
    journey.send("march", path=["north"])
    journey.send("give-bearings")
    journey.send("adjust", field="marches_today", value=0)
    journey.send("move-company", hex=at(5, 2), reason="A carter gives them a lift.")
    journey.send("march", path=["south"])
