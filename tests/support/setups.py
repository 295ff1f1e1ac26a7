"""The games' random setups, entered over HTTP.

Each takes a `variant`, any whole number. A game that has several sets of rules takes them in turn by it.
"""

import msgspec

from api.mapfiles import write_json
from tests.crawl import setups as crawl
from tests.hexes import setups as hexes
from tests.legs import setups as legs

SETUPS = {"legs": legs, "hexes": hexes, "crawl": crawl}
# What the GM sends to move time on.
ENDINGS = {
    "legs": {"command": "end-leg", "body": {}},
    "hexes": {"command": "rest", "body": {"finish": True}},
    "crawl": {"command": "end-day", "body": {}},
}


def enter(gm, recruits, assets, plan, *, in_a_world=False):
    """Gives the journey as its GM, and as a player of every character."""
    text, characters = msgspec.json.encode(plan).decode(), []
    for recruit in recruits:
        characters.append(
            gm.add_character(recruit.name, *msgspec.to_builtins([recruit.sheet] * bool(recruit.sheet)))
        )
        text = text.replace(f'"{recruit.id}"', f'"{characters[-1]}"')
    for name, hex_map in assets.items():
        uploaded = gm.request("POST", "maps?format=json", content=write_json(hex_map)).raise_for_status()
        text = text.replace(f':"{name}"', f':"{uploaded.json()["id"]}"')
    body = msgspec.json.decode(text) | {"characters": characters}
    if in_a_world:
        body["world"] = gm.make_world("A world", map=body.pop("map", None)).id
    journey = gm.set_out(body)
    return journey, journey.holding(gm.admit("Player", *characters).token)
