"""A small world over HTTP: a strip of plain that runs east, with a barrow and a town on it."""

from dataclasses import dataclass

from api.client import Client

BARROW = {"name": "Barrow", "description": "A long mound.", "notes": "Gold, and a wight."}
TOWN = {"name": "Oxlow", "visibility": "obvious"}


def at(col, row=0):
    return {"col": col, "row": row}


def strip(layout="odd-r", **changes):
    """`changes` are by column, such as `c3={"terrain": "hills"}`."""
    special = {"c2": {"points": [BARROW]}, "c4": {"points": [TOWN]}} | changes
    hexes = [
        at(col, row) | {"terrain": "plains"} | (special.get(f"c{col}", {}) if row == 0 else {})
        for col in range(20)
        for row in range(-2, 3)
    ]
    return {"layout": layout, "hexes": hexes}


@dataclass
class Realm:
    """`gm` and `player` are at the world. The player plays everyone."""

    campaign: Client
    gm: Client
    player: Client
    who: dict[str, str]

    def set_out(self, *names, **plan):
        party = {"characters": [self.who[name] for name in names]} if names else {}
        name = f"{' and '.join(names) or 'Everyone'} abroad"
        usual = {"rules": "hexes", "name": name, "world": self.gm.id, "start": at(0)}
        if plan.get("rules") == "legs":
            usual = usual | {"start": None, "stages": [{"name": "The Ford"}, {"name": "The Fells"}]}
        return self.campaign.set_out(
            {key: each for key, each in (usual | party | plan).items() if each is not None}
        )

    def upload(self, **changes):
        return self.campaign.post("maps", strip(**changes))["id"]

    def seen(self, journey):
        return journey.holding(self.player.token)


def make_realm(campaign, **world):
    sheets = {"rules": "hexes", "inventory": {"rations": 7}}, {"rules": "legs", "rations": 7}
    who = {name: campaign.add_character(name, *sheets) for name in ("Wren", "Bram", "Ash")}
    gm = campaign.make_world("The Marches", **{"map": campaign.post("maps", strip())["id"], **world})
    return Realm(campaign, gm, gm.holding(campaign.admit("Ana", *who.values()).token), who)


def march(journey, steps=1, direction="east"):
    return journey.send("march", path=[direction] * steps, finish=True)


def hexes(client):
    """Those of row 0 on the caller's map, by column."""
    return {each["hex"]["col"]: each for each in client.get("map")["hexes"] if each["hex"]["row"] == 0}


def points(client, col):
    return {each["name"]: each for each in hexes(client).get(col, {}).get("points", [])}


def refusal(client, path, body):
    reply = client.request("POST", path, json=body)
    assert reply.status_code in (403, 409), reply.text
    return reply.json()["detail"]
