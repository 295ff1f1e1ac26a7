"""The demo's map, the Vale of Harrow, in Cairnway's own JSON."""

from collections import defaultdict
from itertools import pairwise

from api.client import Client, Json
from domain.land.grid import Direction, Hex, Layout, direction_to

NAME = "The Vale of Harrow"

_LAYOUT = Layout.EVEN_Q
_TERRAINS = {
    "~": "water",
    ".": "plains",
    ",": "woodland",
    "F": "forest",
    "n": "hills",
    "%": "swamp",
    "^": "mountains",
    "o": "caves",
}
# Columns and rows count from 1.
_GROUND = """
    ~ ~ , F F F n ^ ^ ^ ^ ^
    ~ . , F F n n n ^ o ^ n
    ~ . . , F , n n n ^ n n
    ~ . . . , , . n F n n F
    ~ ~ . . . . , F F F F F
    ~ ~ % . . , , ~ F F , ,
    ~ ~ % % . . . ~ , , . .
    ~ ~ ~ % % . . . . . . n
"""
_ROADS = ("0203 0304 0404 0505 0604 0704 0803 0903 1003", "0505 0605 0706 0707 0708 0808 0908 1007 1107")
_RIVERS = ("0702 0602 0502 0402 0302 0202 0102", "0806 0707 0607 0507 0407 0307 0207")
_POINTS = {
    "0203": ("Gullhaven", "A herring port, and the last warm bed for a week."),
    "0401": ("The Hollow Oak", "Big enough to sleep six. Something already does."),
    "0407": ("Drowned Chapel", "Its bell still rings at low tide."),
    "0505": ("Gibbet Cross", "The fingerpost has been turned."),
    "0702": ("Beacon Tor", "Laid ready, and never lit."),
    "0804": ("Nine Sisters", "Eight standing stones and a fresh hole."),
    "0905": ("Charcoal Camp", "The burners trade news for salt."),
    "1002": ("Harrow Deep", "The old silver mine. The doors were barred from inside."),
    "1107": ("Withy Market", "Held on every fourth day, whoever comes."),
}
_SETTLEMENTS = ("0203", "1107")
_NOTES = {
    "0401": "The lodger is a badger the size of a pony, and sleeps by day.",
    "0505": "Whoever turned the post is watching from the hedge.",
    "0604": "Cart tracks leave the road here, and do not come back.",
    "1002": "Three of the miners are still at work.",
}


def upload(gm: Client) -> str:
    return str(gm.post("maps", map_file(), format="json", name=NAME)["id"])


def map_file() -> Json:
    roads, rivers = _courses(_ROADS), _courses(_RIVERS)
    points = {_hex(at): [_point(at, *point)] for at, point in _POINTS.items()}
    notes = {_hex(at): text for at, text in _NOTES.items()}
    hexes = [
        {
            "col": col,
            "row": row,
            "terrain": _TERRAINS[mark],
            "roads": roads.get(Hex(col, row), []),
            "river": rivers.get(Hex(col, row), False),
            "points": points.get(Hex(col, row), []),
            "notes": notes.get(Hex(col, row), ""),
        }
        for row, line in enumerate(_GROUND.strip().splitlines(), start=1)
        for col, mark in enumerate(line.split(), start=1)
    ]
    return {"layout": _LAYOUT, "hexes": hexes}


def _point(at: str, name: str, description: str) -> Json:
    return {
        "name": name,
        "description": description,
        "visibility": "obvious" if at in _SETTLEMENTS else "hidden",
    }


def _courses(lines: tuple[str, ...]) -> dict[Hex, list[Direction | None]]:
    sides = defaultdict(list)
    for line in lines:
        for one, other in pairwise(map(_hex, line.split())):
            sides[one].append(direction_to(_LAYOUT, one, other))
            sides[other].append(direction_to(_LAYOUT, other, one))
    return sides


def _hex(label: str) -> Hex:
    return Hex(int(label[:2]), int(label[2:]))
