"""Two days of a hex journey up the Vale of Harrow, with every check reported."""

from api.client import Client, Json
from api.demo import vale

_SHEETS: dict[str, Json] = {
    "Maren": {
        "skills": {"survival": 2, "perception": 1},
        "mount": "Thistle, a fell pony",
        "inventory": {"rations": 4},
    },
    "Oswin": {
        "skills": {"alchemy": 2, "crafting": 1},
        "max_endurance": 4,
        "projects": [{"name": "Lamp-oil of seeing", "trade": "alchemy", "progress": 1, "target": 5}],
        "inventory": {"rations": 3, "ingredients": 2, "alchemy_set": 1},
    },
    "Petra": {
        "skills": {"perception": 2, "survival": 1},
        "plights": ["Homesick"],
        "inventory": {"rations": 3, "spyglass": 1},
    },
    "Tam": {
        "skills": {"charms": 2, "crafting": 2},
        "max_endurance": 6,
        "inventory": {"rations": 3, "materials": 1, "other": {"Fiddle": 1}},
    },
}


def play(gm: Client, world: str | None = None) -> str:
    """Leaves the journey on the morning of day 3, and gives its id."""
    company = [gm.add_character(name, {"rules": "hexes", **sheet}) for name, sheet in _SHEETS.items()]
    journey = gm.set_out(
        {
            "rules": "hexes",
            "name": "The road to Harrow Deep",
            "characters": company,
            **({"world": world} if world else {"map": vale.upload(gm)}),
            "start": {"col": 2, "row": 3},
            "destination": {"col": 10, "row": 2},
            "options": {"sight": 1},
        }
    )
    journey.send("reveal-hexes", hex={"col": 2, "row": 3}, show=["points"])
    journey.send("spread-rumour", hex={"col": 10, "row": 2}, point="Harrow Deep", terrain="caves")
    _take_the_south_road(journey, *company)
    _cut_through_the_forest(journey, *company)
    return journey.id


def _take_the_south_road(journey: Client, maren: str, oswin: str, petra: str, tam: str) -> None:
    journey.send("march", path=["southeast", "southeast", "southeast", "southeast", "southeast", "south"])
    activities = [
        {"activity": "fish", "character": maren, "faces": [4, 3]},
        {"activity": "alchemy", "character": oswin, "project": "Lamp-oil of seeing", "faces": [3, 3]},
        {"activity": "scout", "character": petra, "benefit": "easy_terrain", "faces": [2, 4]},
        {"activity": "bolster", "character": tam, "ally": petra, "effect": "remove_plight", "faces": [5, 1]},
    ]
    journey.send("camp", activities=activities, finish=True)
    journey.send("rest", watch=[tam], meals=_meals({maren: 2, oswin: 5, petra: 1, tam: 4}), finish=True)


def _cut_through_the_forest(journey: Client, maren: str, oswin: str, petra: str, tam: str) -> None:
    journey.send("march", path=["north", "north", "southeast", "northeast"], finish=True)
    activities = [
        {"activity": "hunt", "character": maren, "faces": [1, 3]},
        {"activity": "help", "character": oswin, "ally": petra},
        {"activity": "survey", "character": petra, "faces": [6, 1]},
        {"activity": "rest_early", "character": tam, "faces": [6]},
    ]
    journey.send("camp", activities=activities, finish=True)
    journey.send("rest", watch=[tam])
    journey.send("begin-encounter", text="Something tall walks between the kilns, and it is made of stone.")
    journey.send("adjust", field="endurance", character=oswin, value=3, reason="Trodden on.")
    journey.send("end-encounter")
    journey.send("rest", meals=_meals({maren: 6, oswin: 3, petra: 2}), finish=True)
    journey.send("note", text="The ninth Sister is walking to the mine, a day ahead of them.", secret=True)


def _meals(faces: dict[str, int]) -> list[Json]:
    return [{"character": character, "faces": [face]} for character, face in faces.items()]
