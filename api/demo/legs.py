"""The example from Zi'Dara's travelling chapter, with its dice as the book rolls them, and a secret added."""

from api.client import Client, Json

_DROVE_ROAD = "The monks' old drove road"

_SHEETS: dict[str, Json] = {
    "Wren": {
        "titles": ["Huntress", "Outrider"],
        "set_actions": [
            {"name": "Move", "lines": ["Outrider"]},
            {"name": "Fight", "lines": ["Huntress", "archery", "a long shot", "Keen Eye"]},
        ],
        "items": ["Longbow", "Torn map"],
        "rations": 1,
    },
    "Bram": {
        "titles": ["Quarryman"],
        "set_actions": [{"name": "Lift and carry", "lines": ["Quarryman", "a strong back"]}],
        "items": ["Rope"],
        "purses": 1,
    },
    "Ash": {
        "titles": ["Firebrand"],
        "set_actions": [
            {"name": "Scare them off", "lines": ["Firebrand", "fire magic", "menace", "Ember stone"]},
            {"name": "Fight", "lines": ["Firebrand", "fire magic", "Ember stone"]},
        ],
        "items": ["Ember stone"],
    },
    "Isolde": {
        "titles": ["Antiquary"],
        "archetypes": ["Scholar"],
        "set_actions": [{"name": "Study", "lines": ["Antiquary", "old lore", "Iron Will"]}],
    },
}

_PLAN = {
    "rules": "legs",
    "name": "Reach the abbey",
    "challenge": 4,
    "stages": [
        {"name": "The Ford", "pushing_back": True},
        {"name": "The Fells"},
        {"name": "The Long Bog", "pushing_back": True},
        {"name": "The Broken Causeway", "pushing_back": True, "hidden": True},
    ],
    "deadline": {"sentence": "The Estate's riders reach the abbey first.", "die": 8},
    "knows_the_way": True,
}


def play(gm: Client, world: str | None = None) -> str:
    """Leaves the journey at the start of leg 3, and gives its id."""
    crew = {name: gm.add_character(name, {"rules": "legs", **sheet}) for name, sheet in _SHEETS.items()}
    journey = gm.set_out({**_PLAN, "world": world, "characters": list(crew.values())})
    _cross_the_ford(journey, *crew.values())
    _walk_the_fells(journey, *crew.values())
    return journey.id


def _cross_the_ford(journey: Client, wren: str, bram: str, ash: str, isolde: str) -> None:
    river, follower = _telegraph(journey, row=1), _telegraph(journey, row=3)
    journey.send("find-way", character=wren, set_action="Move", bring_in=["scouting"], faces=[5], against=4)
    journey.send(
        "keep-watch", character=bram, telegraph=river, set_action="Lift and carry", faces=[5], against=3
    )
    journey.send(
        "keep-watch", character=ash, telegraph=follower, set_action="Scare them off", faces=[8], against=2
    )
    studied = journey.send("study-road", character=isolde, set_action="Study", faces=[7])
    finding = studied["state"]["decisions"][0]["id"]
    journey.send("settle-decision", decision=finding, choice="truth", text=_DROVE_ROAD)
    journey.send("end-leg")


def _walk_the_fells(journey: Client, wren: str, bram: str, ash: str, isolde: str) -> None:
    fog = _telegraph(journey, row=2)
    journey.send(
        "keep-watch",
        character=isolde,
        telegraph=fog,
        set_action="Study",
        truths=[_DROVE_ROAD],
        faces=[7],
        against=4,
    )
    journey.send(
        "feed-crew", character=wren, set_action="Fight", bring_in=["beast lore"], faces=[9], against=5
    )
    journey.send("offer-help", character=bram, to=ash, set_action="Lift and carry")
    journey.send("slow-deadline", character=ash, set_action="Fight", helpers=[bram], faces=[7, 1], against=3)
    journey.send("end-leg")


def _telegraph(journey: Client, row: int) -> str:
    return str(journey.send("pick-from-road-table", row=row)["state"]["telegraphs"][-1]["id"])
