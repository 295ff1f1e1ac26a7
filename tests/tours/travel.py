"""A day with dice, tables, checks and weather."""

from tests.tours.hexes import MAP, at

FEN = {
    "name": "Fen folk",
    "rows": [{"text": "[1d4+1] eel catchers.", "notes": "They saw a light in the barrow."}],
}
CLIMATE = {
    "name": "Fenland",
    "weather": [{"name": "Mist", "sight": -1, "checks": {"lost": 1}}, {"name": "Rain", "travel_points": -1}],
    "odds": [{"weights": {"Mist": 2, "Rain": 1}}, {"after": ["Rain"], "weights": {"Mist": 1}}],
}


def tour(gm):
    table = gm.post("tables", FEN)["items"][0]["id"]
    world = gm.make_world("The Fens", map=gm.post("maps", MAP, name="The Fens")["id"])
    check = {"name": "Fen folk", "when": "hex", "chance": 6, "table": table, "effect": "encounter"}
    world.send("set-check", settings=check)
    world.send("set-check", settings=check | {"when": "part", "night": False, "effect": "tell_everyone"})
    world.send("set-climates", climates=[CLIMATE])
    world.send("set-weather", date={"year": 1, "month": 1, "day": 2}, weather="Rain")
    world.get("weather", days=2)

    plan = {"rules": "hexes", "name": "Into the fens", "world": world.id, "start": at(2, 2)}
    journey = gm.set_out(plan | {"characters": [gm.add_character("Sedge")]})
    journey.send("roll-dice", dice="2d6+1", label="Wading")
    journey.send("roll-dice", dice="d66", secret=True)
    journey.send("roll-on-table", table=table)
    journey.send("set-weather", weather="Mist")
    journey.send("march", path=[at(3, 2)])
    journey.send("reroll-result")
    journey.send("veto-result", reason="It is getting late.")

    world.send("remove-check", check=world.get("travel")["checks"][1]["id"])
    world.send("use-starter")
