"""Stages with text of their own, options changed on the way, and the story of it all."""

from tests.tours.hexes import MAP, at


def tour(gm):
    tamsin, corin = gm.add_character("Tamsin"), gm.add_character("Corin")
    world = gm.make_world("The Marches", map=gm.post("maps", MAP, name="The Marches")["id"])
    stages = [
        {"name": "The Towpath"},
        {"name": "The Reeds", "challenge": 5, "read_aloud": "The reeds close overhead."},
    ]
    plan = {"rules": "legs", "name": "Down the river", "stages": stages, "knows_the_way": True}
    crew = gm.set_out(plan | {"world": world.id, "characters": [tamsin]})
    table = [{"text": text, "die": 6, "target": "way"} for text in ("A sunken barge", "A broken lock")]
    crew.send("change-leg-options", options={"days_per_leg": 2, "road_table": table})
    crew.send("end-leg")

    plan = {"rules": "hexes", "name": "Up the hill", "start": at(2, 2)}
    company = gm.set_out(plan | {"world": world.id, "characters": [corin]})
    company.send("change-hex-options", options={"sight": 1, "terrain": {"forest": 3}})
    world.get("recap")
